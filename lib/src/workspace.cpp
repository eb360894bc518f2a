#include "optype_collector/workspace.h"
#include "cann/soc_names.h"
#include "commands/commands.h"
#include "commands/detect.h"
#include "commands/doctor.h"
#include "commands/question.h"
#include "commands/scan.h"
#include "commands/which.h"
#include "conflicts/targets.h"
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
  Report failed;
  failed.mode = mode;
  try {
    const std::optional<std::string> problem = usage_error(options);
    const Question question{mode, split_socs(options.socs), rules.scope, rules.scope,
                            options.which_names};
    if (!problem) return ask(workspace, question, rules).report;
    failed.diagnostics = {diagnose(code::kUsage, *problem)};
  } catch (const std::exception& failure) {
    failed.diagnostics = {internal_error(failure)};
  }
  return failed;
}

PackageDeclarations declarations_of(const Package& package, const View& view) {
  PackageDeclarations result{package, {}};
  for (const DeclarationRef& ref : take_inventory(package, view).declarations) {
    Location location = ref.file->location;
    location.line = ref.declaration->line;
    Declaration each{ref.name(), ref.kind(), ref.file->socs, interface_of(ref),
                     std::move(location)};
    if (const auto signature = signature_of(ref)) each.signature = *signature;
    if (const auto parameters = parameters_of(ref)) each.parameters = *parameters;
    result.declarations.push_back(std::move(each));
  }
  return result;
}

std::shared_ptr<const WorkspaceState> open_state(const Inputs& inputs, unsigned traits) {
  auto state = std::make_shared<WorkspaceState>();
  try {
    *state = open_with_defaults(inputs, {}, traits);
  } catch (const std::exception& failure) {
    state->diagnostics = {internal_error(failure)};
  }
  return state;
}

}  // namespace
}  // namespace internal

Workspace Workspace::open(const Inputs& inputs) {
  using namespace internal;
  Workspace workspace;
  workspace.state_ = open_state(inputs, /*traits=*/0);
  // If no install is named, only `check` may fall back to the catalog, so it gets a state of its
  // own.
  // The first one stopped before it read anything, so nothing is read twice.
  const bool names_no_install = workspace.state_->cann.empty();
  workspace.check_state_ =
      names_no_install ? open_state(inputs, kDefaultsToCatalog) : workspace.state_;
  return workspace;
}

std::vector<std::string> Workspace::socs() const {
  return state_->install ? state_->install->builtin.socs : std::vector<std::string>();
}

SocDeclarations Workspace::declarations(const std::string& soc) const {
  using namespace internal;
  if (soc == kAllSocs || contains(soc, ','))
    return {{},
            {diagnose(code::kUsage, "declarations takes one SoC")
                 .with_fix("Call it once for each SoC. Workspace::socs() gives all of them.")}};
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
  return internal::report_on(*check_state_, Mode::check, socs, rules);
}

Report Workspace::which(const std::string& socs, const std::string& name) const {
  return internal::report_on(*state_, Mode::which, socs, {}, {name});
}

Report Workspace::doctor(const std::string& socs) const {
  return internal::report_on(*state_, Mode::doctor, socs, {});
}

}  // namespace optype_collector
