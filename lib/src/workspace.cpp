#include "optype_collector/workspace.h"

#include "cann/soc_names.h"
#include "commands/scan.h"
#include "util/containers.h"

namespace optype_collector {
namespace internal {
namespace {

Report report_on(const WorkspaceState& workspace, Mode mode, const std::string& socs,
                 const Rules& rules, std::vector<std::string> names = {}) {
  Options options;
  options.mode = mode;
  if (!socs.empty()) options.socs = {socs};
  options.which_names = std::move(names);
  if (const std::optional<std::string> problem = usage_error(options)) {
    Report report;
    report.mode = mode;
    report.diagnostics.push_back(diagnostic(code::kUsage, *problem));
    return report;
  }
  return ask(workspace, {mode, split_socs(options.socs), rules.scope, options.which_names},
             rules.allow_file, rules.strict)
      .report;
}

PackageDeclarations declarations_of(const Package& package, const View& view) {
  PackageDeclarations result{package, {}};
  for (const Claim& claim : take_inventory(package, view).claims) {
    Location location = claim.file->location;
    location.line = claim.declared->line;
    result.declarations.push_back(
        {claim.name(), claim.kind(), claim.file->socs, interface_of(claim), std::move(location)});
  }
  return result;
}

}  // namespace
}  // namespace internal

Workspace::Workspace(std::shared_ptr<const internal::WorkspaceState> state)
    : state_(std::move(state)) {}

Workspace Workspace::open(const Inputs& inputs) {
  return Workspace(
      std::make_shared<const internal::WorkspaceState>(internal::open_workspace(inputs, {})));
}

SocDeclarations Workspace::declarations(const std::string& soc) const {
  using namespace internal;
  if (soc == kAllSocs || contains(soc, ','))
    return {{}, {diagnostic(code::kUsage, "declarations takes one SoC")}};
  Report report = report_on(*state_, Mode::list_all, soc, {});
  SocDeclarations result{{}, std::move(report.diagnostics)};
  if (report.socs.empty() || report.socs.front().folder.empty()) return result;
  const View view{folders_read_for(report.socs.front().folder), Scope::full};
  result.packages.push_back(declarations_of(state_->install->builtin, view));
  for (const Package& package : state_->custom)
    result.packages.push_back(declarations_of(package, view));
  return result;
}

Report Workspace::conflicts(const std::string& socs, const Rules& rules) const {
  return internal::report_on(*state_, Mode::detect_conflicts, socs, rules);
}

Report Workspace::check(const std::string& socs, const Rules& rules) const {
  return internal::report_on(*state_, Mode::check, socs, rules);
}

Report Workspace::which(const std::string& socs, const std::string& name) const {
  return internal::report_on(*state_, Mode::which, socs, {}, {name});
}

Report Workspace::doctor(const std::string& socs) const {
  return internal::report_on(*state_, Mode::doctor, socs, {});
}

}  // namespace optype_collector
