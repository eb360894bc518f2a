#include "opdef/cpp_source.h"

#include <set>

#include "cpp/words.h"
#include "model/declaration_count.h"
#include "opdef/cpp_header.h"
#include "opdef/cpp_signatures.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

enum class WordRole {
  none,
  op_add,
  prototype,
  registration,
  auto_mapping,
  config,
  api,
  api_call,
  macro
};

/// As in `EXEC_NPU_CMD(aclnnFoo, …)`. Before an API's name, even a short `RUN` is a macro.
bool follows_macro(std::string_view text, std::string_view word) {
  const std::string_view callee = callee_before(text, word);
  return is_identifier(callee) && !any(callee, is_lower);
}

/// Visits the words of interest in one pass. They need little context but what follows them, so the
/// text between them is only skipped.
class SourceReader {
 public:
  explicit SourceReader(std::string_view text)
      : text_(text), watch_(text, source_.macros, source_.hidden) {}

  CppSource read() {
    std::optional<CppTokens> tokens;
    for (const std::string_view word : find_words_of_interest(text_)) {
      source_.words.add(word);
      const WordRole role = role_of(word);
      if (role == WordRole::none) continue;
      if (!tokens) tokens.emplace(text_, &macros_);
      if (!tokens->skip_to(tokens->offset_of(word))) continue;
      tokens->next();
      count_.add(1);
      read_word(role, word, tokens->line_of(word), tokens->ahead());
    }
    if (tokens) tokens->check_dead_code_ends();
    watch_.see_macros(macros_);
    for (const OpDefinition& each : source_.definitions)
      source_.macros.operators.push_back(each.declaration.name);
    if (watch_.has_seen_op_def_base()) watch_.see_classes(outline());
    watch_.finish(!source_.definitions.empty());
    if (!source_.definitions.empty())
      describe_definitions(text_, outline(), constants(), source_.definitions);
    if (may_have_private_apis(text_, api_names_))
      source_.qualified_apis = drop_private_apis(outline(), source_.apis);
    if (has_api_without_body_) source_.api_namespaces = camel_case_namespaces(text_);
    return std::move(source_);
  }

 private:
  [[nodiscard]] WordRole role_of(std::string_view word) const {
    if (starts_with(word, "aclnn") && word != "aclnnStatus") {
      if (starts_with(word, "aclnnInner") || word == "aclnn") return WordRole::none;
      if (api_name_in(word)) return WordRole::api;
      return follows_macro(text_, word) ? WordRole::api_call : WordRole::none;
    }
    if (word == "OP_ADD") return WordRole::op_add;
    if (word == "REG_OP") return WordRole::prototype;
    if (word == "REG_AUTO_MAPPING_OP") return WordRole::auto_mapping;
    if (word == "REGISTER_OP_AICORE_CONFIG") return WordRole::config;
    if (starts_with(word, "IMPL_OP")) return WordRole::registration;
    return watch_.wants(word) ? WordRole::macro : WordRole::none;
  }

  /// `rest` stands just after the word.
  void read_word(WordRole role, std::string_view word, std::uint32_t line, CppTokens rest) {
    if (role == WordRole::macro) {
      watch_.see_word(word, rest);
    } else if (role == WordRole::api) {
      if (!has_body(rest)) {
        has_api_without_body_ = true;
        if (follows_macro(text_, word)) watch_api_argument(word, rest);
        return;
      }
      api_names_.push_back(word);
      FileDeclaration api{std::string(*api_name_in(word)), Kind::aclnn, line};
      api.offset = rest.offset_of(word);
      if (std::optional<Parameters> parameters = read_parameter_list(rest))
        api.parameters = std::make_shared<const Parameters>(std::move(*parameters));
      source_.apis.push_back(std::move(api));
    } else if (role == WordRole::api_call) {
      watch_api_argument(word, rest);
      const std::string_view next = rest.next();
      if ((next == "," || next == ")") && called_.insert(word).second)
        source_.api_calls.push_back({*api_asked_for(word), line});
    } else if (role != WordRole::op_add || watch_.is_plain_op_add(word, rest, outline())) {
      read_macro_call(role, word, line, rest);
    }
  }

  void watch_api_argument(std::string_view word, const CppTokens& rest) {
    if (MacroWatch::may_head_api(word, rest)) watch_.see_api_argument(word, outline());
  }

  void read_macro_call(WordRole role, std::string_view macro, std::uint32_t line, CppTokens rest) {
    CppTokens call = rest;
    if (call.next() != "(") return;
    const std::string name(call.next());
    if (!is_identifier(name)) return;
    if (role == WordRole::op_add) {
      source_.definitions.push_back({{name, Kind::ai_core, line}});
    } else if (role == WordRole::auto_mapping) {
      source_.auto_mapped.push_back({name, line});
    } else if (role == WordRole::config) {
      const std::string_view soc = call.next() == "," ? call.next() : "";
      const bool is_plain = is_identifier(soc) && !is_macro_name(soc) && call.next() == ",";
      source_.configs.push_back({name, is_plain ? lower_case(soc) : ""});
    } else if (role == WordRole::registration) {
      source_.registrations.push_back({name, Kind::registration, line});
      if (macro == "IMPL_OP" || macro == "IMPL_OP_OPTILING")
        source_.tilings.push_back({name, line});
    } else if (call.next() == ")") {
      source_.prototypes.push_back({name, Kind::prototype, line});
      read_signature(rest, source_.prototypes.back());
    }
  }

  void read_signature(CppTokens rest, FileDeclaration& prototype) {
    // Few prototypes name a constant, and only those pay for the outline.
    const CppValues values([this](std::string_view name) {
      return is_known_name(name) ? Expression() : constants().find(nullptr, name);
    });
    std::optional<Signature> signature = read_prototype_chain(rest, values);
    if (!signature) return;
    for (const auto* operands : {&signature->inputs, &signature->outputs})
      count_.add(*operands ? (*operands)->size() : 0);
    count_.add(signature->attributes ? signature->attributes->size() : 0);
    prototype.signature = std::make_shared<const Signature>(std::move(*signature));
  }

  static bool is_known_name(std::string_view name) {
    return name == "true" || name == "false" || starts_with(name, "DT_");
  }

  const CppOutline& outline() { return outline_ ? *outline_ : outline_.emplace(text_); }
  const CppConstants& constants() {
    return constants_ ? *constants_ : constants_.emplace(outline());
  }

  std::string_view text_;
  CppSource source_;
  MacroWatch watch_;
  DeclarationCount count_;
  std::vector<Macro> macros_;
  std::vector<std::string_view> api_names_;  ///< where each of `source_.apis` is defined
  bool has_api_without_body_ = false;
  std::set<std::string_view> called_;
  std::optional<CppOutline> outline_;
  std::optional<CppConstants> constants_;
};

}  // namespace

CppSource read_cpp_source(std::string_view text) {
  // No word would be found in UTF-16, so the tokenizer must see the start of each file to refuse
  // it.
  constexpr std::size_t kStartBytes = 256;
  const CppTokens start(text.substr(0, kStartBytes));
  std::string joined;
  return SourceReader(join_split_words(text, joined)).read();
}

std::size_t item_count(const CppSource& source) {
  return source.definitions.size() + source.prototypes.size() + source.apis.size() +
         source.registrations.size() + source.auto_mapped.size() + source.api_calls.size() +
         source.configs.size() + source.macros.wrappers.size() + source.macros.defined.size() +
         source.qualified_apis.size() + source.api_namespaces.size() + source.hidden.size() +
         (source.macros.has_own_op_add ? 1 : 0);
}

}  // namespace optype_collector::internal
