#include "commands/scan.h"

#include "cann/soc_names.h"
#include "conflicts/completeness.h"
#include "conflicts/listing.h"
#include "conflicts/overwrites.h"
#include "load/open_workspace.h"
#include "util/containers.h"
#include "util/threads.h"

namespace optype_collector::internal {
namespace {

/// Analysis would read each file when it came to it. This only makes that quicker.
void read_ahead(const std::vector<const Install*>& installs, const std::vector<Target>& targets) {
  std::vector<const DeclaringFile*> needed;
  for (const Install* install : installs) {
    Socs folders = folders_of(targets);
    // The install may have the SoC only under its new name, as `ascend950` for `ascend910_95`.
    for (const Target& target : targets) folders.push_back(installed_name(*install, target.folder));
    for (const DeclaringFile& file : install->builtin.files) {
      if (!file.content.is_read() && counts_for(file.socs, folders)) needed.push_back(&file);
    }
  }
  parallel_for(needed.size(), [&needed, buffer = std::string()](std::size_t index) mutable {
    needed[index]->content.load(buffer);
  });
}

SocReport empty_report(const std::string& typed) {
  SocReport report;
  report.soc = typed;
  return report;
}

}  // namespace

Scan::Scan(const WorkspaceState& workspace, const Question& question)
    : workspace_(workspace), question_(question) {
  Report& report = findings_.report;
  report.mode = question.mode;
  report.scope = question.scope;
  findings_.searched = question.searched;
  report.cann = workspace.cann;
  if (workspace.install) report.cann_version = workspace.install->version;
  report.working_folder = workspace.working_folder;
  report.custom_opp_path = workspace.custom_opp_path;
  report.diff_against = workspace.other_cann;
  report.paths = workspace.paths;
  report.diagnostics = workspace.diagnostics;
}

std::vector<SocScan> Scan::select_socs(const std::vector<std::string>& requested, SocRule rule,
                                       const std::vector<const Install*>& installs) {
  std::vector<Target> targets = select_targets(
      workspace_, requested.empty() ? Socs{kAllSocs} : requested, rule, diagnostics());
  read_ahead(installs, targets);
  for (const Install* install : installs) skip_placeholders(targets, *install, diagnostics());
  findings_.scanned = folders_of(targets);

  std::vector<SocScan> socs;
  for (const Target& target : targets) {
    SocScan& soc = socs.emplace_back(SocScan{
        target, {folders_read_for(target.folder), question_.searched}, empty_report(target.typed)});
    if (target.is_supported) soc.report.folder = target.folder;
    soc.report.is_named = !question_.socs.empty() && !target.is_from_all;
  }
  return socs;
}

void Scan::add_package(SocScan& soc, const Package& package) {
  std::vector<Gap> gaps = find_gaps(package, soc.view);
  for (Gap& gap : gaps) {
    weigh(gap.diagnostic);
    diagnostics().push_back(gap.diagnostic);
  }
  if (has_something(package, soc.view)) {
    // A report may show only AI Core names while every kind is searched. A package with nothing to
    // show then gets an empty row, since it still takes part in the conflicts.
    const View listed{soc.view.folders, question_.scope};
    const bool is_listed = has_something(package, listed) &&
                           (package.type == PackageType::custom || question_.lists_builtin_optypes);
    soc.report.packages.push_back(is_listed ? list_package(package, listed, gaps)
                                            : PackageReport{package, {}, {}});
    soc.packages.push_back(&package);
  }
  if (is_for_soc(package, soc)) return;

  // A package with nothing for this SoC gets a warning. That is left out for CANN itself, for a SoC
  // that the user did not name, for `--which`, and where a gap or the error of
  // `check_candidate_socs` already tells of the package.
  const bool is_explained = package.type == PackageType::builtin || soc.target.is_from_all ||
                            !question_.names.empty() || !gaps.empty() ||
                            check_candidate_socs(package, findings_.scanned);
  if (!is_explained) diagnostics().push_back(nothing_for_soc(package, soc.view));
}

void Scan::add_custom_packages(SocScan& soc) {
  for (const Package& package : workspace_.custom) add_package(soc, package);
  for (const Replaced& replaced : workspace_.replaced) {
    for (const Gap& gap : find_gaps(replaced.package, soc.view))
      diagnostics().push_back(gap.diagnostic);
  }
  soc.report.overwrites = find_overwrites(workspace_, soc.view);
}

void Scan::check_coverage() {
  for (const Package& package : workspace_.custom) {
    if (!is_candidate(package.activation)) continue;
    append(diagnostics(), candidate_failures(package, question_.searched));
    add(diagnostics(), check_candidate_socs(package, findings_.scanned));
  }
  if (!findings_.scanned.empty())
    append(diagnostics(), unchecked_overwrites(workspace_, findings_.scanned));
}

void Scan::add_documented_notes(const std::vector<SocScan>& socs) {
  if (workspace_.has_candidate_input) return;
  diagnostics().insert(diagnostics().begin(), workspace_.place_notes.begin(),
                       workspace_.place_notes.end());
  if (findings_.scanned.empty() || has_custom_source(socs)) return;
  diagnostics().push_back(
      diagnose(code::kNoCustomPackages,
               "No custom packages found. Checked ${ASCEND_HOME_PATH}/opp/vendors and "
               "ASCEND_CUSTOM_OPP_PATH."));
}

void Scan::add_unread_config(Unread what) {
  const LoadSettings& settings = workspace_.settings;
  if (!settings.config_failure) return;
  diagnostics().push_back(settings.config_failure->to_gap(settings.config_path, what));
}

Findings Scan::finish(std::vector<SocScan> socs) {
  for (Diagnostic& each : diagnostics()) weigh(each);
  std::vector<SocReport>& reports = findings_.report.socs;
  for (SocScan& soc : socs) reports.push_back(std::move(soc.report));
  if (reports.empty()) {
    for (const std::string& typed : question_.socs) reports.push_back(empty_report(typed));
  }
  return std::move(findings_);
}

bool Scan::has_custom_source(const std::vector<SocScan>& socs) const {
  return any(socs, [&](const SocScan& soc) {
    return any(soc.packages, [&](const Package* package) {
      return package->type == PackageType::custom && is_for_soc(*package, soc);
    });
  });
}

void Scan::weigh(Diagnostic& gap) const {
  if (question_.must_read_what_cann_loads && hides_what_cann_may_load(gap))
    gap.severity = Severity::error;
}

bool Scan::is_for_soc(const Package& package, const SocScan& soc) const {
  // Prototypes and APIs count on every SoC, so a package that is built for another SoC has them
  // here too. A package that names SoCs is therefore judged only by the kinds that the report
  // shows. For `--detect-conflicts` that is the AI Core, which leaves those two out.
  const Scope scope = package.socs.empty() ? question_.searched : question_.scope;
  return has_something(package, {soc.view.folders, scope});
}

}  // namespace optype_collector::internal
