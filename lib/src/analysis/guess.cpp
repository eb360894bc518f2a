#include "analysis/projects.h"

#include "analysis/comparison.h"
#include "cann/soc_names.h"
#include "util/containers.h"

namespace optype_collector::internal {

std::size_t Guess::covered_count(const Package& one, const Package& other,
                                 const std::vector<std::string>& not_counted) {
  const Declared& covering = declared_by(one);
  const Declared& covered = declared_by(other);
  std::vector<std::string_view> shared;
  for (const std::string& name : covered.optypes) {
    // The OpTypes of a package without a list are only the names of its APIs.
    const bool is_shared = contains_sorted(covering.optypes, name) ||
                           (!covered.has_list && contains_sorted(covering.apis, name));
    if (is_shared && !contains_sorted(not_counted, name)) shared.push_back(name);
  }
  const auto is_most = [&] { return 2 * shared.size() > covered.optypes.size(); };
  const Socs& socs = other.socs.empty() ? one.socs : other.socs;
  // No folder has an empty name, so that selects only what is declared for every SoC.
  for (std::size_t at = 0; at < std::max<std::size_t>(socs.size(), 1) && is_most(); ++at) {
    OnSoc& left = on_soc(one, socs.empty() ? "" : socs[at]);
    OnSoc& right = on_soc(other, socs.empty() ? "" : socs[at]);
    remove_where(shared, [&](std::string_view name) {
      return differ_in_breaking_way(layers_in(left, name), layers_in(right, name));
    });
  }
  return is_most() ? shared.size() : 0;
}

Guess::Declared& Guess::declared_by(const Package& package) {
  const auto [known, is_new] = declared_.try_emplace(&package);
  if (is_new)
    known->second = {optypes_of(package), apis_of(package), any(package.files, is_operator_list)};
  return known->second;
}

Guess::OnSoc& Guess::on_soc(const Package& package, const std::string& soc) {
  const auto [known, is_new] = declared_by(package).by_soc.try_emplace(soc);
  if (is_new)
    known->second.inventory = take_inventory(package, {folders_read_for(soc), Scope::full});
  return known->second;
}

const Layers* Guess::layers_in(OnSoc& declared, std::string_view name) {
  const Layers*& known = declared.layers[name];
  if (known != nullptr) return known;
  Layers layers = layers_of(declared.inventory, name);
  std::deque<Layers>& distinct = distinct_[name];
  const auto equal = std::find_if(distinct.begin(), distinct.end(),
                                  [&](const Layers& each) { return are_alike(each, layers); });
  return known = equal == distinct.end() ? &distinct.emplace_back(std::move(layers)) : &*equal;
}

bool Guess::differ_in_breaking_way(const Layers* one, const Layers* other) {
  if (one == other) return false;
  const auto [known, is_new] = breaks_.try_emplace(std::minmax(one, other, std::less<>()));
  if (is_new) known->second = has_breaking_difference(compare_layers(*one, *other));
  return known->second;
}

}  // namespace optype_collector::internal
