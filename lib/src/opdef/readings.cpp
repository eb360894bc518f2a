#include "opdef/readings.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "opdef/op_definitions.h"
#include "util/containers.h"

namespace optype_collector::internal {
namespace {

/// Appends each of `more` whose key `items` does not have yet.
template <typename Item, typename Key>
void add_new(std::vector<Item>& items, std::vector<Item> more, Key key) {
  std::set<decltype(key(more[0]))> known;
  for (const Item& each : items) known.insert(key(each));
  remove_where(more, [&](const Item& each) { return known.count(key(each)) != 0; });
  append(items, std::move(more));
}

/// Each operator that both readings define: its definition in `source`, and that in `more`.
std::vector<std::pair<OpDefinition*, const OpDefinition*>> defined_in_both(CppSource& source,
                                                                           const CppSource& more) {
  std::map<std::string_view, OpDefinition*> known;
  for (OpDefinition& each : source.definitions) known[each.declaration.name] = &each;
  std::vector<std::pair<OpDefinition*, const OpDefinition*>> pairs;
  for (const OpDefinition& each : more.definitions) {
    if (known.count(each.declaration.name) != 0)
      pairs.emplace_back(known[each.declaration.name], &each);
  }
  return pairs;
}

/// Adds the names that only `more` has.
void add_names(CppSource& source, CppSource more) {
  const auto name = [](const auto& each) { return each.name; };

  add_new(source.definitions, std::move(more.definitions),
          [](const OpDefinition& each) { return each.declaration.name; });
  for (const auto list : {&CppSource::prototypes, &CppSource::graph_operators, &CppSource::apis,
                          &CppSource::registrations})
    add_new(source.*list, std::move(more.*list), name);
  for (const auto list : {&CppSource::tilings, &CppSource::api_calls})
    add_new(source.*list, std::move(more.*list), name);
  add_new(source.qualified_apis, std::move(more.qualified_apis),
          [](const QualifiedApi& each) { return each.api.name; });
  append(source.configs, std::move(more.configs));
  append(source.hidden, std::move(more.hidden));
  source.items = std::max(source.items, more.items);
}

}  // namespace

void add_reading(CppSource& source, CppSource more) {
  for (const auto& [own, other] : defined_in_both(source, more)) unite(*own, *other);
  unite(source.apis, std::exchange(more.apis, {}));
  unite(source.prototypes, std::exchange(more.prototypes, {}));
  add_names(source, std::move(more));
}

void add_only_names(CppSource& source, CppSource more) {
  for (const auto& [own, other] : defined_in_both(source, more))
    add_new(own->apis, other->apis, [](const FileDeclaration& each) { return each.name; });
  add_names(source, std::move(more));
}

}  // namespace optype_collector::internal
