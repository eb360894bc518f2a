#pragma once

#include <memory>
#include <optional>
#include <string>

#include "checkout/git.h"
#include "sources/git_view.h"
#include "sources/member.h"

namespace optype_collector::internal {

/// The files of one commit and of its submodules, read from git with no folder made. A member has
/// the path that the file has in today's checkout.
class Commit : public GitView {
 public:
  /// Set once git has failed to give a file that the commit has. Its fix fetches the file.
  [[nodiscard]] virtual std::optional<InputError> failure() const = 0;
};

/// `top` is the real path of the repository's top, and `commit` a whole object name. A submodule
/// whose commit is not at hand is an empty folder. Throws InputError.
std::shared_ptr<Commit> open_commit(std::shared_ptr<Git> git, const std::string& top,
                                    const std::string& commit);

}  // namespace optype_collector::internal
