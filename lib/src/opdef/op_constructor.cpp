#include "opdef/op_constructor.h"

#include <map>
#include <set>
#include <utility>

#include "cpp/calls.h"
#include "cpp/expression.h"
#include "cpp/variables.h"
#include "cpp/words.h"
#include "opdef/draft_builder.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

using Is = Referent::Is;

/// Whether a function that is called has the operator as `this`.
enum class CallKind { member, free };

/// Whether an expression is a whole statement, or its value is used. A call that is a whole
/// statement may be a macro that stands for any code.
enum class UsedAs { statement, value };

/// One call of a function.
struct CallFrame {
  const CppFunction* function = nullptr;
  std::size_t conditions = 0;  ///< the `#if`s that the call is under
  bool is_unsure = false;      ///< the statement at hand may run any number of times
  std::map<std::string_view, Referent> names = {};        ///< the objects in scope, `this` too
  std::map<std::string_view, Expression> arguments = {};  ///< by the name of their parameter
  const CallFrame* caller = nullptr;
};

/// Whether a config with this initializer overrides nothing. It may be given the name of a SoC.
bool makes_fresh_config(Expression value) {
  if (value.empty()) return true;
  return (value[0] == "(" || value[0] == "{") &&
         (value.size() == 2 || (value.size() == 3 && is_string_literal(value[1])));
}

/// A small interpreter. It goes through the statements in order, tracks which names stand for the
/// operator or one of its parts, and hands each call on those to a `DraftBuilder`.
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
      // A member's initializer, as in `int n = AddBias();`, runs with the constructor too.
      for (const Expression each : scope->declarations)
        scan_opaque(each.from(each.find("=")), frame);
      for (const auto& [name, function] : scope->functions) {
        if (reached_.count(&function) == 0 && !contains(function.head, "static"))
          call_function(function, {}, frame, CallKind::member);
      }
    }
    return builder_.finish();
  }

 private:
  // NOLINTBEGIN(misc-no-recursion): `spend` bounds the depth.
  /// Runs the constructor of a class, after those of its bases.
  void construct(std::string_view name, Expression arguments, CallFrame& caller) {
    const CppScope* scope = outline_.find_class(name);
    if (scope == nullptr || contains(classes_, scope)) return builder_.forget({Is::op_def});
    const bool has_room = builder_.spend(1, classes_.size());
    if (!has_room) return;
    classes_.push_back(scope);
    const auto is_macro = [&](Expression each) {
      return is_macro_name(each[0]) && each[0] != name;
    };
    // If only one side of an `#if` has the constructor, the other side's is somewhere unseen.
    const bool is_one_sided =
        scope->functions.count(name) == 1 &&
        outline_.conditions_over(scope->functions.find(name)->second.head) > conditions_;
    // An `#include` or a macro in the class may add members that we cannot see. A class with no
    // base is no `OpDef` as it stands.
    if (scope->has_include || scope->bases.empty() || is_one_sided ||
        any(scope->declarations, is_macro))
      builder_.forget({Is::op_def});
    const auto [first, last] = scope->functions.equal_range(name);
    // The constructor is declared here, but its body is in another file.
    if (first == last && declares(*scope, name)) builder_.forget({Is::op_def});
    CallFrame frame =
        first == last ? caller : enter(first->second, arguments, caller, CallKind::member);
    // Only the first of several constructors is walked, and it may not be the one that runs.
    frame.is_unsure = frame.is_unsure || scope->functions.count(name) > 1;
    const Expression head = first == last ? Expression() : first->second.head;
    const Expression initializers = head.from(head.find(":") + 1);
    for (const std::string_view base : scope->bases) {
      if (base != "OpDef") construct(base, initializers.inside(initializers.find(base) + 1), frame);
    }
    // An initializer such as `helper_(this)` hands the operator to code that is not walked.
    if (contains(initializers, "this")) builder_.forget({Is::op_def});
    if (first != last) run_body(frame);
  }

  /// The frame for a call, with each parameter bound to what its argument in `given` refers to.
  CallFrame enter(const CppFunction& callee, Expression given, CallFrame& caller, CallKind kind) {
    CallFrame frame{&callee, conditions_at(given, caller), caller.is_unsure};
    frame.caller = &caller;
    if (kind == CallKind::member) frame.names["this"] = {Is::op_def};
    const std::vector<Expression> arguments = given.items();
    const std::vector<Expression> parameters = callee.parameters.items();
    builder_.spend(1 + callee.parameters.size());
    for (std::size_t at = 0; at < arguments.size(); ++at) {
      const auto parameter = at < parameters.size() ? variable_in(parameters[at]) : std::nullopt;
      Referent value = evaluate(arguments[at], caller);
      // An object cannot be tracked into a parameter that has no name or is variadic. The tokenizer
      // splits `...` into three dots.
      if (!parameter || contains(parameters[at], ".")) builder_.forget(value);
      if (!parameter) continue;
      // A config that is passed by value is copied. Its type then ends in a word, and not in `&` or
      // `*`.
      if (value.is == Is::config && is_identifier(parameter->type.back()))
        value = builder_.new_config(builder_.operands_in(value), frame.conditions);
      if (value.is != Is::other) frame.names[parameter->name] = value;
      frame.arguments[parameter->name] = arguments[at];
    }
    return frame;
  }

  Referent call_function(const CppFunction& callee, Expression given, CallFrame& caller,
                         CallKind kind) {
    CallFrame frame = enter(callee, given, caller, kind);
    return run_body(frame);
  }

  /// Runs the statements of the frame's function, and returns what it returns.
  Referent run_body(CallFrame& frame) {
    // An unsure call that is given no part of the operator can tell nothing new the second time.
    const bool is_first_call = reached_.insert(frame.function).second;
    if (!is_first_call && frame.names.empty() && frame.is_unsure) return {};
    if (frame.function->has_include) forget_all(frame);
    bool is_rest_unsure = frame.is_unsure;
    for (auto [statement, is_conditional] : frame.function->body) {
      const bool has_room = builder_.spend(statement.size(), depth_);
      if (!has_room) break;
      frame.is_unsure = is_rest_unsure || is_conditional;
      while (const std::size_t length = branch_length(statement)) {
        scan_opaque(statement.between(1, length), frame);
        statement = statement.from(length);
      }
      if (statement[0] != "return") {
        run_statement(statement, frame);
      } else if (frame.is_unsure) {
        scan_opaque(statement.from(1), frame);
        // After `if (…) return;`, the rest of the function may not run.
        is_rest_unsure = true;
      } else {
        return evaluate(statement.from(1), frame);
      }
    }
    return {};
  }

  void run_statement(Expression statement, CallFrame& frame) {
    constexpr std::size_t kVoidCastTokens = 3;
    const bool is_void = statement[0] == "(" && statement[1] == "void" && statement[2] == ")";
    const std::optional<CppVariable> variable = variable_in(statement);
    // A statement that starts in capitals, or is one bare word such as `add_bias;`, may be a macro
    // that changes any object in scope.
    if (may_be_macro(statement[0], frame) && (is_macro_name(statement[0]) || statement.size() == 1))
      forget_all(frame);
    if (variable) return declare(*variable, statement, frame);
    const Referent target = named(statement[0], frame);
    if (statement[1] == "=" && target.is == Is::config &&
        certainty_of(statement, target, frame) == Certainty::sure) {
      target.config->operands = builder_.operands_in(evaluate(statement.from(2), frame));
    } else if (is_void) {
      evaluate(statement.from(kVoidCastTokens), frame);
    } else {
      evaluate(statement, frame, UsedAs::statement);
    }
  }

  /// Binds a new variable to the object that it refers to, or to a new config.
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
      // An object of another class may store a reference to what it is given, and change it later.
      builder_.forget(std::exchange(value, {}));
    }
    // Blocks make no scopes here, so a name that is declared in a branch may be either object.
    if (frame.is_unsure && frame.names.count(name) != 0) {
      builder_.forget(std::exchange(value, {}));
      builder_.forget(frame.names[name]);
    }
    if (value.is != Is::other || frame.names.count(name) != 0) frame.names[name] = value;
  }

  /// Makes the calls in an expression, and returns what it refers to.
  Referent evaluate(Expression text, CallFrame& frame, UsedAs used_as = UsedAs::value) {
    while (text[0] == "*" || text[0] == "&" || text[0] == "::") text = text.from(1);
    if (text.empty()) return {};
    Referent result;
    ++depth_;
    const bool has_room = builder_.spend(text.size(), depth_);
    if (has_room && text.end_of_chain(0) == text.size()) {
      result = follow(text, frame, used_as);
    } else if (has_room) {
      scan_opaque(text, frame, used_as);
    }
    --depth_;
    return result;
  }

  /// For code that is no plain chain of calls, such as a condition or a lambda. Each call in it
  /// counts as unsure, and each object that it hands on becomes unknown.
  void scan_opaque(Expression text, CallFrame& frame, UsedAs used_as = UsedAs::value) {
    const bool was_unsure = std::exchange(frame.is_unsure, true);
    const bool has_room = builder_.spend(text.size(), ++depth_);
    for (std::size_t at = 0; has_room && at < text.size();) {
      const std::string_view before = text[at - 1];
      const bool is_member = before == "." || before == "->";
      // A lambda's `[this, &x]` is skipped, since only its body can change what it captures.
      const bool is_capture = text[at] == "[" && (at == 0 || before.find_first_of("=(,{") == 0);
      const std::size_t end = is_capture ? text.closer_of(at) : text.end_of_chain(at);
      if (!is_capture && end > at) {
        // A name that follows a type, as in `for (auto& name : names)`, is a loop's variable or a
        // lambda's parameter. It hides any constant of that name, so it gets an unknown value.
        if (is_identifier(before) || before == "*" || before == "&" || before == ">")
          frame.arguments[text[at]] = {};
        // `is_first` says that the chain starts a statement, as after `;` or `if (…)`. `is_whole`
        // says that it is all of the statement, as `x.DataType(…);` is. At the very start it needs
        // no `;`, since a macro's call needs none, but it must not be assigned to.
        const bool is_first = at == 0 ? used_as == UsedAs::statement
                                      : before == "else" || before.find_first_of(";{})") == 0;
        const bool is_whole = is_first && (text[end] == ";" || (at == 0 && text[end] != "="));
        const Referent object = is_member ? follow_calls({}, text.between(at, end), frame)
                                          : evaluate(text.between(at, end), frame,
                                                     is_whole ? UsedAs::statement : UsedAs::value);
        // Only a `;` shows that the result is dropped. Otherwise, as in `auto& y = x.Format(…)`,
        // the object is handed on and may be changed later.
        if (!is_whole || text[end] != ";") builder_.forget(object);
      }
      at = std::max(end, at + 1);
    }
    --depth_;
    frame.is_unsure = was_unsure;
  }

  /// Follows a chain such as `this->Input("x").ParamType(REQUIRED)`.
  Referent follow(Expression chain, CallFrame& frame, UsedAs used_as) {
    std::string_view owner;
    for (; chain[1] == "::"; chain = chain.from(2)) owner = chain[0];
    // A chain starts with a variable, as `x.f()` does, or else with `(*x)` or a call.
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
                               : call_by_name(owner, chain.between(0, end), frame, used_as);
    return follow_calls(first, chain.from(end), frame);
  }

  /// Applies `.a(…).b(…)` to the object, and returns what the last call returns.
  Referent follow_calls(Referent object, Expression calls, CallFrame& frame) {
    for (std::size_t at = 0; at < calls.size(); ++at) {
      if (calls[at] != "(") continue;
      const std::size_t closer = calls.closer_of(at);
      if (is_identifier(calls[at - 1])) {
        object = call_method(object, calls.between(at - 1, closer + 1), frame);
      } else {
        scan_opaque(calls.between(at + 1, closer), frame);
      }
      at = closer;
    }
    return object;
  }

  /// A call with no object before it. `call` is a name and its parentheses, and `owner` is the
  /// qualifier before that, if any.
  Referent call_by_name(std::string_view owner, Expression call, CallFrame& frame, UsedAs used_as) {
    const std::string_view name = call[0];
    const auto has_it = [&](const CppScope* scope) { return declares(*scope, name); };
    if (name == "OpAICoreConfig" && makes_fresh_config(call.from(1)))
      return builder_.new_config({}, conditions_at(call, frame));
    if (owner != "std" && frame.names.count("this") != 0 &&
        (effect_of(name) != Effect::unknown || any(classes_, has_it)))
      return call_method({Is::op_def}, call, frame);
    for (const CppScope* scope : {outline_.find_class(owner), &outline_.outside()}) {
      if (owner != "std" && scope != nullptr && scope->functions.count(name) != 0)
        return call_any(*scope, call, frame, CallKind::free);
    }
    scan_opaque(call.inside(1), frame);
    // The callee is unseen. If it is given a part of the operator, it is taken for a function that
    // changes only that. Otherwise it may be a macro, which can change anything in scope.
    const auto is_part = [&](std::string_view word) {
      return frame.names.count(word) != 0 || effect_of(word) != Effect::unknown;
    };
    // A call whose value is used counts as a function too. But one that starts with a string, as
    // `add_bias("b", config)` does, is not trusted to change only the part that it is given.
    const bool is_function =
        used_as == UsedAs::value || (!is_string_literal(call[2]) && any(call.from(1), is_part));
    if (owner.empty() && may_be_macro(name, frame) && (!is_function || is_in_capitals(name)))
      forget_all(frame);
    return {};
  }

  /// A call on an object. `call` is a name and its parentheses.
  Referent call_method(Referent object, Expression call, CallFrame& frame) {
    const Effect effect = effect_of(call[0]);
    if (effect == Effect::add_config) {
      const std::vector<Expression> arguments = call.inside(1).items();
      // `AddConfig("ascend910b")` has no config, which is the same as one that overrides nothing.
      const Referent config = arguments.size() > 1 ? evaluate(arguments[1], frame)
                                                   : builder_.new_config({}, /*conditions=*/0);
      frame_ = &frame;
      const auto soc = arguments.empty() ? std::nullopt : values_.spelled("str", arguments[0]);
      builder_.add_config(
          lower_case(soc.value_or("")), config,
          object.is == Is::ai_core ? certainty_of(call, object, frame) : Certainty::unsure);
      return object;
    }
    if (effect == Effect::unknown && object.is == Is::op_def) {
      for (const CppScope* scope : classes_) {
        if (scope->functions.count(call[0]) != 0)
          return call_any(*scope, call, frame, CallKind::member);
        if (declares(*scope, call[0])) forget_all(frame);
      }
      if (is_macro_name(call[0])) forget_all(frame);
    }
    // A method that we do not know may change the objects that it is given.
    if (object.is == Is::other || (effect == Effect::unknown && object.is != Is::item))
      scan_opaque(call.inside(1), frame);
    frame_ = &frame;
    return builder_.apply(object, effect, call, values_, certainty_of(call, object, frame));
  }

  /// Runs each overload that the call may mean. If there are several, each is unsure.
  Referent call_any(const CppScope& scope, Expression call, CallFrame& frame, CallKind kind) {
    constexpr std::size_t kDeclarationsPerStep = 8;  // `callees_of` only glances at most of them.
    std::size_t steps = scope.declarations.size() / kDeclarationsPerStep;
    for (auto [each, last] = scope.functions.equal_range(call[0]); each != last; ++each)
      steps += 1 + each->second.parameters.size();
    const bool has_room = builder_.spend(steps);
    const auto callees =
        has_room ? callees_of(outline_, scope, call) : std::vector<const CppFunction*>();
    if (callees.empty()) scan_opaque(call.inside(1), frame);
    if (callees.empty() && kind == CallKind::member) forget_all(frame);
    const bool was_unsure = std::exchange(frame.is_unsure, frame.is_unsure || callees.size() > 1);
    Referent result;
    for (const CppFunction* each : callees) {
      const bool has_room_for_call = builder_.spend(1);
      if (!has_room_for_call) break;
      CallFrame callee = enter(*each, call.inside(1), frame, kind);
      callee.conditions = conditions_at(call, frame);
      result = run_body(callee);
    }
    frame.is_unsure = was_unsure;
    return result;
  }
  // NOLINTEND(misc-no-recursion)

  /// Makes every object in scope unknown, since code that we cannot see may reach any of them.
  void forget_all(const CallFrame& frame) {
    builder_.spend(frame.names.size());
    for (const auto& [name, object] : frame.names) builder_.forget(object);
  }

  /// Whether the word is none that we know: no object in scope, harmless call or method of CANN.
  static bool may_be_macro(std::string_view word, const CallFrame& frame) {
    return is_identifier(word) && frame.names.count(word) == 0 && !is_harmless_call(word) &&
           effect_of(word) == Effect::unknown;
  }

  bool declares(const CppScope& scope, std::string_view name) {
    builder_.spend(scope.declarations.size());
    return declares_function(scope, name);
  }

  /// What a local name refers to. Members and globals are not tracked, since any code may change
  /// them.
  static Referent named(std::string_view name, const CallFrame& frame) {
    const auto found = frame.names.find(name);
    return found == frame.names.end() ? Referent() : found->second;
  }

  /// The value of a parameter or a constant. The token may come from an argument, so it is looked
  /// up in the frame of the function whose text holds it. Each use counts as work, since a value is
  /// read anew each time.
  Expression value_of(std::string_view name, const CallFrame* frame) {
    // `name` is a view into the file's text, so its address tells which function it stands in.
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

  /// It is sure if the text runs exactly once whenever the object that it changes is compiled.
  [[nodiscard]] Certainty certainty_of(Expression text, Referent object,
                                       const CallFrame& frame) const {
    if (frame.is_unsure) return Certainty::unsure;
    const std::size_t of_object =
        std::max(conditions_, object.config != nullptr ? object.config->conditions : 0);
    return conditions_at(text, frame) <= of_object ? Certainty::sure : Certainty::unsure;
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
