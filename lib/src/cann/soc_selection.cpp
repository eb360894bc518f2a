#include "cann/soc_selection.h"

#include <fmt/format.h>

#include "request.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

std::vector<std::string> custom_socs(const Site& site) {
  std::vector<std::string> socs;
  for (const Package* package : custom_and_replaced(site)) append(socs, soc_folders(*package));
  sort_unique(socs);
  return socs;
}

std::vector<std::string> socs_to_check(const Site& site, Diagnostics& diagnostics) {
  const std::vector<std::string>& builtin = site.install.socs.builtin_folders;
  std::vector<std::string> socs;
  for (const Package* package : custom_and_replaced(site)) {
    const std::vector<std::string> folders = soc_folders(*package);
    if (folders.empty()) append(socs, builtin);
    for (const std::string& folder : folders) {
      const std::string name = installed_name(site.install.socs, folder);
      if (has_soc(builtin, name)) {
        socs.push_back(name);
        continue;
      }
      Diagnostic lacking = warning(
          "soc-not-in-cann",
          fmt::format(
              "Package {} is built for {}, which this CANN lacks, so that was not checked: {}",
              package->name, folder, package->path),
          package->path, "Check it against an install or a snapshot that has the SoC.");
      diagnostics.push_back(is_candidate(*package) ? as_error(lacking) : lacking);
    }
  }
  sort_unique(socs);
  return socs.empty() && !has_error(diagnostics) ? builtin : socs;
}

SocTarget named_target(const Site& site, const Install* other, const std::string& typed, Mode mode,
                       Diagnostics& diagnostics) {
  SocTarget target{typed, resolve_soc(site.install.socs, typed)};
  if (is_first_generation_name(typed) && target.folder == "ascend910") {
    diagnostics.push_back(warning(
        "soc-first-generation",
        fmt::format("{} is the first-generation chip, whose folder is ascend910.", typed), {},
        "For Atlas A2 (Ascend910B1 to Ascend910B4), use ascend910b or the chip's full name."));
  }
  target.supported = has_soc(site.install.socs.builtin_folders, target.folder) ||
                     (other != nullptr && has_soc(other->socs.builtin_folders, target.folder)) ||
                     (mode == Mode::list_custom && has_soc(custom_socs(site), target.folder));
  if (!target.supported) append(diagnostics, unsupported_soc(site.install, typed));
  return target;
}

std::vector<SocTarget> all_targets(const Site& site, const Install* other, Mode mode,
                                   Diagnostics& diagnostics) {
  const std::vector<std::string>& builtin = site.install.socs.builtin_folders;
  if (builtin.empty()) append(diagnostics, unsupported_soc(site.install, kAllSocs));
  const bool follows_packages = mode == Mode::detect_conflicts || mode == Mode::doctor;
  const std::vector<std::string> named = custom_socs(site);
  std::vector<SocTarget> targets;
  for (const std::string& folder : follows_packages ? socs_to_check(site, diagnostics) : builtin) {
    targets.push_back({folder, folder, true, true, has_soc(named, folder)});
  }
  if (other == nullptr) return targets;
  for (const std::string& folder : other->socs.builtin_folders) {
    if (has_soc(named, folder) && !has_soc(builtin, folder))
      targets.push_back({folder, folder, true, true, true});
  }
  return targets;
}

}  // namespace

std::vector<SocTarget> select_socs(const Site& site, const Install* other,
                                   const std::vector<std::string>& requested, Mode mode,
                                   Diagnostics& diagnostics) {
  std::vector<SocTarget> targets;
  const auto add = [&](const SocTarget& target) {
    for (SocTarget& known : targets) {
      if (known.folder != target.folder) continue;
      known.from_all = known.from_all && target.from_all;
      return;
    }
    targets.push_back(target);
  };
  for (const std::string& typed : requested) {
    if (typed != kAllSocs) {
      add(named_target(site, other, typed, mode, diagnostics));
      continue;
    }
    for (const SocTarget& target : all_targets(site, other, mode, diagnostics)) add(target);
  }
  return targets;
}

Diagnostics unsupported_soc(const Install& install, const std::string& typed) {
  std::string fix = fmt::format("--list-socs shows the SoCs of this {}.",
                                install.is_snapshot ? "snapshot" : "install");
  if (install.socs.names.empty()) {
    fix += " It has no usable platform_config, so only folder names are known.";
  }
  Diagnostics found = {
      error("soc-unsupported", "Error: SoC version is not supported: " + typed, {}, fix)};
  for (const Diagnostic& unread : install.socs.unread_files) {
    const bool is_file = ends_with(unread.path, ".ini");
    if (!is_file || lower_case(file_stem(unread.path)) == lower_case(typed))
      found.push_back(unread);
  }
  for (const Entry& entry : install.builtin.entries) {
    if (entry.role == Role::soc_folder && entry.socs.empty() && entry.content.failure) {
      found.push_back(entry.content.failure->to_gap(entry.path));
    }
  }
  return found;
}

std::vector<std::string> folders_read_for(const std::vector<SocTarget>& targets) {
  std::vector<std::string> folders;
  for (const SocTarget& target : targets) {
    if (target.supported) append(folders, folders_read_for(target.folder));
  }
  sort_unique(folders);
  return folders;
}

}  // namespace optype_collector::internal
