#include "sources/tree_walk.h"

#include <fnmatch.h>

#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// `*` stops at a slash, and a component `**` stands for any number of folders, or none.
bool matches_glob(std::string_view glob, std::string_view path) {
  const PathParts names = path_parts(path);
  // For each number of names, whether the components so far match that many.
  std::vector<bool> matched(names.size() + 1);
  matched[0] = true;
  for (const std::string_view component : path_parts(glob)) {
    const std::string pattern(component);
    std::vector<bool> next(matched.size());
    next[0] = component == "**" && matched[0];
    for (std::size_t count = 1; count < next.size(); ++count) {
      next[count] =
          component == "**"
              ? next[count - 1] || matched[count]
              : matched[count - 1] &&
                    ::fnmatch(pattern.c_str(), std::string(names[count - 1]).c_str(), 0) == 0;
    }
    matched = std::move(next);
  }
  return matched.back();
}

}  // namespace

bool Excludes::operator()(const Member& member) {
  if (base && member.type == FileType::folder && !member.archive && id_of(member) == base) {
    used.emplace(member.name());
    return true;
  }
  if (globs.empty()) return false;
  const std::string prefix = child_path(member.archive ? top_folder : root, "");
  const std::string_view below =
      std::string_view(member.path).substr(starts_with(member.path, prefix) ? prefix.size() : 0);
  return any(globs, [&](const std::string& glob) {
    const bool matches = matches_glob(glob, below) ||
                         (!starts_with(glob, "/") && matches_glob(glob, member.name())) ||
                         (member.archive && matches_glob(glob, member.path));
    if (matches) used.insert(glob);
    return matches;
  });
}

}  // namespace optype_collector::internal
