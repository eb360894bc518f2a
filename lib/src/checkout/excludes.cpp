#include "checkout/excludes.h"

#include <fnmatch.h>

#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// `*` stops at a slash, and a component `**` stands for any number of folders, or none.
bool matches_glob(std::string_view glob, std::string_view path) {
  const PathParts names = path_parts(path);
  // `matched[n]` says whether the glob's components so far match the first n names of the path.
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

Excludes::Excludes(ExcludeRules rules, std::string path)
    : rules_(std::move(rules)), path_(std::move(path)), real_path_(real_path(path_)) {}

bool Excludes::operator()(const Member& member) {
  // With `--base`, one of the two checkouts may lie inside the other, and must not count as a part
  // of it.
  if (rules_.other_checkout && member.type == FileType::folder && !member.archive &&
      id_of(member) == rules_.other_checkout) {
    // It is reported among what was left out, as a glob of that name would be.
    used_.emplace(member.name());
    return true;
  }
  // This list includes the project's globs, so if it is empty there is nothing to match.
  if (rules_.globs.empty()) return false;
  const std::string prefix = child_path(member.archive ? top_folder_ : path_, "");
  const std::string_view below =
      std::string_view(member.path).substr(starts_with(member.path, prefix) ? prefix.size() : 0);
  const auto matches = [&](const std::string& glob) {
    return matches_glob(glob, below) ||
           (!starts_with(glob, "/") && matches_glob(glob, member.name())) ||
           (member.archive && matches_glob(glob, member.path));
  };
  const std::string* glob = first_where(rules_.globs, matches);
  if (glob == nullptr && !member.archive) glob = project_glob_for(below);
  if (glob != nullptr) used_.insert(*glob);
  return glob != nullptr;
}

const std::string* Excludes::project_glob_for(std::string_view below_path) const {
  const auto& [folder, globs] = rules_.of_project;
  // The project's globs are among `rules_.globs` too, so they have been tried from PATH already.
  if (globs.empty() || folder == real_path_) return nullptr;
  const std::string path = child_path(real_path_, below_path);
  if (!is_within(path, folder)) return nullptr;
  const std::string_view below_project = std::string_view(path).substr(folder.size());
  return first_where(globs,
                     [&](const std::string& each) { return matches_glob(each, below_project); });
}

}  // namespace optype_collector::internal
