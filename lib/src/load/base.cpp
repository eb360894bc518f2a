#include "load/base.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "checkout/commit.h"
#include "load/project_file.h"
#include "load/revision.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// Today's settings and CANN, with which the base is read too.
struct TodaysSettings {
  const Inputs& inputs;
  const ProjectFile& file;
  const Install& install;
};

/// Where the earlier state of the project is, and how to read it.
struct BaseSource {
  Base base;
  /// Gives the path in the base for one of today's; empty if the base has no place for it.
  std::function<std::string(const std::string&)> place_of;
  PathOpener open_path;
  std::optional<FileId> todays_folder = {};  ///< to be left out, if it lies inside the base
};

/// Throws InputError if the folder cannot stand for the project's top.
void check_base_folder(const std::string& base, const std::string& top) {
  const std::string fix = "Name a commit or a branch, or another checkout of the project.";
  if (file_status(base).id == file_status(top).id)
    throw InputError(code::kBadBase, "it is this very checkout, so anything would pass", fix);
  // A base inside the checkout is left out of today's scan, so `--base csrc` would hide source. A
  // folder around it may hold other projects. Either must look like an earlier state of the top.
  if (!is_within(real_path(base), real_path(top)) && !is_within(real_path(top), real_path(base)))
    return;
  // These count the base's folders that today's top still has, and those that it lacks.
  std::size_t kept = 0;
  std::size_t gone = 0;
  for (const Member& each : try_list_folder(base)) {
    if (each.type != FileType::folder || each.is_hidden()) continue;
    ++(is_there(child_path(top, each.name())) ? kept : gone);
  }
  if (gone > kept)
    throw InputError(code::kBadBase,
                     "it is no earlier checkout, since the project lacks most of its folders", fix);
}

/// Throws InputError if the folder's name is a revision too, since either could be meant.
void refuse_if_revision(const std::string& folder, const std::string& repository, Git& git) {
  std::optional<std::string> commit;
  try {
    commit = commit_named(git, repository, folder);
  } catch (const InputError&) {
    return;  // A folder needs no git.
  }
  if (!commit) return;
  // To git, `main^0` is the commit of `main`, and that spelling no longer names the folder.
  throw InputError(code::kBadBase, "it is both a folder and a revision",
                   fmt::format("Write {} for the folder, or {} for the revision.",
                               shell_word("./" + folder), shell_word(folder + "^0")));
}

/// For a base that is a folder. Throws InputError.
BaseSource folder_source(const Inputs& inputs, const std::string& top,
                         const std::shared_ptr<Git>& git) {
  check_base_folder(inputs.base, top);
  const std::string real_top = real_path(top);
  const auto place_of = [real_top, folder = inputs.base](const std::string& path) {
    const std::string real = real_path(path);
    const std::string place =
        is_within(real, real_top) ? tidy_path(folder + "/" + real.substr(real_top.size())) : "";
    // A link in the base may lead back to today's files, which would then excuse themselves.
    return place.empty() || real_path(place) == real ? "" : place;
  };
  return {{tidy_path(inputs.base), real_top, real_path(inputs.base)},
          place_of,
          path_opener(inputs, git),
          file_status(top).id};
}

/// For a base that is a commit, whose files go by today's paths.
BaseSource commit_source(const std::string& revision, const std::string& object,
                         const std::string& repository, const std::shared_ptr<Commit>& commit) {
  constexpr std::size_t kShownDigits = 10;
  const std::string shown = object.substr(0, kShownDigits);
  // Reports call the base `1a2b3c4d5e of main`, or only `1a2b3c4d5e` if the user typed the commit's
  // digits. The repository is the top of both today's checkout and the base.
  return {{starts_with(object, revision) ? shown : fmt::format("{} of {}", shown, revision),
           repository, repository},
          [](const std::string& path) { return path; },
          [commit](const std::string& path) { return commit->member_at(path); }};
}

/// Reads the base's packages into `source.base`, and notes which of today's PATHs it has.
void read_base(BaseSource& source, const TodaysSettings& settings, Diagnostics& diagnostics) {
  const Inputs& inputs = settings.inputs;
  const ProjectFile& file = settings.file;
  const auto member_for = [&](const std::string& path) {
    const std::string place = source.place_of(path);
    return place.empty() ? Member() : source.open_path(place);
  };
  const auto move_to_base = [&](std::string& folder) {
    if (const std::string place = source.place_of(folder); !place.empty())
      folder = real_path(place);
  };
  // Only the PATHs have an earlier state. Proposed names, supplied packages and `--renamed` belong
  // to today's run alone.
  Inputs earlier = inputs;
  earlier.packages.clear();
  earlier.names.clear();
  earlier.supplied.clear();
  earlier.renamed.clear();
  for (const std::string& path : inputs.packages) {
    const Member member = member_for(path);
    source.base.has_path.push_back(member.type != FileType::missing);
    if (source.base.has_path.back()) earlier.packages.push_back(member.path);
  }
  // Today's settings must apply to the base's copy of each folder that they speak for.
  ProjectFile earlier_file = file;
  std::for_each(earlier_file.folders.begin(), earlier_file.folders.end(), move_to_base);

  auto workspace = std::make_shared<WorkspaceState>();
  workspace->install = settings.install;
  workspace->project = project_of(inputs, earlier_file);
  workspace->paths = earlier.packages;
  SearchOptions search{Extent::every_kind, exclude_rules(inputs, earlier_file)};
  search.excludes.other_checkout = source.todays_folder;
  search.open_path = source.open_path;
  workspace->is_open = add_custom_packages(earlier, {Extent::every_kind}, search, *workspace);
  source.base.workspace = std::move(workspace);

  if (file.path.empty()) return;
  if (const std::optional<std::string> text = try_read_text(member_for(file.path)))
    add(diagnostics, compare_settings(file, *text));
}

/// Opens the base that a revision names. Throws InputError.
Base open_commit_base(const TodaysSettings& settings, const std::shared_ptr<Git>& git,
                      const std::string& repository, Diagnostics& diagnostics) {
  const Inputs& inputs = settings.inputs;
  BaseCommit found = find_base_commit(*git, repository, inputs.base);
  add(diagnostics, std::move(found.note));
  const std::shared_ptr<Commit> commit = open_commit(git, repository, found.object);
  BaseSource source = commit_source(inputs.base, found.object, repository, commit);
  read_base(source, settings, diagnostics);
  // If git could not give a file that the commit has, the base was read only in part.
  if (const std::optional<InputError> failure = commit->failure()) throw InputError(*failure);
  return std::move(source.base);
}

}  // namespace

OpenedBase open_base(const Inputs& inputs, const ProjectFile& file, const Install& install,
                     const std::shared_ptr<Git>& git) {
  const std::string top = file.path.empty() ? "." : parent_path(file.path);
  const std::string repository = repository_around(top);
  const TodaysSettings settings{inputs, file, install};
  OpenedBase opened;
  try {
    if (is_folder(inputs.base)) {
      if (git && !repository.empty()) refuse_if_revision(inputs.base, repository, *git);
      BaseSource source = folder_source(inputs, top, git);
      read_base(source, settings, opened.diagnostics);
      opened.base = std::move(source.base);
    } else if (!git || repository.empty()) {
      throw InputError(
          code::kBadBase,
          git ? "it is no folder, and the project is in no git repository"
              : "it is no folder, and git is not turned on",
          "Name the folder of an earlier checkout, or a revision from inside a repository.");
    } else {
      opened.base = open_commit_base(settings, git, repository, opened.diagnostics);
    }
  } catch (const InputError& failure) {
    opened.diagnostics = {
        diagnose(code::kBadBase, "Bad base").naming(inputs.base).because(failure)};
  }
  return opened;
}

}  // namespace optype_collector::internal
