#include "policy/allow_list.h"

#include <fmt/format.h>

#include <set>

#include "cann/soc_names.h"
#include "compare/interfaces.h"
#include "conflicts/targets.h"
#include "model/difference.h"
#include "model/spelling.h"
#include "optype_collector/names.h"
#include "policy/parties.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// What the entry has not accepted of the conflict: the lines that its `reviewed` lacks, or else
/// the aspects that its `differences` lacks.
std::vector<std::string> unreviewed_by(const AllowEntry& entry, const Conflict& conflict) {
  const InterfaceComparison& interfaces = conflict.resolution.interfaces;
  std::vector<std::string> found;
  if (entry.reviewed) found = missing_from(lines_to_review(conflict.resolution), *entry.reviewed);
  if (!found.empty() || !entry.differences) return found;
  return aspect_names(difference(interfaces.differing, *entry.differences));
}

/// The entries of one file and one name that missed a conflict. All causes stand in one warning.
Diagnostic mismatch(const std::vector<const TrackedEntry*>& entries) {
  std::vector<std::string> causes;
  Socs held;
  Socs missed;
  for (const TrackedEntry* tracked : entries) {
    const AllowEntry& entry = tracked->entry;
    if (!tracked->unreviewed.empty()) {
      causes.push_back(entry.reviewed ? "it was not reviewed for " + join(tracked->unreviewed, "; ")
                                      : "its differences do not list " + join(tracked->unreviewed));
    }
    if (!tracked->other_parties.empty()) {
      causes.push_back(fmt::format("it names {}, and the conflict is between {}",
                                   join(entry.packages), join(tracked->other_parties)));
    }
    if (!tracked->missed_socs.empty()) append(held, tracked->folders);
    append(missed, tracked->missed_socs);
  }
  sort_unique(held);
  sort_unique(missed);
  if (!missed.empty())
    causes.push_back(
        fmt::format("its socs stand for {}, not {}", join_some(held), join_some(missed)));
  sort_unique(causes);
  const TrackedEntry& first = *entries.front();
  const auto number_of = [](const TrackedEntry* each) { return std::to_string(each->number); };
  return diagnose(code::kAllowMismatch,
                  fmt::format("Entry {} of {} does not accept {}: {}",
                              join(mapped(entries, number_of), " or "), first.source->path,
                              first.entry.optype, join(causes, "; and ")))
      .in(first.source->path)
      .about(first.entry.optype);
}

}  // namespace

Fit TrackedEntry::fit(const Conflict& conflict, const WorkspaceState& workspace) const {
  if (!names_every_party(packages, parties_of(conflict, workspace))) return Fit::other_packages;
  const Provider* winner = winner_of(conflict.resolution);
  if (!entry.winner.empty() &&
      (winner == nullptr ||
       !names_every_party({printable(entry.winner)}, {party_of(*winner, conflict, workspace)})))
    return Fit::other_winner;
  return unreviewed_by(entry, conflict).empty() ? Fit::accepts : Fit::other_differences;
}

bool TrackedEntry::holds_on(const std::string& folder) const {
  return folders.empty() || has_soc(folders, folder);
}

AllowList::AllowList(const std::vector<AllowSource>& sources, const WorkspaceState& workspace)
    : workspace_(workspace) {
  std::set<std::string> in_updated_file;
  for (const AllowSource& source : sources) {
    std::size_t number = 0;
    for (const AllowEntry& entry : source.entries) {
      TrackedEntry tracked{entry, &source, ++number};
      // The file that `--write-allow` updates comes first in `sources`. It may have begun as a copy
      // of the other file in use, so an entry that both have is tracked only once.
      if (source.is_updated) in_updated_file.insert(entry_json(entry));
      if (!source.is_updated && !in_updated_file.empty() &&
          in_updated_file.count(entry_json(entry)) != 0)
        continue;
      for (const std::string& name : entry.packages) tracked.packages.push_back(printable(name));
      if (!contains(entry.socs, kAllSocs)) {
        for (const std::string& soc : entry.socs)
          tracked.folders.push_back(resolve_soc(*workspace.install, soc));
      }
      index_by_optype_.emplace(entry.optype, entries_.size());
      entries_.push_back(std::move(tracked));
    }
  }
}

std::optional<std::string> AllowList::accept(const Conflict& conflict, const std::string& folder) {
  std::optional<std::string> reason;
  for (TrackedEntry* tracked : entries_for(conflict.optype, folder)) {
    tracked->met_conflict = true;
    const Fit fit = tracked->fit(conflict, workspace_);
    if (fit == Fit::other_winner) {
      const Provider* winner = winner_of(conflict.resolution);
      tracked->actual_winner = winner == nullptr ? "no package" : winner->package;
    }
    // A conflict has outgrown an entry if it has a new difference or one more package. Such an
    // entry is not stale, since it may still serve another release of CANN, or a job with fewer
    // packages.
    if (fit >= Fit::other_differences ||
        (fit == Fit::other_packages &&
         names_some_parties(tracked->packages, parties_of(conflict, workspace_))))
      tracked->is_needed = true;
    if (fit == Fit::accepts && !reason) reason = tracked->entry.reason;
  }
  return reason;
}

std::optional<std::string> AllowList::accept_name(const std::string& optype,
                                                  const std::optional<std::string>& package,
                                                  const std::string& folder) {
  std::optional<std::string> reason;
  for (TrackedEntry* tracked : entries_for(optype, folder)) {
    if (package && !contains(tracked->packages, printable(*package))) continue;
    tracked->is_needed = true;
    if (!reason) reason = tracked->entry.reason;
  }
  return reason;
}

void AllowList::note_near_misses(const Conflict& conflict, const std::string& folder) {
  const std::vector<TrackedEntry*> entries = entries_for(conflict.optype);
  // If an entry fits but for a new difference, only that is told. The others are then meant for
  // other SoCs or packages, and are not at fault.
  for (TrackedEntry* tracked : entries) {
    if (!tracked->holds_on(folder) || tracked->fit(conflict, workspace_) != Fit::other_differences)
      continue;
    return append(tracked->unreviewed,
                  missing_from(unreviewed_by(tracked->entry, conflict), tracked->unreviewed));
  }
  for (TrackedEntry* tracked : entries) {
    if (tracked->fit(conflict, workspace_) == Fit::other_packages) {
      tracked->other_parties = names_to_write(parties_of(conflict, workspace_));
    } else if (!tracked->holds_on(folder)) {
      tracked->missed_socs.push_back(folder);
    }
  }
}

Diagnostics AllowList::entry_warnings() const {
  std::map<std::pair<std::string, std::string>, std::vector<const TrackedEntry*>> near_misses;
  std::map<std::string, std::vector<std::string>> placeholders;
  for (const TrackedEntry& tracked : entries_) {
    if (!tracked.unreviewed.empty() || !tracked.missed_socs.empty() ||
        !tracked.other_parties.empty())
      near_misses[{tracked.source->path, tracked.entry.optype}].push_back(&tracked);
    // `--write-allow` starts each reason that a person must still write or review with TODO.
    if (!tracked.stale && starts_with(tracked.entry.reason, "TODO"))
      placeholders[tracked.source->path].push_back(tracked.entry.optype);
  }
  Diagnostics warnings;
  for (const auto& [file_and_name, entries] : near_misses) warnings.push_back(mismatch(entries));
  for (auto& [path, names] : placeholders) {
    sort_unique(names);
    warnings.push_back(
        diagnose(code::kAllowTodo,
                 fmt::format("In {}, the reason is still TODO for: {}", path, join_some(names)))
            .in(path));
  }
  return warnings;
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
