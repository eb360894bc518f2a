#pragma once

#include <string>

#include "support/sandbox.h"

namespace optype_collector::testing {

/// Runs a shell command in a folder, with a git that knows none of this user's settings. Returns
/// whether it succeeded.
bool shell(const std::string& command, const std::string& folder = ".");

/// Commits all that is in the folder, which becomes a repository if it is none.
void commit_all(const std::string& folder = ".");

/// Turns on the git that the tests themselves use.
void use_git(Options& options);

/// A sandbox whose current folder is `repo`, a checkout with the operator Mine. `options` start as
/// a bare `--check` there.
class GitSandbox : public Sandbox {
 public:
  GitSandbox();

  /// Puts a shell script in the place of git. It can call the real one as `git`.
  void fake_git(const std::string& script);
};

}  // namespace optype_collector::testing
