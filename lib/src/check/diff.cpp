#include "check/diff.h"

#include <set>

#include "cann/providers.h"
#include "optype_collector/names.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// A name that clashes today only as an API is still new as an operator, and the reverse.
bool is_new_conflict(const Conflict& conflict, const Inventory& today) {
  const std::vector<Provider>& providers = conflict.resolution.providers;
  const std::vector<Declared> declared_today = declarations_of(today, conflict.optype);
  return any(providers, [&](const Provider& builtin) {
    const auto clashes = [&](const Declared& each) { return kinds_clash(each.kind, builtin.kind); };
    return builtin.activation.route == Route::builtin && !any(declared_today, clashes);
  });
}

std::vector<std::string> kinds_in(const Inventory& inventory) {
  std::set<Kind> kinds;
  for (const Declared& declared : inventory.declared) kinds.insert(declared.kind);
  std::vector<std::string> names;
  names.reserve(kinds.size());
  for (const Kind kind : kinds) names.emplace_back(name_of(kind));
  sort_unique(names);
  return names;
}

}  // namespace

std::vector<Conflict> only_new_conflicts(std::vector<Conflict> conflicts, const Inventory& today) {
  remove_where(conflicts, [&](const Conflict& each) { return !is_new_conflict(each, today); });
  return conflicts;
}

Diagnostics compare_kinds(const Inventory& today, const Inventory& other) {
  Diagnostics warnings;
  for (const auto& [has, lacks] : {std::pair(&today, &other), std::pair(&other, &today)}) {
    const std::vector<std::string> missing = difference(kinds_in(*has), kinds_in(*lacks));
    if (missing.empty()) continue;
    const std::string& path = lacks->package->path;
    warnings.push_back(
        warning("diff-kinds-differ",
                "Unlike the other side, this one declares no " + join(missing) + ": " + path, path,
                "If it is a partial install, compare with --scope aicore."));
  }
  return warnings;
}

}  // namespace optype_collector::internal
