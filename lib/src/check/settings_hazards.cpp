#include <fmt/format.h>

#include <algorithm>

#include "check/hazards.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// Quoted only where a shell needs it, since fixes are pasted into one.
std::string shell_word(const std::string& text) {
  const auto is_special = [](char c) { return !is_alphanumeric(c) && !contains("/._-+:,=@", c); };
  if (!any(text, is_special)) return text;
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

/// The one `config.ini` that cures every hazard in it, so that the fixes agree.
std::string config_fix(const Site& site) {
  std::vector<std::string> names = site.settings.priority.names;
  remove_where(names, [&](const std::string& name) {
    return contains(site.settings.missing_vendors, name);
  });
  for (const Package& package : site.custom) {
    if (package.activation.route == Route::unlisted) names.push_back(package.name);
  }
  return fmt::format("Make this the only line of {}: load_priority={}", config_path(site.settings),
                     join(names, ","));
}

/// Likewise the one value of the variable: absolute vendor folders, in today's order.
std::string path_fix(const LoadSettings& settings) {
  std::vector<std::string> folders;
  for (const PathEntry& entry : settings.path_entries) {
    const bool is_parent = !entry.is_package && !entry.packages_below.empty();
    for (const std::string& path : is_parent ? entry.packages_below : std::vector{entry.path}) {
      const std::string absolute = starts_with(path, "/") ? path : real_path(path);
      if (!contains(folders, absolute)) folders.push_back(absolute);
    }
  }
  return "export ASCEND_CUSTOM_OPP_PATH=" + shell_word(join(folders, ":"));
}

void check_vendors(const Site& site, Diagnostics& hazards) {
  const LoadSettings& settings = site.settings;
  if (settings.unread_config) return;
  const std::string config = config_path(settings);
  const std::string fix = config_fix(site);
  for (const Package& package : site.custom) {
    if (package.activation.route == Route::unlisted) {
      hazards.push_back(finding("vendor-not-listed",
                                fmt::format("{} is not loaded: neither load_priority in config.ini "
                                            "nor ASCEND_CUSTOM_OPP_PATH names it.",
                                            package.name),
                                package.path, fix));
    } else if (package.activation.route == Route::inactive_root) {
      hazards.push_back(
          finding("vendor-not-listed",
                  fmt::format("{} is not loaded: ASCEND_OPP_PATH makes CANN read {} instead.",
                              package.name, settings.vendors_folder),
                  package.path, "Add " + real_path(package.path) + " to ASCEND_CUSTOM_OPP_PATH."));
    }
  }
  for (const std::string& name : settings.missing_vendors) {
    if (any(site.custom,
            [&](const Package& each) { return is_candidate(each) && each.name == name; }))
      continue;
    hazards.push_back(finding("vendor-missing",
                              fmt::format("config.ini lists \"{}\", but {} has no such folder.",
                                          name, settings.vendors_folder),
                              config, fix));
  }
  if (!settings.priority.disagreements.empty()) {
    hazards.push_back(finding("config-not-portable",
                              fmt::format("CANN's readers disagree on config.ini: {}.",
                                          join(settings.priority.disagreements, "; ")),
                              config, fix));
  }
}

void check_path(const LoadSettings& settings, Diagnostics& hazards) {
  const std::string fix = path_fix(settings);
  for (const PathEntry& entry : settings.path_entries) {
    if (!entry.is_package && !entry.packages_below.empty()) {
      hazards.push_back(
          finding("entry-not-loaded",
                  "This entry of ASCEND_CUSTOM_OPP_PATH loads nothing: it must be the "
                  "vendor folder, not a folder above it.",
                  entry.path, fix));
    }
    if (!starts_with(entry.path, "/")) {
      hazards.push_back(finding("entry-relative",
                                "This entry of ASCEND_CUSTOM_OPP_PATH is relative, so the graph "
                                "engine rejects it.",
                                entry.path, fix));
    }
  }
}

}  // namespace

std::vector<PackageInfo> load_order(const Site& site) {
  std::vector<PackageInfo> order(site.custom.begin(), site.custom.end());
  order.push_back(site.install.builtin);
  std::stable_sort(order.begin(), order.end(),
                   [](const PackageInfo& left, const PackageInfo& right) {
                     return loads_before(left.activation, right.activation);
                   });
  return order;
}

Diagnostics find_settings_hazards(const Site& site) {
  Diagnostics hazards;
  check_vendors(site, hazards);
  check_path(site.settings, hazards);
  return hazards;
}

}  // namespace optype_collector::internal
