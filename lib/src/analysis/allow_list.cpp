#include "analysis/allow_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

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
std::vector<const Provider*> providers_to_name(const Conflict& conflict) {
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
  for (const Provider* provider : providers_to_name(conflict)) {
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
    return any(file.content->declarations,
               [&](const FileDeclaration& each) { return each.name == name; });
  });
}

bool take(std::vector<std::string>& listed, const std::string& name) {
  const auto found = std::find(listed.begin(), listed.end(), name);
  if (found == listed.end()) return false;
  listed.erase(found);
  return true;
}

}  // namespace

void keep_reasons(std::vector<AllowEntry>& entries, const std::vector<AllowEntry>& earlier) {
  const auto subject_of = [](const AllowEntry& entry) {
    return std::pair(entry.optype, std::multiset(entry.packages.begin(), entry.packages.end()));
  };
  std::map<std::pair<std::string, std::multiset<std::string>>, std::string> reasons;
  for (const AllowEntry& entry : earlier) reasons.emplace(subject_of(entry), entry.reason);
  for (AllowEntry& entry : entries) {
    const auto found = reasons.find(subject_of(entry));
    if (entry.reason == kPlaceholderReason && found != reasons.end()) entry.reason = found->second;
  }
}

AllowList::AllowList(std::string path, std::vector<AllowEntry> entries,
                     const WorkspaceState& workspace)
    : path_(std::move(path)), workspace_(workspace) {
  for (AllowEntry& entry : entries) {
    index_by_optype_.emplace(entry.optype, entries_.size());
    TrackedEntry& tracked = entries_.emplace_back();
    for (const std::string& name : entry.packages) tracked.packages.push_back(printable(name));
    if (!contains(entry.socs, kAllSocs)) {
      for (const std::string& soc : entry.socs)
        tracked.folders.push_back(resolve_soc(*workspace.install, soc));
    }
    tracked.entry = std::move(entry);
  }
}

std::optional<std::string> AllowList::accept(const Conflict& conflict, const std::string& folder) {
  const Resolution& resolution = conflict.resolution;
  const Provider* winner = resolution.winner ? &resolution.providers[*resolution.winner] : nullptr;
  std::optional<std::string> reason;
  for (TrackedEntry* tracked : entries_for(conflict.optype, folder)) {
    if (!covers(tracked->packages, parties_of(conflict))) continue;
    const std::string& wanted = tracked->entry.winner;
    if (!wanted.empty() &&
        (winner == nullptr ||
         !covers({printable(wanted)},
                 {party_of(winner->package, winner->activation, winner->origin)}))) {
      tracked->actual_winner = winner == nullptr ? "no package" : winner->package;
      continue;
    }
    tracked->served = true;
    if (!reason) reason = tracked->entry.reason;
  }
  return reason;
}

std::optional<std::string> AllowList::accept_loss(const std::string& optype,
                                                  const std::string& vendor,
                                                  const std::string& folder) {
  std::optional<std::string> reason;
  for (TrackedEntry* tracked : entries_for(optype, folder)) {
    if (!contains(tracked->packages, printable(vendor))) continue;
    tracked->served = true;
    if (!reason) reason = tracked->entry.reason;
  }
  return reason;
}

bool AllowList::accept_name(const std::string& optype) {
  const auto [first, last] = index_by_optype_.equal_range(optype);
  for (auto found = first; found != last; ++found) entries_[found->second].served = true;
  return first != last;
}

Diagnostics AllowList::near_misses(const Conflict& conflict, const std::string& folder) const {
  Diagnostics warnings;
  for (auto [found, last] = index_by_optype_.equal_range(conflict.optype); found != last; ++found) {
    const TrackedEntry& tracked = entries_[found->second];
    std::string cause;
    if (!covers(tracked.packages, parties_of(conflict))) {
      cause = fmt::format("it names {}, and the conflict is between {}",
                          join(tracked.entry.packages), join(names_to_write(conflict)));
    } else if (!tracked.holds_on(folder)) {
      cause = fmt::format("its socs stand for {}, not {}", join(tracked.folders), folder);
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
  for (std::size_t index = 0; index < entries_.size(); ++index) {
    TrackedEntry& tracked = entries_[index];
    tracked.stale = !tracked.served && was_scanned(tracked, scanned);
    if (!tracked.stale) continue;
    std::string cause = "it accepts no conflict";
    std::string fix = "Remove the entry, or list every package of the conflict.";
    if (!tracked.actual_winner.empty()) {
      cause = fmt::format("it expects {} to win, but {} does", tracked.entry.winner,
                          tracked.actual_winner);
      fix = "--doctor shows why a package is not loaded first.";
    }
    warnings.push_back(
        diagnostic(code::kAllowStale,
                   fmt::format("Stale entry {} of {} ({}: {}): {}", index + 1, path_,
                               tracked.entry.optype, join(tracked.entry.packages), cause),
                   path_, fix));
  }
  return warnings;
}

Diagnostics AllowList::placeholders() const {
  std::vector<std::string> names;
  for (const TrackedEntry& tracked : entries_) {
    if (!tracked.stale && starts_with(tracked.entry.reason, "TODO"))
      names.push_back(tracked.entry.optype);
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
  for (const TrackedEntry& tracked : entries_) {
    if (!tracked.stale) entries.push_back(tracked.entry);
  }
  for (auto& [subject, folders] : new_socs) {
    sort_unique(folders);
    entries.push_back({subject.first, subject.second, folders, {}, kPlaceholderReason});
  }
  return entries;
}

std::vector<AllowList::TrackedEntry*> AllowList::entries_for(const std::string& optype,
                                                             const std::string& folder) {
  std::vector<TrackedEntry*> matching;
  const auto [first, last] = index_by_optype_.equal_range(optype);
  for (auto found = first; found != last; ++found) {
    TrackedEntry& tracked = entries_[found->second];
    if (tracked.holds_on(folder)) matching.push_back(&tracked);
  }
  return matching;
}

bool AllowList::TrackedEntry::holds_on(const std::string& folder) const {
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
  for (const Provider* each : providers_to_name(conflict))
    parties.push_back(party_of(each->package, each->activation, each->origin));
  return parties;
}

/// Each listed name covers one party. Parties that have only one name are matched first, so that
/// another party's alias cannot use it up.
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
bool AllowList::was_scanned(const TrackedEntry& tracked, const Socs& scanned) const {
  std::vector<std::string> absent = tracked.packages;
  take(absent, kBuiltinName);
  Socs folders = tracked.folders;
  const auto add_socs_of = [&](const Package& package) {
    if (!tracked.folders.empty()) return;
    append(folders, package.socs);
    if (package.socs.empty() || package.is_for_every_soc)
      append(folders, usable_socs(*workspace_.install));
  };
  for (const Package& package : workspace_.custom) {
    const std::string name = printable(package.name);
    const bool is_that_candidate = is_candidate(package.activation) &&
                                   contains(tracked.packages, kAnyCandidate) &&
                                   declares(package, tracked.entry.optype);
    if (is_that_candidate || contains(tracked.packages, name)) add_socs_of(package);
    if (!take(absent, name) && is_that_candidate) take(absent, kAnyCandidate);
  }
  for (const Replaced& replaced : workspace_.replaced) {
    if (contains(tracked.packages, printable(replaced.package.name))) add_socs_of(replaced.package);
  }
  return absent.empty() &&
         !any(folders, [&](const std::string& folder) { return !contains(scanned, folder); });
}

}  // namespace optype_collector::internal
