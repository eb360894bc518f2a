#include "commands/doctor.h"

#include <fmt/format.h>

#include <set>

#include "cann/soc_names.h"
#include "commands/scan.h"
#include "conflicts/conflict_finder.h"
#include "conflicts/conflicts.h"
#include "conflicts/targets.h"
#include "hazards/interface_hazards.h"
#include "hazards/library_hazards.h"
#include "hazards/library_path_order.h"
#include "hazards/package_hazards.h"
#include "hazards/settings_hazards.h"
#include "hazards/skipped_aicpu.h"
#include "hazards/symbol_hazards.h"
#include "hazards/torch_npu_hazards.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

constexpr const char* kOwnCopy =
    "You cannot write to this package, so put a mended copy of your own first on "
    "ASCEND_CUSTOM_OPP_PATH, or ask its owner. ";

std::optional<Diagnostic> check_builtin_kernels(const Install& install,
                                                const std::vector<SocScan>& socs) {
  const Socs with_kernels = socs_with_kernels(install);
  Socs without;
  for (const SocScan& soc : socs) {
    if (soc.target.is_supported && !has_soc(with_kernels, soc.target.folder))
      without.push_back(soc.target.folder);
  }
  if (install.form != InstallForm::folder || without.empty()) return std::nullopt;
  return diagnose(
             code::kBuiltinKernelsMissing,
             fmt::format(
                 "This CANN has no compiled kernels for {}, so built-in aclnn calls fail there.",
                 join_some(without)))
      .in(install.builtin.path);
}

}  // namespace

Findings doctor(const WorkspaceState& workspace, const Question& question) {
  const Install& install = *workspace.install;
  Scan scan(workspace, question);
  Diagnostics& diagnostics = scan.diagnostics();
  std::vector<SocScan> socs =
      scan.select_socs(question.socs.empty() ? socs_with_kernels(install) : question.socs,
                       SocRule::follow_packages, {&install});
  const Socs& folders = scan.findings().scanned;
  scan.findings().report.load_order = load_order(workspace);
  append(diagnostics, find_settings_hazards(workspace));
  append(diagnostics, find_hidden_lists(install.builtin, folders));
  for (const Package& package : workspace.custom) {
    if (package.origin.form != Form::built || folders.empty()) continue;
    Diagnostics hazards = find_library_hazards(package, install);
    append(hazards, find_package_hazards(package, folders, install));
    append(hazards, find_hidden_lists(package, folders));
    for (Diagnostic& each : hazards) {
      if (package.is_read_only && each.impact == Impact::finding) each.fix.insert(0, kOwnCopy);
    }
    append(diagnostics, std::move(hazards));
    add(diagnostics, find_skipped_aicpu(package, install));
  }
  append(diagnostics, find_torch_npu_hazards(workspace));
  append(diagnostics, find_hidden_libraries(workspace));
  append(diagnostics, find_symbol_clashes(workspace));
  // The file of each hazard below is the operator list of one SoC. So `remove_repeats` would keep
  // one for each SoC, and the user would read the same message many times.
  std::set<std::string> told;
  for (SocScan& soc : socs) {
    if (!soc.target.is_supported) continue;
    scan.add_package(soc, install.builtin);
    scan.add_custom_packages(soc);
    for (const Conflict& conflict : find_conflicts(soc.packages, soc.view)) {
      Diagnostics hazards = find_interface_hazards(conflict.optype, conflict.resolution);
      if (!any(hazards,
               [](const Diagnostic& each) { return has_code(each, code::kInterfaceClash); }))
        add(hazards, find_shared_name(conflict.optype, conflict.resolution));
      append(hazards, find_other_soc_shadows(conflict.optype, conflict.resolution));
      for (Diagnostic& hazard : hazards) {
        if (told.insert(hazard.message).second) diagnostics.push_back(std::move(hazard));
      }
    }
  }
  add(diagnostics, check_builtin_kernels(install, socs));
  scan.check_coverage();
  return scan.finish(std::move(socs));
}

}  // namespace optype_collector::internal
