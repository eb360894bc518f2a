#include "policy/allow_update.h"

#include <fmt/format.h>

#include <tuple>

#include "cann/soc_names.h"
#include "compare/interfaces.h"
#include "model/spelling.h"
#include "model/verdict.h"
#include "policy/parties.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

using Lines = std::vector<std::string>;

constexpr const char* kPlaceholderReason = "TODO: say why this is acceptable";

/// Marks a reason as TODO again, since the conflict has changed since it was written.
std::string reason_to_review(const std::string& reason, Fit fit) {
  const char* what = fit == Fit::other_winner ? "winner" : "differences";
  return starts_with(reason, "TODO") ? reason
                                     : fmt::format("TODO: review the new {}. {}", what, reason);
}

/// Works out the changes on a copy of the entries, and compares that with the files as they are.
class AllowUpdate {
 public:
  AllowUpdate(const AllowList& allow, const Report& report, const WorkspaceState& workspace)
      : before_(allow), after_(allow), report_(report), workspace_(workspace) {}

  AllowChanges run() {
    for_each_conflict(&AllowUpdate::record_review);
    for_each_conflict(&AllowUpdate::gather_if_unaccepted);
    std::vector<AllowEntry> added;
    for (auto& [key, group] : groups_) {
      widen_entries(group);
      if (!group.socs.empty()) added.push_back(new_entry(std::get<1>(key), group));
    }
    add_other_findings(added);
    std::stable_sort(
        added.begin(), added.end(),
        [](const AllowEntry& one, const AllowEntry& other) { return one.optype < other.optype; });
    AllowChanges changes;
    for (TrackedEntry& tracked : after_.entries()) {
      // `kept` has a place for each entry of the updated file, which is empty if the entry is
      // dropped. The entries of the other file in use are copied into it.
      if (tracked.source->is_updated) {
        changes.kept.push_back(tracked.stale ? std::nullopt : std::optional(tracked.entry));
      } else if (!tracked.stale) {
        changes.added.push_back(tracked.entry);
      }
    }
    append(changes.added, std::move(added));
    return changes;
  }

 private:
  /// A conflict on one SoC.
  struct Occurrence {
    const Conflict& conflict;
    const std::string& folder;
    bool is_allowed;
  };

  /// The SoCs on which one conflict has the very same differences.
  struct Group {
    const Conflict* conflict = nullptr;
    Socs socs;
  };

  void for_each_conflict(void (AllowUpdate::*visit)(const Occurrence&)) {
    for (const SocReport& soc : report_.socs) {
      for (const Conflict& each : soc.conflicts)
        (this->*visit)({original_of(report_, each), soc.folder, each.allowed_reason.has_value()});
    }
  }

  /// An entry without `reviewed` gets the lines that all its SoCs share. A SoC with more of them is
  /// then no longer accepted, and gets an entry of its own.
  void record_review(const Occurrence& occurrence) {
    const Conflict& conflict = occurrence.conflict;
    const std::string& folder = occurrence.folder;
    // `after_` began as a copy of `before_`, so the same index is the same entry in both.
    const std::vector<TrackedEntry*> drafts = after_.entries_for(conflict.optype, folder);
    const std::vector<TrackedEntry*> written = before_.entries_for(conflict.optype, folder);
    for (std::size_t at = 0; at < drafts.size(); ++at) {
      if (written[at]->entry.reviewed || written[at]->fit(conflict, workspace_) != Fit::accepts)
        continue;
      std::optional<Lines>& reviewed = drafts[at]->entry.reviewed;
      const Lines lines = lines_to_review(conflict.resolution);
      reviewed = reviewed ? shared_with(lines, *reviewed) : lines;
    }
  }

  void gather_if_unaccepted(const Occurrence& occurrence) {
    const auto& [conflict, folder, is_allowed] = occurrence;
    // A conflict needs no new entry if an updated entry accepts it, or if it was allowed without
    // any entry, as by `--fail-on`.
    if (after_.accept(conflict, folder) || (is_allowed && !before_.accept(conflict, folder)))
      return;
    Group& group = groups_[{conflict.optype, names_to_write(parties_of(conflict, workspace_)),
                            lines_to_review(conflict.resolution)}];
    group.conflict = &conflict;
    group.socs.push_back(folder);
  }

  /// Whether the group's entry can go without `socs`: the user named no SoC, and the group has each
  /// one that was checked.
  [[nodiscard]] bool is_for_every_soc(const Group& group) const {
    return !any(report_.socs, [&](const SocReport& soc) {
      // `folder` is empty for a SoC that the run did not resolve, and so did not check.
      return soc.is_named || (!soc.folder.empty() && !contains(group.socs, soc.folder));
    });
  }

  /// An entry gains the group's lines only if they are those of all its SoCs, so that one SoC's
  /// difference never covers another's. Those SoCs leave the group.
  void widen_entries(Group& group) {
    const InterfaceComparison& interfaces = group.conflict->resolution.interfaces;
    for (TrackedEntry* draft : after_.entries_for(group.conflict->optype)) {
      const auto is_outside = [&](const std::string& soc) { return !has_soc(group.socs, soc); };
      if (draft->stale || draft->fit(*group.conflict, workspace_) != Fit::other_differences ||
          (draft->folders.empty() ? !is_for_every_soc(group) : any(draft->folders, is_outside)))
        continue;
      AllowEntry& entry = draft->entry;
      entry.reviewed = entry.reviewed.value_or(Lines());
      append(*entry.reviewed,
             missing_from(lines_to_review(group.conflict->resolution), *entry.reviewed));
      if (entry.differences) {
        append(*entry.differences, interfaces.differing);
        sort_unique(*entry.differences);
      }
      entry.reason = reason_to_review(entry.reason, Fit::other_differences);
      remove_where(group.socs, [&](const std::string& soc) { return draft->holds_on(soc); });
    }
  }

  /// The entry for a group, which must have a SoC. It takes its reason from the existing entry for
  /// the same packages that fits best, if there is one.
  AllowEntry new_entry(const std::vector<std::string>& packages, const Group& group) {
    const Conflict& conflict = *group.conflict;
    const InterfaceComparison& interfaces = conflict.resolution.interfaces;
    AllowEntry entry{conflict.optype,
                     packages,
                     is_for_every_soc(group) ? Socs() : group.socs,
                     {},
                     kPlaceholderReason,
                     interfaces.differing,
                     lines_to_review(conflict.resolution)};
    sort_unique(entry.socs);
    // Entries are ranked by their fit, and then by whether they hold on the SoC. Starting from
    // `true` means that an entry for other packages gives no reason, even if it holds there.
    std::pair best(Fit::other_packages, true);
    for (const TrackedEntry* written : before_.entries_for(conflict.optype)) {
      const std::pair rank(written->fit(conflict, workspace_), written->holds_on(group.socs[0]));
      if (rank <= best) continue;
      best = rank;
      const AllowEntry& model = written->entry;
      // A `winner` that no longer holds would keep the new entry from accepting the conflict.
      entry.winner = rank.first == Fit::other_winner ? "" : model.winner;
      entry.reason =
          rank.first == Fit::accepts ? model.reason : reason_to_review(model.reason, rank.first);
    }
    return entry;
  }

  /// Losses, and renames that are half done.
  void add_other_findings(std::vector<AllowEntry>& entries) const {
    std::map<std::pair<std::string, std::string>, Socs> findings;
    for (const SocReport& soc : report_.socs) {
      for (const Overwrite& overwrite : soc.overwrites) {
        for (const Loss& loss : overwrite.losses) {
          if (!loss.allowed_reason)
            findings[{loss.optype, printable(overwrite.vendor)}].push_back(soc.folder);
        }
      }
    }
    for (const Diagnostic& each : report_.diagnostics) {
      // The lookup adds the key with no SoCs, so that its entry holds on all of them.
      if (has_code(each, code::kHalfRenamed)) findings[{each.optype, kAnyCandidate}];
    }
    // A subject is an OpType, and the one package that its entry lists.
    for (auto& [subject, socs] : findings) {
      sort_unique(socs);
      entries.push_back({subject.first, {subject.second}, socs, {}, kPlaceholderReason});
    }
  }

  AllowList before_;  ///< as the files have them
  AllowList after_;
  const Report& report_;
  const WorkspaceState& workspace_;
  /// By name, packages and lines.
  std::map<std::tuple<std::string, std::vector<std::string>, Lines>, Group> groups_;
};

}  // namespace

AllowChanges allow_changes(const AllowList& allow, const Report& report,
                           const WorkspaceState& workspace) {
  return AllowUpdate(allow, report, workspace).run();
}

}  // namespace optype_collector::internal
