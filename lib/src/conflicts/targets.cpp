#include "conflicts/targets.h"

#include <fmt/format.h>

#include <array>
#include <set>

#include "cann/soc_names.h"
#include "conflicts/completeness.h"
#include "model/spelling.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

Socs custom_socs(const WorkspaceState& workspace) {
  Socs socs;
  for (const Package* package : custom_and_replaced(workspace)) append(socs, package->socs);
  sort_unique(socs);
  return socs;
}

/// A source may have an operator that names no SoC, beside others that do. This gives the SoCs to
/// check besides `chosen`, so that a clash of such an operator with CANN is not missed. For an AI
/// Core kernel those are all SoCs on which CANN has the name, since each has its own signature. Any
/// other operator needs none if its clash shows on one of `chosen`.
Socs socs_of_clashes(const Package& source, const Package& builtin, const Socs& chosen) {
  if (difference(builtin.socs, chosen).empty()) return {};
  const std::vector<std::string> listed = listed_optypes_of(source);
  NameFilter filter;
  std::map<std::string_view, Socs> found;
  std::set<std::string_view> kernels;
  for (const DeclarationRef& own : all_declarations(source)) {
    // A prototype names no SoC. If the source implements its operator too, the implementation
    // decides.
    const bool is_operator = is_implementation(own.kind()) ||
                             (own.kind() != Kind::aclnn && !contains_sorted(listed, own.name()));
    if (!is_operator || !own.file->socs.empty()) continue;
    filter.add(own.name());
    found.try_emplace(own.name());
    if (own.kind() == Kind::ai_core) kernels.insert(own.name());
  }
  if (found.empty()) return {};
  for (const DeclarationRef& each : all_declarations(builtin, &filter)) {
    const auto own = found.find(each.name());
    if (own == found.end() || each.kind() == Kind::aclnn) continue;
    append(own->second, each.file->socs);
    // This clash shows on a chosen SoC already, so the name needs no further SoC.
    if (counts_for(each.file->socs, chosen) && kernels.count(each.name()) == 0) found.erase(own);
  }
  Socs socs;
  for (auto& [name, each] : found) append(socs, std::move(each));
  remove_where(socs, [&](const std::string& soc) { return !contains(builtin.socs, soc); });
  return socs;
}

/// Tells of the package's SoCs that cannot be checked against this install.
Diagnostics unchecked_socs(const Package& package, const Install& install) {
  Socs lacking;
  // An operator that names no SoC may clash on any of them.
  Socs left_out = package.is_for_every_soc ? install.socs_left_out : Socs();
  for (const std::string& folder : package.socs) {
    const std::string name = installed_name(install, folder);
    if (has_soc(install.builtin.socs, name)) continue;
    (contains(install.socs_left_out, name) ? left_out : lacking).push_back(name);
  }
  sort_unique(left_out);
  Diagnostics diagnostics;
  const bool is_built = package.origin.form == Form::built;
  const std::string is_for = fmt::format("{} {} is {} for", is_built ? "Package" : "Source",
                                         package.name, is_built ? "built" : "written");
  if (!left_out.empty()) {
    diagnostics.push_back(diagnose(code::kSocNotInSnapshot,
                                   fmt::format("{} {}, which this snapshot leaves out of its CANN",
                                               is_for, join(left_out)))
                              .naming(package.path));
  }
  if (lacking.empty()) return diagnostics;
  // Source names every SoC that it could be built for, and a build picks some. So a SoC that CANN
  // lacks fails a source only if none is left to check.
  const bool is_error =
      is_candidate(package.activation) && (is_built || socs_to_check(package, install).empty());
  diagnostics.push_back(
      diagnose(is_error ? code::kCandidateSocNotInCann : code::kSocNotInCann,
               fmt::format("{} {}, which this CANN lacks, so that was not checked", is_for,
                           join(lacking)))
          .naming(package.path)
          .with_fix("Check it against a CANN that has the SoC, with --cann."));
  return diagnostics;
}

Socs socs_of_packages(const WorkspaceState& workspace, Diagnostics& diagnostics) {
  const Install& install = *workspace.install;
  Socs socs;
  for (const Package* package : custom_and_replaced(workspace)) {
    append(diagnostics, unchecked_socs(*package, install));
    append(socs, socs_to_check(*package, install));
  }
  sort_unique(socs);
  // If no package asks for a SoC, all of CANN's are checked, unless an error already says why.
  return socs.empty() && !has_error(diagnostics) ? install.builtin.socs : socs;
}

Target named_target(const WorkspaceState& workspace, const std::string& typed, SocRule rule,
                    Diagnostics& diagnostics) {
  const Install& install = *workspace.install;
  Target target{typed, resolve_soc(install, typed)};
  const auto other_has = [&] {
    return workspace.other && has_soc(workspace.other->builtin.socs, target.folder);
  };
  if (workspace.other && !has_soc(install.builtin.socs, target.folder) && !other_has()) {
    target.folder = resolve_soc(*workspace.other, typed);
  }
  if (is_first_generation_name(typed) && target.folder == "ascend910") {
    diagnostics.push_back(diagnose(
        code::kSocFirstGeneration,
        fmt::format("{} is the first-generation chip, whose folder is ascend910.", typed)));
  }
  target.is_supported =
      has_soc(install.builtin.socs, target.folder) || other_has() ||
      (rule == SocRule::builtin_or_custom && has_soc(custom_socs(workspace), target.folder));
  if (!target.is_supported) append(diagnostics, unsupported_soc(install, typed));
  return target;
}

std::vector<Target> all_targets(const WorkspaceState& workspace, SocRule rule,
                                Diagnostics& diagnostics) {
  const Socs& builtin = workspace.install->builtin.socs;
  if (builtin.empty()) append(diagnostics, unsupported_soc(*workspace.install, kAllSocs));
  const Socs named = custom_socs(workspace);
  std::vector<Target> targets;
  const auto add_target = [&](const std::string& folder) {
    Target& target = targets.emplace_back(Target{folder, folder});
    target.is_from_all = true;
    target.is_named_by_package = has_soc(named, folder);
  };
  for (const std::string& folder :
       rule == SocRule::follow_packages ? socs_of_packages(workspace, diagnostics) : builtin) {
    add_target(folder);
  }
  if (!workspace.other) return targets;
  for (const std::string& folder : workspace.other->builtin.socs) {
    // In a diff, a SoC that only the other CANN has counts if a custom package is for it.
    if (has_soc(named, folder) && !has_soc(builtin, folder)) add_target(folder);
  }
  return targets;
}

}  // namespace

Socs socs_to_check(const Package& package, const Install& install) {
  const Socs& builtin = install.builtin.socs;
  Socs socs =
      mapped(package.socs, [&](const std::string& soc) { return installed_name(install, soc); });
  remove_where(socs, [&](const std::string& soc) { return !has_soc(builtin, soc); });
  sort_unique(socs);
  const bool is_built = package.origin.form == Form::built;
  // An operator that names no SoC has a build checked on all of them. A source that also names some
  // of CANN's is checked only on those, and where `socs_of_clashes` finds a need.
  if (package.socs.empty() || (package.is_for_every_soc && (is_built || socs.empty())))
    return builtin;
  if (!is_built && !socs.empty()) append(socs, socs_of_clashes(package, install.builtin, socs));
  sort_unique(socs);
  return socs;
}

std::vector<Target> select_targets(const WorkspaceState& workspace,
                                   const std::vector<std::string>& requested, SocRule rule,
                                   Diagnostics& diagnostics) {
  std::vector<Target> targets;
  const auto add_target = [&](const Target& target) {
    for (Target& known : targets) {
      if (known.folder != target.folder) continue;
      // A SoC that the user also named counts as named, and so is never skipped as a placeholder.
      known.is_from_all = known.is_from_all && target.is_from_all;
      return;
    }
    targets.push_back(target);
  };
  for (const std::string& typed : requested) {
    if (typed != kAllSocs) {
      add_target(named_target(workspace, typed, rule, diagnostics));
      continue;
    }
    for (const Target& target : all_targets(workspace, rule, diagnostics)) add_target(target);
  }
  return targets;
}

void skip_placeholders(std::vector<Target>& targets, const Install& install,
                       Diagnostics& diagnostics) {
  // The error below is only for targets that were all skipped here.
  if (targets.empty()) return;
  remove_where(targets, [&](const Target& target) {
    if (!target.is_from_all || target.is_named_by_package) return false;
    if (!is_placeholder_soc(install.builtin,
                            folders_read_for(installed_name(install, target.folder))))
      return false;
    diagnostics.push_back(
        diagnose(code::kSocSkipped,
                 fmt::format("Skipped {}, whose built-in operator list is empty or partial in",
                             target.folder))
            .naming(install.path));
    return true;
  });
  if (targets.empty()) {
    diagnostics.push_back(
        diagnose(code::kBuiltinEmpty, "No SoC has a whole built-in operator list in")
            .naming(install.path)
            .with_fix("Install CANN's operator package."));
  }
}

std::optional<Diagnostic> check_generation(const std::vector<std::string>& requested,
                                           const Socs& scanned, const WorkspaceState& workspace) {
  const std::string* typed = first_where(requested, is_first_generation_name);
  const Socs socs = custom_socs(workspace);
  if (typed == nullptr || contains(socs, "ascend910") || !contains(socs, "ascend910b") ||
      contains(scanned, "ascend910b"))
    return std::nullopt;
  return diagnose(
      code::kWrongGeneration,
      fmt::format("No custom package is for {}, whose folder is ascend910. Those for ascend910b "
                  "were not checked.",
                  *typed));
}

Diagnostics unsupported_soc(const Install& install, const std::string& typed) {
  // These are in the order of `InstallForm`.
  constexpr std::array kFormWords = {"install", "snapshot", "release"};
  std::string fix =
      fmt::format("--list-socs{} shows the SoCs of this {}.",
                  install.form == InstallForm::catalog ? " --cann " + install.path : "",
                  kFormWords.at(static_cast<std::size_t>(install.form)));
  if (const std::string now = installed_name(install, lower_case(typed)); now != lower_case(typed))
    fix = fmt::format("CANN has renamed it: use {}, which reads {} folders too.", now,
                      lower_case(typed));
  // Names such as `Ascend910B1` are known only from the files in `platform_config`.
  if (soc_names_of(install).empty())
    fix += " It has no usable platform_config, so only folder names are known.";
  // A SoC's name has a digit, so a word without one may have been meant as a PATH.
  if (typed != kAllSocs && !any(typed, is_digit))
    fix += " A folder or file is passed with --check.";
  Diagnostics found = {documented_error(
      diagnose(code::kSocUnsupported, "SoC version is not supported: " + typed).with_fix(fix))};
  for (const Diagnostic& unread : unread_platforms(install)) {
    // Each `.ini` describes one SoC name, so only the one with the typed name can be the cause.
    if (!ends_with(unread.path, ".ini") || lower_case(file_stem(unread.path)) == lower_case(typed))
      found.push_back(unread);
  }
  // A gap without SoCs may hide the folder of any SoC, and so that of the typed one.
  for (const Gap& gap : install.builtin.gaps) {
    if (gap.kind == Kind::ai_core && gap.socs.empty()) found.push_back(gap.diagnostic);
  }
  return found;
}

Socs folders_of(const std::vector<Target>& targets) {
  Socs folders;
  for (const Target& target : targets) {
    if (target.is_supported) append(folders, folders_read_for(target.folder));
  }
  sort_unique(folders);
  return folders;
}

Socs socs_with_kernels(const Install& install) {
  Socs socs;
  for (const DeclaringFile& index : install.builtin.runtime.kernel_indexes)
    append(socs, index.socs);
  sort_unique(socs);
  remove_where(socs, [&](const std::string& soc) { return !has_soc(install.builtin.socs, soc); });
  return socs;
}

}  // namespace optype_collector::internal
