#include "conflicts/diff.h"

#include <set>

#include "compare/layer_comparison.h"
#include "model/difference.h"
#include "model/layers.h"
#include "optype_collector/names.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

std::vector<std::string> optypes_in(const Inventory& inventory) {
  std::vector<std::string> names;
  for (const DeclarationRef& ref : inventory.declarations) {
    if (ref.kind() != Kind::aclnn) names.push_back(ref.name());
  }
  sort_unique(names);
  return names;
}

std::vector<std::string> kinds_in(const Inventory& inventory) {
  std::set<std::string> names;
  for (const DeclarationRef& ref : inventory.declarations) names.insert(name_of(ref.kind()));
  return {names.begin(), names.end()};
}

std::vector<std::string> changes_of(const std::string& name, const DiffSide& today,
                                    const DiffSide& other) {
  Layers before = layers_of(today.inventory, name);
  Layers after = layers_of(other.inventory, name);
  // A version 1 snapshot, or an install without headers, has no prototypes. That is no change of
  // the operator, so they are compared only if both sides have them.
  if (before.reg_ops.empty() || after.reg_ops.empty()) before.reg_ops = after.reg_ops = {};
  Differences differences = compare_layers(before, after).differences;
  for (Difference& each : differences) {
    each.left.package = today.label;
    each.right.package = other.label;
  }
  return phrases_of(differences);
}

}  // namespace

void compare_builtins(const DiffSide& today, const DiffSide& other, SocReport& report) {
  const std::vector<std::string> before = optypes_in(today.inventory);
  const std::vector<std::string> after = optypes_in(other.inventory);
  report.added = difference(after, before);
  report.removed = difference(before, after);
  const std::string* last_name = nullptr;
  for (const DeclarationRef& ref : today.inventory.declarations) {
    // A name stands here once for each kind, but `changes_of` covers all of its kinds at once.
    if (last_name != nullptr && *last_name == ref.name()) continue;
    last_name = &ref.name();
    std::vector<std::string> differences = changes_of(ref.name(), today, other);
    if (!differences.empty()) report.changed.push_back({ref.name(), std::move(differences)});
  }
}

bool is_new_conflict(const Conflict& conflict, const Inventory& today, SocToday soc) {
  const auto is_builtin_kernel = [](const Provider& each) {
    return each.kind == Kind::ai_core && is_builtin(each.activation);
  };
  const auto is_custom_kernel = [](const Provider& each) {
    return each.kind == Kind::ai_core && !is_builtin(each.activation);
  };
  // Today's prototypes count on every SoC, so the name may conflict already. But on a SoC that
  // today's CANN lacks, nobody can have compared the two kernels.
  if (soc == SocToday::absent && any(conflict.resolution.providers, is_builtin_kernel) &&
      any(conflict.resolution.providers, is_custom_kernel))
    return true;
  // A name that clashes today only as an API is still new as an operator, and the reverse.
  const DeclarationRange declarations_today =
      declarations_named(today.declarations, conflict.optype);
  return any(conflict.resolution.providers, [&](const Provider& builtin) {
    return is_builtin(builtin.activation) && !any_clashes(declarations_today, builtin.kind);
  });
}

Diagnostics compare_kinds(const Inventory& today, const Inventory& other) {
  Diagnostics warnings;
  for (const auto& [has, lacks] : {std::pair(&today, &other), std::pair(&other, &today)}) {
    const std::vector<std::string> missing = difference(kinds_in(*has), kinds_in(*lacks));
    if (missing.empty()) continue;
    const std::string& path = lacks->package->path;
    warnings.push_back(diagnose(code::kDiffKindsDiffer,
                                "Unlike the other side, this one declares no " + join(missing))
                           .naming(path));
  }
  return warnings;
}

}  // namespace optype_collector::internal
