#pragma once

#include <memory>
#include <string>

#include "checkout/git.h"
#include "sources/member.h"

namespace optype_collector::internal {

/// What a walk does with the files that git ignores.
enum class IgnoredFiles { left_out, read };

/// A PATH on disk, as git sees it. Its folders tell what git knows of submodules and of a sparse
/// checkout. If git tracks a C++ file there, they can also leave out what git ignores. Wherever git
/// cannot answer, every file counts, and `git` has a note of that. In a sparse checkout, listing a
/// folder throws InputError instead.
Member work_tree_member(const std::string& path, std::shared_ptr<Git> git, IgnoredFiles ignored);

}  // namespace optype_collector::internal
