#include "search/sort_out.h"

#include <fmt/format.h>

#include "cann/settle_package.h"
#include "sources/package_walk.h"
#include "sources/place.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// Whether the package has, or could not read, a file that may declare a name.
bool may_give_names(const Package& package) {
  const auto is_about_declaring_file = [](const Gap& gap) {
    return !has_code(gap.diagnostic, code::kLibraryUnreadable) &&
           !has_code(gap.diagnostic, code::kPackageWithoutNames);
  };
  return !package.soc_folders.empty() || any(package.files, may_declare) ||
         any(package.gaps, is_about_declaring_file);
}

/// The gap for a package that gives no name, if it holds anything that suggests operators.
std::optional<Diagnostic> gap_of_nameless(const Package& package) {
  for (const Gap& gap : package.gaps) {
    if (has_code(gap.diagnostic, code::kPackageWithoutNames)) return gap.diagnostic;
  }
  if (package.runtime.libraries.empty()) return std::nullopt;
  // `may_give_names` was false, so any gap that is left is about an unreadable library. The first
  // is enough to say why there is no name.
  if (!package.gaps.empty()) return package.gaps.front().diagnostic;
  return diagnose(code::kPackageWithoutNames, "A package has libraries, but gives no name to check")
      .naming(package.path)
      .with_fix("Check the whole package, with its lists and headers, or --exclude it.");
}

/// The one note that lists the skipped folders and the excludes that matched; none if there are
/// none.
std::optional<Diagnostic> left_out_note(const Sightings& sightings,
                                        const std::set<TreeNumber>& checkouts,
                                        const std::string& path) {
  std::vector<std::string> names;
  for (const auto& [each, trees] : sightings.left_out) {
    const bool is_skipped = each.reason == SourceUse::in_skipped_folder;
    // A checkout's skipped folder may not have been walked, so it is named even if no source was
    // seen in it.
    if (each.has_source || (is_skipped && checkouts.count(trees.all.back()) != 0))
      names.push_back(package_name_of(each.folder) + (is_skipped ? "" : " (it has a RECORD)"));
  }
  for (const std::string& glob : sightings.used_excludes) names.push_back(glob + " (excluded)");
  if (names.empty()) return std::nullopt;
  sort_unique(names);
  Diagnosis note =
      diagnose(code::kFoldersSkipped,
               fmt::format("In {}, these folders were skipped: {}", folder_name(path), join(names)))
          .in(path);
  return std::move(note).listing(std::move(names));
}

/// Whether something in a skipped folder was read after all, so that the note must not name it.
/// `elsewhere` are the real paths that the run reached through a link or as another PATH.
bool was_read_from(const LeftOutFolder& left_out, const std::vector<std::string>& elsewhere,
                   const std::vector<FoundPackage>& built) {
  if (left_out.reason != SourceUse::in_skipped_folder) return false;
  const std::string path = path_of(left_out.folder);
  // A checkout can skip thousands of folders, so only a likely one has its real path looked up.
  const auto is_inside = [&](const std::string& each) {
    return !left_out.folder.archive &&
           (left_out.folder.is_link || each.find(left_out.folder.name()) != std::string::npos) &&
           is_within(each, real_path(path));
  };
  return any(elsewhere, is_inside) ||
         any(built, [&](const FoundPackage& each) { return is_within(each.package.path, path); });
}

/// A preset belongs to the innermost project around it. Outer projects come first in `nested`, so
/// that is the last one that holds it.
void give_presets_to_sources(const std::vector<Preset>& presets, SearchResult& result) {
  for (const Preset& preset : presets) {
    Package* owner = &*result.source;
    for (Package& project : result.nested) {
      if (is_within(preset.path, project.path)) owner = &project;
    }
    append(owner->clues.source.preset_vendors, preset.vendors);
  }
}

Diagnostic nested_project_note(const Package& project, const std::vector<SourceRoot>& roots) {
  const bool has_project_file = any(roots, [&](const SourceRoot& root) {
    return root.path == project.path && root.has_project_file;
  });
  Diagnosis note =
      diagnose(has_project_file ? code::kNestedProject : code::kNestedRepository,
               project.path +
                   (has_project_file
                        ? " has its own optypes.json, so it is another project. Its settings are "
                          "not applied."
                        : " is a git repository, and no submodule, so it is another project."))
          .in(project.path);
  return std::move(note).listing({project.path});
}

}  // namespace

void sort_out(Sightings sightings, const std::set<TreeNumber>& checkouts, const std::string& path,
              const std::vector<std::string>& real_paths, SearchResult& result) {
  const auto is_checkout = [&](TreeNumber tree) { return checkouts.count(tree) != 0; };
  // What lies under a folder such as `build` is dropped only if that folder's tree is a checkout.
  const auto counts = [&](const EnclosingTrees& trees) {
    return !any(trees.skipping, is_checkout);
  };
  for (auto& [unread, trees] : sightings.unread) {
    const bool only_warns = unread.in_checkout && any(trees.all, is_checkout);
    if (counts(trees))
      result.diagnostics.push_back(only_warns ? *unread.in_checkout : unread.diagnostic);
  }
  for (auto& [found, trees] : sightings.packages) {
    // Projects copy CANN's headers, with their folders, into `third_party` and the like. So in a
    // checkout, or under a folder that one would skip, headers alone make no package.
    const bool may_be_headers =
        is_checkout(trees.all.back()) || contains(trees.skipping, trees.all.back());
    if (!counts(trees) || (may_be_headers && !found.is_surely_built)) continue;
    settle_package(found.package);
    if (may_give_names(found.package)) {
      result.built.push_back(std::move(found));
    } else {
      add(result.diagnostics, gap_of_nameless(found.package));
    }
  }
  std::stable_sort(result.built.begin(), result.built.end(),
                   [](const FoundPackage& left, const FoundPackage& right) {
                     return left.package.path < right.package.path;
                   });
  for (auto& [home, trees] : sightings.installs) {
    if (counts(trees)) result.installs.push_back(std::move(home));
  }
  remove_where(result.nested,
               [](const Package& each) { return each.files.empty() && each.gaps.empty(); });
  for (Package& project : result.nested) {
    project.clues.real_path = real_path(project.path);
    project.clues.source.is_nested = true;
    result.diagnostics.push_back(nested_project_note(project, sightings.projects));
  }
  if (result.source) {
    for (const SourceRoot& each : sightings.projects)
      result.source->clues.source.other_projects.push_back(real_path(each.path));
    result.source->clues.real_path = real_path(path);
    give_presets_to_sources(sightings.presets, result);
  }
  // A skipped folder may have been read after all, through a link or as another PATH.
  append(sightings.linked, real_paths);
  remove_where(sightings.left_out, [&](const Sighting<LeftOutFolder>& each) {
    return was_read_from(each.what, sightings.linked, result.built);
  });
  append(result.files_read, std::move(sightings.files_read));
  add(result.diagnostics, left_out_note(sightings, checkouts, path));
}

}  // namespace optype_collector::internal
