#include "support/git_sandbox.h"

#include <cstdlib>
#include <stdexcept>

#include "util/text.h"

namespace optype_collector::testing {

bool shell(const std::string& command, const std::string& folder) {
  const std::string script =
      "unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE; export GIT_CONFIG_GLOBAL=/dev/null; "
      "git() { command git -c user.name=a -c user.email=a@example.com -c init.defaultBranch=main "
      "-c protocol.file.allow=always \"$@\"; }; cd " +
      internal::shell_word(folder) + " && { " + command + "\n} >/dev/null 2>&1";
  return std::system(script.c_str()) == 0;
}

void commit_all(const std::string& folder) {
  if (!shell("git init && git add -A && git commit --allow-empty -m Change", folder))
    throw std::runtime_error("cannot commit in " + folder);
}

void use_git(Options& options) {
  options.git = "auto";
  options.environment.program_path = std::getenv("PATH");
}

GitSandbox::GitSandbox() {
  builtin_headers();
  options.mode = Mode::check;
  options.socs = {};
  options.config = "auto";
  options.environment.home_path = absolute("cann");
  use_git(options);
  put("repo/op_host/mine.cpp", op_def("Mine"));
  std::filesystem::current_path("repo");
}

void GitSandbox::fake_git(const std::string& script) {
  options.git = absolute(put("../fake_git", "#!/bin/sh\n" + script + "\n"));
  std::filesystem::permissions(options.git, std::filesystem::perms::owner_all);
}

}  // namespace optype_collector::testing
