#include "commands/commands.h"

#include <array>

#include "commands/detect.h"
#include "commands/diff.h"
#include "commands/doctor.h"
#include "commands/list.h"
#include "commands/scan.h"
#include "commands/which.h"
#include "files/files.h"
#include "load/allow_entries.h"
#include "load/candidates.h"
#include "load/project_file.h"
#include "model/verdict.h"
#include "policy/policy.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

using Custom = CustomPackages;

// In the order of Mode. A snapshot is always strict, since later runs cannot see what it missed.
// Detection needs every kind even in the AI Core scope, since prototypes complete the signatures.
// clang-format off
constexpr std::array<Command, 10> kCommands = {{
  {list_builtin,     Extent::ai_core,    Custom::ignore,                  Scope::aicore, SocNeed::required},
  {list_custom,      Extent::ai_core,    Custom::read,                    Scope::aicore, SocNeed::required},
  {list_all,         Extent::ai_core,    Custom::read,                    Scope::aicore, SocNeed::required},
  {detect_conflicts, Extent::every_kind, Custom::read_and_mention_python, Scope::aicore, SocNeed::required, kSearchesEveryKind | kMustReadWhatCannLoads},
  {list_socs,        Extent::ai_core,    Custom::ignore,                  Scope::aicore, SocNeed::refused,  kHasFixedScope},
  {which,            Extent::everything, Custom::read,                    Scope::full,   SocNeed::optional, kSearchesPython | kLooksInBuildOut},
  {doctor,           Extent::everything, Custom::read,                    Scope::full,   SocNeed::optional, kSearchesPython},
  {snapshot,         Extent::every_kind, Custom::mention,                 Scope::full,   SocNeed::required, kAlwaysStrict | kHasFixedScope},
  {diff,             Extent::every_kind, Custom::read_and_mention_python, Scope::full,   SocNeed::required},
  {check,            Extent::every_kind, Custom::read,                    Scope::full,   SocNeed::optional, kAlwaysStrict | kDefaultsToCheckout | kDefaultsToCatalog | kReadsProjectFile},
}};
// clang-format on

/// Whether the name was proposed by itself, and not in a file. Only such a proposal has no path.
bool is_proposed(const std::string& name, const WorkspaceState& workspace) {
  return any(workspace.custom, [&](const Package& package) {
    return package.origin.form == Form::proposal && package.path.empty() &&
           contains_sorted(optypes_of(package), name);
  });
}

}  // namespace

const Command& command_for(Mode mode) { return kCommands.at(static_cast<std::size_t>(mode)); }

std::vector<std::string> split_socs(const std::vector<std::string>& lists) {
  std::vector<std::string> socs;
  for (const std::string& list : lists) {
    for (const std::string_view soc : split(list, ',')) socs.emplace_back(trim(soc));
  }
  return socs;
}

Diagnostic internal_error(const std::exception& failure) {
  return diagnose(code::kInternal, std::string("The run failed: ") + failure.what());
}

WorkspaceState open_with_defaults(Inputs inputs, const Load& load, unsigned traits) {
  Diagnostics diagnostics;
  ProjectFile project = apply_project_file(inputs, diagnostics);
  if ((traits & kSearchesPython) != 0 && inputs.python.empty()) inputs.python = {"auto"};
  if ((traits & kDefaultsToCheckout) != 0 && inputs.packages.empty() && inputs.names.empty())
    inputs.packages = {"."};
  if ((traits & kDefaultsToCatalog) != 0 && inputs.cann.empty() &&
      inputs.environment.home_path.empty())
    inputs.cann = "@latest";

  WorkspaceState workspace;
  // Both an empty `config` and `none` ask for no project file, so an unused one is not worth a
  // note.
  if (!inputs.config.empty() && inputs.config != "none" && !has_error(diagnostics))
    append(diagnostics, find_unused_project_files(inputs.packages, project));
  if (!has_error(diagnostics)) workspace = open_workspace(inputs, project, load);
  workspace.diagnostics.insert(workspace.diagnostics.begin(), diagnostics.begin(),
                               diagnostics.end());
  if ((traits & kLooksInBuildOut) != 0) {
    workspace.built_here = Lazy<std::vector<Package>>::from(
        [](std::string& /*buffer*/) { return packages_of_installers_in("build_out"); });
  }
  if (!project.path.empty()) workspace.other_inputs.push_back(project.path);
  workspace.project_file = std::move(project);
  workspace.working_folder = {real_path("."), repository_around(".")};
  return workspace;
}

Findings ask(const WorkspaceState& workspace, Question question, const Rules& rules,
             std::optional<AllowSource> updated) {
  const Command& command = command_for(question.mode);
  const ProjectFile& project = workspace.project_file;
  Policy policy{rules.strict || command.has(kAlwaysStrict)};
  policy.reads_project_file = command.has(kReadsProjectFile);
  question.must_read_what_cann_loads = command.has(kMustReadWhatCannLoads);
  AllowSource allowed{rules.allow_file};
  if (command.has(kReadsProjectFile) && workspace.is_open) {
    if (question.socs.empty()) question.socs = split_socs(project.settings.socs);
    if (allowed.path.empty()) allowed.path = project.path;
    policy.fail_on = project.settings.fail_on.value_or(FailOn::any);
  }
  if (rules.fail_on) policy.fail_on = *rules.fail_on;
  Diagnostics allow_errors;
  allowed.entries = load_allow_entries(allowed.path, allow_errors);
  if (updated) {
    // A file that is only updated, and is not the allow file too, may be another project's.
    updated->is_in_use =
        !allowed.path.empty() && real_path(allowed.path) == real_path(updated->path);
    policy.sources.push_back(std::move(*updated));
  } else if (rules.allow_file.empty()) {
    // `--name Foo` asks whether `Foo` is free, and an entry in the project file does not make it
    // so. An allow file that the user named still applies.
    remove_where(allowed.entries,
                 [&](const AllowEntry& entry) { return is_proposed(entry.optype, workspace); });
  }
  const std::string allow_file = allowed.path;
  policy.sources.push_back(std::move(allowed));

  // A workspace that did not open still gives a report, which carries its errors.
  Findings findings =
      workspace.is_open ? command.answer(workspace, question) : Scan(workspace, question).finish();
  findings.report.project_file = project.path;
  findings.report.allow_file = allow_file;
  if (workspace.base) findings.report.base = workspace.base->path;
  Diagnostics& diagnostics = findings.report.diagnostics;
  diagnostics.insert(diagnostics.begin(), allow_errors.begin(), allow_errors.end());
  findings = apply_policy(std::move(findings), policy, workspace);
  for (SocReport& soc : findings.report.socs) {
    if (!question.folds_repeats) unfold(findings.report, soc);
  }
  return findings;
}

}  // namespace optype_collector::internal
