#include "opdef/op_definitions.h"

#include <set>

#include "model/declaration_count.h"
#include "opdef/generated_apis.h"
#include "opdef/op_constructor.h"
#include "opdef/version_calls.h"
#include "opdef/written_calls.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

class DefinitionReader {
 public:
  DefinitionReader(std::string_view text, const CppOutline& outline, const CppConstants& constants,
                   const std::vector<OpDefinition>& definitions)
      : lines_(CppTokens::of_part(text)), outline_(outline), constants_(constants) {
    for (const Expression each : outline.outside().declarations) {
      if (each[0] == "using" && each[2] == "=") aliases_[each[1]] = each.back();
      if (each[0] == "typedef") aliases_[each.back()] = each[each.size() - 2];
    }
    std::set<const CppScope*> operators;
    for (const OpDefinition& each : definitions)
      operators.insert(outline.find_class(class_name_of(each)));
    version_calls_.emplace(outline, std::move(operators));
  }

  void describe(OpDefinition& definition) {
    const std::string_view name = class_name_of(definition);
    definition.apis = {{definition.declaration.name, Kind::aclnn}};
    if (const CppScope* op_class = outline_.find_class(name)) {
      const WrittenCalls calls = written_calls_.calls_reaching(*op_class);
      if (calls.uses_ai_cpu && !calls.may_use_ai_core) definition.declaration.kind = Kind::aicpu;
      definition.may_set_tiling = calls.may_set_tiling;
      if (!calls.may_add_any_soc) {
        for (const std::string_view soc : calls.socs) definition.socs.push_back(lower_case(soc));
        sort_unique(definition.socs);
      }
      OpDraft draft = follow_constructor(outline_, constants_, name, steps_left_);
      DraftOperands& operands = draft.operands;
      if (calls.has_unseen_code || op_class->bases.empty() ||
          any(op_class->bases, [](std::string_view base) { return base != "OpDef"; })) {
        operands.inputs.is_known = operands.outputs.is_known = draft.attributes.is_known = false;
      }
      definition.is_seen_whole = operands.inputs.is_known && draft.attributes.is_known;
      version_calls_->note_missed(*op_class, draft);
      add_signatures(draft, definition);
    }
    for (FileDeclaration& api : definition.apis) api.line = definition.declaration.line;
  }

 private:
  [[nodiscard]] std::string_view class_name_of(const OpDefinition& definition) const {
    const std::string_view optype = definition.declaration.name;
    const auto alias = aliases_.find(optype);
    return alias == aliases_.end() ? optype : alias->second;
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
  DeclarationCount count_;
  WrittenCallFinder written_calls_{outline_, count_};
  std::optional<VersionCalls> version_calls_;
  std::size_t steps_left_ = 4'000'000;
};

}  // namespace

void describe_definitions(std::string_view text, const CppOutline& outline,
                          const CppConstants& constants, std::vector<OpDefinition>& definitions) {
  DefinitionReader reader(text, outline, constants, definitions);
  for (OpDefinition& definition : definitions) reader.describe(definition);
}

}  // namespace optype_collector::internal
