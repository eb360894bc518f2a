#include "conflicts/snapshot.h"

#include <map>
#include <tuple>
#include <unordered_map>

#include "cann/soc_names.h"
#include "conflicts/inventory.h"
#include "formats/details_line.h"
#include "util/containers.h"

namespace optype_collector::internal {
namespace {

/// Declarations that say the same, and the SoCs on which one of them counts.
struct Variant {
  const FileDeclaration* declaration = nullptr;
  Socs socs;
};

/// By kind, name, and the details as a snapshot would write them.
using Variants = std::map<std::tuple<Kind, std::string_view, std::optional<std::string>>, Variant>;

Variants variants_of(const Package& builtin, const Socs& socs) {
  Variants variants;
  // A declaration may count on many SoCs, and this spares making its details line for each.
  std::unordered_map<const FileDeclaration*, Variant*> seen;
  for (const std::string& soc : socs) {
    for (const DeclarationRef& ref : take_inventory(builtin, {{soc}, Scope::full}).declarations) {
      Variant*& variant = seen[ref.declaration];
      if (variant == nullptr)
        variant = &variants[{ref.kind(), ref.name(), details_line(*ref.declaration)}];
      variant->declaration = ref.declaration;
      variant->socs.push_back(soc);
    }
  }
  return variants;
}

}  // namespace

Snapshot take_snapshot(const Install& install, const Socs& folders) {
  Snapshot snapshot{install.version, folders, soc_names_of(install), {}};
  remove_where(snapshot.socs,
               [&](const std::string& soc) { return !contains(install.builtin.socs, soc); });

  snapshot.socs_left_out = difference(install.builtin.socs, snapshot.socs);
  append(snapshot.socs_left_out, install.socs_left_out);
  sort_unique(snapshot.socs_left_out);
  std::map<std::pair<Kind, Socs>, Declarations> groups;
  for (auto& [content, variant] : variants_of(install.builtin, snapshot.socs)) {
    const Kind kind = variant.declaration->kind;
    // A group without SoCs counts for all of them.
    if (kind != Kind::ai_core && variant.socs == snapshot.socs) variant.socs.clear();
    // A snapshot keeps no files, so a line number would point nowhere.
    groups[{kind, variant.socs}].emplace_back(*variant.declaration).line = 0;
  }
  for (auto& [key, declarations] : groups)
    snapshot.groups.push_back({key.first, key.second, std::move(declarations)});
  return snapshot;
}

}  // namespace optype_collector::internal
