#include "cpp/macros.h"

#include "cpp/expression.h"
#include "cpp/tokens.h"
#include "cpp/words.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {

// The text is not trimmed, since a space decides: `F(x)` has a parameter, and `F (x)` has a body.
Macro::Macro(std::string_view text) : takes_arguments(starts_with(text, "(")) {
  const std::vector<std::string_view> all = CppTokens::of_directive(text);
  const Expression tokens(all);
  const std::size_t start = takes_arguments ? tokens.find(")") + 1 : 0;
  for (const Expression each : tokens.between(1, takes_arguments ? start - 1 : 0).items()) {
    // The tokenizer splits `...` into three dots. GCC's `args...` has a name of its own.
    is_variadic = each.back() == ".";
    parameters.push_back(each[0] == "." ? "__VA_ARGS__" : each[0]);
  }
  for (std::size_t at = start; at < tokens.size(); ++at) {
    const bool is_paste = tokens[at] == "#" && tokens[at + 1] == "#";
    body.push_back(is_paste ? "##" : tokens[at]);
    if (is_paste) ++at;
  }
}

std::size_t Macro::index_of(std::string_view word) const {
  return Expression(parameters).find(word);
}

bool Macro::fits(std::size_t arguments) const {
  // To a macro with parameters, empty parentheses are one empty argument. The `...` of a variadic
  // one counts as a parameter, but needs no argument.
  const std::size_t given = parameters.empty() ? arguments : std::max<std::size_t>(arguments, 1);
  return takes_arguments &&
         (is_variadic ? given + 1 >= parameters.size() : given == parameters.size());
}

void add_users(const MacroIndex& index, std::set<std::string_view>& names) {
  constexpr std::size_t kMostUsers = 512;
  // One definition of a macro. `OP_ ## x` may make any word that starts with `OP_`.
  struct User {
    std::string_view name;
    std::string_view text;
    std::vector<std::string_view> starts = {};  ///< of the words that it pastes together
    std::vector<std::string_view> ends = {};
  };
  std::vector<User> users;
  for (const auto& [name, texts] : index) {
    for (const std::string_view text : texts) {
      User& user = users.emplace_back(User{name, text});
      if (text.find("##") == std::string_view::npos) continue;
      const Macro macro(text);
      const Expression body(macro.body);
      for (std::size_t at = 0; at < body.size(); ++at) {
        const bool is_start = body[at + 1] == "##";
        // Only the first and the last piece of `A ## x ## B` tell how the word starts and ends, and
        // only if they are no parameters.
        if (is_start != (body[at - 1] == "##") && !contains(macro.parameters, body[at]))
          (is_start ? user.starts : user.ends).push_back(body[at]);
      }
    }
  }
  for (std::vector<std::string_view> pending(names.begin(), names.end()); !pending.empty();) {
    if (names.size() > kMostUsers) throw count_limit("macros that declare names", kMostUsers);
    const std::string_view used = pending.back();
    pending.pop_back();
    for (const User& user : users) {
      if ((has_word(user.text, used) ||
           any(user.starts, [&](std::string_view start) { return starts_with(used, start); }) ||
           any(user.ends, [&](std::string_view end) { return ends_with(used, end); })) &&
          names.insert(user.name).second)
        pending.push_back(user.name);
    }
  }
}

}  // namespace optype_collector::internal
