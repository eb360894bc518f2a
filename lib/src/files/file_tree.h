#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "files/files.h"
#include "util/paths.h"

namespace optype_collector::internal {

/// A file, folder or link of a tree that is not on disk.
struct TreeNode {
  FileType type = FileType::folder;  ///< `broken` for a link, whatever it leads to
  std::size_t parent = 0;
  std::size_t target = 0;  ///< the node that a link leads to; the node itself otherwise
  std::size_t entry = 0;   ///< which entry of the archive or commit has a file's data, from 1
  std::uint64_t size = 0;
  std::string link;  ///< what a link says, until it is resolved
  std::map<std::string, std::size_t, std::less<>> children;
};

/// The tree that unpacking an archive, or checking out a commit, would give. Its root comes first.
using FileTree = std::vector<TreeNode>;

constexpr std::size_t kRootNode = 0;

/// The node at this path. It is added if it is new, and so are the folders on the way to it.
std::size_t add_path(FileTree& tree, const PathParts& parts);

/// Gives what the link at a node says, the first time that it is asked. Otherwise it gives "".
using LinkReader = std::function<std::string(std::size_t node)>;

/// Where a node leads. It sets the `target` of only the links on the way.
std::size_t resolve_link(FileTree& tree, std::size_t node, const LinkReader& read_link);

/// Sets the `target` of each link. One that dangles, loops or leaves the tree leads to itself.
void resolve_links(FileTree& tree);

}  // namespace optype_collector::internal
