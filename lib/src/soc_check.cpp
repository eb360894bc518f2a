#include "soc_check.h"

#include <fmt/format.h>

#include "cann/providers.h"
#include "check/conflicts.h"
#include "check/coverage.h"
#include "check/diff.h"
#include "check/hazards.h"
#include "check/lookup.h"
#include "check/overwrite.h"
#include "optype_collector/names.h"
#include "request.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

class SocCheck {
 public:
  SocCheck(const SocTarget& target, RunContext& run)
      : target_(target),
        run_(run),
        mode_(run.options.mode),
        view_{folders_read_for(target.folder), run.scope, is_strict(run.options)} {
    report_.soc = target.typed;
    report_.folder = target.folder;
  }

  SocReport check() {
    if (mode_ == Mode::diff) {
      diff();
    } else {
      if (mode_ != Mode::list_custom) add_package(take_builtin(run_.site.install));
      add_custom_packages();
    }
    if (mode_ == Mode::detect_conflicts) detect_conflicts();
    if (mode_ == Mode::which) look_up_names();
    report_.overwrites =
        find_overwrites(run_.site, view_, view_.strict && mode_ == Mode::detect_conflicts,
                        run_.allow, run_.diagnostics);
    return std::move(report_);
  }

 private:
  Inventory take_builtin(const Install& install) {
    Inventory inventory = take_inventory(install.builtin, view_);
    append(run_.diagnostics, inventory.diagnostics);
    // In a diff, today's side may lack a SoC that the other brings.
    if (finds_conflicts(mode_) && has_soc(install.socs.builtin_folders, view_.folders.front())) {
      note(check_builtin_has_names(inventory, view_));
    }
    return inventory;
  }

  void add_custom_packages() {
    for (const Package& package : run_.site.custom) {
      Inventory inventory = take_inventory(package, view_);
      append(run_.diagnostics, inventory.diagnostics);
      if (mode_ == Mode::doctor) {
        append(run_.diagnostics, find_package_hazards(inventory, view_, run_.site.install));
      }
      const bool is_explained = target_.from_all || mode_ == Mode::which ||
                                !inventory.diagnostics.empty() ||
                                check_candidate_socs(package, run_.folders);
      if (inventory.sources.empty() && !is_explained) note(nothing_for_soc(package, view_));
      add_package(std::move(inventory));
    }
  }

  /// Keeps `inventories_` and the report's packages in step, since providers index both.
  void add_package(Inventory inventory) {
    if (inventory.sources.empty()) return;
    report_.packages.push_back(
        {*inventory.package, optypes_of(inventory), std::move(inventory.sources)});
    inventories_.push_back(std::move(inventory));
  }

  void detect_conflicts() {
    set_conflicts(find_conflicts(inventories_));
    if (view_.scope == Scope::aicore && !run_.site.custom.empty()) warn_of_full_scope();
  }

  void set_conflicts(std::vector<Conflict> conflicts) {
    note(check_builtin_has_apis(inventories_));
    report_.conflicts = std::move(conflicts);
    for (Conflict& each : report_.conflicts) {
      each.allowed_reason = run_.allow.accept(each, target_.folder);
      if (!each.allowed_reason)
        append(run_.diagnostics, run_.allow.near_misses(each, target_.folder));
    }
  }

  void warn_of_full_scope() {
    const SocView full{view_.folders, Scope::full};
    // So that an entry for a loss of another kind is not taken for stale.
    Diagnostics outside_scope;
    find_overwrites(run_.site, full, false, run_.allow, outside_scope);

    std::vector<Inventory> inventories;
    std::unordered_set<std::string_view> names;
    for (const Package& package : run_.site.custom) {
      inventories.push_back(take_inventory(package, full));
      for (const Declared& each : inventories.back().declared) names.insert(each.name);
    }
    inventories.push_back(take_partial_inventory(run_.site.install.builtin, full, names));

    for (const Conflict& conflict : find_conflicts(inventories)) {
      std::vector<std::string> parties;
      bool is_found_already = true;
      // Kinds are in order, so a package's first provider is on AI Core if any is.
      for (const Provider* provider : one_provider_per_package(conflict.resolution)) {
        parties.push_back(fmt::format("{} ({})", provider->package, name_of(provider->kind)));
        is_found_already = is_found_already && provider->kind == Kind::ai_core;
      }
      if (run_.allow.accept(conflict, target_.folder) || is_found_already) continue;
      note(warning("conflict-outside-scope",
                   fmt::format("{} is declared by {}; only --scope full counts that as a conflict.",
                               conflict.optype, join(parties, " and ")),
                   conflict.resolution.providers.front().file));
    }
  }

  void look_up_names() {
    Site& site = run_.site;
    for (const std::string& name : run_.options.which_names) {
      Lookup& lookup = report_.lookups.emplace_back(look_up(name, inventories_));
      if (has_loaded_kernel(lookup.resolution)) continue;
      std::vector<std::string> every_soc = mentioned_socs(site.install.builtin);
      for (const Package& package : site.custom) append(every_soc, mentioned_socs(package));
      read_site(site, {&site.install.builtin}, every_soc);
      add_hints(lookup, site, view_);
    }
  }

  void diff() {
    const Inventory today = take_builtin(run_.site.install);
    Install& other = *run_.diff_against;
    const std::string folder = installed_name(other.socs, target_.folder);
    if (!has_soc(other.socs.builtin_folders, folder)) {
      note(error("soc-unsupported",
                 fmt::format("{} is not a SoC of: {}", target_.folder, other.path), other.path));
      return;
    }
    view_.folders = folders_read_for(folder);
    read_site(run_.site, {&other.builtin}, view_.folders);
    Inventory then = take_builtin(other);
    append(run_.diagnostics, compare_kinds(today, then));
    report_.added = difference(optypes_of(then), optypes_of(today));
    report_.removed = difference(optypes_of(today), optypes_of(then));
    add_package(std::move(then));
    add_custom_packages();
    set_conflicts(only_new_conflicts(find_conflicts(inventories_), today));
  }

  void note(std::optional<Diagnostic> diagnostic) {
    if (diagnostic) run_.diagnostics.push_back(std::move(*diagnostic));
  }

  const SocTarget& target_;
  RunContext& run_;
  Mode mode_;
  SocView view_;
  std::vector<Inventory> inventories_;
  SocReport report_;
};

}  // namespace

SocReport check_soc(const SocTarget& target, RunContext& run) {
  return SocCheck(target, run).check();
}

}  // namespace optype_collector::internal
