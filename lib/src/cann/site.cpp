#include "cann/site.h"

#include <fmt/format.h>

#include <map>

#include "cann/candidates.h"
#include "cann/package_search.h"
#include "request.h"
#include "util/containers.h"
#include "util/input_limits.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// The documented notes on where custom packages were looked for.
void note_unused_places(const Install& install, const Environment& environment,
                        Diagnostics& diagnostics) {
  const std::string vendors = child_path(install.path, "opp/vendors");
  if (file_status(vendors).type == FileType::missing) {
    diagnostics.push_back(warning(
        "no-vendors-folder", "${ASCEND_HOME_PATH}/opp/vendors not found: " + vendors, vendors));
  }
  if (environment.custom_opp_path.empty()) {
    diagnostics.push_back(warning("no-custom-path",
                                  "ASCEND_CUSTOM_OPP_PATH is not set; only custom packages under "
                                  "${ASCEND_HOME_PATH}/opp/vendors will be scanned."));
  }
}

bool replaces(const Candidate& candidate, const Package& installed) {
  return candidate.can_replace && contains(installed.installed_as, candidate.package.name);
}

void install_candidates(Site& site, std::vector<Package> installed,
                        std::vector<Candidate> candidates) {
  for (Package& package : installed) {
    const auto is_same_folder = [&](const Candidate& each) {
      return each.package.id == package.id;
    };
    if (any(candidates, is_same_folder)) continue;
    if (any(candidates, [&](const Candidate& each) { return replaces(each, package); })) {
      site.replaced.push_back({std::move(package), {}});
    } else {
      site.custom.push_back(std::move(package));
    }
  }
  for (Candidate& candidate : candidates) {
    for (Replaced& replaced : site.replaced) {
      if (replaces(candidate, replaced.package)) replaced.by.push_back(site.custom.size());
    }
    site.custom.push_back(std::move(candidate.package));
  }
}

void warn_of_shared_names(const std::vector<Package>& packages, Diagnostics& diagnostics) {
  std::map<std::string, std::vector<std::string>> paths_by_name;
  for (const Package& package : packages) paths_by_name[package.name].push_back(package.path);
  for (const auto& [name, paths] : paths_by_name) {
    if (paths.size() < 2) continue;
    diagnostics.push_back(warning(
        "vendor-name-shared",
        fmt::format("Separate packages share the vendor name {}: {}", name, join(paths, " and ")),
        paths.back(), "Give each project its own vendor_name, or one install will wipe another."));
  }
}

bool add_custom_packages(Site& site, const Options& options, Scope scope,
                         Diagnostics& diagnostics) {
  Environment environment = options.environment;
  if (!options.cann.empty()) environment.opp_path.clear();
  if (is_documented_mode(options.mode) && options.packages.empty() && !site.install.is_snapshot) {
    note_unused_places(site.install, environment, diagnostics);
  }
  const Extent extent = extent_for(options.mode, scope);
  std::optional<Installed> installed =
      discover_installed(site.install, environment, extent, diagnostics);
  if (!installed) return false;

  site.settings = std::move(installed->settings);
  if (std::optional<Diagnostic> unread = site.settings.unread_config) {
    // The file declares no OpType, so it matters only where the load order is the answer.
    if (options.mode != Mode::doctor && options.mode != Mode::which) unread->impact = Impact::none;
    diagnostics.push_back(*unread);
  }
  install_candidates(site, std::move(installed->packages),
                     load_candidates(options.packages, extent, scope, diagnostics));
  if (site.custom.size() > kMaxPackages) {
    diagnostics.push_back(too_many_packages());
    return false;
  }
  warn_of_shared_names(site.custom, diagnostics);
  return true;
}

}  // namespace

Extent extent_for(Mode mode, Scope scope) {
  if (mode == Mode::doctor) return Extent::doctor;
  // Even in the AI Core scope, detection warns of what the other kinds would find.
  return scope == Scope::full || mode == Mode::detect_conflicts ? Extent::every_kind
                                                                : Extent::ai_core;
}

std::optional<Site> open_site(const Options& options, Scope scope, Diagnostics& diagnostics) {
  const Extent extent = extent_for(options.mode, scope);
  std::optional<Install> install =
      options.cann.empty()
          ? open_home(tidy_path(options.environment.home_path), extent, diagnostics)
          : open_install(tidy_path(options.cann), extent, diagnostics);
  if (!install) return std::nullopt;
  Site site{std::move(*install), {}, {}, {}};
  if (reads_custom_packages(options.mode) &&
      !add_custom_packages(site, options, scope, diagnostics)) {
    return std::nullopt;
  }
  return site;
}

std::vector<const Package*> custom_and_replaced(const Site& site) {
  std::vector<const Package*> packages;
  for (const Package& package : site.custom) packages.push_back(&package);
  for (const Replaced& replaced : site.replaced) packages.push_back(&replaced.package);
  return packages;
}

void read_site(Site& site, std::vector<Package*> builtins, const std::vector<std::string>& socs) {
  std::vector<Package*> packages = std::move(builtins);
  for (Package& package : site.custom) packages.push_back(&package);
  for (Replaced& replaced : site.replaced) packages.push_back(&replaced.package);
  read_entries(packages, socs);
}

}  // namespace optype_collector::internal
