#include "formats/op_definitions.h"

#include <set>

#include "formats/declaration_count.h"
#include "formats/generated_apis.h"
#include "formats/op_constructor.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// The calls that are written in a scope, whether or not we can tell that they run. SoCs are taken
/// from these, since one that is missed could hide a conflict.
struct WrittenCalls {
  std::set<std::string_view> socs;
  bool may_add_any_soc = false;
  bool has_macro = false;  ///< it may expand to inputs or configs
  bool has_ai_core = false;
  bool has_ai_cpu = false;
  bool sets_tiling = false;
  std::set<std::string_view> helpers;  ///< functions that are given the class or its `AICore()`
};

void add_calls(Expression statement, WrittenCalls& calls) {
  calls.has_macro = calls.has_macro || is_macro_name(statement[0]);
  std::vector<std::string_view> callees;
  for (std::size_t at = 0; at < statement.size(); ++at) {
    const char c = statement[at].front();
    const std::string_view before = statement[at - 1];
    if ((c == ',' || c == ')') && !callees.empty()) {
      const bool is_class = before == "this" || (before == ")" && statement[at - 3] == "AICore");
      if (is_class && is_identifier(callees.back())) calls.helpers.insert(callees.back());
      if (c == ')') callees.pop_back();
    }
    if (c != '(') continue;
    callees.push_back(before);
    calls.has_ai_core = calls.has_ai_core || before == "AICore";
    calls.has_ai_cpu = calls.has_ai_cpu || before == "AICPU";
    calls.sets_tiling = calls.sets_tiling || before == "SetTiling";
    if (before != "AddConfig") continue;
    const std::string_view soc = statement[at + 1];
    if (soc.size() > 2 && is_string_literal(soc) &&
        (statement[at + 2] == ")" || statement[at + 2] == ",")) {
      calls.socs.insert(soc.substr(1, soc.size() - 2));
    } else {
      calls.may_add_any_soc = true;
    }
  }
}

class DefinitionReader {
 public:
  DefinitionReader(std::string_view text, const CppOutline& outline, const CppConstants& constants)
      : lines_(CppTokens::of_part(text)), outline_(outline), constants_(constants) {
    for (const Expression each : outline.outside().declarations) {
      if (each[0] == "using" && each[2] == "=") aliases_[each[1]] = each.back();
      if (each[0] == "typedef") aliases_[each.back()] = each[each.size() - 2];
    }
  }

  void describe(OpDefinition& definition) {
    const std::string& optype = definition.declaration.name;
    const auto alias = aliases_.find(optype);
    const std::string_view name =
        alias == aliases_.end() ? std::string_view(optype) : alias->second;
    definition.apis = {{optype, Kind::aclnn}};
    if (const CppScope* op_class = outline_.find_class(name)) {
      const WrittenCalls calls = calls_reaching(*op_class);
      if (calls.has_ai_cpu && !calls.has_ai_core) definition.declaration.kind = Kind::aicpu;
      definition.may_set_tiling = calls.sets_tiling;
      if (!calls.may_add_any_soc) {
        for (const std::string_view soc : calls.socs) definition.socs.push_back(lower_case(soc));
        sort_unique(definition.socs);
      }
      OpDraft draft = follow_constructor(outline_, constants_, name, steps_left_);
      DraftOperands& operands = draft.operands;
      if (calls.has_macro || op_class->bases.empty() ||
          any(op_class->bases, [](std::string_view base) { return base != "OpDef"; })) {
        operands.inputs.is_known = operands.outputs.is_known = draft.attributes.is_known = false;
      }
      add_signatures(draft, definition);
    }
    for (FileDeclaration& api : definition.apis) api.line = definition.declaration.line;
  }

 private:
  const WrittenCalls& calls_in(const CppScope& scope) {
    const auto [slot, is_new] = calls_.try_emplace(&scope);
    WrittenCalls& calls = slot->second;
    if (is_new) for_each_statement(scope, [&](Expression each) { add_calls(each, calls); });
    return calls;
  }

  /// Those of the class, its bases and its helpers. What we cannot see may make any call.
  WrittenCalls calls_reaching(const CppScope& op_class) {
    WrittenCalls all;
    all.has_macro = calls_in(op_class).has_macro;
    bool is_unseen = false;
    std::vector<const CppScope*> pending = {&op_class};
    std::set<const CppScope*> met;
    while (!pending.empty()) {
      const CppScope* scope = pending.back();
      pending.pop_back();
      is_unseen = is_unseen || scope == nullptr;
      if (scope == nullptr || !met.insert(scope).second) continue;
      const WrittenCalls& calls = calls_in(*scope);
      count_.add(1 + calls.socs.size() + calls.helpers.size() + scope->bases.size() +
                 (scope == &op_class ? scope->functions.size() : 0));
      all.socs.insert(calls.socs.begin(), calls.socs.end());
      all.may_add_any_soc = all.may_add_any_soc || calls.may_add_any_soc;
      all.has_ai_core = all.has_ai_core || calls.has_ai_core;
      all.has_ai_cpu = all.has_ai_cpu || calls.has_ai_cpu;
      all.sets_tiling = all.sets_tiling || calls.sets_tiling;
      if (scope == &outline_.outside()) continue;
      is_unseen = is_unseen || calls.has_macro;
      for (const std::string_view base : scope->bases) {
        if (base != "OpDef") pending.push_back(outline_.find_class(base));
      }
      for (const std::string_view helper : calls.helpers)
        pending.push_back(scope_with(helper, *scope));
    }
    if (is_unseen) all.may_add_any_soc = all.sets_tiling = true;
    return all;
  }

  [[nodiscard]] const CppScope* scope_with(std::string_view function, const CppScope& own) const {
    for (const CppScope* scope : {&own, &outline_.outside()}) {
      if (scope->functions.find(function) != scope->functions.end()) return scope;
    }
    return nullptr;
  }

  void add_signatures(const OpDraft& draft, OpDefinition& definition) {
    const std::size_t size = draft.operands.inputs.items.size() +
                             draft.operands.outputs.items.size() + draft.attributes.items.size();
    const auto signature_with = [&](const DraftOperands& config) {
      count_.add(size);
      Signature signature = signature_of(draft, config);
      const bool is_any_known = signature.inputs || signature.outputs || signature.attributes;
      return is_any_known ? std::make_shared<const Signature>(std::move(signature)) : nullptr;
    };
    // A SoC whose `AddConfig` was not followed may have been given any of the configs.
    const DraftOperands unseen{{{}, !draft.has_overrides}, {{}, !draft.has_overrides}};
    definition.declaration.signature =
        signature_with(definition.socs.empty() ? unseen : DraftOperands());
    std::map<const DraftOperands*, std::shared_ptr<const Signature>> made;
    for (const std::string& soc : definition.socs) {
      const auto found = draft.configs.find(soc);
      const DraftOperands& config = found == draft.configs.end() ? unseen : *found->second;
      if (overrides_nothing(config)) continue;
      if (made.count(&config) == 0) made[&config] = signature_with(config);
      definition.overrides[soc] = made[&config];
    }
    definition.apis = generated_apis(definition.declaration.name, draft);
    count_.add(size * definition.apis.size());
    if (!draft.unread_version.empty())
      definition.unread_version_line = lines_.line_of(draft.unread_version);
  }

  CppTokens lines_;
  const CppOutline& outline_;
  const CppConstants& constants_;
  std::map<std::string_view, std::string_view> aliases_;
  std::map<const CppScope*, WrittenCalls> calls_;
  DeclarationCount count_;
  std::size_t steps_left_ = 4'000'000;
};

}  // namespace

void describe_definitions(std::string_view text, const CppOutline& outline,
                          const CppConstants& constants, std::vector<OpDefinition>& definitions) {
  DefinitionReader reader(text, outline, constants);
  for (OpDefinition& definition : definitions) reader.describe(definition);
}

}  // namespace optype_collector::internal
