#include "output/write_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <random>
#include <streambuf>

#include "files/files.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

/// The standard library has no stream for a descriptor.
class DescriptorBuffer : public std::streambuf {
 public:
  explicit DescriptorBuffer(int descriptor) : descriptor_(descriptor) { start_again(); }

  std::error_code drain() {
    for (const char* next = pbase(); next != pptr() && !failure_;) {
      const ssize_t written = ::write(descriptor_, next, static_cast<std::size_t>(pptr() - next));
      if (written < 0 && errno != EINTR) failure_ = last_error();
      if (written > 0) next += written;
    }
    start_again();
    return failure_;
  }

 protected:
  int_type overflow(int_type next) override {
    return drain() ? traits_type::eof() : sputc(traits_type::to_char_type(next));
  }

 private:
  void start_again() { setp(bytes_.data(), bytes_.data() + bytes_.size()); }

  static constexpr std::size_t kBufferBytes = 65536;

  int descriptor_;
  std::vector<char> bytes_ = std::vector<char>(kBufferBytes);
  std::error_code failure_;
};

/// Writes the content to an open descriptor as it is made, and returns the first failure.
std::error_code write_all(int descriptor, const WriteContent& content) {
  DescriptorBuffer buffer(descriptor);
  std::ostream stream(&buffer);
  content(stream);
  return buffer.drain();
}

/// Puts off the signals that ask a program to end, so that it leaves no draft behind. A handler
/// could remove the draft, but a library must not install one. O_TMPFILE would make a draft that
/// vanishes by itself, but NFS lacks it.
class SignalsHeld {
 public:
  SignalsHeld() {
    sigset_t held{};
    sigemptyset(&held);
    for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM}) sigaddset(&held, signal);
    ::pthread_sigmask(SIG_BLOCK, &held, &earlier_);
  }
  ~SignalsHeld() { ::pthread_sigmask(SIG_SETMASK, &earlier_, nullptr); }
  SignalsHeld(const SignalsHeld&) = delete;
  SignalsHeld& operator=(const SignalsHeld&) = delete;

 private:
  sigset_t earlier_{};
};

/// A temporary file beside the target that it is to replace. It is removed unless it has replaced
/// it.
class Draft {
 public:
  /// Fails if a file of that name is there.
  Draft(const std::string& target, const std::string& name)
      : target_(target),
        path_(child_path(parent_path(target), name)),
        file_(::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE)),
        failure_(file_.is_open() ? std::error_code() : last_error()),
        is_ours_(file_.is_open()) {}
  ~Draft() {
    if (is_ours_) ::unlink(path_.c_str());
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::error_code failure() const { return failure_; }

  /// Writes the content to the draft, and puts that in the place of the target.
  std::error_code replace_target(const WriteContent& content) {
    if (failure_) return failure_;
    struct stat earlier {};
    const bool has_target = ::stat(target_.c_str(), &earlier) == 0;
    if (const std::error_code failure = write_all(file_.number(), content)) return failure;
    // Only root can give a file away. Anyone else keeps the owner by writing into the file itself.
    if (has_target) {
      const bool has_owner = take_owner_of(earlier);
      if (!has_owner) return overwrite(content);
      ::fchmod(file_.number(), earlier.st_mode & ALLPERMS);
    }
    // Some file systems report a failed write only when the file is closed.
    if (::fsync(file_.number()) != 0 || !file_.close() ||
        std::rename(path_.c_str(), target_.c_str()) != 0)
      return last_error();
    is_ours_ = false;
    return {};
  }

 private:
  bool take_owner_of(const struct stat& other) {
    return ::fchown(file_.number(), other.st_uid, other.st_gid) == 0;
  }

  [[nodiscard]] std::error_code overwrite(const WriteContent& content) const {
    Descriptor target(::open(target_.c_str(), O_WRONLY | O_CLOEXEC));
    if (!target.is_open()) return last_error();
    // The draft already holds the content, so its position is the size that is needed. That room is
    // claimed first, so that a full disk fails before any of the old text is lost.
    const off_t size = ::lseek(file_.number(), 0, SEEK_CUR);
    if (const int failure = size > 0 ? ::posix_fallocate(target.number(), 0, size) : 0)
      return {failure, std::generic_category()};
    if (const std::error_code failure = write_all(target.number(), content)) return failure;
    if (::ftruncate(target.number(), size) != 0) return last_error();
    return target.close() ? std::error_code() : last_error();
  }

  SignalsHeld held_;
  std::string target_;
  std::string path_;
  Descriptor file_;
  std::error_code failure_;
  bool is_ours_;
};

std::error_code replace_file(const std::string& target, const WriteContent& content) {
  return Draft(target, fmt::format(".optype_collector.{:x}", std::random_device()()))
      .replace_target(content);
}

/// Standard output or error, if that is redirected to this file.
std::optional<int> standard_stream_of(const struct stat& file) {
  for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
    struct stat opened {};
    if (::fstat(descriptor, &opened) == 0 && opened.st_dev == file.st_dev &&
        opened.st_ino == file.st_ino)
      return descriptor;
  }
  return std::nullopt;
}

/// For a device or a pipe, which a new file must not replace.
std::error_code write_in_place(const std::string& path, const WriteContent& content) {
  // Opened without blocking, so that a pipe with no reader fails at once.
  const Descriptor file(::open(path.c_str(), O_WRONLY | O_NONBLOCK | O_CLOEXEC));
  if (!file.is_open()) return last_error();
  // The writes must block again, so that they wait for a slow reader.
  ::fcntl(file.number(), F_SETFL, 0);
  return write_all(file.number(), content);
}

/// N for `/dev/fd/N` or `/proc/self/fd/N`, however the folder is spelled.
std::optional<int> descriptor_named(const std::string& path) {
  const std::string_view name = file_name(path);
  int descriptor = 0;
  const auto [end, failure] = std::from_chars(name.data(), name.data() + name.size(), descriptor);
  if (failure != std::errc() || end != name.data() + name.size()) return std::nullopt;
  const std::string folder = real_path(parent_path(path));
  // A thread's folder, `/proc/<pid>/task/<tid>/fd`, counts too.
  const bool is_ours = folder == "/dev/fd" || (starts_with(folder, real_path("/proc/self") + "/") &&
                                               ends_with(folder, "/fd"));
  return is_ours ? std::optional(descriptor) : std::nullopt;
}

/// Follows links by hand, since the last may dangle, and one may name a descriptor.
std::string link_target(std::string path) {
  constexpr int kMaxHops = 40;  // Linux follows no more links than this.
  for (int hop = 0; hop < kMaxHops && !descriptor_named(path); ++hop) {
    std::error_code not_a_link;
    const std::string target = std::filesystem::read_symlink(path, not_a_link).string();
    if (not_a_link) break;
    path = starts_with(target, "/") ? target : child_path(parent_path(path), target);
  }
  return path;
}

}  // namespace

bool is_stream(const std::string& path) {
  if (descriptor_named(link_target(path))) return true;
  struct stat info {};
  return ::stat(path.c_str(), &info) == 0 &&
         (standard_stream_of(info) || (!S_ISREG(info.st_mode) && !S_ISDIR(info.st_mode)));
}

std::error_code why_unwritable(const std::string& path) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored))
    return std::make_error_code(std::errc::is_a_directory);
  // A missing file can be created. The folder must be writable in any case, since the draft is made
  // there.
  if (::access(path.c_str(), W_OK) != 0 && errno != ENOENT) return last_error();
  const std::string folder = parent_path(link_target(path));
  return ::access(folder.c_str(), W_OK) == 0 ? std::error_code() : last_error();
}

std::error_code write_file(const std::string& path, const WriteContent& content) {
  const std::string target = link_target(path);
  // `/dev/fd/3` may stand for a log that is partly written. Opening that name again would write
  // over the start of the log, so the open descriptor is used.
  if (const std::optional<int> descriptor = descriptor_named(target))
    return write_all(*descriptor, content);
  struct stat earlier {};
  if (::stat(path.c_str(), &earlier) != 0)
    return errno == ENOENT ? replace_file(target, content) : last_error();
  // Replacing the file that our output is redirected to would throw that log away.
  if (const std::optional<int> descriptor = standard_stream_of(earlier))
    return write_all(*descriptor, content);
  if (!S_ISREG(earlier.st_mode)) return write_in_place(path, content);
  if (const std::error_code failure = why_unwritable(path)) return failure;
  return replace_file(target, content);
}

std::string update_file(const std::string& path, const std::string& earlier,
                        const std::string& text) {
  if (const std::error_code failure = why_unwritable(path)) return failure.message();
  // As in git, the draft has a fixed name, so that only one run at a time can have it.
  const std::string target = link_target(path);
  Draft draft(target, fmt::format(".{}.lock", file_name(target)));
  if (draft.failure() == std::errc::file_exists)
    return "another run is writing it. If none is, remove " + draft.path();
  // This is compared only once the lock is held, so that no other run can write in between.
  if ((is_file(target) ? try_read_file(target) : "") != earlier)
    return "it has changed since this run began";
  const std::error_code failure = draft.replace_target([&](std::ostream& out) { out << text; });
  return failure ? failure.message() : "";
}

}  // namespace optype_collector::internal
