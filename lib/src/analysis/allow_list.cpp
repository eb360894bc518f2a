#include "analysis/allow_list.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/completeness.h"
#include "analysis/targets.h"
#include "cann/soc_names.h"
#include "model/providers.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

constexpr const char* kPlaceholderReason = "TODO: say why this is acceptable";
constexpr const char* kAnyCandidate = "@candidate";

/// One provider for each package that an entry must name. What covers a built package covers the
/// source in its checkout too, so that source is left out.
std::vector<const Provider*> answerable_providers(const Conflict& conflict) {
  const std::vector<const Provider*> all = one_provider_per_package(conflict.resolution);
  std::vector<const Provider*> answerable = all;
  remove_where(answerable, [&](const Provider* source) {
    return source->origin.form == Form::source && any(all, [&](const Provider* other) {
             return other != source && are_one_project(source->origin, other->origin);
           });
  });
  return answerable;
}

/// Names are kept in printable form, since JSON cannot hold a folder name that is not UTF-8. A
/// checkout's folder has another name on each machine, and proposed names have none.
std::vector<std::string> names_to_write(const Conflict& conflict) {
  std::vector<std::string> names;
  for (const Provider* provider : answerable_providers(conflict)) {
    const bool is_nameless = provider->origin.checkout ||
                             (provider->origin.form == Form::proposal && provider->file.empty());
    names.push_back(is_nameless ? kAnyCandidate : printable(provider->package));
  }
  return names;
}

Socs usable_socs(const Install& install) {
  Socs socs = install.builtin.socs;
  remove_where(socs, [&](const std::string& soc) {
    return is_placeholder_soc(install.builtin, folders_read_for(soc));
  });
  return socs;
}

bool declares(const Package& package, const std::string& name) {
  return any(package.files, [&](const DeclaringFile& file) {
    return any(file.content->declarations, [&](const Declared& each) { return each.name == name; });
  });
}

bool take(std::vector<std::string>& listed, const std::string& name) {
  const auto found = std::find(listed.begin(), listed.end(), name);
  if (found == listed.end()) return false;
  listed.erase(found);
  return true;
}

}  // namespace

AllowList::AllowList(std::string path, std::vector<AllowEntry> entries,
                     const WorkspaceState& workspace)
    : path_(std::move(path)), workspace_(workspace) {
  for (AllowEntry& entry : entries) {
    index_by_optype_.emplace(entry.optype, rules_.size());
    Rule& rule = rules_.emplace_back();
    for (const std::string& name : entry.packages) rule.packages.push_back(printable(name));
    if (!contains(entry.socs, kAllSocs)) {
      for (const std::string& soc : entry.socs)
        rule.folders.push_back(resolve_soc(*workspace.install, soc));
    }
    rule.entry = std::move(entry);
  }
}

std::optional<std::string> AllowList::accept(const Conflict& conflict, const std::string& folder) {
  const Resolution& resolution = conflict.resolution;
  const Provider* winner = resolution.winner ? &resolution.providers[*resolution.winner] : nullptr;
  std::optional<std::string> reason;
  for (Rule* rule : rules_for(conflict.optype, folder)) {
    if (!covers(rule->packages, parties_of(conflict))) continue;
    const std::string& wanted = rule->entry.winner;
    if (!wanted.empty() &&
        (winner == nullptr ||
         !covers({printable(wanted)},
                 {party_of(winner->package, winner->activation, winner->origin)}))) {
      rule->actual_winner = winner == nullptr ? "no package" : winner->package;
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

bool AllowList::accept_name(const std::string& optype) {
  const auto [first, last] = index_by_optype_.equal_range(optype);
  for (auto found = first; found != last; ++found) rules_[found->second].served = true;
  return first != last;
}

Diagnostics AllowList::near_misses(const Conflict& conflict, const std::string& folder) const {
  Diagnostics warnings;
  for (auto [found, last] = index_by_optype_.equal_range(conflict.optype); found != last; ++found) {
    const Rule& rule = rules_[found->second];
    std::string cause;
    if (!covers(rule.packages, parties_of(conflict))) {
      cause = fmt::format("it names {}, and the conflict is between {}", join(rule.entry.packages),
                          join(names_to_write(conflict)));
    } else if (!rule.holds_on(folder)) {
      cause = fmt::format("its socs stand for {}, not {}", join(rule.folders), folder);
    } else {
      continue;
    }
    warnings.push_back(diagnostic(code::kAllowMismatch,
                                  fmt::format("Entry {} of {} does not accept {}: {}",
                                              found->second + 1, path_, conflict.optype, cause),
                                  path_));
    warnings.back().optype = conflict.optype;
  }
  return warnings;
}

Diagnostics AllowList::drop_stale(const Socs& scanned) {
  Diagnostics warnings;
  for (std::size_t index = 0; index < rules_.size(); ++index) {
    Rule& rule = rules_[index];
    rule.stale = !rule.served && was_scanned(rule, scanned);
    if (!rule.stale) continue;
    std::string cause = "it accepts no conflict";
    std::string fix = "Remove the entry, or list every package of the conflict.";
    if (!rule.actual_winner.empty()) {
      cause =
          fmt::format("it expects {} to win, but {} does", rule.entry.winner, rule.actual_winner);
      fix = "--doctor shows why a package is not loaded first.";
    }
    warnings.push_back(diagnostic(code::kAllowStale,
                                  fmt::format("Stale entry {} of {} ({}: {}): {}", index + 1, path_,
                                              rule.entry.optype, join(rule.entry.packages), cause),
                                  path_, fix));
  }
  return warnings;
}

Diagnostics AllowList::placeholders() const {
  std::vector<std::string> names;
  for (const Rule& rule : rules_) {
    if (!rule.stale && starts_with(rule.entry.reason, "TODO")) names.push_back(rule.entry.optype);
  }
  sort_unique(names);
  if (names.empty()) return {};
  return {
      diagnostic(code::kAllowTodo,
                 fmt::format("In {}, the reason is still TODO for: {}", path_, join_some(names)),
                 path_, "Say why each conflict is acceptable.")};
}

std::vector<AllowEntry> AllowList::baseline(const std::vector<SocReport>& socs) const {
  std::map<std::pair<std::string, std::vector<std::string>>, std::vector<std::string>> new_socs;
  for (const SocReport& soc : socs) {
    for (const Conflict& conflict : soc.conflicts) {
      if (conflict.allowed_reason) continue;
      new_socs[{conflict.optype, names_to_write(conflict)}].push_back(soc.folder);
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

bool AllowList::Rule::holds_on(const std::string& folder) const {
  return folders.empty() || has_soc(folders, folder);
}

AllowList::Party AllowList::party_of(const std::string& name, const Activation& activation,
                                     const Origin& origin) const {
  Party party{printable(name), {}};
  for (const Package& package : workspace_.custom) {
    if (origin.form == Form::source && package.origin.form == Form::built &&
        package.origin.checkout == origin.checkout) {
      party.other_names.push_back(printable(package.name));
    }
  }
  if (is_candidate(activation)) party.other_names.emplace_back(kAnyCandidate);
  return party;
}

std::vector<AllowList::Party> AllowList::parties_of(const Conflict& conflict) const {
  std::vector<Party> parties;
  for (const Provider* each : answerable_providers(conflict))
    parties.push_back(party_of(each->package, each->activation, each->origin));
  return parties;
}

/// Each listed name covers one party. Those with no other name choose first.
bool AllowList::covers(std::vector<std::string> listed, const std::vector<Party>& parties) {
  for (const Party& party : parties) {
    if (party.other_names.empty() && !take(listed, party.name)) return false;
  }
  std::vector<const Party*> unnamed;
  for (const Party& party : parties) {
    if (!party.other_names.empty() && !take(listed, party.name)) unnamed.push_back(&party);
  }
  return !any(unnamed, [&](const Party* party) {
    return !any(party->other_names, [&](const std::string& name) { return take(listed, name); });
  });
}

/// An entry without `socs` may serve on any SoC that its packages are for.
bool AllowList::was_scanned(const Rule& rule, const Socs& scanned) const {
  std::vector<std::string> absent = rule.packages;
  take(absent, kBuiltinName);
  Socs folders = rule.folders;
  const auto add_socs_of = [&](const Package& package) {
    if (!rule.folders.empty()) return;
    append(folders, package.socs);
    if (package.socs.empty() || package.is_for_every_soc)
      append(folders, usable_socs(*workspace_.install));
  };
  for (const Package& package : workspace_.custom) {
    const std::string name = printable(package.name);
    const bool is_that_candidate = is_candidate(package.activation) &&
                                   contains(rule.packages, kAnyCandidate) &&
                                   declares(package, rule.entry.optype);
    if (is_that_candidate || contains(rule.packages, name)) add_socs_of(package);
    if (!take(absent, name) && is_that_candidate) take(absent, kAnyCandidate);
  }
  for (const Replaced& replaced : workspace_.replaced) {
    if (contains(rule.packages, printable(replaced.package.name))) add_socs_of(replaced.package);
  }
  return absent.empty() &&
         !any(folders, [&](const std::string& folder) { return !contains(scanned, folder); });
}

}  // namespace optype_collector::internal
