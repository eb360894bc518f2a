#include "analysis/allow_list.h"

#include <fmt/format.h>

#include <set>

#include "analysis/allow_parties.h"
#include "analysis/targets.h"
#include "cann/soc_names.h"
#include "model/repeats.h"
#include "optype_collector/names.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

constexpr const char* kPlaceholderReason = "TODO: say why this is acceptable";

/// The aspects in which the conflict differs, although the entry was not written for that.
std::vector<std::string> unreviewed_aspects(const AllowEntry& entry, const Conflict& conflict) {
  std::vector<std::string> names;
  for (const Aspect aspect : conflict.resolution.interfaces.differing) {
    if (entry.differences && !contains(*entry.differences, aspect))
      names.emplace_back(name_of(aspect));
  }
  return names;
}

const Provider* winner_of(const Conflict& conflict) {
  const Resolution& resolution = conflict.resolution;
  return resolution.winner ? &resolution.providers[*resolution.winner] : nullptr;
}

/// The first thing that keeps an entry from accepting a conflict of its OpType and SoC.
enum class Fit { other_packages, other_winner, other_differences, accepts };

Fit fit_of(const TrackedEntry& tracked, const Conflict& conflict, const WorkspaceState& workspace) {
  if (!names_every_party(tracked.packages, parties_of(conflict, workspace)))
    return Fit::other_packages;
  const std::string& wanted = tracked.entry.winner;
  const Provider* winner = winner_of(conflict);
  if (!wanted.empty() && (winner == nullptr ||
                          !names_every_party({printable(wanted)}, {party_of(*winner, workspace)})))
    return Fit::other_winner;
  return unreviewed_aspects(tracked.entry, conflict).empty() ? Fit::accepts
                                                             : Fit::other_differences;
}

/// The new entries of a baseline, one for each name and list of packages.
class NewEntries {
 public:
  AllowEntry& add(const std::string& optype, const std::vector<std::string>& packages) {
    return entries_
        .try_emplace({optype, packages}, AllowEntry{optype, packages, {}, {}, kPlaceholderReason})
        .first->second;
  }

  void append_to(std::vector<AllowEntry>& entries) {
    for (auto& [subject, entry] : entries_) {
      sort_unique(entry.socs);
      if (entry.differences) sort_unique(*entry.differences);
      entries.push_back(std::move(entry));
    }
  }

 private:
  std::map<std::pair<std::string, std::vector<std::string>>, AllowEntry> entries_;
};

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

bool TrackedEntry::holds_on(const std::string& folder) const {
  return folders.empty() || has_soc(folders, folder);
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
  std::optional<std::string> reason;
  for (TrackedEntry* tracked : entries_for(conflict.optype, folder)) {
    tracked->met_conflict = true;
    switch (fit_of(*tracked, conflict, workspace_)) {
      case Fit::other_packages:
        break;
      case Fit::other_winner:
        tracked->actual_winner =
            winner_of(conflict) == nullptr ? "no package" : winner_of(conflict)->package;
        break;
      case Fit::other_differences:
        tracked->is_outgrown = true;
        break;
      case Fit::accepts:
        tracked->served = true;
        if (!reason) reason = tracked->entry.reason;
        break;
    }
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
  const std::vector<TrackedEntry*> accepting = entries_for(optype);
  for (TrackedEntry* tracked : accepting) tracked->served = true;
  return !accepting.empty();
}

bool AllowList::accept_half_renamed(const std::string& optype) {
  std::vector<TrackedEntry*> accepting = entries_for(optype);
  remove_where(accepting,
               [](const TrackedEntry* each) { return !contains(each->packages, kAnyCandidate); });
  for (TrackedEntry* tracked : accepting) tracked->served = true;
  return !accepting.empty();
}

Diagnostics AllowList::near_misses(const Conflict& conflict, const std::string& folder) const {
  Diagnostics warnings;
  for (auto [found, last] = index_by_optype_.equal_range(conflict.optype); found != last; ++found) {
    const TrackedEntry& tracked = entries_[found->second];
    const std::vector<Party> parties = parties_of(conflict, workspace_);
    const std::vector<std::string> unreviewed = unreviewed_aspects(tracked.entry, conflict);
    std::string cause;
    if (!names_every_party(tracked.packages, parties)) {
      cause = fmt::format("it names {}, and the conflict is between {}",
                          join(tracked.entry.packages), join(names_to_write(parties)));
    } else if (!tracked.holds_on(folder)) {
      cause = fmt::format("its socs stand for {}, not {}", join(tracked.folders), folder);
    } else if (!unreviewed.empty()) {
      cause = "its differences do not list " + join(unreviewed);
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

std::vector<AllowEntry> AllowList::baseline(const Report& report) const {
  NewEntries added;
  std::map<std::size_t, std::vector<Aspect>> widened;
  for (const SocReport& soc : report.socs) {
    for (const Conflict& each : soc.conflicts) {
      if (each.allowed_reason) continue;
      const Conflict& conflict = original_of(report, each);
      const std::vector<Aspect>& differing = conflict.resolution.interfaces.differing;
      if (const std::optional<std::size_t> index = outgrown_by(conflict, soc.folder)) {
        append(widened[*index], differing);
        continue;
      }
      AllowEntry& entry = added.add(each.optype, names_to_write(parties_of(conflict, workspace_)));
      entry.socs.push_back(soc.folder);
      if (!entry.differences) entry.differences.emplace();
      append(*entry.differences, differing);
    }
    for (const Overwrite& overwrite : soc.overwrites) {
      for (const Loss& loss : overwrite.losses) {
        if (!loss.allowed_reason)
          added.add(loss.optype, {printable(overwrite.vendor)}).socs.push_back(soc.folder);
      }
    }
  }
  for (const Diagnostic& each : report.diagnostics) {
    if (has_code(each, code::kHalfRenamed)) added.add(each.optype, {kAnyCandidate});
  }
  std::vector<AllowEntry> entries;
  for (std::size_t index = 0; index < entries_.size(); ++index) {
    AllowEntry entry = entries_[index].entry;
    const auto more = widened.find(index);
    if (more != widened.end() && entry.differences) {
      append(*entry.differences, std::move(more->second));
      sort_unique(*entry.differences);
      // The reason was given for less.
      if (!starts_with(entry.reason, "TODO"))
        entry.reason.insert(0, "TODO: review the new differences. ");
    } else if (entries_[index].stale) {
      continue;
    }
    entries.push_back(std::move(entry));
  }
  added.append_to(entries);
  return entries;
}

std::optional<std::size_t> AllowList::outgrown_by(const Conflict& conflict,
                                                  const std::string& folder) const {
  for (auto [found, last] = index_by_optype_.equal_range(conflict.optype); found != last; ++found) {
    const TrackedEntry& tracked = entries_[found->second];
    if (tracked.holds_on(folder) && fit_of(tracked, conflict, workspace_) == Fit::other_differences)
      return found->second;
  }
  return std::nullopt;
}

std::vector<TrackedEntry*> AllowList::entries_for(const std::string& optype,
                                                  const std::string& folder) {
  std::vector<TrackedEntry*> matching;
  const auto [first, last] = index_by_optype_.equal_range(optype);
  for (auto found = first; found != last; ++found) {
    TrackedEntry& tracked = entries_[found->second];
    if (folder.empty() || tracked.holds_on(folder)) matching.push_back(&tracked);
  }
  return matching;
}

}  // namespace optype_collector::internal
