#include "checkout/git.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>
#include <thread>
#include <utility>

#include "model/input_limits.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

constexpr std::chrono::seconds kLongestSilence{10};
/// This stops a git that prints without end. The listing of a million files is a tenth of it.
constexpr std::size_t kMostHeldOutput = 1024 * kMiB;

InputError git_error(const std::string& reason) {
  return {code::kUnreadable, reason, "Check that git works in this checkout."};
}

/// The first `git` in these folders, or "". A relative folder is passed over, since it would find a
/// `git` of the checked project.
std::string git_on_path(std::string_view program_path) {
  for (const std::string_view folder : split(program_path, ':')) {
    std::string program = child_path(folder, "git");
    if (starts_with(folder, "/") && is_file(program) && ::access(program.c_str(), X_OK) == 0)
      return program;
  }
  return {};
}

std::vector<std::string> git_command_line(const std::string& program, const std::string& folder,
                                          std::vector<std::string> arguments) {
  std::vector<std::string> line = {program, "--no-pager", "-C", real_path(folder)};
  for (const char* setting : {
           // A repository could use these two to make our commands run a program.
           "core.fsmonitor=",
           "core.hooksPath=/dev/null",
           // Left to itself, git maps whole packs, and caches 96 MiB of them besides.
           "core.packedGitLimit=32m",
           "core.packedGitWindowSize=4m",
           "core.deltaBaseCacheLimit=16m",
       })
    append(line, {"-c", setting});
  append(line, std::move(arguments));
  return line;
}

/// This process's environment, without the variables by which a hook or a user steers git to
/// another repository, index or form of output. Those that name the user's own settings stay.
std::vector<std::string> git_environment() {
  // With no protocol allowed, a partial clone cannot fetch what it lacks. Without optional locks,
  // git does not refresh its index. It must flush each answer, since we wait for that before we ask
  // more, and it must speak English, since `GitProcess::failure` looks for "fatal: ".
  std::vector<std::string> variables = {"GIT_ALLOW_PROTOCOL=none", "GIT_NO_LAZY_FETCH=1",
                                        "GIT_OPTIONAL_LOCKS=0", "GIT_FLUSH=1", "LC_ALL=C"};
  for (char** each = environ; each != nullptr && *each != nullptr; ++each) {
    const bool is_replaced = starts_with(*each, "GIT_") || starts_with(*each, "LC_ALL=");
    if (!is_replaced || starts_with(*each, "GIT_CONFIG_")) variables.emplace_back(*each);
  }
  return variables;
}

std::vector<char*> null_terminated(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

/// The descriptors that a new process gets as its standard streams.
struct StandardStreams {
  int input;
  int output;
  int errors;
};

/// Starts a program in a process group of its own, so that whatever it starts can be ended with it.
pid_t spawn(std::vector<std::string> line, const StandardStreams& streams) {
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_adddup2(&actions, streams.input, STDIN_FILENO);
  ::posix_spawn_file_actions_adddup2(&actions, streams.output, STDOUT_FILENO);
  ::posix_spawn_file_actions_adddup2(&actions, streams.errors, STDERR_FILENO);
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  std::vector<std::string> environment = git_environment();
  pid_t pid = 0;
  const int error_number =
      ::posix_spawn(&pid, line.front().c_str(), &actions, &attributes, null_terminated(line).data(),
                    null_terminated(environment).data());
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&actions);
  if (error_number != 0)
    throw git_error(
        fmt::format("git could not be started: {}", system_failure(error_number).what()));
  return pid;
}

/// Opens a channel, whose one end is kept in `ours`. Unlike a pipe, a socket can be written to
/// without a SIGPIPE.
Descriptor open_channel(std::optional<Descriptor>& ours) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw system_failure(errno);
  ours.emplace(ends[0]);
  return Descriptor(ends[1]);
}

/// Adds what has arrived to `text`, and closes the channel at its end. Returns whether it added
/// anything.
bool take_arrived(std::optional<Descriptor>& channel, std::string& text) {
  if (!channel) return false;
  constexpr std::size_t kBlockBytes = 65536;
  std::array<char, kBlockBytes> block;
  const ssize_t got = ::recv(channel->number(), block.data(), block.size(), MSG_DONTWAIT);
  if (got > 0) text.append(block.data(), static_cast<std::size_t>(got));
  if (got == 0 || (got < 0 && errno != EAGAIN && errno != EINTR)) channel.reset();
  return got > 0;
}

}  // namespace

Git::Git(const std::string& program, std::string_view program_path)
    : program_(program == "auto" ? git_on_path(program_path) : program) {}

std::string Git::ask(const std::string& folder, std::vector<std::string> arguments) {
  return GitProcess(*this, folder, std::move(arguments)).read_to_end();
}

void Git::note_failure(const InputError& failure) {
  const std::lock_guard<std::mutex> lock(mutex_);
  if (!failure_) failure_ = failure;
}

std::optional<InputError> Git::failure() const {
  const std::lock_guard<std::mutex> lock(mutex_);
  return failure_;
}

GitProcess::GitProcess(Git& git, const std::string& folder, std::vector<std::string> arguments)
    : git_(git), folder_(folder), command_("git " + arguments.front()) {
  if (git.program_.empty())
    throw InputError(code::kUnreadable, "there is no git on PATH", "Install git.");
  if (git.has_hung_) throw git_error("git did not answer");
  const Descriptor input = open_channel(input_);
  const Descriptor output = open_channel(output_);
  const Descriptor errors = open_channel(errors_);
  pid_ = spawn(git_command_line(git.program_, folder, std::move(arguments)),
               {input.number(), output.number(), errors.number()});
}

GitProcess::~GitProcess() {
  if (pid_ == 0) return;
  // Our commands only read, so killing one leaves nothing half done. The minus sign names git's
  // whole process group.
  ::kill(-pid_, SIGKILL);
  while (::waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) continue;
}

void GitProcess::send(std::string_view text) {
  constexpr std::size_t kWorthAWrite = 4096;
  const std::size_t before = pending_.size();
  pending_ += text;
  // A write is tried once for each further 4 KiB, so that a short request costs no system call.
  if (pending_.size() / kWorthAWrite > before / kWorthAWrite) write_pending();
}

std::string_view GitProcess::read_until(char end) {
  // It counts from `taken_`, since receiving drops the text before that and so shifts every index.
  std::size_t searched = 0;
  while (received_.find(end, taken_ + searched) == std::string::npos) {
    searched = received_.size() - taken_;
    receive_or_throw();
  }
  const std::string_view line = read_some(received_.find(end, taken_ + searched) + 1 - taken_);
  return line.substr(0, line.size() - 1);
}

std::string_view GitProcess::read_some(std::size_t count) {
  if (taken_ == received_.size()) receive_or_throw();
  const std::string_view some = std::string_view(received_).substr(taken_, count);
  taken_ += some.size();
  return some;
}

std::string GitProcess::read_to_end() {
  input_.reset();
  while (receive()) continue;
  if (wait_for_exit() != 0) throw failure();
  received_.erase(0, std::exchange(taken_, 0));
  return std::exchange(received_, {});
}

InputError GitProcess::unexpected_output() const {
  return git_error(command_ + " printed something that it never should");
}

void GitProcess::write_pending() {
  if (!input_ || pending_.empty()) return;
  const ssize_t sent =
      ::send(input_->number(), pending_.data(), pending_.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  if (sent > 0) pending_.erase(0, static_cast<std::size_t>(sent));
  // Git takes no more input. If it has failed, reading its output reports that.
  if (sent < 0 && errno != EAGAIN && errno != EINTR) input_.reset();
}

bool GitProcess::receive() {
  constexpr std::size_t kMostErrorText = 4096;
  received_.erase(0, std::exchange(taken_, 0));
  if (received_.size() > kMostHeldOutput) throw unexpected_output();
  const auto deadline = std::chrono::steady_clock::now() + kLongestSilence;
  while (true) {
    write_pending();
    const bool has_output = take_arrived(output_, received_);
    if (has_output) return true;
    take_arrived(errors_, error_text_);
    // Error text past the limit is still read, so that git never blocks on writing it.
    error_text_.resize(std::min(error_text_.size(), kMostErrorText));
    if (!output_ && !errors_) return false;

    constexpr int kNotWatched = -1;
    const auto number_of = [&](const std::optional<Descriptor>& each) {
      return each ? each->number() : kNotWatched;
    };
    std::array channels = {pollfd{pending_.empty() ? kNotWatched : number_of(input_), POLLOUT, 0},
                           pollfd{number_of(output_), POLLIN, 0},
                           pollfd{number_of(errors_), POLLIN, 0}};
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    if (left.count() <= 0) {
      git_.has_hung_ = true;
      throw git_error(
          fmt::format("{} did not answer for {} seconds", command_, kLongestSilence.count()));
    }
    ::poll(channels.data(), channels.size(), static_cast<int>(left.count()));
  }
}

void GitProcess::receive_or_throw() {
  const bool has_more = receive();
  if (!has_more) throw failure();
}

InputError GitProcess::failure() const {
  // Git's last words may be advice on several lines. The cause is on the line that says "fatal".
  std::string_view text = error_text_;
  const std::size_t fatal = text.rfind("fatal: ");
  if (fatal != std::string_view::npos)
    text.remove_prefix(fatal + std::string_view("fatal: ").size());
  const std::string_view cause = trim(take_line(text));
  const std::string reason =
      fmt::format("{} failed{}{}", command_, cause.empty() ? "" : ": ", cause);
  // Git exits with one code for every fault, so only its text tells that it distrusts the owner of
  // the repository: it then names the setting `safe.directory`.
  if (error_text_.find("safe.directory") == std::string::npos) return git_error(reason);
  return {
      code::kUnreadable, reason,
      Fix{"If you trust the owner of the repository:",
          "git config --global --add safe.directory " + shell_word(repository_around(folder_))}};
}

int GitProcess::wait_for_exit() {
  constexpr std::chrono::microseconds kPause{100};
  const auto deadline = std::chrono::steady_clock::now() + kLongestSilence;
  constexpr int kNoStatus = -1;
  int status = kNoStatus;
  while (::waitpid(pid_, &status, WNOHANG) == 0) {
    if (std::chrono::steady_clock::now() > deadline) return kNoStatus;
    std::this_thread::sleep_for(kPause);
  }
  pid_ = 0;
  return status;
}

bool is_object_name(std::string_view text) {
  constexpr std::size_t kSha1Digits = 40;
  constexpr std::size_t kSha256Digits = 64;
  if (text.size() != kSha1Digits && text.size() != kSha256Digits) return false;
  // This runs for each entry of an index, and strspn is quicker than a loop over the digits.
  std::array<char, kSha256Digits + 1> digits{};
  text.copy(digits.data(), text.size());
  return std::strspn(digits.data(), "0123456789abcdef") == text.size();
}

}  // namespace optype_collector::internal
