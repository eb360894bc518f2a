#include "check/coverage.h"

#include <fmt/format.h>

#include "check/completeness.h"
#include "request.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {

void skip_placeholder_socs(std::vector<SocTarget>& targets, const Install& install,
                           Diagnostics& diagnostics) {
  if (targets.empty()) return;
  remove_where(targets, [&](const SocTarget& target) {
    if (!target.from_all || target.named_by_custom_package) return false;
    const std::string folder = installed_name(install.socs, target.folder);
    if (!is_placeholder_soc(install.builtin, folders_read_for(folder))) return false;
    diagnostics.push_back(
        warning("soc-skipped",
                fmt::format("Skipped {}, whose built-in operator list is empty or partial in: {}",
                            target.folder, install.path),
                install.path));
    return true;
  });
  if (targets.empty()) {
    diagnostics.push_back(error("builtin-empty",
                                "No SoC has a whole built-in operator list in: " + install.path,
                                install.path, "Install CANN's operator package."));
  }
}

std::optional<Diagnostic> check_candidate_socs(const Package& package,
                                               const std::vector<std::string>& folders) {
  const std::vector<std::string> socs = soc_folders(package);
  if (!is_candidate(package) || socs.empty() || folders.empty()) return std::nullopt;
  // A file that failed to read has its own error.
  const bool is_covered = any(package.entries, [&](const Entry& entry) {
    return !entry.socs.empty() && counts_for(entry, folders) && may_declare(entry);
  });
  if (is_covered) return std::nullopt;
  return error("candidate-other-soc",
               fmt::format("Package {} has no operators for {}; its SoC folders are {}: {}",
                           package.name, join(folders), join(socs), package.path),
               package.path, "Name a SoC that it is built for, or use all.");
}

Diagnostic nothing_for_soc(const Package& package, const SocView& view) {
  const std::vector<std::string> socs = soc_folders(package);
  const std::string has = socs.empty() ? "it has no SoC folder" : "it has " + join(socs);
  const bool other_kinds_may_count = socs.empty() && view.scope == Scope::aicore;
  return warning("package-other-soc",
                 fmt::format("Package {} has nothing for {}; {}: {}", package.name,
                             view.folders.front(), has, package.path),
                 package.path,
                 other_kinds_may_count ? "--scope full reads more than AI Core operators." : "");
}

std::optional<Diagnostic> check_builtin_has_names(const Inventory& builtin, const SocView& view) {
  if (has_ai_core_operator(builtin)) return std::nullopt;
  return error("builtin-empty",
               fmt::format("The built-in package has no AI Core OpType for {}: {}",
                           view.folders.front(), builtin.package->path),
               builtin.package->path,
               "Install CANN's operator package for this SoC, or use a snapshot of one.");
}

std::optional<Diagnostic> check_builtin_has_apis(const std::vector<Inventory>& inventories) {
  const auto has_apis = [](const Inventory& inventory) {
    return any(inventory.declared, [](const Declared& each) { return each.kind == Kind::aclnn; });
  };
  if (!any(inventories, has_apis)) return std::nullopt;
  for (const Inventory& inventory : inventories) {
    if (inventory.package->type != PackageType::builtin || has_apis(inventory)) continue;
    const std::string& path = inventory.package->path;
    return warning("builtin-apis-missing",
                   "aclnn names were not checked against CANN, which has no aclnn headers: " + path,
                   path, "Use a toolkit install, or a snapshot of one.");
  }
  return std::nullopt;
}

Diagnostics no_custom_source(const Options& options) {
  Diagnostics found;
  if (is_documented_mode(options.mode) && options.packages.empty()) {
    found.push_back(warning("no-custom-packages",
                            "No custom packages found. Checked ${ASCEND_HOME_PATH}/opp/vendors and "
                            "ASCEND_CUSTOM_OPP_PATH."));
  }
  if (options.strict && options.mode == Mode::detect_conflicts) {
    found.push_back(error("nothing-checked",
                          "Nothing was checked: no custom package declares anything for the "
                          "requested SoCs.",
                          {}, "Name a package with --package, or check the SoC and --scope."));
  }
  return found;
}

}  // namespace optype_collector::internal
