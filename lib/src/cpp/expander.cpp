#include "cpp/expander.h"

#include <deque>
#include <optional>
#include <utility>

#include "cpp/expression.h"
#include "cpp/words.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

using UnitToken = TranslationUnit::Token;
using UnitTokens = std::vector<UnitToken>;

/// Thrown to give up on one outermost use, which is then left as it stands.
struct CannotExpand {
  const char* reason = "is past a limit of depth or size, or its arguments cannot be told apart";
};

/// Does the preprocessor's substitution for one reading. It takes the unit's tokens one by one, and
/// each that starts the use of a macro is expanded to its end before the next.
class Expander {
 public:
  Expander(const TranslationUnit& unit, MacroChoices& choices, std::size_t& tokens_left)
      : unit_(unit), choices_(choices), tokens_left_(tokens_left) {}

  Expansion run() {
    UnitTokens out;
    std::size_t parentheses = 0;
    while (position_ < unit_.tokens.size()) {
      const std::size_t start = position_;
      const std::size_t done = out.size();
      use_ = unit_.tokens[start];
      is_use_needed_ = false;
      // A `(` goes on with the call before it, so `F(a)(b)` counts as one call.
      if (parentheses == 0 && use_.text != "(") outermost_call_ = start;
      try {
        do {
          scan(take(), out);
        } while (has_pending());
      } catch (const CannotExpand& failure) {
        pending_.clear();
        floor_ = 0;
        out.resize(done);
        out.push_back(use_);
        position_ = start + 1;
        if (is_use_needed_) fail(failure.reason);
      }
      for (std::size_t at = done; at < out.size(); ++at) {
        out[at].line = use_.line;
        if (out[at].text == "(") ++parentheses;
        if (out[at].text == ")" && parentheses > 0) --parentheses;
        // The rest of the loop is for a word that has become the first argument of a declaring
        // macro, as in `OP_ADD(NAME)`, and that is or may come from an unexpanded macro.
        if (!(out[at].is_undecided || out[at].is_guess) || at < 2 || out[at - 1].text != "(" ||
            choices_.bearing_of(out[at - 2].text) != Bearing::declares)
          continue;
        need_if_undecided(out[at]);
        if (out[at].is_guess) fail("makes a name from a word that a missing header may define");
      }
    }
    write(out);
    return std::move(result_);
  }

 private:
  /// What a macro was replaced with. The macro is not expanded again until that has been read.
  struct Pending {
    std::string_view macro;
    UnitTokens tokens;
    std::size_t at = 0;
  };
  using Arguments = std::vector<UnitTokens>;
  /// The preprocessor's `#` and `##`.
  enum class Operator { quote, paste };

  /// Only the first failure is recorded.
  void fail(const char* failure) {
    if (result_.failed_line != 0) return;
    result_.failed_macro = use_.text;
    result_.failed_line = use_.line;
    result_.failure = failure;
  }

  /// Whether a replacement has tokens left, after dropping those that are used up. An argument is
  /// expanded alone, so nothing below `floor_` can be taken meanwhile.
  bool has_pending() {
    while (pending_.size() > floor_ && pending_.back().at == pending_.back().tokens.size())
      pending_.pop_back();
    return pending_.size() > floor_;
  }

  UnitToken peek() {
    if (has_pending()) return pending_.back().tokens[pending_.back().at];
    return floor_ == 0 && position_ < unit_.tokens.size() ? unit_.tokens[position_] : UnitToken();
  }

  UnitToken take() {
    UnitToken token = peek();
    if (!has_pending() && (floor_ > 0 || position_ == unit_.tokens.size())) throw CannotExpand();
    ++(has_pending() ? pending_.back().at : position_);
    token.is_self_reference = token.is_self_reference || any(pending_, [&](const Pending& each) {
                                return each.macro == token.text;
                              });
    return token;
  }

  /// Counts work against the limits, and throws CannotExpand past one.
  void spend(std::size_t tokens) {
    tokens_left_ -= std::min(tokens_left_, tokens);
    if (tokens_left_ > 0 && pending_.size() <= kDeepestMacro) return;
    is_use_needed_ = true;  // The use that is given up may hold an operator's name.
    throw CannotExpand();
  }

  // NOLINTBEGIN(misc-no-recursion): `spend` bounds the depth.
  /// Passes the token on, or puts what it expands to before the rest of the input.
  void scan(UnitToken token, UnitTokens& out) {
    MacroChoices::Answer answer;
    if (!token.is_self_reference)
      answer = choices_.look_up({token.text, position_ - 1, outermost_call_, !pending_.empty()});
    token.is_undecided = answer.is_undecided;
    token.may_be_macro = unit_.lacks_header && !answer.is_undecided && is_macro_name(token.text);
    if (answer.is_undecided && is_given_needed_word()) choices_.need(token.text);
    if (answer.text.data() == nullptr) return out.push_back(token);
    const Macro& macro = macros_.try_emplace(answer.text.data(), answer.text).first->second;
    if (macro.takes_arguments && peek().text != "(") {
      if (choices_.is_needed(token.text)) result_.uncalled.emplace(token.text, answer.text);
      return out.push_back(token);
    }
    is_use_needed_ = is_use_needed_ || choices_.is_needed(token.text) ||
                     (macro.takes_arguments && is_given_needed_word());
    Arguments arguments = macro.takes_arguments ? take_arguments(macro) : Arguments();
    if (macro.takes_arguments && !macro.fits(arguments.size())) {
      // The call is then meant for the definition of another reading.
      if (any(answer.alternatives,
              [&](std::string_view text) { return Macro(text).fits(arguments.size()); }))
        return;
      throw CannotExpand{"is given the wrong number of arguments"};
    }
    arguments.resize(macro.parameters.size());
    std::vector<std::optional<UnitTokens>> expanded(arguments.size());
    pending_.push_back(
        {token.text, substitute(macro, Expression(macro.body), arguments, expanded)});
    spend(1);
  }

  /// Expands an argument by itself, as the preprocessor does before it substitutes one.
  UnitTokens expand_argument(const UnitTokens& argument) {
    // The empty entry lies just below the floor. It keeps `floor_` above 0, which stops `take` from
    // reading on into the unit.
    const std::size_t floor = std::exchange(floor_, pending_.size() + 1);
    pending_.push_back({});
    pending_.push_back({{}, argument});
    spend(argument.size());
    UnitTokens out;
    while (has_pending()) scan(take(), out);
    pending_.pop_back();
    floor_ = floor;
    return out;
  }

  /// The body with the arguments in place, and with `#`, `##` and `__VA_OPT__` applied. `expanded`
  /// caches each argument's expansion.
  UnitTokens substitute(const Macro& macro, Expression body, const Arguments& arguments,
                        std::vector<std::optional<UnitTokens>>& expanded) {
    UnitTokens out;
    // In `a ## b` with an empty `a`, `b` must not be pasted to the token before `a`.
    bool has_left_side = false;
    for (std::size_t at = 0; at < body.size(); ++at) {
      const bool is_pasted = body[at - 1] == "##";
      const std::size_t index = macro.index_of(body[body[at] == "#" ? at + 1 : at]);
      UnitTokens piece = {{body[at], 0, use_.branch}};
      if (body[at] == "##") continue;
      if (body[at] == "__VA_OPT__" && macro.is_variadic) {
        const Expression inside = body.inside(at + 1);
        // C++ does not allow one `__VA_OPT__` within another.
        if (contains(inside, body[at])) throw CannotExpand();
        piece = substitute(macro, expand_argument(arguments.back()).empty() ? Expression() : inside,
                           arguments, expanded);
        at = body.closer_of(at + 1);
      } else if (index < arguments.size() && body[at] == "#") {
        piece[0].text = joined(arguments[index], Operator::quote);
        ++at;
      } else if (index < arguments.size() && (is_pasted || body[at + 1] == "##")) {
        // An argument beside `##` is pasted as it was written, and is not expanded first.
        piece = arguments[index];
        for (const UnitToken& each : piece) need_if_undecided(each);
      } else if (index < arguments.size()) {
        if (!expanded[index]) expanded[index] = expand_argument(arguments[index]);
        piece = *expanded[index];
      }
      spend(piece.size() + 1);
      // As in GCC, `, ## __VA_ARGS__` only drops the comma before no arguments.
      const bool is_gnu_comma = is_pasted && body[at - 2] == "," && index + 1 == arguments.size();
      if (is_gnu_comma && piece.empty()) out.pop_back();
      const bool is_empty = piece.empty();
      if (is_pasted && !is_gnu_comma && has_left_side && !is_empty) {
        const UnitTokens sides = {out.back(), piece[0]};
        out.back() = {joined(sides, Operator::paste), 0, out.back().branch};
        out.back().is_guess =
            any(sides, [](const UnitToken& each) { return each.may_be_macro || each.is_guess; });
        piece.erase(piece.begin());
      }
      has_left_side = !is_empty || (is_pasted && has_left_side && !is_gnu_comma);
      append(out, std::move(piece));
    }
    return out;
  }
  // NOLINTEND(misc-no-recursion)

  /// Takes the parentheses of a call from the input, and splits them at their commas.
  Arguments take_arguments(const Macro& macro) {
    const std::size_t count = macro.parameters.size();
    const std::uint32_t branch = take().branch;
    Arguments arguments(1);
    for (int depth = 0;;) {
      const UnitToken token = take();
      spend(1);
      depth += token.text == "(" ? 1 : token.text == ")" ? -1 : 0;
      if (depth < 0) break;
      if (depth > 0 || token.text != "," || (macro.is_variadic && arguments.size() == count)) {
        arguments.back().push_back(token);
      } else if (token.branch == branch) {
        arguments.emplace_back();
      } else {
        throw CannotExpand();  // Each side of an `#if` gives arguments of its own.
      }
    }
    if (arguments.size() == 1 && arguments[0].empty()) arguments.clear();
    return arguments;
  }

  /// Whether the call that comes next is given a word that bears on names, as in `EACH(OP_ADD)`.
  bool is_given_needed_word() {
    // In tokens. This runs for every call, so it does not search a long one to its end.
    constexpr std::size_t kLongestCall = 256;
    if (peek().text != "(") return false;
    const UnitTokens& rest = has_pending() ? pending_.back().tokens : unit_.tokens;
    const std::size_t start = has_pending() ? pending_.back().at : position_;
    int depth = 1;
    for (std::size_t at = start + 1; at < std::min(rest.size(), start + kLongestCall); ++at) {
      const std::string_view token = rest[at].text;
      if (token == "," || token == ")") {
        const Bearing bearing = choices_.bearing_of(rest[at - 1].text);
        if (bearing == Bearing::declares || bearing == Bearing::needed) return true;
      }
      depth += token == "(" ? 1 : token == ")" ? -1 : 0;
      if (depth == 0) break;
    }
    return false;
  }

  void need_if_undecided(const UnitToken& token) {
    if (token.is_undecided) choices_.need(token.text);
  }

  /// The result of `#`, or of `##`.
  std::string_view joined(const UnitTokens& tokens, Operator applied) {
    const bool is_quoted = applied == Operator::quote;
    std::string& text = joined_texts_.emplace_back();
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      need_if_undecided(tokens[at]);
      spend(tokens[at].text.size());
      // `#` puts a space only between tokens that did not touch in the text.
      if (is_quoted && at > 0 && tokens[at - 1].text.end() != tokens[at].text.begin()) text += ' ';
      for (const char c : tokens[at].text) {
        if (is_quoted && (c == '"' || c == '\\')) text += '\\';
        text += c;
      }
    }
    if (is_quoted) text = '"' + text + '"';
    return text;
  }

  /// Spells the tokens as C++ text. An `#if 1` stands for each branch, so that the next reader sees
  /// which code is conditional.
  void write(const UnitTokens& tokens) {
    UnitToken last;
    const auto start_line = [&](std::string_view text) {
      if (!result_.lines.empty()) result_.text += '\n';
      result_.lines.push_back(last.line);
      result_.text += text;
    };
    start_line("");
    for (const UnitToken& token : tokens) {
      const UnitToken before = std::exchange(last, token);
      if (token.branch != before.branch) {
        const std::size_t depth = unit_.branches[token.branch].depth;
        std::size_t open = unit_.branches[before.branch].depth;
        if (open == depth) start_line("#else");
        for (; open > depth; --open) start_line("#endif");
        for (; open < depth; ++open) start_line("#if 1");
      }
      // A quote that is never closed would take in the rest of the line, so the line ends after it.
      // A
      // stray `#` would start a directive, so a line break stands in its place.
      if (token.branch != before.branch || token.line != before.line ||
          before.text.find_first_of("#\"'") == 0)
        start_line("");
      (result_.text += ' ') += token.text == "#" ? "" : token.text;
    }
    // Whoever reads the result may want to know which headers the file includes. The `#include`s
    // are
    // gone by now, so the names of those that were not read are kept in a comment.
    start_line("// " + unit_.unread_headers);
  }

  const TranslationUnit& unit_;
  MacroChoices& choices_;
  std::size_t& tokens_left_;
  std::size_t position_ = 0;        ///< of the unit's next token
  std::size_t outermost_call_ = 0;  ///< where the outermost call starts, with all its parentheses
  UnitToken use_;                   ///< the token of the unit that is being expanded
  bool is_use_needed_ = false;      ///< if so, a failure to expand it is reported
  std::vector<Pending> pending_;
  std::size_t floor_ = 0;                          ///< how many of `pending_` are out of reach
  std::unordered_map<const char*, Macro> macros_;  ///< each that was taken apart, by its text
  std::deque<std::string> joined_texts_;
  Expansion result_;
};

}  // namespace

Expansion expand(const TranslationUnit& unit, MacroChoices& choices, std::size_t& tokens_left) {
  while (true) {
    const std::size_t needed = choices.count_needed();
    Expansion expansion = Expander(unit, choices, tokens_left).run();
    if (choices.count_needed() == needed) return expansion;
    // Another macro turned out to be needed, so the reading starts again.
    tokens_left -= std::min(tokens_left, unit.tokens.size());
  }
}

}  // namespace optype_collector::internal
