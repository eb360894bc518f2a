#include "opdef/op_constructor.h"

#include <set>

#include "cpp/calls.h"
#include "cpp/expression.h"
#include "cpp/words.h"
#include "opdef/draft_builder.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

using Is = Referent::Is;

/// One call of a function.
struct CallFrame {
  const CppFunction* function = nullptr;
  std::size_t conditions = 0;  ///< the `#if`s that the call is under
  bool is_unsure = false;      ///< the statement at hand may run any number of times
  std::map<std::string_view, Referent> names = {};        ///< with `this`, in a member
  std::map<std::string_view, Expression> arguments = {};  ///< by the name of their parameter
  const CallFrame* caller = nullptr;
};

/// Whether a config with this initializer overrides nothing. It may be given the name of a SoC.
bool makes_fresh_config(Expression value) {
  if (value.empty()) return true;
  return (value[0] == "(" || value[0] == "{") &&
         (value.size() == 2 || (value.size() == 3 && is_string_literal(value[1])));
}

class ConstructorWalk {
 public:
  ConstructorWalk(const CppOutline& outline, const CppConstants& constants, std::size_t& steps_left)
      : outline_(outline), constants_(constants), builder_(steps_left) {}

  OpDraft run(std::string_view class_name, std::size_t conditions) {
    conditions_ = conditions;
    CallFrame frame;
    frame.names["this"] = {Is::op_def};
    construct(class_name, {}, frame);
    // A member that was not seen to be called may be called in a way that we do not know.
    frame.is_unsure = true;
    for (const CppScope* scope : classes_) {
      for (const Expression each : scope->declarations) pass_over(each.from(each.find("=")), frame);
      for (const auto& [name, function] : scope->functions) {
        if (reached_.count(&function) == 0 && !contains(function.head, "static"))
          call_function(function, {}, frame, true);
      }
    }
    return builder_.finish();
  }

 private:
  // NOLINTBEGIN(misc-no-recursion): `spend` bounds the depth.
  void construct(std::string_view name, Expression arguments, CallFrame& caller) {
    const CppScope* scope = outline_.find_class(name);
    if (scope == nullptr || contains(classes_, scope) || !builder_.spend(1, classes_.size()))
      return builder_.forget({Is::op_def});
    classes_.push_back(scope);
    const auto is_macro = [&](Expression each) {
      return is_macro_name(each[0]) && each[0] != name;
    };
    // Where only one side of an `#if` has the class, another must come from somewhere.
    const bool is_one_sided =
        scope->functions.count(name) == 1 &&
        outline_.conditions_over(scope->functions.find(name)->second.head) > conditions_;
    if (scope->has_include || scope->bases.empty() || is_one_sided ||
        any(scope->declarations, is_macro))
      builder_.forget({Is::op_def});
    const auto [first, last] = scope->functions.equal_range(name);
    if (first == last && declares(*scope, name)) builder_.forget({Is::op_def});
    CallFrame frame = first == last ? caller : enter(first->second, arguments, caller, true);
    frame.is_unsure = frame.is_unsure || scope->functions.count(name) > 1;
    const Expression head = first == last ? Expression() : first->second.head;
    const Expression initializers = head.from(head.find(":") + 1);
    for (const std::string_view base : scope->bases) {
      if (base != "OpDef") construct(base, initializers.inside(initializers.find(base) + 1), frame);
    }
    if (contains(initializers, "this")) builder_.forget({Is::op_def});
    if (first != last) run_body(frame);
  }

  CallFrame enter(const CppFunction& callee, Expression given, CallFrame& caller, bool is_member) {
    CallFrame frame{&callee, conditions_at(given, caller), caller.is_unsure};
    frame.caller = &caller;
    if (is_member) frame.names["this"] = {Is::op_def};
    const std::vector<Expression> arguments = given.items();
    const std::vector<Expression> parameters = callee.parameters.items();
    builder_.spend(1 + callee.parameters.size());
    for (std::size_t at = 0; at < arguments.size(); ++at) {
      const auto parameter = at < parameters.size() ? variable_in(parameters[at]) : std::nullopt;
      Referent value = evaluate(arguments[at], caller);
      if (!parameter || contains(parameters[at], ".")) builder_.forget(value);
      if (!parameter) continue;
      if (value.is == Is::config && is_identifier(parameter->type.back()))
        value = builder_.new_config(builder_.operands_in(value), frame.conditions);
      if (value.is != Is::other) frame.names[parameter->name] = value;
      frame.arguments[parameter->name] = arguments[at];
    }
    return frame;
  }

  Referent call_function(const CppFunction& callee, Expression given, CallFrame& caller,
                         bool is_member) {
    CallFrame frame = enter(callee, given, caller, is_member);
    return run_body(frame);
  }

  Referent run_body(CallFrame& frame) {
    // In a branch, a function that is given no part of the operator has nothing more to tell.
    if (!reached_.insert(frame.function).second && frame.names.empty() && frame.is_unsure)
      return {};
    if (frame.function->has_include) forget_all(frame);
    bool is_rest_unsure = frame.is_unsure;
    for (auto [statement, is_conditional] : frame.function->body) {
      if (!builder_.spend(statement.size(), depth_)) break;
      frame.is_unsure = is_rest_unsure || is_conditional;
      while (const std::size_t length = branch_length(statement)) {
        pass_over(statement.between(1, length), frame);
        statement = statement.from(length);
      }
      if (statement[0] != "return") {
        run_statement(statement, frame);
      } else if (frame.is_unsure) {
        pass_over(statement.from(1), frame);
        is_rest_unsure = true;
      } else {
        return evaluate(statement.from(1), frame);
      }
    }
    return {};
  }

  void run_statement(Expression statement, CallFrame& frame) {
    const bool is_void = statement[0] == "(" && statement[1] == "void" && statement[2] == ")";
    const std::optional<CppVariable> variable = variable_in(statement);
    if (may_be_macro(statement[0], frame) && (is_macro_name(statement[0]) || statement.size() == 1))
      forget_all(frame);
    if (variable) return declare(*variable, statement, frame);
    const Referent target = named(statement[0], frame);
    if (statement[1] == "=" && target.is == Is::config && is_sure(statement, target, frame)) {
      target.config->operands = builder_.operands_in(evaluate(statement.from(2), frame));
    } else {
      evaluate(statement.from(is_void ? 3 : 0), frame, !is_void);
    }
  }

  void declare(const CppVariable& variable, Expression statement, CallFrame& frame) {
    const auto& [type, name, initializer] = variable;
    const bool is_reference = contains(type, "&") || contains(type, "*");
    const bool is_auto = contains(type, "auto");
    Referent value = evaluate(initializer, frame);
    if (initializer[0] == "[") {
      value = {Is::lambda};
    } else if (!is_reference &&
               (contains(type, "OpAICoreConfig") || (is_auto && value.is == Is::config))) {
      value = builder_.new_config(
          makes_fresh_config(initializer) ? DraftOperands() : builder_.operands_in(value),
          conditions_at(statement, frame));
    } else if (!is_reference && !is_auto) {
      // An object of another class may keep what it is given, and change it.
      builder_.forget(std::exchange(value, {}));
    }
    // Blocks make no scopes here, so a name that is declared in a branch may be either object.
    if (frame.is_unsure && frame.names.count(name) != 0) {
      builder_.forget(std::exchange(value, {}));
      builder_.forget(frame.names[name]);
    }
    if (value.is != Is::other || frame.names.count(name) != 0) frame.names[name] = value;
  }

  Referent evaluate(Expression text, CallFrame& frame, bool is_statement = false) {
    while (text[0] == "*" || text[0] == "&" || text[0] == "::") text = text.from(1);
    Referent result;
    if (!text.empty() && builder_.spend(text.size(), ++depth_)) {
      if (text.end_of_chain(0) == text.size()) {
        result = follow(text, frame, is_statement);
      } else {
        pass_over(text, frame, is_statement);
      }
    }
    if (!text.empty()) --depth_;
    return result;
  }

  /// For what is no plain chain. Each call in it may be made, and each object in it may be changed.
  void pass_over(Expression text, CallFrame& frame, bool is_statement = false) {
    const bool was_unsure = std::exchange(frame.is_unsure, true);
    const bool has_room = builder_.spend(text.size(), ++depth_);
    for (std::size_t at = 0; has_room && at < text.size();) {
      const std::string_view before = text[at - 1];
      const bool is_member = before == "." || before == "->";
      const bool is_capture = text[at] == "[" && (at == 0 || before.find_first_of("=(,{") == 0);
      const std::size_t end = is_capture ? text.closer_of(at) : text.end_of_chain(at);
      if (!is_capture && end > at) {
        // A loop's variable or a lambda's parameter hides a constant of its name.
        if (is_identifier(before) || before == "*" || before == "&" || before == ">")
          frame.arguments[text[at]] = {};
        const bool is_first =
            at == 0 ? is_statement : before == "else" || before.find_first_of(";{})") == 0;
        const bool is_whole = is_first && (text[end] == ";" || (at == 0 && text[end] != "="));
        const Referent object = is_member ? follow_calls({}, text.between(at, end), frame)
                                          : evaluate(text.between(at, end), frame, is_whole);
        if (!is_whole || text[end] != ";") builder_.forget(object);
      }
      at = std::max(end, at + 1);
    }
    --depth_;
    frame.is_unsure = was_unsure;
  }

  /// Follows a chain such as `this->Input("x").ParamType(REQUIRED)`.
  Referent follow(Expression chain, CallFrame& frame, bool is_statement) {
    std::string_view owner;
    for (; chain[1] == "::"; chain = chain.from(2)) owner = chain[0];
    if (chain[0] != "(" && chain[1] != "(") {
      // What a parameter holds may be changed by whatever is done with it.
      const auto argument = frame.arguments.find(chain[0]);
      if (argument != frame.arguments.end() && (frame.is_unsure || chain.size() > 1))
        argument->second = {};
      return follow_calls(named(chain[0], frame), chain.from(1), frame);
    }
    const std::size_t end = chain.closer_of(chain[0] == "(" ? 0 : 1) + 1;
    const Referent first = chain[0] == "("
                               ? evaluate(chain.inside(0), frame)
                               : call_by_name(owner, chain.between(0, end), frame, is_statement);
    return follow_calls(first, chain.from(end), frame);
  }

  Referent follow_calls(Referent object, Expression calls, CallFrame& frame) {
    for (std::size_t at = 0; at < calls.size(); ++at) {
      if (calls[at] != "(") continue;
      const std::size_t closer = calls.closer_of(at);
      if (is_identifier(calls[at - 1])) {
        object = call_method(object, calls.between(at - 1, closer + 1), frame);
      } else {
        pass_over(calls.between(at + 1, closer), frame);
      }
      at = closer;
    }
    return object;
  }

  /// `call` is a name and its parentheses.
  Referent call_by_name(std::string_view owner, Expression call, CallFrame& frame,
                        bool is_statement) {
    const std::string_view name = call[0];
    const auto has_it = [&](const CppScope* scope) { return declares(*scope, name); };
    if (name == "OpAICoreConfig" && makes_fresh_config(call.from(1)))
      return builder_.new_config({}, conditions_at(call, frame));
    if (owner != "std" && frame.names.count("this") != 0 &&
        (effect_of(name) != Effect::unknown || any(classes_, has_it)))
      return call_method({Is::op_def}, call, frame);
    for (const CppScope* scope : {outline_.find_class(owner), &outline_.outside()}) {
      if (owner != "std" && scope != nullptr && scope->functions.count(name) != 0)
        return call_any(*scope, call, frame, false);
    }
    pass_over(call.inside(1), frame);
    // What is given a part of the operator is taken for a function, which changes only that.
    const auto is_part = [&](std::string_view word) {
      return frame.names.count(word) != 0 || effect_of(word) != Effect::unknown;
    };
    const bool is_function =
        !is_statement || (!is_string_literal(call[2]) && any(call.from(1), is_part));
    if (owner.empty() && may_be_macro(name, frame) && (!is_function || is_in_capitals(name)))
      forget_all(frame);
    return {};
  }

  Referent call_method(Referent object, Expression call, CallFrame& frame) {
    const Effect effect = effect_of(call[0]);
    if (effect == Effect::add_config) {
      const std::vector<Expression> arguments = call.inside(1).items();
      const Referent config =
          arguments.size() > 1 ? evaluate(arguments[1], frame) : builder_.new_config({}, 0);
      frame_ = &frame;
      const auto soc = arguments.empty() ? std::nullopt : values_.spelled("str", arguments[0]);
      builder_.add_config(lower_case(soc.value_or("")), config,
                          object.is == Is::ai_core && is_sure(call, object, frame));
      return object;
    }
    if (effect == Effect::unknown && object.is == Is::op_def) {
      for (const CppScope* scope : classes_) {
        if (scope->functions.count(call[0]) != 0) return call_any(*scope, call, frame, true);
        if (declares(*scope, call[0])) forget_all(frame);
      }
      if (is_macro_name(call[0])) forget_all(frame);
    }
    if (object.is == Is::other || (effect == Effect::unknown && object.is != Is::item))
      pass_over(call.inside(1), frame);
    frame_ = &frame;
    return builder_.apply(object, effect, call, values_, is_sure(call, object, frame));
  }

  /// Of several functions of one name, any may be the one.
  Referent call_any(const CppScope& scope, Expression call, CallFrame& frame, bool is_member) {
    std::size_t steps = scope.declarations.size() / 8;
    for (auto [each, last] = scope.functions.equal_range(call[0]); each != last; ++each)
      steps += 1 + each->second.parameters.size();
    const auto callees = builder_.spend(steps) ? callees_of(outline_, scope, call)
                                               : std::vector<const CppFunction*>();
    if (callees.empty()) pass_over(call.inside(1), frame);
    if (callees.empty() && is_member) forget_all(frame);
    const bool was_unsure = std::exchange(frame.is_unsure, frame.is_unsure || callees.size() > 1);
    Referent result;
    for (const CppFunction* each : callees) {
      if (!builder_.spend(1)) break;
      CallFrame callee = enter(*each, call.inside(1), frame, is_member);
      callee.conditions = conditions_at(call, frame);
      result = run_body(callee);
    }
    frame.is_unsure = was_unsure;
    return result;
  }
  // NOLINTEND(misc-no-recursion)

  /// For code that we cannot see, which can reach whatever has a name there.
  void forget_all(const CallFrame& frame) {
    builder_.spend(frame.names.size());
    for (const auto& [name, object] : frame.names) builder_.forget(object);
  }

  static bool may_be_macro(std::string_view word, const CallFrame& frame) {
    return is_identifier(word) && frame.names.count(word) == 0 && !is_harmless_call(word) &&
           effect_of(word) == Effect::unknown;
  }

  bool declares(const CppScope& scope, std::string_view name) {
    builder_.spend(scope.declarations.size());
    return declares_function(scope, name);
  }

  /// A member or a global may have been changed anywhere, so nothing is known of it.
  static Referent named(std::string_view name, const CallFrame& frame) {
    const auto found = frame.names.find(name);
    return found == frame.names.end() ? Referent() : found->second;
  }

  /// A name means what it does where it stands, which for an argument is in a caller. A constant is
  /// read anew at each use, so each use is charged its length.
  Expression value_of(std::string_view name, const CallFrame* frame) {
    const auto holds_name = [&](const CppFunction* function) {
      if (function == nullptr) return false;
      const Expression last =
          function->body.empty() ? function->head : function->body.back().tokens;
      return name.data() >= function->head[0].data() && name.data() <= last.back().data();
    };
    while (frame != nullptr && !holds_name(frame->function)) frame = frame->caller;
    const Expression value =
        frame != nullptr && frame->arguments.count(name) != 0
            ? frame->arguments.at(name)
            : constants_.find(frame != nullptr ? frame->function : nullptr, name);
    return builder_.spend(value.size()) ? value : Expression();
  }

  [[nodiscard]] std::size_t conditions_at(Expression text, const CallFrame& frame) const {
    return std::max(frame.conditions, outline_.conditions_over(text));
  }

  /// Whether the text runs once, whenever what it changes is compiled.
  [[nodiscard]] bool is_sure(Expression text, Referent object, const CallFrame& frame) const {
    return !frame.is_unsure &&
           conditions_at(text, frame) <=
               std::max(conditions_, object.config != nullptr ? object.config->conditions : 0);
  }

  const CppOutline& outline_;
  const CppConstants& constants_;
  DraftBuilder builder_;
  const CallFrame* frame_ = nullptr;  ///< whose names `values_` reads
  CppValues values_{[this](std::string_view name) { return value_of(name, frame_); }};
  std::vector<const CppScope*> classes_;  ///< the operator's, and then its bases
  std::set<const CppFunction*> reached_;
  std::size_t conditions_ = 0;  ///< the `#if`s that the `OP_ADD` is under
  std::size_t depth_ = 0;
};

}  // namespace

OpDraft follow_constructor(const CppOutline& outline, const CppConstants& constants,
                           std::string_view class_name, std::size_t conditions,
                           std::size_t& steps_left) {
  return ConstructorWalk(outline, constants, steps_left).run(class_name, conditions);
}

}  // namespace optype_collector::internal
