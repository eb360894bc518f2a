#include "check/allow_list.h"

#include <fmt/format.h>

#include <algorithm>

#include "cann/providers.h"
#include "check/completeness.h"
#include "request.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

constexpr const char* kPlaceholderReason = "TODO: say why this is acceptable";

// Names are compared in printable form, since JSON cannot hold a folder name that is not UTF-8.
std::vector<std::string> package_names(const Conflict& conflict) {
  std::vector<std::string> names;
  for (const Provider* provider : one_provider_per_package(conflict.resolution)) {
    names.push_back(printable(provider->package));
  }
  return names;
}

/// Each name in `listed`, which is sorted, covers one of `names`.
bool covers(const std::vector<std::string>& listed, std::vector<std::string> names) {
  std::sort(names.begin(), names.end());
  return std::includes(listed.begin(), listed.end(), names.begin(), names.end());
}

std::vector<std::string> usable_socs(const Install& install) {
  std::vector<std::string> socs = install.socs.builtin_folders;
  remove_where(socs, [&](const std::string& soc) {
    return is_placeholder_soc(install.builtin, folders_read_for(soc));
  });
  return socs;
}

}  // namespace

AllowList::AllowList(std::string path, std::vector<AllowEntry> entries, const SocCatalog& catalog)
    : path_(std::move(path)) {
  for (AllowEntry& entry : entries) {
    index_by_optype_.emplace(entry.optype, rules_.size());
    Rule& rule = rules_.emplace_back();
    for (const std::string& name : entry.packages) rule.packages.push_back(printable(name));
    std::sort(rule.packages.begin(), rule.packages.end());
    if (!contains(entry.socs, kAllSocs)) {
      for (const std::string& soc : entry.socs) rule.folders.push_back(resolve_soc(catalog, soc));
    }
    rule.entry = std::move(entry);
  }
}

std::optional<std::string> AllowList::accept(const Conflict& conflict, const std::string& folder) {
  const Resolution& resolution = conflict.resolution;
  const std::string winner =
      resolution.winner ? printable(resolution.providers[*resolution.winner].package) : "";
  std::optional<std::string> reason;
  for (Rule* rule : rules_for(conflict.optype, folder)) {
    if (!covers(rule->packages, package_names(conflict))) continue;
    if (!rule->entry.winner.empty() && printable(rule->entry.winner) != winner) {
      rule->actual_winner = winner.empty() ? "no package" : winner;
      continue;
    }
    rule->served = true;
    if (!reason) reason = rule->entry.reason;
  }
  return reason;
}

std::optional<std::string> AllowList::accept_loss(const std::string& optype,
                                                  const std::string& vendor,
                                                  const std::string& folder) {
  std::optional<std::string> reason;
  for (Rule* rule : rules_for(optype, folder)) {
    if (!contains(rule->packages, printable(vendor))) continue;
    rule->served = true;
    if (!reason) reason = rule->entry.reason;
  }
  return reason;
}

Diagnostics AllowList::near_misses(const Conflict& conflict, const std::string& folder) const {
  Diagnostics warnings;
  const std::vector<std::string> packages = package_names(conflict);
  const auto [first, last] = index_by_optype_.equal_range(conflict.optype);
  for (auto found = first; found != last; ++found) {
    const Rule& rule = rules_[found->second];
    std::string cause;
    if (!covers(rule.packages, packages)) {
      cause = fmt::format("it names {}, and the conflict is between {}", join(rule.entry.packages),
                          join(packages));
    } else if (!rule.holds_on(folder)) {
      cause = fmt::format("its socs stand for {}, not {}", join(rule.folders), folder);
    } else {
      continue;
    }
    warnings.push_back(warning("allow-mismatch",
                               fmt::format("Entry {} of {} does not accept {}: {}",
                                           found->second + 1, path_, conflict.optype, cause),
                               path_));
  }
  return warnings;
}

Diagnostics AllowList::drop_stale(const Site& site,
                                  const std::vector<std::string>& scanned_folders) {
  Diagnostics warnings;
  for (std::size_t index = 0; index < rules_.size(); ++index) {
    Rule& rule = rules_[index];
    rule.stale = !rule.served && was_scanned(rule, site, scanned_folders);
    if (!rule.stale) continue;
    std::string cause = "it accepts no conflict";
    std::string fix = "Remove the entry, or list every package of the conflict.";
    if (!rule.actual_winner.empty()) {
      cause =
          fmt::format("it expects {} to win, but {} does", rule.entry.winner, rule.actual_winner);
      fix = "--doctor shows why a package is not loaded first.";
    }
    warnings.push_back(warning("allow-stale",
                               fmt::format("Stale entry {} of {} ({}: {}): {}", index + 1, path_,
                                           rule.entry.optype, join(rule.entry.packages), cause),
                               path_, fix));
  }
  return warnings;
}

std::vector<AllowEntry> AllowList::baseline(const std::vector<SocReport>& socs) const {
  std::map<std::pair<std::string, std::vector<std::string>>, std::vector<std::string>> new_socs;
  for (const SocReport& soc : socs) {
    for (const Conflict& conflict : soc.conflicts) {
      if (conflict.allowed_reason) continue;
      new_socs[{conflict.optype, package_names(conflict)}].push_back(soc.folder);
    }
    for (const Overwrite& overwrite : soc.overwrites) {
      for (const Loss& loss : overwrite.losses) {
        if (loss.allowed_reason) continue;
        new_socs[{loss.optype, {printable(overwrite.vendor)}}].push_back(soc.folder);
      }
    }
  }
  std::vector<AllowEntry> entries;
  for (const Rule& rule : rules_) {
    if (!rule.stale) entries.push_back(rule.entry);
  }
  for (auto& [subject, folders] : new_socs) {
    sort_unique(folders);
    entries.push_back({subject.first, subject.second, folders, {}, kPlaceholderReason});
  }
  return entries;
}

std::vector<AllowList::Rule*> AllowList::rules_for(const std::string& optype,
                                                   const std::string& folder) {
  std::vector<Rule*> rules;
  const auto [first, last] = index_by_optype_.equal_range(optype);
  for (auto found = first; found != last; ++found) {
    Rule& rule = rules_[found->second];
    if (rule.holds_on(folder)) rules.push_back(&rule);
  }
  return rules;
}

/// An entry without `socs` may serve on any SoC that its packages are built for.
bool AllowList::was_scanned(const Rule& rule, const Site& site,
                            const std::vector<std::string>& scanned) {
  std::vector<std::string> present = {kBuiltinName};
  std::vector<std::string> folders = rule.folders;
  for (const Package& package : site.custom) present.push_back(printable(package.name));
  for (const Package* package : custom_and_replaced(site)) {
    if (!rule.folders.empty() || !contains(rule.packages, printable(package->name))) continue;
    const std::vector<std::string> own = soc_folders(*package);
    append(folders, own.empty() ? usable_socs(site.install) : own);
  }
  std::sort(present.begin(), present.end());
  return covers(present, rule.packages) &&
         !any(folders, [&](const std::string& folder) { return !contains(scanned, folder); });
}

}  // namespace optype_collector::internal
