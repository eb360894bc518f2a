#pragma once

// The one place that starts git.

#include <sys/types.h>

#include <atomic>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "files/files.h"

namespace optype_collector::internal {

/// The `git` program, for one run. Any thread may use it.
class Git {
 public:
  /// `program` is a path, or `auto` for the first `git` in the folders of `program_path`.
  Git(const std::string& program, std::string_view program_path);

  /// Runs a command in `folder`, and returns what it printed. Throws InputError, also if its exit
  /// code is not 0.
  std::string ask(const std::string& folder, std::vector<std::string> arguments);

  /// Notes that git could not say which files count, so that all of them did.
  void note_failure(const InputError& failure);
  /// The first such failure.
  [[nodiscard]] std::optional<InputError> failure() const;

 private:
  friend class GitProcess;

  std::string program_;                ///< empty if there is none
  std::atomic<bool> has_hung_{false};  ///< then no other command is started, to wait only once
  mutable std::mutex mutex_;
  std::optional<InputError> failure_;
};

/// One running git command. It gets an argument list and no shell, may use no network, and runs
/// nothing that a repository configures. Every member throws InputError if git cannot be started,
/// ends too soon, or is silent for too long. It is for one thread at a time.
class GitProcess {
 public:
  /// Git finds its repository from `folder` alone, whatever a hook's environment says.
  GitProcess(Git& git, const std::string& folder, std::vector<std::string> arguments);
  /// Ends git if it still runs.
  ~GitProcess();
  GitProcess(const GitProcess&) = delete;
  GitProcess& operator=(const GitProcess&) = delete;

  /// Queues text for git's standard input, and never blocks. The text reaches git at the latest
  /// when something is read.
  void send(std::string_view text);

  // The views that these return are valid only until the next read.

  /// The output up to the next `end`, which is consumed and not returned.
  std::string_view read_until(char end);
  /// At least one byte of output, and at most `count`.
  std::string_view read_some(std::size_t count);
  /// All the rest of the output. Throws unless git then exits with 0.
  std::string read_to_end();

  /// The error for output that is not what the command prints.
  [[nodiscard]] InputError unexpected_output() const;

 private:
  /// Writes as much of the queued input as git takes without blocking.
  void write_pending();
  /// Waits for more output. Returns false at its end.
  bool receive();
  /// The same, where the output must not end yet.
  void receive_or_throw();
  /// The error for a git that has failed, with the cause that it printed.
  [[nodiscard]] InputError failure() const;
  /// Call it once the output has ended. Returns git's status, which is 0 only for success.
  int wait_for_exit();

  Git& git_;
  std::string folder_;
  std::string command_;  ///< as messages name it, such as `git ls-files`
  pid_t pid_ = 0;        ///< 0 once it has been waited for
  std::optional<Descriptor> input_;
  std::optional<Descriptor> output_;
  std::optional<Descriptor> errors_;
  std::string pending_;  ///< input that git has not taken yet
  std::string received_;
  std::size_t taken_ = 0;  ///< how many bytes of `received_` the caller has read
  std::string error_text_;
};

/// The mode of a submodule, as git prints it.
constexpr std::string_view kSubmoduleMode = "160000";

/// Whether the text is the whole name of an object, by SHA-1 or SHA-256.
bool is_object_name(std::string_view text);

}  // namespace optype_collector::internal
