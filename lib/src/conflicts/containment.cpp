#include "conflicts/containment.h"

#include "cann/soc_names.h"
#include "compare/layer_comparison.h"
#include "model/spelling.h"
#include "util/containers.h"

namespace optype_collector::internal {

Containment::Containment(std::vector<std::string> renamed) : renamed_(std::move(renamed)) {
  // An API is kept under its bare name, so `--renamed aclnnFoo` stands for `Foo`.
  for (std::string& name : renamed_) name = api_asked_for(name).value_or(name);
}

std::vector<std::string> Containment::operators_lacking(const Package& whole, const Package& part) {
  const Declared& of_whole = declared_by(whole);
  const Declared& of_part = declared_by(part);
  std::vector<std::string> lacking = difference(of_part.operators, of_whole.optypes);
  // A package without a list shows its operators only by the names of its APIs.
  return of_part.has_list ? lacking : difference(lacking, of_whole.apis);
}

bool Containment::has_every_operator(const Package& whole, const Package& part) {
  return operators_lacking(whole, part).empty();
}

bool Containment::has_every_operator_unbroken(const Package& whole, const Package& part) {
  if (!has_every_operator(whole, part)) return false;
  Socs socs = part.socs.empty() ? whole.socs : part.socs;
  // No folder has an empty name, so that selects only what is declared for every SoC.
  if (socs.empty()) socs = {""};
  return !any(socs, [&](const std::string& soc) {
    OnSoc& of_whole = on_soc(whole, soc);
    OnSoc& of_part = on_soc(part, soc);
    return any(declared_by(part).operators, [&](const std::string& name) {
      return differ_in_breaking_way(layers_in(of_whole, name), layers_in(of_part, name));
    });
  });
}

Containment::Declared& Containment::declared_by(const Package& package) {
  const auto [known, is_new] = declared_.try_emplace(&package);
  Declared& declared = known->second;
  if (!is_new) return declared;
  // If the package has a list, a prototype alone does not count as an operator. Builds copy CANN's
  // prototypes, and an installer leaves behind those of the package that it replaced.
  declared = {listed_optypes_of(package), optypes_of(package), apis_of(package)};
  declared.has_list = !declared.operators.empty();
  if (!declared.has_list) {
    declared.operators = declared.optypes;
    remove_where(declared.operators, is_inner_api);
  }
  if (package.origin.form == Form::source) {
    append(declared.optypes, renamed_);
    sort_unique(declared.optypes);
  }
  return declared;
}

Containment::OnSoc& Containment::on_soc(const Package& package, const std::string& soc) {
  const auto [known, is_new] = declared_by(package).by_soc.try_emplace(soc);
  if (is_new)
    known->second.inventory = take_inventory(package, {folders_read_for(soc), Scope::full});
  return known->second;
}

const Layers* Containment::layers_in(OnSoc& declared, std::string_view name) {
  const Layers*& known = declared.layers[name];
  if (known != nullptr) return known;
  Layers layers = layers_of(declared.inventory, name);
  std::deque<Layers>& distinct = distinct_[name];
  known = first_where(distinct, [&](const Layers& each) { return are_alike(each, layers); });
  if (known == nullptr) known = &distinct.emplace_back(std::move(layers));
  return known;
}

bool Containment::differ_in_breaking_way(const Layers* one, const Layers* other) {
  if (one == other) return false;
  const auto [known, is_new] = breaks_.try_emplace(std::minmax(one, other, std::less<>()));
  if (is_new) known->second = has_breaking_difference(compare_layers(*one, *other));
  return known->second;
}

}  // namespace optype_collector::internal
