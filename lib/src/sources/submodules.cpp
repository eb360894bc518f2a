#include "sources/tree_walk.h"

#include "cann/layout.h"
#include "formats/settings_files.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// The submodule's folder as it is or would be; nothing if it has content, or is left out.
std::optional<Member> absent_folder(Member folder, const std::string& path, Excludes& excludes,
                                    Budget& budget) {
  for (const std::string_view name : path_parts(path)) {
    const Folder listed = folder.type == FileType::folder ? list(folder) : Folder();
    budget.add_members(1 + listed.members.size());
    const Member* child = listed.find(name);
    folder = child != nullptr
                 ? *child
                 : Member{child_path(folder.path, name), FileType::missing, false, folder.archive};
    if (name == ".." || folder.is_hidden() || is_skipped_in_checkout(name) || excludes(folder))
      return std::nullopt;
  }
  const bool has_content =
      folder.type == FileType::folder &&
      any(list(folder).members, [](const Member& each) { return !each.is_hidden(); });
  return has_content ? std::nullopt : std::optional(folder);
}

}  // namespace

std::vector<std::string> submodules_from_above(const std::string& folder) {
  const std::string real = real_path(folder);
  std::string root = real;
  const auto has = [&](const char* name) { return is_there(child_path(root, name)); };
  while (root.size() > 1 && !has(".git") && !has(".gitmodules")) root = parent_path(root);
  const std::string file = child_path(root, ".gitmodules");
  std::vector<std::string> below;
  if (root == real || !is_file(file)) return below;
  for (const std::string& path : read_submodule_paths(read_file(file))) {
    const std::string whole = tidy_path(child_path(root, path)) + "/";
    if (starts_with(whole, real + "/")) below.push_back(whole.substr(real.size() + 1));
  }
  return below;
}

Diagnostics find_missing_submodules(const Member& folder, const std::vector<std::string>& paths,
                                    Excludes& excludes, Budget& budget) {
  Diagnostics gaps;
  for (const std::string& path : paths) {
    try {
      if (const std::optional<Member> absent = absent_folder(folder, path, excludes, budget)) {
        gaps.push_back(with_usual_fix_at(
            code::kSubmoduleMissing,
            "A submodule is not checked out, so its operators were not checked", path_of(*absent)));
      }
    } catch (const InputError&) {
      continue;  // The walk reports a folder that cannot be listed.
    }
  }
  return gaps;
}

}  // namespace optype_collector::internal
