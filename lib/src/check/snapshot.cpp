#include "check/snapshot.h"

#include <map>
#include <tuple>

#include "check/inventory.h"
#include "util/containers.h"

namespace optype_collector::internal {
namespace {

/// Only AI Core interfaces are ever compared, so only they are stored.
Declaration stored_form(const Declared& declared) {
  return declared.kind == Kind::ai_core ? *declared.declaration
                                        : Declaration{std::string(declared.name), std::nullopt};
}

struct ByContent {
  bool operator()(const Declared& left, const Declared& right) const {
    return key(left) < key(right);
  }

  using Shape = std::tuple<const std::size_t&, const std::size_t&, const std::vector<std::string>&>;
  static std::tuple<Kind, std::string_view, std::optional<Shape>> key(const Declared& declared) {
    const std::optional<Interface>& interface = declared.declaration->interface;
    if (declared.kind != Kind::ai_core || !interface) return {declared.kind, declared.name, {}};
    return {declared.kind, declared.name,
            Shape(interface->inputs, interface->outputs, interface->attributes)};
  }
};

}  // namespace

Snapshot take_snapshot(const Install& install, const std::vector<std::string>& folders) {
  Snapshot snapshot{install.version, folders, install.socs.names, {}};
  remove_where(snapshot.socs, [&](const std::string& folder) {
    return !contains(install.socs.builtin_folders, folder);
  });

  std::map<Declared, std::vector<std::string>, ByContent> socs_by_declaration;
  for (const std::string& soc : snapshot.socs) {
    for (const Declared& declared :
         take_inventory(install.builtin, {{soc}, Scope::full}).declared) {
      socs_by_declaration[declared].push_back(soc);
    }
  }
  std::map<std::pair<Kind, std::vector<std::string>>, Declarations> groups;
  for (auto& [declared, socs] : socs_by_declaration) {
    if (declared.kind != Kind::ai_core && socs == snapshot.socs) socs.clear();
    groups[{declared.kind, socs}].push_back(stored_form(declared));
  }
  for (auto& [key, declarations] : groups) {
    snapshot.groups.push_back({key.first, key.second, std::move(declarations)});
  }
  return snapshot;
}

}  // namespace optype_collector::internal
