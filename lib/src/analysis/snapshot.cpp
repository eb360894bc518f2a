#include "analysis/snapshot.h"

#include <map>
#include <tuple>

#include "analysis/inventory.h"
#include "cann/soc_names.h"
#include "util/containers.h"

namespace optype_collector::internal {
namespace {

struct ByContent {
  bool operator()(const Declared* left, const Declared* right) const {
    return key(*left) < key(*right);
  }

  using Shape = std::tuple<const std::size_t&, const std::size_t&, const std::vector<std::string>&>;
  static std::tuple<Kind, std::string_view, std::optional<Shape>> key(const Declared& declared) {
    const std::optional<Interface>& interface = declared.interface;
    if (!interface) return {declared.kind, declared.name, {}};
    return {declared.kind, declared.name,
            Shape(interface->inputs, interface->outputs, interface->attributes)};
  }
};

}  // namespace

Snapshot take_snapshot(const Install& install, const Socs& folders) {
  Snapshot snapshot{install.version, folders, soc_names_of(install), {}};
  remove_where(snapshot.socs,
               [&](const std::string& soc) { return !contains(install.builtin.socs, soc); });

  std::map<const Declared*, Socs, ByContent> socs_by_declaration;
  for (const std::string& soc : snapshot.socs) {
    for (const Claim& claim : take_inventory(install.builtin, {{soc}, Scope::full}).claims) {
      socs_by_declaration[claim.declared].push_back(soc);
    }
  }
  std::map<std::pair<Kind, Socs>, Declarations> groups;
  for (auto& [declared, socs] : socs_by_declaration) {
    if (declared->kind != Kind::ai_core && socs == snapshot.socs) socs.clear();
    groups[{declared->kind, socs}].push_back(
        {declared->name, declared->kind, 0, declared->interface});
  }
  for (auto& [key, declarations] : groups)
    snapshot.groups.push_back({key.first, key.second, std::move(declarations)});
  return snapshot;
}

}  // namespace optype_collector::internal
