#include <exception>

#include "cann/layout.h"
#include "commands/commands.h"
#include "load/allow_entries.h"
#include "load/input_files.h"
#include "load/open_workspace.h"
#include "load/project_file.h"
#include "optype_collector/optype_collector.h"
#include "output/outputs.h"
#include "output/write_file.h"
#include "policy/allow_list.h"
#include "policy/findings.h"
#include "util/containers.h"
#include "util/paths.h"

namespace optype_collector {
namespace internal {
namespace {

Scope effective_scope(const Options& options) {
  const Command& command = command_for(options.mode);
  if (command.has(kHasFixedScope)) return command.scope;
  const bool has_candidates = !options.packages.empty() || !options.names.empty();
  return options.scope.value_or(has_candidates ? Scope::full : command.scope);
}

Inputs inputs_of(const Options& options) {
  Inputs inputs{options.environment, options.cann,  options.packages,
                options.excludes,    options.names, options.python};
  inputs.config = options.config;
  inputs.base = options.base;
  inputs.renamed = options.renamed;
  inputs.git = options.git;
  inputs.no_ignore = options.no_ignore;
  return inputs;
}

/// Everything that was read is freed on return, before the reports are rendered. `files_read` is
/// filled first, so that those files are safe even if this throws.
Outputs answer(const Options& options, std::vector<std::string>& files_read) {
  const Command& command = command_for(options.mode);
  const Scope scope = effective_scope(options);
  const Scope searched = !options.scope && command.has(kSearchesEveryKind) ? Scope::full : scope;
  const Extent extent =
      scope == Scope::full ? std::max(command.extent, Extent::every_kind) : command.extent;
  const std::string& target = options.write_allow_file;
  ReplacedFile replaced;
  std::optional<AllowSource> updated;
  if (!target.empty() && !is_stream(target)) replaced = read_replaced_file(target);
  if (!target.empty()) updated = {target, std::move(replaced.entries), /*is_updated=*/true};
  const WorkspaceState workspace = open_with_defaults(
      inputs_of(options), {extent, command.custom, options.diff_against}, command.traits);
  if (writes_files(options)) files_read = input_files(workspace);
  Findings findings =
      ask(workspace,
          {options.mode, split_socs(options.socs), scope, searched, options.which_names,
           options.lists_builtin_optypes, options.folds_repeats},
          {scope, options.strict, options.allow_file, options.fail_on}, std::move(updated));
  Outputs outputs{std::move(findings.report), std::move(findings.snapshot), files_read,
                  replaced.text};
  Diagnostics& diagnostics = outputs.report.diagnostics;
  if (!has_error(diagnostics)) add(diagnostics, std::move(replaced.failure));
  if (!target.empty() && !has_error(diagnostics))
    outputs.stored_text = changed_allow_file(replaced.text, findings.allow_changes);
  return outputs;
}

Report failed_report(const Options& options, Diagnostic error) {
  Report report;
  report.mode = options.mode;
  report.scope = effective_scope(options);
  report.cann = tidy_path(options.cann.empty() ? options.environment.home_path : options.cann);
  report.custom_opp_path = options.environment.custom_opp_path;
  report.diff_against = tidy_path(options.diff_against);
  report.diagnostics.push_back(std::move(error));
  return report;
}

}  // namespace
}  // namespace internal

Report run(const Options& options) {
  using namespace internal;
  if (const std::optional<std::string> problem = usage_error(options)) {
    return failed_report(options, diagnose(code::kUsage, *problem));
  }
  std::vector<std::string> files_read;
  try {
    return write_outputs(options, answer(options, files_read));
  } catch (const std::exception& failure) {
    // The reports are written even now, so that no earlier pass is left in their place.
    return write_outputs(options,
                         {failed_report(options, internal_error(failure)), {}, files_read});
  }
}

}  // namespace optype_collector
