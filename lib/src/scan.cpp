#include "scan.h"

#include <fmt/format.h>

#include "cann/package_search.h"
#include "check/coverage.h"
#include "check/hazards.h"
#include "check/overwrite.h"
#include "check/snapshot.h"
#include "request.h"
#include "soc_check.h"
#include "util/containers.h"

namespace optype_collector::internal {
namespace {

void list_socs(const Install& install, Report& report) {
  for (const std::string& folder : install.socs.builtin_folders) {
    SupportedSoc& soc = report.supported_socs.emplace_back();
    soc.folder = folder;
    for (const SocName& name : install.socs.names) {
      if (has_soc({folder}, name.folder)) soc.names.push_back(name.name);
    }
  }
  append(report.diagnostics, install.socs.unread_files);
  if (report.supported_socs.empty()) append(report.diagnostics, unsupported_soc(install, kAllSocs));
}

std::vector<AllowEntry> load_allow_entries(const std::string& path, Diagnostics& diagnostics) {
  try {
    if (!path.empty()) return read_allow_file(read_file(path));
  } catch (const InputError& failure) {
    diagnostics.push_back(failure.to_error("bad-allow-file", "Bad allow file", path));
    if (file_status(path).type == FileType::missing)
      diagnostics.back().fix = "To create it, run once with --write-allow in place of --allow.";
  }
  return {};
}

/// The SoCs to report on, with their files read.
std::vector<SocTarget> read_targets(RunContext& run) {
  Site& site = run.site;
  const Mode mode = run.options.mode;
  std::vector<SocTarget> targets =
      select_socs(site, run.diff_against, requested_socs(run.options), mode, run.diagnostics);
  std::vector<Install*> installs;
  if (mode != Mode::list_custom) installs.push_back(&site.install);
  if (run.diff_against != nullptr) installs.push_back(run.diff_against);

  std::vector<Package*> builtins;
  std::vector<std::string> folders = folders_read_for(targets);
  for (Install* install : installs) {
    builtins.push_back(&install->builtin);
    for (const SocTarget& target : targets)
      folders.push_back(installed_name(install->socs, target.folder));
  }
  sort_unique(folders);
  read_site(site, builtins, folders);
  for (const Install* install : installs) skip_placeholder_socs(targets, *install, run.diagnostics);
  return targets;
}

void check_coverage(RunContext& run, const Report& report) {
  if (!reads_custom_packages(run.options.mode) || run.folders.empty()) return;
  for (const Package& package : run.site.custom) {
    if (auto uncovered = check_candidate_socs(package, run.folders))
      run.diagnostics.push_back(*uncovered);
  }
  append(run.diagnostics, unchecked_overwrites(run.site, run.folders));
  const auto has_custom_source = [](const SocReport& soc) {
    return any(soc.packages,
               [](const PackageReport& each) { return each.type == PackageType::custom; });
  };
  if (!any(report.socs, has_custom_source)) append(run.diagnostics, no_custom_source(run.options));
}

/// Only a whole detect run sees every conflict that an entry could be for.
void check_stale_entries(RunContext& run, const Report& report) {
  if (run.options.mode != Mode::detect_conflicts || !is_complete(report)) return;
  for (Diagnostic& stale : run.allow.drop_stale(run.site, run.folders)) {
    if (run.options.strict) stale.impact = Impact::finding;
    run.diagnostics.push_back(std::move(stale));
  }
}

std::string snapshot_of(RunContext& run) {
  const Install& install = run.site.install;
  append(run.diagnostics, install.socs.unread_files);
  const std::string vendors = child_path(install.path, "opp/vendors");
  if (!search_children(vendors).folders.empty()) {
    run.diagnostics.push_back(warning("snapshot-omits-vendors",
                                      "The snapshot leaves out the custom packages in: " + vendors,
                                      vendors,
                                      "To check against them too, put each vendor folder on "
                                      "ASCEND_CUSTOM_OPP_PATH, in the order of load_priority."));
  }
  return snapshot_text(take_snapshot(install, run.folders));
}

}  // namespace

std::string scan(const Options& options, Report& report) {
  Diagnostics& diagnostics = report.diagnostics;
  std::vector<AllowEntry> entries = load_allow_entries(options.allow_file, diagnostics);
  std::optional<Site> site = open_site(options, report.scope, diagnostics);
  if (!site) return {};
  if (options.mode == Mode::list_socs) {
    list_socs(site->install, report);
    return {};
  }
  std::optional<Install> other;
  if (options.mode == Mode::diff) {
    other = open_install(report.diff_against, extent_for(options.mode, report.scope), diagnostics);
    if (!other) return {};
  }

  AllowList allow(options.allow_file, std::move(entries), site->install.socs);
  RunContext run{options, report.scope, *site, other ? &*other : nullptr, allow, {}, diagnostics};
  const std::vector<SocTarget> targets = read_targets(run);
  run.folders = folders_read_for(targets);
  if (options.mode == Mode::doctor) {
    report.load_order = load_order(*site);
    append(diagnostics, find_settings_hazards(*site));
  }
  for (const SocTarget& target : targets) {
    report.socs.push_back(target.supported ? check_soc(target, run)
                                           : empty_soc_report(target.typed));
  }
  check_coverage(run, report);
  check_stale_entries(run, report);

  if (options.mode == Mode::snapshot) return snapshot_of(run);
  return options.write_allow_file.empty() ? "" : allow_file_text(allow.baseline(report.socs));
}

SocReport empty_soc_report(const std::string& typed) {
  SocReport soc;
  soc.soc = typed;
  return soc;
}

}  // namespace optype_collector::internal
