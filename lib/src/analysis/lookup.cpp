#include "analysis/lookup.h"

#include <fmt/format.h>

#include "analysis/kernels.h"
#include "formats/cpp_header.h"
#include "model/providers.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

std::optional<Leftover> leftover_named(const Package& package, const std::string& name) {
  for (const Leftover& leftover : find_leftovers(package)) {
    if (loose_spelling(leftover.name) == loose_spelling(name)) return leftover;
  }
  return std::nullopt;
}

std::vector<Provider> providers_among(const std::vector<const Package*>& packages, const View& view,
                                      const std::string& name) {
  NameFilter filter;
  filter.add(name);
  std::vector<Inventory> inventories;
  for (const Package* package : packages) {
    Inventory& inventory = inventories.emplace_back(take_inventory(*package, view, &filter));
    // The prototype of an overwritten operator stays behind with its other headers.
    if (package->type == PackageType::custom && !inventory.declarations.empty() &&
        leftover_named(*package, name))
      inventory.declarations.clear();
  }
  return providers_of(inventories, name);
}

void add_near_misses(const Package& package, const View& view, Lookup& lookup) {
  NameFilter filter;
  filter.add(lookup.name);
  Socs socs;
  for (const DeclaringFile& file : package.files) {
    for (const FileDeclaration& each : file.content->declarations) {
      if (!filter.admits(each.name)) continue;
      if (each.name != lookup.name) {
        lookup.similar_names.push_back(each.name);
      } else if (!counts_for(file.socs, view.folders)) {
        append(socs, file.socs);
      }
    }
  }
  sort_unique(socs);
  if (!socs.empty()) lookup.other_socs.push_back({package.name, std::move(socs)});
}

void note_leftovers(const Package& package, Lookup& lookup) {
  const std::optional<Leftover> leftover = leftover_named(package, lookup.name);
  if (!leftover) return;
  lookup.notes.push_back(
      fmt::format("{} has it only in a leftover file, since another package of that vendor name "
                  "was installed over it: {}",
                  label_of(package), leftover->path));
}

void note_missing_kernel(const Package& winner, const View& view, Lookup& lookup) {
  const std::optional<CompiledKernels> compiled = compiled_kernels(winner, view.folders);
  if (!compiled || contains_sorted(compiled->names, lookup.name)) return;
  lookup.notes.push_back(fmt::format(
      "{} has no compiled kernel for it, so it runs only where CANN compiles at run time: {}",
      label_of(winner), compiled->index_path));
}

}  // namespace

Lookup look_up(const std::string& typed, const std::vector<const Package*>& packages,
               const WorkspaceState& workspace, const View& view) {
  Lookup lookup{typed, resolve(providers_among(packages, view, typed)), {}, {}};
  const std::optional<std::string> api =
      lookup.resolution.providers.empty() ? api_asked_for(typed) : std::nullopt;
  if (api) lookup = {*api, resolve(providers_among(packages, view, *api)), {}, {}};
  const Resolution& resolution = lookup.resolution;

  const bool has_api = first_loaded(resolution, Kind::aclnn) != nullptr;
  if (api && !has_api && view.scope == Scope::full && has_loaded_provider(resolution)) {
    lookup.notes.push_back(fmt::format(
        "The operator is there, but no loaded package exports aclnn{}GetWorkspaceSize.", *api));
  }
  if (resolution.winner && resolution.providers[*resolution.winner].kind == Kind::ai_core) {
    note_missing_kernel(*packages[resolution.providers[*resolution.winner].package_index], view,
                        lookup);
  }
  if (!has_api) {
    for (const Package& package : workspace.custom) note_leftovers(package, lookup);
  }
  if (has_loaded_kernel(resolution)) return lookup;
  add_near_misses(workspace.install->builtin, view, lookup);
  for (const Package& package : workspace.custom) add_near_misses(package, view, lookup);
  if (has_api) lookup.similar_names.clear();
  sort_unique(lookup.similar_names);
  return lookup;
}

}  // namespace optype_collector::internal
