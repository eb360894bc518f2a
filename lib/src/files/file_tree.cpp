#include "files/file_tree.h"

#include <utility>

namespace optype_collector::internal {
namespace {

/// Returns the node that this one leads to, and stores that as its `target`.
std::size_t follow_link(FileTree& tree, std::size_t index, std::size_t hops,
                        const LinkReader& read_link) {
  constexpr std::size_t kMaxHops = 40;  // Linux follows no more links than this.
  if (hops > kMaxHops) return index;
  const std::string link = read_link(index);
  // An empty text means no link, or one that was met before, so `target` has the answer. It starts
  // as the node itself, and is still that for a link which is being followed, so a loop ends here.
  // An absolute link leaves the tree, and so keeps that `target` too.
  if (link.empty() || link.front() == '/') return tree[index].target;
  std::size_t at = tree[index].parent;
  for (const std::string_view part : path_parts(link)) {
    const auto child = tree[at].children.find(part);
    if (tree[at].type != FileType::folder || (part == ".." && at == kRootNode)) return index;
    if (part != ".." && child == tree[at].children.end()) return index;
    at = part == ".." ? tree[at].parent : follow_link(tree, child->second, hops + 1, read_link);
  }
  tree[index].target = at;
  return at;
}

}  // namespace

std::size_t add_path(FileTree& tree, const PathParts& parts) {
  std::size_t index = kRootNode;
  for (const std::string_view part : parts) {
    const std::size_t parent = index;
    // Whatever has something below it is a folder, even if an earlier entry made it a file or a
    // link.
    tree[parent].type = FileType::folder;
    tree[parent].link.clear();
    if (const auto known = tree[parent].children.find(part); known != tree[parent].children.end()) {
      index = known->second;
      continue;
    }
    index = tree.size();
    tree[parent].children.emplace(part, index);
    TreeNode& node = tree.emplace_back();
    node.parent = parent;
    node.target = index;
  }
  return index;
}

std::size_t resolve_link(FileTree& tree, std::size_t node, const LinkReader& read_link) {
  return follow_link(tree, node, 0, read_link);
}

void resolve_links(FileTree& tree) {
  const LinkReader take = [&](std::size_t node) { return std::exchange(tree[node].link, {}); };
  for (std::size_t index = 0; index < tree.size(); ++index) resolve_link(tree, index, take);
}

}  // namespace optype_collector::internal
