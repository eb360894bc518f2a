#include "hazards/settings_hazards.h"

#include <fmt/format.h>

#include <algorithm>

#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// The command that writes a `config.ini` with no hazard left. Every hazard in the file gets this
/// same fix, so that following one does not undo another.
Fix config_fix(const WorkspaceState& workspace) {
  const LoadSettings& settings = workspace.settings;
  std::vector<std::string> names = settings.priority.names;
  remove_where(names,
               [&](const std::string& name) { return contains(settings.missing_vendors, name); });
  for (const Package& package : workspace.custom) {
    if (package.activation.route == Route::unlisted) names.push_back(package.name);
  }
  return {{},
          fmt::format("echo {} > {}", shell_word("load_priority=" + join(names, ",")),
                      shell_word(settings.config_path))};
}

/// The one value of ASCEND_CUSTOM_OPP_PATH that cures every hazard in it: absolute vendor folders,
/// in today's order, and then `more`.
Fix path_fix(const LoadSettings& settings, std::vector<std::string> more = {}) {
  std::vector<std::string> folders;
  for (const PathEntry& entry : settings.path_entries) {
    // CANN does not look below an entry, so the packages that lie there take its place.
    for (const std::string& path :
         entry.unloaded_below.empty() ? std::vector{entry.absolute_path} : entry.unloaded_below) {
      if (!contains(folders, path)) folders.push_back(path);
    }
  }
  append(folders, std::move(more));
  return {{}, "export ASCEND_CUSTOM_OPP_PATH=" + shell_word(join(folders, ":"))};
}

/// The folders of the packages that only `config.ini` loads, or could load, in its order.
std::vector<std::string> folders_left_to_config(const WorkspaceState& workspace) {
  std::vector<std::string> folders;
  for (const PackageInfo& package : load_order(workspace)) {
    const Route route = package.activation.route;
    if (route == Route::load_priority || route == Route::unlisted)
      folders.push_back(absolute_path(package.path));
  }
  return folders;
}

void check_vendors(const WorkspaceState& workspace, Diagnostics& hazards) {
  const LoadSettings& settings = workspace.settings;
  const std::string& config = settings.config_path;
  const std::vector<std::string> left_to_config = folders_left_to_config(workspace);
  // This fix needs no access to `config.ini`, since it puts those packages on the path instead.
  const Fix by_path = path_fix(settings, left_to_config);
  if (settings.config_failure) {
    return hazards.push_back(
        diagnose(
            code::kConfigUnreadable,
            fmt::format("This user cannot read config.ini ({}), so no vendor in its folder loads.",
                        settings.config_failure->what()))
            .in(config)
            .with_fix(Fix{"As its owner:", fmt::format("chmod a+rX {} {}  # or else: {}",
                                                       shell_word(settings.vendors_folder),
                                                       shell_word(config), by_path.command)}));
  }
  const Fix fix = settings.is_config_read_only ? by_path : config_fix(workspace);
  for (const Package& package : workspace.custom) {
    if (package.activation.route == Route::unlisted) {
      hazards.push_back(diagnose(code::kVendorNotListed,
                                 fmt::format("{} is not loaded: neither load_priority in "
                                             "config.ini nor ASCEND_CUSTOM_OPP_PATH names it.",
                                             label_of(package)))
                            .in(package.path)
                            .with_fix(fix));
    } else if (package.activation.route == Route::inactive_root) {
      hazards.push_back(
          diagnose(code::kVendorNotListed,
                   fmt::format("{} is not loaded: ASCEND_OPP_PATH makes CANN read {} instead.",
                               label_of(package), settings.vendors_folder))
              .in(package.path)
              .with_fix(prepend_to_path(package.path)));
    }
  }
  for (const std::string& name : settings.missing_vendors) {
    // Installing a candidate of that name will make the missing folder.
    if (any(workspace.custom, [&](const Package& each) {
          return is_candidate(each.activation) && each.name == name;
        }))
      continue;
    hazards.push_back(
        diagnose(code::kVendorMissing,
                 fmt::format("config.ini lists \"{}\", but {} has no such folder.", name,
                             settings.vendors_folder))
            .in(config)
            .with_fix(
                settings.is_config_read_only
                    ? Fix{"You cannot write to the file, so ask its owner to take the name off. If "
                          "you need that package, put its folder on ASCEND_CUSTOM_OPP_PATH."}
                    : fix));
  }
  // CANN and torch_npu have several readers of `config.ini`, which differ on spaces, for example. A
  // user who cannot write to the file is not told of that, once ASCEND_CUSTOM_OPP_PATH loads all
  // its vendors.
  if (!settings.priority.disagreements.empty() &&
      !(settings.is_config_read_only && left_to_config.empty())) {
    hazards.push_back(
        diagnose(code::kConfigNotPortable, fmt::format("The readers of config.ini disagree: {}.",
                                                       join(settings.priority.disagreements, "; ")))
            .in(config)
            .with_fix(fix));
  }
}

void check_path(const LoadSettings& settings, Diagnostics& hazards) {
  const Fix fix = path_fix(settings);
  for (const PathEntry& entry : settings.path_entries) {
    if (!entry.unloaded_below.empty()) {
      hazards.push_back(diagnose(code::kEntryNotLoaded,
                                 "This entry of ASCEND_CUSTOM_OPP_PATH loads nothing: it must be "
                                 "the vendor folder, not a folder above it.")
                            .in(entry.path)
                            .with_fix(fix));
    }
    if (!starts_with(entry.path, "/")) {
      hazards.push_back(
          diagnose(
              code::kEntryRelative,
              "This entry of ASCEND_CUSTOM_OPP_PATH is relative, so the graph engine rejects it.")
              .in(entry.path)
              .with_fix(fix));
    }
  }
}

}  // namespace

Fix prepend_to_path(const std::string& folder) {
  return {{},
          fmt::format("export ASCEND_CUSTOM_OPP_PATH=$(realpath {}):$ASCEND_CUSTOM_OPP_PATH",
                      shell_word(folder))};
}

std::vector<PackageInfo> load_order(const WorkspaceState& workspace) {
  std::vector<PackageInfo> order(workspace.custom.begin(), workspace.custom.end());
  order.push_back(workspace.install->builtin);
  std::stable_sort(order.begin(), order.end(),
                   [](const PackageInfo& left, const PackageInfo& right) {
                     return loads_before(left.activation, right.activation);
                   });
  return order;
}

Diagnostics find_settings_hazards(const WorkspaceState& workspace) {
  Diagnostics hazards;
  check_vendors(workspace, hazards);
  check_path(workspace.settings, hazards);
  for (const std::string& folder : workspace.settings.misplaced) {
    hazards.push_back(
        diagnose(code::kMisplacedVendors, fmt::format("{} lies in the vendors folder beside opp, "
                                                      "not in opp/vendors, so nothing loads it.",
                                                      file_name(folder)))
            .in(folder)
            .with_fix(prepend_to_path(folder)));
  }
  return hazards;
}

}  // namespace optype_collector::internal
