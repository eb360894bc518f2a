#include "check/lookup.h"

#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// People arrive with `mat_mul` from a file name or `aclnnMatmul` from a log.
std::string loose_spelling(std::string_view name) {
  std::string spelling = lower_case(name);
  spelling.erase(std::remove(spelling.begin(), spelling.end(), '_'), spelling.end());
  constexpr std::string_view kApiPrefix = "aclnn";
  return starts_with(spelling, kApiPrefix) ? spelling.substr(kApiPrefix.size()) : spelling;
}

void add_hints_from(const Package& package, Lookup& lookup, const SocView& view) {
  const std::string wanted = loose_spelling(lookup.name);
  std::vector<std::string> socs;
  for (const Entry& entry : package.entries) {
    if (!declares_names(entry.role)) continue;
    for (const Declaration& each : entry.content.declarations) {
      if (each.name != lookup.name) {
        if (loose_spelling(each.name) == wanted) lookup.similar_names.push_back(each.name);
      } else if (!counts_for(entry, view.folders)) {
        append(socs, entry.socs);
      }
    }
  }
  sort_unique(socs);
  if (!socs.empty()) lookup.other_socs.push_back({package.name, std::move(socs)});
}

}  // namespace

Lookup look_up(const std::string& name, const std::vector<Inventory>& inventories) {
  std::vector<Provider> providers;
  for (std::size_t index = 0; index < inventories.size(); ++index) {
    for (const Declared& declared : declarations_of(inventories[index], name)) {
      providers.push_back(provider_of(inventories[index], index, declared));
    }
  }
  return {name, resolve(std::move(providers)), {}, {}};
}

void add_hints(Lookup& lookup, const Site& site, const SocView& view) {
  add_hints_from(site.install.builtin, lookup, view);
  for (const Package& package : site.custom) add_hints_from(package, lookup, view);
  sort_unique(lookup.similar_names);
}

}  // namespace optype_collector::internal
