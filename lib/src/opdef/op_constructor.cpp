#include "opdef/op_constructor.h"

#include <set>

#include "opdef/draft_builder.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

using Is = Referent::Is;

/// One call of a function.
struct CallFrame {
  const CppFunction* function = nullptr;
  std::size_t depth = 0;
  std::size_t conditions = 0;  ///< the `#if`s that the call is under
  std::map<std::string_view, Referent> names = {};
  std::map<std::string_view, Expression> arguments = {};  ///< by the name of their parameter
};

/// Whether a config with this initializer overrides nothing. It may be given the name of a SoC.
bool makes_fresh_config(Expression value) {
  if (value.empty()) return true;
  return (value[0] == "(" || value[0] == "{") &&
         (value.size() == 2 || (value.size() == 3 && is_string_literal(value[1])));
}

class ConstructorRun {
 public:
  ConstructorRun(const CppOutline& outline, const CppConstants& constants, const CppScope& op_class,
                 std::size_t& steps_left)
      : outline_(outline), constants_(constants), class_(op_class), builder_(steps_left) {}

  OpDraft run(std::string_view name) {
    if (class_.functions.count(name) == 1) {
      CallFrame frame{&class_.functions.find(name)->second};
      conditions_ = outline_.conditions_over(frame.function->head);
      run_body(frame);
    }
    pass_over_unreached(class_);
    for (const std::string_view base : class_.bases) {
      if (const CppScope* scope = outline_.find_class(base)) pass_over_unreached(*scope);
    }
    while (!passed_over_.empty()) {
      const CppFunction* function = passed_over_.back();
      passed_over_.pop_back();
      pass_over_body(*function);
    }
    return builder_.finish();
  }

 private:
  // NOLINTBEGIN(misc-no-recursion): `spend` bounds the depth.
  Referent run_body(CallFrame& frame) {
    reached_.insert(frame.function);
    bool may_have_returned = false;
    for (const auto& [tokens, is_conditional] : frame.function->body) {
      if (!builder_.spend(tokens.size(), frame.depth)) break;
      if (is_conditional || may_have_returned) {
        pass_over(tokens, frame);
        may_have_returned = may_have_returned || contains(tokens, "return");
      } else if (tokens[0] == "return") {
        return evaluate(tokens.from(1), frame);
      } else {
        run_statement(tokens, frame);
      }
    }
    return {};
  }

  void run_statement(Expression statement, CallFrame& frame) {
    const std::optional<CppVariable> variable = variable_in(statement);
    if (statement[1] == "=" && frame.names.count(statement[0]) != 0) {
      const Referent target = frame.names[statement[0]];
      const Referent value = evaluate(statement.from(2), frame);
      if (target.is == Is::config && is_certain(statement, target, frame) && frame.depth == 0) {
        frame.names[statement[0]] =
            builder_.new_config(builder_.operands_in(value), target.config->conditions);
      } else {
        builder_.forget(target);
      }
    } else if (!variable) {
      evaluate(statement, frame);
    } else {
      const bool is_reference = contains(variable->type, "&") || contains(variable->type, "*");
      Referent value = evaluate(variable->value, frame);
      const bool is_auto = contains(variable->type, "auto");
      const bool is_config = contains(variable->type, "OpAICoreConfig");
      if (!is_reference && (is_config || (is_auto && value.is == Is::config))) {
        value = builder_.new_config(
            makes_fresh_config(variable->value) ? DraftOperands() : builder_.operands_in(value),
            conditions_at(statement, frame));
      } else if (!is_reference && !is_auto) {
        // An object of another class may keep what it is given, and change it.
        builder_.forget(value);
        return;
      }
      if (value.is != Is::other) frame.names[variable->name] = value;
    }
  }

  /// Follows a chain such as `this->Input("x").ParamType(REQUIRED)`.
  Referent evaluate(Expression chain, CallFrame& frame) {
    const Referent result =
        builder_.spend(chain.size(), ++frame.depth) ? follow(chain, frame) : Referent();
    --frame.depth;
    return result;
  }

  Referent follow(Expression chain, CallFrame& frame) {
    while (chain[0] == "*" || chain[0] == "&") chain = chain.from(1);
    if (chain[0] == "(" && chain[1] == "void" && chain[2] == ")") chain = chain.from(3);
    while (chain[1] == "::") chain = chain.from(2);
    if (chain.empty()) return {};
    Referent current{Is::op_def};
    std::size_t at = 0;
    if (chain[0] == "(") {
      current = evaluate(chain.inside(0), frame);
      at = chain.closer_of(0) + 2;
    } else if (chain[1] != "(") {
      current = named(chain[0], frame);
      if (chain[1] == ".") frame.arguments.erase(chain[0]);
      at = 2;
    }
    for (; at == 0 || chain[at - 1] == "." || chain[at - 1] == "->"; at += 2) {
      if (chain[at + 1] != "(") break;
      const std::size_t closer = chain.closer_of(at + 1);
      current = call(current, chain.between(at, closer + 1), frame);
      at = closer;
    }
    if (at - 1 >= chain.size()) return current;
    frame.arguments.erase(chain[0]);  // It may be assigned to.
    if (current.is != Is::op_def) builder_.forget(current);
    pass_over(chain.from(at - 1), frame);
    return {};
  }

  /// `text` is the method's name and its parentheses.
  Referent call(Referent object, Expression text, CallFrame& frame) {
    const std::string_view method = text[0];
    const Expression arguments = text.between(2, text.size() - 1);
    frame_ = &frame;
    if (object.is == Is::item) {
      if (method == "Version" || method == "ValueDepend")
        draft_.version_calls_read.insert(method.data());
      apply_call(*object.item, method, arguments, values_, is_certain(text, object, frame));
      if (!object.item->version && object.config == nullptr) note_unread_version(method);
      if (object.item->is_value_dependent && object.config == nullptr)
        draft_.may_depend_on_values = true;
      return object;
    }
    if (DraftList* list = builder_.list_of(object, method))
      return builder_.item_in(*list, values_.spelled("str", arguments),
                              is_certain(text, object, frame), object);
    if (object.is == Is::op_def && method == "AICore") return {Is::ai_core};
    if (object.is == Is::op_def && method == "OpAICoreConfig") return builder_.new_config({}, 0);
    if (object.is == Is::ai_core && method == "AddConfig") {
      add_config(arguments.items(), is_certain(text, object, frame), frame);
    } else if (const CppFunction* callee = object.is == Is::op_def ? find(method) : nullptr) {
      return call_function(*callee, text, frame);
    } else {
      if (method == "Version" && object.is == Is::other) note_unread_version(method);
      pass_over(arguments, frame);
    }
    return object;
  }

  Referent call_function(const CppFunction& callee, Expression text, CallFrame& caller) {
    CallFrame frame{&callee, caller.depth + 1, conditions_at(text, caller)};
    const std::vector<Expression> arguments = text.inside(1).items();
    const std::vector<Expression> parameters = callee.parameters.items();
    builder_.spend(callee.parameters.size(), frame.depth);
    for (std::size_t at = 0; at < std::min(arguments.size(), parameters.size()); ++at) {
      const std::optional<CppVariable> parameter = variable_in(parameters[at]);
      Referent value = evaluate(arguments[at], caller);
      if (!parameter) continue;
      if (value.is == Is::config && is_identifier(parameter->type.back()))
        value = builder_.new_config(value.config->operands, frame.conditions);
      if (value.is != Is::other) frame.names[parameter->name] = value;
      const Expression given =
          arguments[at].size() == 1 ? value_of(arguments[at][0], caller) : Expression();
      frame.arguments[parameter->name] = given.empty() ? arguments[at] : given;
    }
    return run_body(frame);
  }

  void add_config(const std::vector<Expression>& arguments, bool is_sure, CallFrame& frame) {
    DraftOperands operands;
    if (arguments.size() > 1) operands = builder_.operands_in(evaluate(arguments[1], frame));
    draft_.has_overrides = draft_.has_overrides || !overrides_nothing(operands);
    if (arguments.empty() || !is_string_literal(arguments[0][0])) return;
    const std::string_view soc = arguments[0][0].substr(1, arguments[0][0].size() - 2);
    const auto [slot, is_new] = draft_.configs.try_emplace(lower_case(soc));
    if (!is_new && !is_sure && !(*slot->second == operands)) operands = builder_.operands_in({});
    if (!last_config_ || !(*last_config_ == operands))
      last_config_ = std::make_shared<const DraftOperands>(std::move(operands));
    slot->second = last_config_;
  }
  // NOLINTEND(misc-no-recursion)

  /// Makes unknown whatever these tokens may change.
  void pass_over(Expression tokens, CallFrame& frame) {
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      const std::string_view word = tokens[at];
      if (!is_word_character(word.front())) continue;
      const bool is_member = tokens[at - 1] == "." || tokens[at - 1] == "->";
      if (is_member && word == "Version") note_unread_version(word);
      if (is_member && word == "ValueDepend") draft_.may_depend_on_values = true;
      if (tokens[at + 1] == "(") {
        const bool is_own = !is_member || tokens[at - 2] == "this" || tokens[at - 3] == "this";
        if (DraftList* list = is_own ? builder_.list_of({Is::op_def}, word) : nullptr)
          list->is_known = false;
        if (word == "AddConfig") pass_over_config(tokens.inside(at + 1).items(), frame);
        // A member that was followed once may add something else when it is called here.
        const CppFunction* callee = is_own ? find(word) : nullptr;
        if (callee != nullptr && class_.functions.find(word) != class_.functions.end() &&
            ever_passed_over_.insert(callee).second) {
          passed_over_.push_back(callee);
        }
      } else if (word == "this" ? tokens[at + 1] != "->" && tokens[at + 2] != "." : !is_member) {
        frame.arguments.erase(word);
        const Referent object = named(word, frame);
        const bool is_given_to_soc = tokens[at - 4] == "AddConfig";
        if (!is_given_to_soc) builder_.forget(object);
      }
    }
  }

  void pass_over_config(const std::vector<Expression>& arguments, const CallFrame& frame) {
    draft_.configs.clear();
    if (arguments.size() > 1 && named(arguments[1].name(), frame).is != Is::config)
      draft_.has_overrides = true;
  }

  void pass_over_unreached(const CppScope& scope) {
    for (const auto& [name, function] : scope.functions) {
      if (!builder_.spend(1, 0)) return;
      if (reached_.count(&function) == 0) pass_over_body(function);
    }
  }

  void pass_over_body(const CppFunction& function) {
    CallFrame frame{&function};
    for (const CppStatement& each : function.body) {
      if (!builder_.spend(each.tokens.size(), 0)) return;
      pass_over(each.tokens, frame);
    }
  }

  /// A member or a global may have been changed anywhere, so nothing is known of it.
  static Referent named(std::string_view name, const CallFrame& frame) {
    if (name == "this") return {Is::op_def};
    const auto found = frame.names.find(name);
    return found == frame.names.end() ? Referent() : found->second;
  }

  /// A constant is read anew at each use, so each use is charged its length.
  Expression value_of(std::string_view name, const CallFrame& frame) {
    const auto argument = frame.arguments.find(name);
    const Expression value = argument != frame.arguments.end()
                                 ? argument->second
                                 : constants_.find(frame.function, name);
    return builder_.spend(value.size(), 0) ? value : Expression();
  }

  /// Null if the file has no function of this name, or several.
  [[nodiscard]] const CppFunction* find(std::string_view name) const {
    for (const CppScope* scope : {&class_, &outline_.outside()}) {
      const auto [first, last] = scope->functions.equal_range(name);
      if (first != last) return std::next(first) == last ? &first->second : nullptr;
    }
    return nullptr;
  }

  [[nodiscard]] std::size_t conditions_at(Expression text, const CallFrame& frame) const {
    return std::max(frame.conditions, outline_.conditions_over(text));
  }

  /// Whether the text is compiled whenever what it changes is.
  [[nodiscard]] bool is_certain(Expression text, Referent object, const CallFrame& frame) const {
    return conditions_at(text, frame) <=
           std::max(conditions_, object.config != nullptr ? object.config->conditions : 0);
  }

  void note_unread_version(std::string_view word) {
    if (draft_.unread_version.empty()) draft_.unread_version = word;
  }

  const CppOutline& outline_;
  const CppConstants& constants_;
  const CppScope& class_;
  DraftBuilder builder_;
  const CallFrame* frame_ = nullptr;  ///< whose names `values_` reads
  CppValues values_{[this](std::string_view name) { return value_of(name, *frame_); }};
  OpDraft& draft_ = builder_.draft();
  std::shared_ptr<const DraftOperands> last_config_;  ///< that a SoC was given
  std::set<const CppFunction*> reached_;
  std::vector<const CppFunction*> passed_over_;  ///< members whose call was not followed
  std::set<const CppFunction*> ever_passed_over_;
  std::size_t conditions_ = 0;  ///< the `#if`s that the constructor is under
};

}  // namespace

OpDraft follow_constructor(const CppOutline& outline, const CppConstants& constants,
                           std::string_view class_name, std::size_t& steps_left) {
  return ConstructorRun(outline, constants, outline.classes().at(class_name), steps_left)
      .run(class_name);
}

}  // namespace optype_collector::internal
