#include "analysis/similar_names.h"

#include <fmt/format.h>

#include <unordered_map>

#include "model/providers.h"

namespace optype_collector::internal {
namespace {

struct Spelled {
  const Package* package;
  const DeclarationRef* ref;
};

Diagnostic similar_pair(const Spelled& own, const Spelled& other) {
  const std::string message = fmt::format(
      "{} of {} differs from {} of {} only in letter case or underscores, so CANN may "
      "load one's kernel for the other.",
      own.ref->name(), label_of(*own.package), other.ref->name(), label_of(*other.package));
  return about(own.ref->name(), own.ref->declaration->line,
               diagnostic(code::kNameSimilar, message, path_of(own.ref->file->location),
                          "Rename one of them."));
}

/// A report points at the package that its reader can most likely change.
int changeability(const Package& package) {
  if (package.type == PackageType::builtin) return 0;
  return is_candidate(package.activation) ? 2 : 1;
}

}  // namespace

Diagnostics find_similar_names(const std::vector<Inventory>& inventories, bool candidates_only) {
  // Each spelling is compared with the first few, so that endless variants cost no more than they
  // hold.
  constexpr std::size_t kMaxVariants = 8;
  std::unordered_map<std::string, std::vector<Spelled>> by_spelling;
  Diagnostics warnings;
  for (const Inventory& inventory : inventories) {
    const std::string* previous = nullptr;
    for (const DeclarationRef& ref : inventory.declarations) {
      if (!is_optype(ref.kind()) || (previous != nullptr && *previous == ref.name())) continue;
      previous = &ref.name();
      Spelled own{inventory.package, &ref};
      std::vector<Spelled>& variants = by_spelling[loose_spelling(ref.name())];
      for (Spelled other : variants) {
        if (other.package == own.package || other.ref->name() == ref.name()) continue;
        if (are_one_project(own.package->origin, other.package->origin)) continue;
        const bool points_at_own = changeability(*own.package) >= changeability(*other.package);
        const Spelled& first = points_at_own ? own : other;
        if (candidates_only && !is_candidate(first.package->activation)) continue;
        warnings.push_back(similar_pair(first, points_at_own ? other : own));
      }
      if (variants.size() < kMaxVariants) variants.push_back(own);
    }
  }
  return warnings;
}

}  // namespace optype_collector::internal
