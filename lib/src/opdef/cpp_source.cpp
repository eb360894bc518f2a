#include "opdef/cpp_source.h"

#include "cpp/constants.h"
#include "cpp/expression.h"
#include "cpp/outline.h"
#include "cpp/tokens.h"
#include "cpp/words.h"
#include "model/input_limits.h"
#include "model/spelling.h"
#include "opdef/api_declarations.h"
#include "opdef/forms.h"
#include "opdef/prototypes.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// Visits the words of interest in one pass. They need little context but what follows them, so the
/// text between them is only skipped.
class SourceReader {
 public:
  SourceReader(std::string_view text, const Expanded& expanded)
      : text_(text), expanded_(expanded) {}

  CppSource read() {
    for (const std::string_view word : find_words_of_interest(text_)) {
      source_.words |= sketch_of(word);
      has_op_def_header_ =
          has_op_def_header_ || starts_with(text_.substr(offset_of(word)), kOpDefHeaders);
      if (!matters(word)) continue;
      const bool is_code = tokens().skip_to(offset_of(word));
      if (!is_code) continue;
      tokens().next();
      count_item();
      // In an expansion, line 0 marks a word from a header. Each header is also read as a file of
      // its own, so its words are skipped here.
      if (const std::uint32_t line = line_of(word)) read_word(word, line, tokens().ahead());
    }
    read_directives();
    const LineFinder lines = [&](std::string_view token) { return line_of(token); };
    const bool has_definitions = !source_.definitions.empty();
    if (has_definitions) describe_definitions(outline(), constants(), lines, source_.definitions);
    // A file that includes `OpDef` and has its namespace, but shows no operator, may hide one.
    if (!suspects_.empty() || !expanded_.wrappers.empty() ||
        (!has_definitions && has_op_def_header_ &&
         find_text(text_, "namespace ops") < text_.size())) {
      Suspicions suspicions{std::move(suspects_), expanded_.wrappers, has_op_def_header_,
                            has_definitions};
      append(source_.hidden, find_hidden_names(outline(), lines, std::move(suspicions)));
    }
    source_.items += source_.hidden.size();
    if (may_have_private_apis(text_, api_names_))
      source_.qualified_apis = drop_private_apis(outline(), api_names_, source_.apis);
    if (has_api_without_body_) source_.api_namespaces = camel_case_namespaces(text_);
    return std::move(source_);
  }

 private:
  /// Whether the word may declare, call or hide a name. This quick look spares most files the
  /// tokenizer.
  [[nodiscard]] bool matters(std::string_view word) const {
    if (role_of(word) != WordRole::none) return true;
    if (!starts_with(word, kApiPrefix)) return is_suspect(text_, word);
    const std::string_view name = word.substr(kApiPrefix.size());
    // A macro after the return type may make an API's name, as in `aclnnStatus NAME_OF(Add)(…)`.
    if (name == "Status")
      return is_macro_name(CppTokens::of_part(text_.substr(offset_of(word) + word.size())).next());
    // A bare `aclnn` names no API, and an `aclnnInner…` is not counted as one.
    if (name.empty() || is_inner_api(name)) return false;
    // A whole `aclnnAddGetWorkspaceSize` always matters, since it may be a definition. A word such
    // as `aclnnAdd` matters only if it may be given to a macro: as the first argument of a name in
    // capitals, as in `EXEC_NPU_CMD(aclnnAdd, x)`, or as a later argument of any call.
    return api_name_in(word) || is_in_capitals(callee_before(text_, word)) ||
           ends_with(text_before(text_, word), ",");
  }

  /// Reads what one word of interest declares, or notes it as a suspect. `rest` stands just after
  /// it.
  void read_word(std::string_view word, std::uint32_t line, CppTokens rest) {
    const WordRole role = role_of(word);
    const std::string_view next = CppTokens(rest).next();
    const bool is_passed = next == "," || next == ")";
    const bool is_api = api_name_in(word).has_value();
    if (is_api && has_body(rest)) {
      api_names_.push_back(word);
      source_.apis.push_back({std::string(*api_name_in(word)), Kind::aclnn, line});
      source_.apis.back().parameters = shared(read_parameter_list(rest));
    } else if (role != WordRole::none && next == "(") {
      read_macro_call(role, word, line, rest);
    } else if (role != WordRole::none) {
      // A declaring macro that is an argument, as in `APPLY(OP_ADD, Add)`, may be called by
      // `APPLY`.
      if (is_passed) suspects_.push_back(word);
      source_.passes_names = source_.passes_names || is_passed;
    } else if (word == "aclnnStatus") {
      if (makes_function_name(rest))
        source_.hidden.push_back({line, std::string(next), "may make the name of an API"});
    } else if (starts_with(word, kApiPrefix) || word == kApiEnding) {
      has_api_without_body_ = has_api_without_body_ || is_api;
      if (is_api && next == "(") read_api_tail(line, rest);
      if (!is_passed) return;
      // A macro can make an API of `F(aclnnAddGetWorkspaceSize)`, or by pasting
      // `F(GetWorkspaceSize)`.
      source_.passes_names = source_.passes_names || ends_with(word, kApiEnding);
      // `API(aclnnAdd) { … }` and `DEFINE_UNARY(aclnnAdd, …);` may each define the API.
      if (is_in_head(rest) || starts_with(callee_before(text_, word), "DEFINE_"))
        suspects_.push_back(word);
      // What is left to note is a call of an API through a macro, as in `EXEC_NPU_CMD(aclnnAdd,
      // x)`.
      if (ends_with(word, kApiEnding) || !is_in_capitals(callee_before(text_, word))) return;
      const bool is_first_call = called_.insert(word).second;
      if (is_first_call) source_.api_calls.push_back({*api_asked_for(word), line});
    } else {
      suspects_.push_back(word);
    }
  }

  /// Whether a macro makes the name of a function that is defined here, as in
  /// `aclnnStatus NAME_OF(Add)(…) {`. `rest` stands before the macro.
  static bool makes_function_name(CppTokens rest) {
    rest.next();
    return rest.next() == "(" && read_parenthesized(rest) && rest.next() == "(" && is_in_head(rest);
  }

  /// Notes a hidden name if a macro after an API's parameters may be the API's body. That is so if
  /// no semicolon ends the macros, as in `(…) BODY`, or if the first macro's first argument is an
  /// identifier, as in `(…) BODY(Add);`. Otherwise they are taken for attributes of a mere
  /// declaration, as in `(…) DEPRECATED("old");`. `rest` stands just after the API's name.
  void read_api_tail(std::uint32_t line, CppTokens rest) {
    rest.next();
    if (!read_parenthesized(rest)) return;
    const std::string_view macro = rest.next();
    if (!is_in_capitals(macro)) return;
    // Only an expansion shows whether the macro is a body, so this asks for another reading.
    source_.passes_names = true;
    CppTokens call = rest;
    const bool is_given_name = call.next() == "(" && is_identifier(call.next());
    std::string_view token = macro;
    while (is_in_capitals(token) || token == "__attribute__" ||
           (token == "(" && read_parenthesized(rest)))
      token = rest.next();
    if (token != ";" || is_given_name)
      source_.hidden.push_back({line, std::string(macro), "may be the body of an API"});
  }

  /// Reads the call of one of CANN's declaring macros. `rest` stands just after the macro.
  void read_macro_call(WordRole role, std::string_view macro, std::uint32_t line, CppTokens rest) {
    CppTokens call = rest;
    call.next();
    const std::string name(call.next());
    const std::string_view after = call.next();
    if (!is_identifier(name) && name != "@") return;  // CMake fills in `@NAME@`.
    // Some projects have arithmetic called `OP_ADD`, which declares nothing.
    if (role == WordRole::op_add && !stands_as_definition(outline(), macro)) {
      if (!speaks_of_op_def_) speaks_of_op_def_ = speaks_of_op_def(text_);
      if (!*speaks_of_op_def_) return;
    }
    source_.has_op_add =
        source_.has_op_add || role == WordRole::op_add || role == WordRole::auto_mapping;
    // A macro makes the name if that is more than one word, as in `OP_ADD(JOIN(Mat, Mul))`. It also
    // does in `OP_ADD(OP_NAME)`, since no operator of CANN is in capitals with an underscore.
    if ((after != ")" && after != ",") || (is_macro_name(name) && contains(name, '_'))) {
      suspects_.push_back(macro);
    } else if (role == WordRole::op_add) {
      source_.definitions.push_back({{name, Kind::ai_core, line}});
    } else if (role == WordRole::auto_mapping) {
      source_.graph_operators.push_back({name, Kind::prototype, line});
    } else if (role == WordRole::config) {
      // The SoC is the second argument: `REGISTER_OP_AICORE_CONFIG(Add, ascend910b, …)`.
      const std::string_view soc = call.next();
      const bool is_plain = is_identifier(soc) && !is_macro_name(soc) && call.next() == ",";
      source_.configs.push_back({name, is_plain ? lower_case(soc) : ""});
    } else if (role != WordRole::prototype) {
      source_.registrations.push_back({name, Kind::registration, line});
      if (role == WordRole::tiling) source_.tilings.push_back({name, line});
    } else if (after == ")") {
      // Only `REG_OP` is left. CANN's takes one argument, so `REG_OP(Add, x)` declares nothing.
      source_.prototypes.push_back({name, Kind::prototype, line});
      read_signature(rest, source_.prototypes.back());
    }
  }

  /// Notes the file's `#define`s and `#include`s. The text after the last that matters is not read.
  void read_directives() {
    if (const std::size_t last = last_macro_or_list_in(text_); last != std::string_view::npos)
      tokens().skip_to(last + 1);
    if (tokens_) tokens_->check_dead_code_ends();
    for (const Directive& directive : directives_) {
      const auto& [word, name, rest] = directive;
      source_.has_includes = source_.has_includes || is_own_include(directive);
      const bool is_list = word == "include" && is_list_name(name);
      // An empty `#define`, such as an include guard, is not kept.
      if (!is_list && (word != "define" || trim(rest).empty())) continue;
      count_item();
      if (is_list)
        source_.lists.push_back({std::string(name.substr(1, name.size() - 2)), line_of(word)});
      if (!is_list) source_.macros.emplace_back(name, rest);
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
    prototype.signature = shared(std::move(signature));
  }

  /// Whether the name is of C++ or of CANN, and so need not be looked up among the constants.
  static bool is_known_name(std::string_view name) {
    return name == "true" || name == "false" || starts_with(name, "DT_");
  }

  [[nodiscard]] std::size_t offset_of(std::string_view word) const {
    return static_cast<std::size_t>(word.data() - text_.data());
  }

  void count_item() {
    count_.add(1);
    ++source_.items;
  }

  /// The token's line in the file; 0 if it comes from a header.
  std::uint32_t line_of(std::string_view token) {
    const std::uint32_t line = tokens().line_of(token);
    const std::vector<std::uint32_t>& lines = expanded_.lines;
    return lines.empty() ? line : lines.at(std::min<std::size_t>(line, lines.size()) - 1);
  }

  /// These three are made when first needed, which in most files is never.
  CppTokens& tokens() { return tokens_ ? *tokens_ : tokens_.emplace(text_, &directives_); }
  const CppOutline& outline() { return outline_ ? *outline_ : outline_.emplace(text_); }
  const CppConstants& constants() {
    return constants_ ? *constants_ : constants_.emplace(outline(), expanded_.macros);
  }

  std::string_view text_;
  const Expanded& expanded_;
  CppSource source_;
  DeclarationCount count_;
  std::optional<CppTokens> tokens_;
  std::vector<Directive> directives_;
  std::vector<std::string_view> suspects_;   ///< the words near which a macro may hide a name
  std::vector<std::string_view> api_names_;  ///< where each of `source_.apis` is defined
  bool has_api_without_body_ = false;
  bool has_op_def_header_ = false;
  std::set<std::string_view> called_;  ///< the APIs that are in `source_.api_calls`
  std::optional<bool> speaks_of_op_def_;
  std::optional<CppOutline> outline_;
  std::optional<CppConstants> constants_;
};

}  // namespace

std::vector<NameOnLine> names_in(const CppSource& source) {
  std::vector<NameOnLine> names;
  const auto add = [&](const Declarations& all) {
    for (const FileDeclaration& each : all) names.push_back({each.name, each.line});
  };
  for (const OpDefinition& each : source.definitions) {
    add({each.declaration});
    add(each.apis);
  }
  for (const auto* all :
       {&source.prototypes, &source.graph_operators, &source.apis, &source.registrations})
    add(*all);
  return names;
}

CppSource read_cpp_source(std::string_view text, const Expanded& expanded) {
  // A file in UTF-16 would show no word, and so pass in silence. The tokenizer throws on its NUL
  // bytes.
  constexpr std::size_t kStartBytes = 256;
  const CppTokens refuses_nul_bytes(text.substr(0, kStartBytes));
  std::string joined;
  return SourceReader(join_split_words(text, joined), expanded).read();
}

}  // namespace optype_collector::internal
