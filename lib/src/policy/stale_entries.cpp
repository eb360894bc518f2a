#include "policy/stale_entries.h"

#include <fmt/format.h>

#include <set>

#include "advice/name_history.h"
#include "cann/catalog.h"
#include "cann/soc_names.h"
#include "conflicts/completeness.h"
#include "conflicts/conflicts.h"
#include "conflicts/overwrites.h"
#include "conflicts/targets.h"
#include "formats/catalog_file.h"
#include "model/spelling.h"
#include "policy/parties.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

bool is_about_unread(const Diagnostic& each) { return weight_of(each) == Weight::gap; }

/// Offers the entries what another job would find in this view, with the candidates or without. The
/// results are dropped: accepting marks an entry as needed, which keeps it from being stale.
void offer_findings(AllowList& allow, const NameFilter& names, const std::string& folder,
                    const View& view, const WorkspaceState& workspace) {
  std::vector<Inventory> inventories = {take_inventory(workspace.install->builtin, view, &names)};
  for (const Package& package : workspace.custom)
    inventories.push_back(take_inventory(package, view, &names));
  for (const Conflict& each : find_conflicts(inventories)) allow.accept(each, folder);
  remove_where(inventories,
               [](const Inventory& each) { return is_candidate(each.package->activation); });
  for (const Conflict& each : find_conflicts(inventories)) allow.accept(each, folder);
  for (const Overwrite& overwrite : find_overwrites(workspace, view)) {
    for (const Loss& loss : overwrite.losses)
      allow.accept_name(loss.optype, overwrite.vendor, folder);
  }
}

/// Judges the entries that served nothing.
class StaleJudge {
 public:
  StaleJudge(const WorkspaceState& workspace, const NameFilter& names, Socs scanned)
      : workspace_(workspace), scanned_(std::move(scanned)) {
    const auto note_names = [&](const Package& package) {
      for (const DeclarationRef& each : all_declarations(package, &names))
        declared_.emplace(&package, each.name());
    };
    for (const Package& package : workspace.custom) note_names(package);
    note_names(workspace.install->builtin);
    for (const Package* package : custom_and_replaced(workspace))
      socs_served_[package] = socs_served(*package);
    // A later release counts as CANN too, since an entry silences name-taken-later.
    visit_catalog_names(compiled_catalog(), names, [&](std::string_view name, const CatalogGroup&) {
      declared_.emplace(&workspace.install->builtin, name);
    });
  }

  /// Whether the run has exactly this `coverage` of its project, the entry lists `@candidate`, and
  /// no candidate declares its OpType. A file that is not in use may be another project's, so this
  /// run cannot tell for its entries.
  [[nodiscard]] bool is_gone_from(ProjectCoverage coverage, const TrackedEntry& tracked) const {
    return workspace_.project_file.coverage == coverage && tracked.source->is_in_use &&
           contains(tracked.packages, kAnyCandidate) && candidates_of(tracked).empty();
  }

  [[nodiscard]] bool has_left_project(const TrackedEntry& tracked) const {
    return is_gone_from(ProjectCoverage::whole, tracked);
  }

  [[nodiscard]] bool is_stale(const TrackedEntry& tracked) const {
    return has_left_project(tracked) ||
           (was_scanned(tracked) && !may_serve_source(tracked) && !may_serve_elsewhere(tracked));
  }

 private:
  [[nodiscard]] bool declares(const Package& package, const TrackedEntry& tracked) const {
    return declared_.count({&package, tracked.entry.optype}) != 0;
  }

  /// The candidates that the entry names, and that declare its OpType.
  [[nodiscard]] std::vector<const Package*> candidates_of(const TrackedEntry& tracked) const {
    std::vector<const Package*> candidates;
    for (const Package& package : workspace_.custom) {
      const bool is_named = contains(tracked.packages, kAnyCandidate) ||
                            contains(tracked.packages, printable(package.name));
      if (is_named && is_candidate(package.activation) && declares(package, tracked))
        candidates.push_back(&package);
    }
    return candidates;
  }

  /// One file serves a checkout and its builds, and a build shows only a part of its source: fewer
  /// SoCs, aclnnInnerFoo in place of aclnnFoo, and no registrations. So without the source, an
  /// entry stays while another package that it names has the name in any way. So does one that
  /// names only `@candidate`, which is for a half-done rename.
  [[nodiscard]] bool may_serve_source(const TrackedEntry& tracked) const {
    const std::vector<const Package*> candidates = candidates_of(tracked);
    const auto is_source = [](const Package* each) { return each->origin.form == Form::source; };
    if (tracked.met_conflict || candidates.empty() || any(candidates, is_source)) return false;
    const auto is_other_owner = [&](const Package& package) {
      return !contains(candidates, &package) &&
             contains(tracked.packages, printable(package.name)) && declares(package, tracked);
    };
    return tracked.packages == std::vector<std::string>{kAnyCandidate} ||
           is_other_owner(workspace_.install->builtin) || any(workspace_.custom, is_other_owner);
  }

  /// Whether the entry may be for something that this run could not have found. One such thing is a
  /// closed-source operator of CANN, which a catalog that was derived from published source lacks.
  /// The other is the loss of an installed operator, which only a run that is given the installer
  /// sees.
  [[nodiscard]] bool may_serve_elsewhere(const TrackedEntry& tracked) const {
    const auto says_derived = [](const Diagnostic& each) {
      return has_code(each, code::kCatalogDerived);
    };
    if (contains(tracked.packages, kBuiltinName))
      return any(workspace_.diagnostics, says_derived) &&
             !declares(workspace_.install->builtin, tracked);
    // An entry that accepts a loss lists only the vendor that would be overwritten.
    if (tracked.packages.size() != 1) return false;
    return any(workspace_.custom, [&](const Package& each) {
      return !is_candidate(each.activation) && printable(each.name) == tracked.packages.front() &&
             declares(each, tracked);
    });
  }

  /// The SoCs on which an entry without `socs` may serve for this package.
  [[nodiscard]] Socs socs_served(const Package& package) const {
    Socs socs = socs_to_check(package, *workspace_.install);
    remove_where(socs, [&](const std::string& soc) {
      return is_placeholder_soc(workspace_.install->builtin, folders_read_for(soc));
    });
    append(socs, package.socs);
    return socs;
  }

  /// Whether this run saw each package that the entry lists, and checked each SoC on which it may
  /// serve. Otherwise another job may still need it.
  [[nodiscard]] bool was_scanned(const TrackedEntry& tracked) const {
    std::vector<std::string> absent = tracked.packages;
    // Every run sees the built-in package.
    take_name(absent, kBuiltinName);
    Socs folders = tracked.folders;
    const std::vector<const Package*> candidates = candidates_of(tracked);
    for (const Package* package : custom_and_replaced(workspace_)) {
      const bool is_named =
          contains(candidates, package) || contains(tracked.packages, printable(package->name));
      if (is_named && tracked.folders.empty()) append(folders, socs_served_.at(package));
    }
    for (const Package& package : workspace_.custom) {
      // Each package uses up one listed name: its own, or else one `@candidate`.
      if (!take_name(absent, printable(package.name)) && contains(candidates, &package))
        take_name(absent, kAnyCandidate);
    }
    return absent.empty() &&
           !any(folders, [&](const std::string& folder) { return !contains(scanned_, folder); });
  }

  const WorkspaceState& workspace_;
  Socs scanned_;

  std::set<std::pair<const Package*, std::string>> declared_;
  std::map<const Package*, Socs> socs_served_;
};

Diagnostic stale_warning(const TrackedEntry& tracked, bool has_left_project) {
  std::string cause = "it accepts no conflict";
  std::string fix = "Remove the entry, or list every package of the conflict.";
  if (has_left_project) {
    cause = "the project no longer declares that name";
    fix = "Remove the entry.";
  } else if (!tracked.actual_winner.empty()) {
    cause = fmt::format("it expects {} to win, but {} does", tracked.entry.winner,
                        tracked.actual_winner);
    fix = "--doctor shows why a package is not loaded first.";
  }
  if (tracked.source->is_updated) {
    cause += ". --write-allow drops it. Its reason was: " + tracked.entry.reason;
    fix.clear();
  }
  const std::string& path = tracked.source->path;
  const std::size_t number = tracked.number;
  const std::string rest =
      fmt::format("({}: {}): {}", tracked.entry.optype, join(tracked.entry.packages), cause);
  Diagnostic warning =
      diagnose(code::kAllowStale, fmt::format("Stale entry {} of {} {}", number, path, rest))
          .in(path)
          .with_fix(fix);
  warning.subject = fmt::format("Stale entry {} {}", number, rest);
  return warning;
}

Diagnostic unused_warning(const TrackedEntry& tracked) {
  const std::string& optype = tracked.entry.optype;
  return diagnose(code::kAllowUnused,
                  fmt::format("Entry {} is for {}, which the project no longer declares",
                              tracked.number, optype))
      .naming(tracked.source->path)
      .about(optype);
}

}  // namespace

Diagnostics find_stale_entries(AllowList& allow, const Report& report,
                               const WorkspaceState& workspace) {
  NameFilter names;
  for (const TrackedEntry& tracked : allow.entries()) {
    if (!tracked.is_needed) names.add(tracked.entry.optype);
  }
  // Even an unread file that was only warned of may have the conflict.
  if (names.empty() || has_error(report.diagnostics) || any(report.diagnostics, is_about_unread))
    return {};

  // Other jobs may run in either scope, so the entries are offered the findings of both.
  Socs scanned;
  for (const SocReport& soc : report.socs) {
    // A SoC that the run did not resolve has no folder, and was not scanned.
    if (soc.folder.empty()) continue;
    const View full{folders_read_for(soc.folder), Scope::full};
    append(scanned, full.folders);
    offer_findings(allow, names, soc.folder, {full.folders, Scope::aicore}, workspace);
    offer_findings(allow, names, soc.folder, full, workspace);
  }
  // An entry that silences `name-taken-later` is needed too.
  for (const Diagnostic& each : find_names_taken_later(report.socs, workspace, Scope::full))
    allow.accept_name(each.optype);

  const StaleJudge judge(workspace, names, std::move(scanned));
  Diagnostics warnings;
  for (TrackedEntry& tracked : allow.entries()) {
    tracked.stale = !tracked.is_needed && judge.is_stale(tracked);
    if (tracked.stale) {
      warnings.push_back(stale_warning(tracked, judge.has_left_project(tracked)));
    } else if (!tracked.is_needed && judge.is_gone_from(ProjectCoverage::folder, tracked)) {
      warnings.push_back(unused_warning(tracked));
    }
  }
  return warnings;
}

}  // namespace optype_collector::internal
