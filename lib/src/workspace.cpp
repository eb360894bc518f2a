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
  Report failed;
  failed.mode = mode;
  try {
    const std::optional<std::string> problem = usage_error(options);
    const Question question{mode, split_socs(options.socs), rules.scope, options.which_names};
    if (!problem) return ask(workspace, question, rules.allow_file, rules.strict).report;
    failed.diagnostics = {diagnostic(code::kUsage, *problem)};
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

}  // namespace
}  // namespace internal

Workspace::Workspace(std::shared_ptr<const internal::WorkspaceState> state)
    : state_(std::move(state)) {}

Workspace Workspace::open(const Inputs& inputs) {
  auto state = std::make_shared<internal::WorkspaceState>();
  try {
    *state = internal::open_workspace(inputs, {});
  } catch (const std::exception& failure) {
    state->diagnostics = {internal::internal_error(failure)};
  }
  return Workspace(std::move(state));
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
