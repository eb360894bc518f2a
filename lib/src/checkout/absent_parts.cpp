#include "checkout/absent_parts.h"

#include <fmt/format.h>

#include "archives/packing.h"
#include "cann/layout.h"
#include "checkout/git_folder.h"
#include "formats/checkout_files.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// The member for the submodule at `path` below `folder`, if that is missing or empty. Nothing if
/// it has content, or if a walk would not enter it anyway.
std::optional<Member> absent_folder(Member folder, const std::string& path, Excludes& excludes,
                                    Budget& budget) {
  for (const std::string_view name : path_parts(path)) {
    const Folder listed = folder.type == FileType::folder ? list(folder) : Folder();
    budget.add_members(1 + listed.members.size());
    const Member* child = listed.find(name);
    Member missing{child_path(folder.path, name), FileType::missing};
    missing.archive = folder.archive;
    folder = child != nullptr ? *child : missing;
    if (name == ".." || folder.is_hidden() || is_skipped_in_checkout(name) || excludes(folder))
      return std::nullopt;
  }
  const bool has_content =
      folder.type == FileType::folder &&
      any(list(folder).members, [](const Member& each) { return !each.is_hidden(); });
  return has_content ? std::nullopt : std::optional(folder);
}

/// Whether a walk would come to this path below `folder`, and read the file there.
bool would_be_read(Member folder, SourceFolder source_folder, const std::string& path,
                   Excludes& excludes) {
  const PathParts parts = path_parts(path);
  bool is_in_package = false;
  for (const std::string_view& name : parts) {
    const bool is_file = &name == &parts.back();
    const Member member{child_path(folder.path, name), FileType::missing};
    if (member.is_hidden() || excludes(member)) return false;
    if (is_file) break;
    // As in the walk, `vendors/test` is a vendor, and no folder of tests.
    if (is_skipped_in_checkout(name) && folder.name() != "vendors") return false;
    is_in_package = is_in_package || name == "op_impl";
    source_folder = source_folder.child(name);
    folder = member;
  }
  const std::string_view name = parts.back();
  // A walk reads source, archives, an API library, and the JSON lists of a built package.
  return source_folder.form_of(name) != SourceFolder::FileForm::none ||
         suffix_of(name) != Suffix::other || name == kApiLibraryName ||
         (is_in_package && lower_suffix(name) == "json");
}

/// Git can fetch a submodule only if `.gitmodules` says where it comes from.
Fix how_to_get_submodule(const Member& folder, const Member& submodule) {
  const std::string top = repository_around(folder.path);
  const std::string real = real_path(submodule.path);
  const auto is_this_one = [&](const std::string& path) { return child_path(top, path) == real; };
  if (!any(registered_submodules(top), is_this_one)) {
    return {
        "Leave it out with --exclude, or clone its repository there. Git cannot fetch it, since "
        ".gitmodules does not name it."};
  }
  return {"Leave it out with --exclude, or fetch it:",
          git_command(folder.path, "submodule update --init --recursive -- " + shell_word(real))};
}

}  // namespace

std::vector<std::string> submodules_from_above(const std::string& folder) {
  const std::string real = real_path(folder);
  std::string root = real;
  const auto has = [&](const char* name) { return is_there(child_path(root, name)); };
  while (root.size() > 1 && !has(".git") && !has(".gitmodules")) root = parent_path(root);
  const std::string file = child_path(root, ".gitmodules");
  std::vector<std::string> below;
  // If the search ended at the folder itself, nothing above applies, and the caller reads the
  // folder's own `.gitmodules`.
  if (root == real || !is_file(file)) return below;
  for (const std::string& path : read_submodule_paths(read_file(file))) {
    const std::string whole = tidy_path(child_path(root, path)) + "/";
    if (starts_with(whole, real + "/")) below.push_back(whole.substr(real.size() + 1));
  }
  return below;
}

Diagnostics find_missing_submodules(const Member& folder, const std::vector<std::string>& paths,
                                    SubmodulesBy named_by, Excludes& excludes, Budget& budget) {
  Diagnostics gaps;
  for (const std::string& path : paths) {
    try {
      const std::optional<Member> absent = absent_folder(folder, path, excludes, budget);
      if (!absent || (absent->type == FileType::missing && named_by == SubmodulesBy::gitmodules))
        continue;
      // A member that git shows and that is not on disk belongs to a commit, as with `--base`.
      const char* cause = absent->view && !is_on_disk(*absent)
                              ? "A submodule's commit is not at hand"
                              : "A submodule is not checked out";
      gaps.push_back(diagnose(code::kSubmoduleMissing,
                              fmt::format("{}, so its operators were not checked", cause))
                         .naming(path_of(*absent)));
      if (named_by == SubmodulesBy::git)
        set_fix(gaps.back(), how_to_get_submodule(folder, *absent));
    } catch (const InputError&) {
      continue;  // The walk reports a folder that cannot be listed.
    }
  }
  return gaps;
}

std::optional<Diagnostic> find_sparse_gap(const Member& folder, const SourceFolder& source_folder,
                                          const std::vector<std::string>& paths,
                                          Excludes& excludes) {
  std::vector<std::string> unread = paths;
  remove_where(unread, [&](const std::string& path) {
    return !would_be_read(folder, source_folder, path, excludes);
  });
  if (unread.empty()) return std::nullopt;
  return diagnose(code::kSparseCheckout,
                  fmt::format("A sparse checkout leaves out {} that a check would read, such as {}",
                              counted(unread.size(), "file"), unread.front()))
      .naming(folder.path)
      .with_fix(Fix{"Name only the folders that are checked out, or get the rest:",
                    git_command(folder.path, "sparse-checkout disable")});
}

}  // namespace optype_collector::internal
