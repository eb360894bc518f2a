#include "load/project_file.h"

#include <fmt/format.h>

#include "files/files.h"
#include "model/spelling.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// Where to look for a project file: from the current folder up to the top of its repository. The
/// paths are relative, so that those in a report are too. Outside a repository only the current
/// folder counts, since one above it may be a stranger's.
std::vector<std::string> folders_to_search() {
  std::vector<std::string> folders = {"."};
  const std::size_t depth = path_parts(real_path(".")).size();
  while (!is_there(child_path(folders.back(), ".git"))) {
    // The root of the file system has been tried, so there is no repository.
    if (folders.size() > depth) return {"."};
    folders.push_back(child_path(folders.back(), ".."));
  }
  return folders;
}

/// Reads a project file that this run does not apply, so a fault in it is no error. Nothing if it
/// has no settings that can be read.
std::optional<ProjectSettings> try_read_settings(std::string_view text) {
  try {
    return read_project_settings(text);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// Reads the file that `config` names, or the nearest one for `auto`. It sets `file` to the path,
/// so that the caller knows it even when InputError is thrown.
std::optional<ProjectSettings> find_settings(const std::string& config, std::string& file,
                                             Diagnostics& warnings) {
  if (config != "auto") {
    file = tidy_path(config);
    if (auto settings = read_project_settings(read_file(file))) return settings;
    throw InputError(code::kBadFormat, "it is no project file of version 2 or later",
                     "An allow file of version 1 is passed with --allow.");
  }
  for (const std::string& folder : folders_to_search()) {
    file = child_path(folder, kProjectFileName);
    if (!is_there(file)) continue;
    const std::string text = read_file(file);
    if (!text.empty()) {
      // A file without settings, such as an allow file of version 1, is passed over.
      if (auto settings = read_project_settings(text)) return settings;
      continue;
    }
    // It is no error, since a shell makes the file empty before it sends a report there.
    warnings.push_back(diagnose(code::kProjectFileEmpty,
                                file + " is empty, so it gives no settings and allows nothing.")
                           .in(file));
  }
  return std::nullopt;
}

/// The PATHs for a run that names none. Throws InputError.
std::vector<std::string> paths_to_check(const ProjectSettings& settings,
                                        const std::string& folder) {
  if (settings.paths.empty()) return {folder};
  std::vector<std::string> paths;
  for (const std::string& path : settings.paths) {
    paths.push_back(resolved_in(folder, path));
    if (is_there(paths.back())) continue;
    throw InputError(code::kBadFormat,
                     fmt::format(R"("paths" names "{}", which does not exist)", path),
                     "Each path is relative to the project file, and is no pattern.");
  }
  return paths;
}

/// Fills in the inputs that the user did not give, and notes the folders of the project. Throws
/// InputError.
void apply_settings(const ProjectSettings& settings, Inputs& inputs, ProjectFile& project) {
  const std::string folder = parent_path(project.path);
  if (inputs.cann.empty() && !settings.cann.empty()) {
    const std::string beside = resolved_in(folder, settings.cann);
    // `@9.1` is a release of the catalog, unless a file or folder of that name lies beside the
    // project file.
    inputs.cann = starts_with(settings.cann, "@") && !is_there(beside) ? settings.cann : beside;
  }
  if (inputs.packages.empty() && inputs.names.empty() && inputs.supplied.empty()) {
    inputs.packages = paths_to_check(settings, folder);
    // With an exclude of the user's own, the run may miss operators that the project still has.
    if (inputs.excludes.empty())
      project.coverage = settings.paths.empty() ? ProjectCoverage::folder : ProjectCoverage::whole;
  }
  append(inputs.excludes, settings.excludes);
  ProjectNames& names = inputs.project;
  if (names.vendors.empty()) names.vendors = settings.names.vendors;
  if (names.distribution.empty()) names.distribution = settings.names.distribution;
  if (names.prefix.empty()) names.prefix = settings.names.prefix;
  project.folders = {real_path(folder)};
  for (const std::string& path : settings.paths)
    project.folders.push_back(real_path(resolved_in(folder, path)));

  // A file such as `ci/gate.json` need not lie at the top of its project. Without `paths`, the
  // whole repository around it is taken for the project.
  const bool is_aside = settings.paths.empty() && file_name(project.path) != kProjectFileName;
  if (const std::string top = is_aside ? repository_around(folder) : ""; !top.empty())
    project.folders.push_back(top);
  project.settings = settings;
}

}  // namespace

ProjectFile apply_project_file(Inputs& inputs, Diagnostics& diagnostics) {
  if (inputs.config.empty() || inputs.config == "none") return {};
  ProjectFile project;
  try {
    const std::optional<ProjectSettings> settings =
        find_settings(inputs.config, project.path, diagnostics);
    if (!settings) return {};
    apply_settings(*settings, inputs, project);
  } catch (const InputError& failure) {
    diagnostics.push_back(
        diagnose(code::kBadProjectFile, "Bad project file").naming(project.path).because(failure));
  }
  return project;
}

Diagnostics find_unused_project_files(const std::vector<std::string>& paths,
                                      const ProjectFile& applied) {
  Diagnostics notes;
  for (const std::string& path : paths) {
    const std::string file = child_path(tidy_path(path), kProjectFileName);
    const std::optional<std::string> text = try_read_file(file);
    if (!text || (!applied.path.empty() && real_path(file) == real_path(applied.path)) ||
        !try_read_settings(*text))
      continue;
    notes.push_back(
        diagnose(
            code::kProjectFileUnused,
            fmt::format("{} was not applied. To apply it, add --config {}", file, shell_word(file)))
            .in(file)
            .with_fix(Fix{"Run the check in its folder, or use", "--config " + shell_word(file)}));
  }
  return notes;
}

std::optional<Diagnostic> compare_settings(const ProjectFile& today,
                                           std::string_view text_in_base) {
  const ProjectSettings& now = today.settings;
  const std::optional<ProjectSettings> before = try_read_settings(text_in_base);
  if (!before) return std::nullopt;
  // Whether the later list covers something that the earlier did not. An empty list covers all.
  const auto takes_more = [](const auto& later, const auto& earlier) {
    return !earlier.empty() && (later.empty() || !missing_from(later, earlier).empty());
  };
  std::vector<std::string> keys;
  if (now.cann != before->cann) keys.emplace_back("cann");
  if (takes_more(now.socs, before->socs)) keys.emplace_back("socs");
  if (takes_more(now.paths, before->paths)) keys.emplace_back("paths");
  if (!missing_from(before->excludes, now.excludes).empty()) keys.emplace_back("exclude");
  if (keys.empty()) return std::nullopt;
  return diagnose(code::kBaseSettingsDiffer,
                  fmt::format("This change sets {} anew. The base is read with the new "
                              "settings too, so the conflicts that they bring are allowed.",
                              join(keys)))
      .in(today.path);
}

}  // namespace optype_collector::internal
