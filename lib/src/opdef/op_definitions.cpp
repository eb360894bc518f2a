#include "opdef/op_definitions.h"

#include <set>
#include <utility>

#include "cpp/expression.h"
#include "model/input_limits.h"
#include "model/layers.h"
#include "opdef/generated_apis.h"
#include "opdef/op_constructor.h"
#include "opdef/op_draft.h"
#include "util/containers.h"

namespace optype_collector::internal {
namespace {

/// Fills in the definition's kind, signatures and APIs from its draft.
void describe(OpDefinition& definition, const OpDraft& draft, DeclarationCount& count) {
  const auto& [inputs, outputs] = draft.operands;
  const std::size_t size =
      inputs.items.size() + outputs.items.size() + draft.attributes.items.size();
  std::shared_ptr<const Signature> last;
  const auto signature_with = [&](const DraftOperands& config) {
    // Each signature copies all the items, so each counts against the file's limit anew.
    count.add(1 + size);
    auto made = std::make_shared<const Signature>(signature_of(draft, config));
    if (!made->inputs && !made->outputs && !made->attributes) made.reset();
    // Most SoCs of an operator have the same signature, and then share one copy.
    if (!are_alike(made, last)) last = made;
    return last;
  };
  // A class that calls both `AICPU()` and `AICore()` is an AI Core operator.
  if (draft.uses_ai_cpu && !draft.uses_ai_core) definition.declaration.kind = Kind::aicpu;
  // The draft also has this set if code that was not seen could have set the tiling.
  definition.may_set_tiling = draft.sets_tiling;
  const auto is_seen_whole = [](const DraftList& list) {
    return list.is_known &&
           !any(list.items, [](const DraftItem& item) { return !item.is_form_known; });
  };
  definition.is_seen_whole = is_seen_whole(inputs) && is_seen_whole(draft.attributes);
  // A config with the empty name may be for any SoC. Then `socs` stays empty, and the operator has
  // one signature, which must hold for each of its configs.
  const bool is_for_any_soc = draft.configs.count("") != 0;
  DraftOperands common;
  for (const auto& [soc, config] : draft.configs) {
    if (is_for_any_soc) blend(common, config);
  }
  definition.declaration.signature = signature_with(common);
  for (const auto& [soc, config] : draft.configs) {
    if (is_for_any_soc) break;
    const bool overrides = !config.inputs.is_known || !config.outputs.is_known ||
                           !config.inputs.items.empty() || !config.outputs.items.empty();
    definition.socs[soc] = overrides ? signature_with(config) : definition.declaration.signature;
  }
  definition.apis = generated_apis(definition.declaration.name, draft);
  // Each API has its own list of parameters, which counts against the limit too.
  count.add(size * definition.apis.size());
}

}  // namespace

void describe_definitions(const CppOutline& outline, const CppConstants& constants,
                          const LineFinder& line_of, std::vector<OpDefinition>& definitions) {
  // `OP_ADD` may be given an alias of the class, as after `using Add = AddImpl;`.
  std::multimap<std::string_view, std::string_view> aliases;
  // The token in each `OP_ADD(Name)`. Its namespace tells which class of that name is meant.
  std::set<std::string_view> added;
  for (const Expression each : outline.outside().declarations) {
    if (contains(each, "OP_ADD")) added.insert(each[each.find("OP_ADD") + 2]);
    if (each[0] == "using" && each[2] == "=") aliases.emplace(each[1], each.back());
    if (each[0] == "typedef") aliases.emplace(each.back(), each[each.size() - 2]);
  }
  DeclarationCount count;
  constexpr std::size_t kMostStepsInFile = 4'000'000;
  std::size_t steps_left = kMostStepsInFile;
  for (OpDefinition& definition : definitions) {
    // Without the class, its generated APIs would go unchecked. Nobody would know either whether it
    // sets its tiling, which is what shows a rename that is half done.
    if (!outline.is_whole() || steps_left == 0)
      throw InputError(code::kLimit, "it has too much code for its operators' classes to be read");
    std::string_view name = definition.declaration.name;
    // These are the `#if`s around the `OP_ADD`. If its token is not found, only those around the
    // whole file count, such as an include guard.
    std::size_t conditions = outline.guards();
    if (added.count(name) != 0) {
      // The text is the same, but this view points into the file, and so has a namespace.
      name = *added.find(name);
      conditions =
          outline.conditions_over(outline.tokens().from(outline.index_of(name)).between(0, 1));
    }
    // An alias on each side of an `#if` names no one class.
    if (aliases.count(name) != 0) name = aliases.count(name) == 1 ? aliases.find(name)->second : "";
    const OpDraft draft = follow_constructor(outline, constants, name, conditions, steps_left);
    describe(definition, draft, count);
    const std::uint32_t line = definition.declaration.line;
    // A generated API has no text of its own, so it is shown at the `OP_ADD`.
    for (FileDeclaration& api : definition.apis) api.line = line;
    if (draft.unread_version.empty()) continue;
    // A `.Version` in a header has no line in this file, so the `OP_ADD` stands in for it.
    const std::uint32_t own_line = line_of(draft.unread_version);
    definition.unread_version_line = own_line != 0 ? own_line : line;
  }
}

void unite(OpDefinition& definition, OpDefinition other) {
  // If only one reading names a SoC, the other counts as giving that SoC the signature that it has
  // for the operator as a whole. The two can then be compared SoC by SoC.
  const bool is_for_any_soc = definition.socs.empty() || other.socs.empty();
  bool agree = are_alike(definition.declaration.signature, other.declaration.signature);
  for (const auto& [soc, signature] : definition.socs)
    other.socs.emplace(soc, other.declaration.signature);
  for (const auto& [soc, signature] : other.socs) {
    const auto own = definition.socs.emplace(soc, definition.declaration.signature).first;
    agree = agree && are_alike(own->second, signature);
  }
  if (is_for_any_soc) definition.socs.clear();
  if (!agree) definition.declaration.signature = nullptr;
  for (auto& [soc, signature] : definition.socs) signature = agree ? signature : nullptr;
  // As within one class, AI Core wins over AI CPU.
  if (other.declaration.kind == Kind::ai_core) definition.declaration.kind = Kind::ai_core;
  definition.may_set_tiling = definition.may_set_tiling || other.may_set_tiling;
  definition.is_seen_whole = definition.is_seen_whole && other.is_seen_whole;
  // 0 means none, so this keeps a line if either reading has one.
  definition.unread_version_line =
      std::max(definition.unread_version_line, other.unread_version_line);
  unite(definition.apis, std::move(other.apis));
}

void unite(Declarations& declarations, Declarations others) {
  std::map<std::pair<std::string, std::uint32_t>, std::size_t> places;
  for (std::size_t at = 0; at < declarations.size(); ++at)
    places[{declarations[at].name, declarations[at].line}] = at;
  for (FileDeclaration& other : others) {
    const auto place = places.find({other.name, other.line});
    if (place == places.end()) {
      declarations.push_back(std::move(other));
      continue;
    }
    FileDeclaration& own = declarations[place->second];
    if (!are_alike(own.signature, other.signature)) own.signature = nullptr;
    if (!own.parameters || !other.parameters || *own.parameters != *other.parameters)
      own.parameters = nullptr;
  }
}

}  // namespace optype_collector::internal
