#include "opdef/version_calls.h"

#include <algorithm>

#include "util/containers.h"

namespace optype_collector::internal {
namespace {

bool is_followed_whole(const DraftList& list) {
  return list.is_known &&
         !any(list.items, [](const DraftItem& item) { return !item.is_form_known; });
}

}  // namespace

VersionCalls::VersionCalls(const CppOutline& outline, std::set<const CppScope*> operators) {
  const auto add = [&](Expression tokens, const CppScope* owner, bool is_macro) {
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      const bool is_version = tokens[at] == "Version";
      if (!is_version && tokens[at] != "ValueDepend") continue;
      const bool is_member = tokens[at - 1] == "." || tokens[at - 1] == "->";
      if (!is_macro && !(is_member && tokens[at + 1] == "(")) continue;
      Calls& calls = by_class_[owner];
      (is_version ? calls.versions : calls.value_depends).push_back(tokens[at]);
    }
  };
  for (const auto& [name, scope] : outline.classes()) {
    for (const std::string_view base : scope.bases) operators.erase(outline.find_class(base));
  }
  for (const auto& [name, scope] : outline.classes()) {
    const CppScope* owner = operators.count(&scope) != 0 ? &scope : nullptr;
    for_each_statement(scope, [&](Expression each) { add(each, owner, false); });
  }
  for_each_statement(outline.outside(), [&](Expression each) { add(each, nullptr, false); });
  for (const Macro& macro : outline.macros()) {
    const std::vector<std::string_view> body = CppTokens::of_body(macro);
    add(Expression(body), nullptr, true);
  }
}

void VersionCalls::note_missed(const CppScope& op_class, OpDraft& draft) const {
  if (is_followed_whole(draft.operands.inputs) && is_followed_whole(draft.operands.outputs) &&
      is_followed_whole(draft.attributes)) {
    return;
  }
  const auto is_missed = [&](std::string_view call) {
    return draft.version_calls_read.count(call.data()) == 0;
  };
  for (const CppScope* owner : {&op_class, static_cast<const CppScope*>(nullptr)}) {
    const auto found = by_class_.find(owner);
    if (found == by_class_.end()) continue;
    const auto& [versions, value_depends] = found->second;
    const auto missed = std::find_if(versions.begin(), versions.end(), is_missed);
    if (missed != versions.end() && draft.unread_version.empty()) draft.unread_version = *missed;
    draft.may_depend_on_values = draft.may_depend_on_values || any(value_depends, is_missed);
  }
}

}  // namespace optype_collector::internal
