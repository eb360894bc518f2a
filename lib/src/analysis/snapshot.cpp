#include "analysis/snapshot.h"

#include <deque>
#include <map>
#include <tuple>

#include "analysis/inventory.h"
#include "cann/soc_names.h"
#include "model/excerpts.h"
#include "model/signature_spelling.h"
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

  std::deque<FileDeclaration> outlines;
  std::map<const FileDeclaration*, Socs, ByContent> socs_by_declaration;
  for (const std::string& soc : snapshot.socs) {
    for (const DeclarationRef& ref :
         take_inventory(install.builtin, {{soc}, Scope::full}).declarations) {
      FileDeclaration& outline = outlines.emplace_back(FileDeclaration{ref.name(), ref.kind()});
      if (const auto known = details_of(*ref.declaration).signature) {
        Signature signature = *known;
        if (ref.kind() == Kind::prototype) signature.inputs = signature.outputs.emplace();
        outline.interface = interface_of(signature);
      }
      socs_by_declaration[&outline].push_back(soc);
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
