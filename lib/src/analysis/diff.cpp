#include "analysis/diff.h"

#include <set>

#include "analysis/resolution.h"
#include "model/providers.h"
#include "optype_collector/names.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

std::vector<std::string> optypes_in(const Inventory& inventory) {
  std::vector<std::string> names;
  for (const Claim& claim : inventory.claims) {
    if (claim.kind() != Kind::aclnn) names.push_back(claim.name());
  }
  sort_unique(names);
  return names;
}

std::vector<std::string> kinds_in(const Inventory& inventory) {
  std::set<std::string> names;
  for (const Claim& claim : inventory.claims) names.insert(name_of(claim.kind()));
  return {names.begin(), names.end()};
}

}  // namespace

void compare_builtins(const DiffSide& today, const DiffSide& other, SocReport& report) {
  const std::vector<std::string> before = optypes_in(today.inventory);
  const std::vector<std::string> after = optypes_in(other.inventory);
  report.added = difference(after, before);
  report.removed = difference(before, after);
  for (Claim old_claim : today.inventory.claims) {
    const std::vector<Claim> claims = claims_of(other.inventory, old_claim.name());
    if (claims.empty()) continue;
    Claim new_claim = claims.front();
    // A version 1 snapshot, or an install without headers, did not record a prototype's attributes.
    if (old_claim.prototype == nullptr || new_claim.prototype == nullptr) {
      old_claim.prototype = new_claim.prototype = nullptr;
    }
    const std::optional<Interface> old_shape = interface_of(old_claim);
    const std::optional<Interface> new_shape = interface_of(new_claim);
    if (!old_shape || !new_shape) continue;
    std::vector<std::string> differences =
        interface_differences({today.label, *old_shape}, {other.label, *new_shape});
    if (!differences.empty()) report.changed.push_back({old_claim.name(), std::move(differences)});
  }
}

bool is_new_conflict(const Conflict& conflict, const Inventory& today, bool is_new_soc) {
  // Today's prototypes count on every SoC, but no run has seen the kernels of a SoC that it lacks.
  const auto has_kernel = [&](bool is_builtin) {
    return any(conflict.resolution.providers, [&](const Provider& each) {
      return each.kind == Kind::ai_core && (each.activation.route == Route::builtin) == is_builtin;
    });
  };
  if (is_new_soc && has_kernel(true) && has_kernel(false)) return true;
  // A name that clashes today only as an API is still new as an operator, and the reverse.
  const std::vector<Claim> claims_today = claims_of(today, conflict.optype);
  return any(conflict.resolution.providers, [&](const Provider& builtin) {
    const auto clashes = [&](const Claim& each) { return kinds_clash(each.kind(), builtin.kind); };
    return builtin.activation.route == Route::builtin && !any(claims_today, clashes);
  });
}

Diagnostics compare_kinds(const Inventory& today, const Inventory& other) {
  Diagnostics warnings;
  for (const auto& [has, lacks] : {std::pair(&today, &other), std::pair(&other, &today)}) {
    const std::vector<std::string> missing = difference(kinds_in(*has), kinds_in(*lacks));
    if (missing.empty()) continue;
    const std::string& path = lacks->package->path;
    warnings.push_back(
        diagnostic(code::kDiffKindsDiffer,
                   "Unlike the other side, this one declares no " + join(missing) + ": " + path,
                   path, "If it is a partial install, compare with --scope aicore."));
  }
  return warnings;
}

}  // namespace optype_collector::internal
