#include "analysis/snapshot.h"

#include <map>
#include <tuple>

#include "analysis/inventory.h"
#include "cann/soc_names.h"
#include "util/containers.h"

namespace optype_collector::internal {
namespace {

struct ByContent {
  bool operator()(const FileDeclaration* left, const FileDeclaration* right) const {
    return key(*left) < key(*right);
  }

  using Shape = std::tuple<const std::size_t&, const std::size_t&, const std::vector<std::string>&>;
  static std::tuple<Kind, std::string_view, std::optional<Shape>> key(
      const FileDeclaration& declaration) {
    const std::optional<Interface>& interface = declaration.interface;
    if (!interface) return {declaration.kind, declaration.name, {}};
    return {declaration.kind, declaration.name,
            Shape(interface->inputs, interface->outputs, interface->attributes)};
  }
};

}  // namespace

Snapshot take_snapshot(const Install& install, const Socs& folders) {
  Snapshot snapshot{install.version, folders, soc_names_of(install), {}};
  remove_where(snapshot.socs,
               [&](const std::string& soc) { return !contains(install.builtin.socs, soc); });

  std::map<const FileDeclaration*, Socs, ByContent> socs_by_declaration;
  for (const std::string& soc : snapshot.socs) {
    for (const DeclarationRef& ref :
         take_inventory(install.builtin, {{soc}, Scope::full}).declarations) {
      socs_by_declaration[ref.declaration].push_back(soc);
    }
  }
  std::map<std::pair<Kind, Socs>, Declarations> groups;
  for (auto& [declaration, socs] : socs_by_declaration) {
    if (declaration->kind != Kind::ai_core && socs == snapshot.socs) socs.clear();
    groups[{declaration->kind, socs}].push_back(
        {declaration->name, declaration->kind, 0, declaration->interface});
  }
  for (auto& [key, declarations] : groups)
    snapshot.groups.push_back({key.first, key.second, std::move(declarations)});
  return snapshot;
}

}  // namespace optype_collector::internal
