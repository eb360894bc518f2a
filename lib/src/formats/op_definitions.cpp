#include "formats/op_definitions.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "formats/declaration_count.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

using Words = std::set<std::string_view>;

/// The `AddConfig` calls in one class, or outside every class.
struct Configs {
  Words socs;
  bool has_variable = false;
};

struct OpClass {
  Words bases;
  Words inputs;
  Words outputs;
  Words attributes;
  Configs configs;
  Words helpers;         ///< functions that it passes itself to
  Words config_helpers;  ///< functions that it passes its `AICore()` to
  bool has_macro = false;
  bool is_countable = true;
};

struct OpenClass {
  OpClass* op_class;
  std::size_t braces;
  std::size_t conditions;
};

bool is_string(std::string_view token) {
  return token.size() > 2 && token.front() == '"' && token.back() == '"';
}

bool is_macro_name(std::string_view token) {
  return token.size() > 3 && is_identifier(token) &&
         !any(token, [](char c) { return c >= 'a' && c <= 'z'; });
}

/// Follows just enough of C++ to tell which class each call is in.
class DefinitionReader {
 public:
  explicit DefinitionReader(CppTokens& tokens) : tokens_(tokens) {}

  std::vector<OpDefinition> read() {
    for (std::string_view token; !(token = tokens_.next()).empty();) {
      if (in_class_head_) read_class_head(token);
      if (is_word_character(token.front())) {
        read_word(token);
      } else if (token.size() == 1) {
        read_punctuation(token.front());
      }
      if (tokens_.previous(2) == "(") read_call(tokens_.previous(3), tokens_.previous(1), token);
    }
    std::vector<OpDefinition> definitions;
    for (FileDeclaration& declaration : added_)
      definitions.push_back(describe(std::move(declaration)));
    return definitions;
  }

 private:
  void read_class_head(std::string_view token) {
    const bool in_bases = next_owner_ != nullptr;
    if (!in_bases && (token == ":" || token == "{")) {
      const bool is_final = tokens_.previous(1) == "final";
      next_owner_ = &classes_[tokens_.previous(is_final ? 2 : 1)];
      count_.add(kClassCost);
    } else if (in_bases && (token == "," || token == "{")) {
      next_owner_->bases.insert(tokens_.previous(1));
    } else if (!in_bases && !is_word_character(token.front())) {
      in_class_head_ = false;
    }
    if (token == "{" || token == ";") in_class_head_ = false;
  }

  void read_word(std::string_view word) {
    const std::string_view before = tokens_.previous(1);
    has_op_def_ = has_op_def_ || word == "OpDef" || (word == "ops" && before == "namespace");
    if (word == "class" || word == "struct") {
      in_class_head_ = true;
      next_owner_ = nullptr;
    } else if ((before == "&" || before == "*") &&
               (tokens_.previous(2) == "OpDef" || tokens_.previous(2) == "OpAICoreDef")) {
      helper_parameters_.insert(word);
      if (!callees_.empty()) local_helpers_.insert(callees_.back());
    } else if (!open_.empty() && (before == ";" || before == "{" || before == "}") &&
               is_macro_name(word)) {
      open_.back().op_class->has_macro = true;  // It may expand to inputs or configs.
    }
  }

  void read_punctuation(char c) {
    if ((c == ',' || c == ')') && !open_.empty() && !callees_.empty() &&
        is_identifier(callees_.back())) {
      OpClass& op_class = *open_.back().op_class;
      if (tokens_.previous(1) == "this") op_class.helpers.insert(callees_.back());
      if (tokens_.previous(3) == "AICore" && tokens_.previous(1) == ")")
        op_class.config_helpers.insert(callees_.back());
    }
    if ((c == ',' || c == ')') && tokens_.previous(1) == "OP_ADD") refuse_if_passed_to_macro();
    if (c == '(') {
      open_parenthesis();
    } else if (c == ')' && !callees_.empty()) {
      callees_.pop_back();
    } else if (c == '{') {
      if (next_owner_ != nullptr)
        open_.push_back({next_owner_, braces_, tokens_.open_conditions()});
      next_owner_ = nullptr;
      ++braces_;
    } else if (c == '}' && braces_ > 0) {
      --braces_;
      if (!open_.empty() && open_.back().braces == braces_) open_.pop_back();
    } else if (c == ';') {
      next_owner_ = nullptr;
      if (tokens_.previous(4) == "using") aliases_[tokens_.previous(3)] = tokens_.previous(1);
      if (tokens_.previous(3) == "typedef") aliases_[tokens_.previous(1)] = tokens_.previous(2);
    }
  }

  /// `ALL_OPERATORS(OP_ADD)`. In a file without an operator's class, it is the project's own word.
  void refuse_if_passed_to_macro() {
    if (!has_op_def_ || callees_.empty() || !is_macro_name(callees_.back())) return;
    throw InputError(code::kWrappedOpAdd,
                     fmt::format("the macro {} at line {} is given OP_ADD", callees_.back(),
                                 tokens_.line_of(tokens_.previous(1))),
                     "Write each OP_ADD(Name) out.");
  }

  void open_parenthesis() {
    constexpr std::size_t kMaxParentheses = 4096;
    if (callees_.size() == kMaxParentheses) throw count_limit("open parentheses", kMaxParentheses);
    callees_.push_back(tokens_.previous(1));
    // A member that is defined outside its class: `Twice::Twice(const char* name) {`.
    if (!open_.empty() || next_owner_ != nullptr || tokens_.previous(2) != "::") return;
    const auto owner = classes_.find(tokens_.previous(3));
    if (owner != classes_.end()) next_owner_ = &owner->second;
  }

  /// Called at the second token after the `(`.
  void read_call(std::string_view callee, std::string_view argument, std::string_view after) {
    const bool is_whole = after == ")" || after == ",";
    const std::string_view text =
        is_whole && is_string(argument) ? argument.substr(1, argument.size() - 2) : "";
    if (callee == "OP_ADD") {
      // A project may have arithmetic of its own by this name, as in `OP_ADD(v[0], 1)`.
      if (!is_identifier(argument) || !(is_whole || after == "(" || after == "::")) return;
      const std::uint32_t line = tokens_.line_of(callee);
      if (!is_whole) {
        throw InputError(code::kWrappedOpAdd,
                         fmt::format("the OP_ADD at line {} does not have a plain name", line),
                         "Write the name out, as in OP_ADD(MyOperator).");
      }
      added_.push_back({std::string(argument), Kind::ai_core, line});
    } else if (callee == "AddConfig") {
      Configs& configs = open_.empty() ? outside_ : open_.back().op_class->configs;
      if (text.empty()) configs.has_variable = true;
      if (!text.empty()) configs.socs.insert(text);
    } else if (callee == "Input" || callee == "Output" || callee == "Attr") {
      read_interface_call(callee, text);
    } else {
      return;
    }
    count_.add(1);
  }

  void read_interface_call(std::string_view callee, std::string_view name) {
    if (tokens_.previous(4) == "." || tokens_.previous(4) == "->") {
      const std::string_view object = tokens_.previous(tokens_.previous(5) == ")" ? 6 : 5);
      helpers_add_ = helpers_add_ || helper_parameters_.count(object) != 0;
      if (object != "this") return;  // A config restates an input for one SoC.
    }
    if (open_.empty()) return;
    OpClass& op_class = *open_.back().op_class;
    if (name.empty() || tokens_.open_conditions() > open_.back().conditions) {
      op_class.is_countable = false;
    }
    (callee == "Input"  ? op_class.inputs
     : callee == "Attr" ? op_class.attributes
                        : op_class.outputs)
        .insert(name);
  }

  OpDefinition describe(FileDeclaration declaration) {
    const auto alias = aliases_.find(declaration.name);
    const auto found =
        classes_.find(alias == aliases_.end() ? std::string_view(declaration.name) : alias->second);
    if (found == classes_.end()) return {std::move(declaration), {}};
    const OpClass& op_class = found->second;
    count_.add(op_class.attributes.size() + op_class.bases.size() + op_class.helpers.size() +
               op_class.config_helpers.size());
    if (is_countable(op_class)) {
      declaration.interface = {op_class.inputs.size(),
                               op_class.outputs.size(),
                               {op_class.attributes.begin(), op_class.attributes.end()}};
    }
    return {std::move(declaration), socs_of(op_class)};
  }

  [[nodiscard]] bool is_countable(const OpClass& op_class) const {
    const auto may_add = [&](std::string_view helper) {
      return helpers_add_ || local_helpers_.count(helper) == 0;
    };
    return op_class.is_countable && !op_class.has_macro && op_class.bases == Words{"OpDef"} &&
           !any(op_class.helpers, may_add) &&
           !(op_class.inputs.empty() && op_class.outputs.empty());
  }

  std::vector<std::string> socs_of(const OpClass& op_class) {
    // What we cannot see may add any SoC.
    const auto is_unseen = [&](std::string_view helper) {
      return local_helpers_.count(helper) == 0;
    };
    if (op_class.has_macro || any(op_class.helpers, is_unseen) ||
        any(op_class.config_helpers, is_unseen))
      return {};
    std::vector<const Configs*> all = {&op_class.configs};
    if (!op_class.helpers.empty() || !op_class.config_helpers.empty()) all.push_back(&outside_);
    for (const std::string_view base : op_class.bases) {
      if (base == "OpDef") continue;
      const auto found = classes_.find(base);
      if (found == classes_.end()) return {};
      all.push_back(&found->second.configs);
    }
    std::vector<std::string> socs;
    for (const Configs* configs : all) {
      if (configs->has_variable) return {};
      count_.add(configs->socs.size());
      for (const std::string_view soc : configs->socs) socs.push_back(lower_case(soc));
    }
    sort_unique(socs);
    return socs;
  }

  /// A class takes the room of about this many declarations.
  static constexpr std::size_t kClassCost = 5;

  CppTokens& tokens_;
  DeclarationCount count_;
  Declarations added_;
  std::map<std::string_view, OpClass> classes_;
  std::map<std::string_view, std::string_view> aliases_;
  std::vector<OpenClass> open_;
  std::vector<std::string_view> callees_;  ///< the token before each open parenthesis
  OpClass* next_owner_ = nullptr;          ///< the class that the next `{` belongs to
  std::size_t braces_ = 0;
  bool in_class_head_ = false;
  bool has_op_def_ = false;  ///< whether `OpDef` or its namespace has been seen
  Configs outside_;
  Words local_helpers_;      ///< functions in this file that take an OpDef
  Words helper_parameters_;  ///< what they call it
  bool helpers_add_ = false;
};

}  // namespace

std::vector<OpDefinition> read_op_definitions(CppTokens& tokens) {
  return DefinitionReader(tokens).read();
}

}  // namespace optype_collector::internal
