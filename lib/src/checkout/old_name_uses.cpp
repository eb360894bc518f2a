#include "checkout/old_name_uses.h"

#include "cpp/tokens.h"
#include "cpp/words.h"
#include "model/spelling.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// Snake case has an underscore wherever a capital follows a small letter. Projects differ about
/// digits and runs of capitals, as in `conv3d_v2` and `conv3_dv2`, so there it may have one or not.
bool is_snake_case_of(std::string_view word, std::string_view name) {
  for (std::size_t at = 0; at < name.size(); ++at) {
    if (at > 0 && (is_upper(name[at]) || is_digit(name[at])) && starts_with(word, "_")) {
      word.remove_prefix(1);
    } else if (at > 0 && is_upper(name[at]) && is_lower(name[at - 1])) {
      return false;
    }
    if (!starts_with(word, lower_case(name.substr(at, 1)))) return false;
    word.remove_prefix(1);
  }
  return word.empty();
}

/// The start that every spelling of the name in snake case has, such as `fast_conv` for
/// `FastConv3D`. It ends where an underscore is optional.
std::string snake_case_start(std::string_view name) {
  std::string start = lower_case(name.substr(0, 1));
  for (std::size_t at = 1; at < name.size() && !is_digit(name[at]); ++at) {
    if (is_upper(name[at]) && !is_lower(name[at - 1])) break;
    start += (is_upper(name[at]) ? "_" : "") + lower_case(name.substr(at, 1));
  }
  return start;
}

bool spells_old_name(std::string_view word, std::string_view name) {
  for (const std::string_view prefix : {"", "aclnn", "aclnnInner"}) {
    if (!starts_with(word, prefix) || !starts_with(word.substr(prefix.size()), name)) continue;
    const std::string_view rest = word.substr(prefix.size() + name.size());
    // Tiling data is registered for one tiling key as `Name_10000`.
    const bool is_key =
        rest.size() > 1 && rest[0] == '_' && rest.find_last_not_of("0123456789") == 0;
    if (rest.empty() || (prefix.empty() ? is_key : rest == kApiEnding)) return true;
  }
  return is_snake_case_of(word, name);
}

/// Whether it may be an API that was generated for the name, as `aclnnOldV2` is. That is not
/// certain, since another operator may be called `OldV2`.
bool spells_generated_api(std::string_view word, std::string_view name) {
  const std::string api = api_asked_for(word).value_or("");
  return api != name && starts_with(api, name) && is_generated_suffix(api.substr(name.size()));
}

/// Adds each word that holds `part` and spells the name.
void add_old_name_words(std::string_view text, std::string_view part, const std::string& name,
                        OldNameUses& uses) {
  constexpr std::size_t kMostUses = 100'000;
  for (std::size_t end = 0; (end = find_text(text, part, end)) != std::string_view::npos;) {
    std::size_t start = end;
    while (start > 0 && is_word_character(text[start - 1])) --start;
    while (end < text.size() && is_word_character(text[end])) ++end;
    // In `"\nOldName"`, the `n` ends an escape, and the name starts after it. Likewise, the second
    // byte of a GBK character can look like a letter.
    const bool may_start_later =
        start > 0 && (text[start - 1] == '\\' || static_cast<signed char>(text[start - 1]) < 0);
    for (std::size_t at = start; at <= start + (may_start_later ? 1 : 0); ++at) {
      const std::string_view word = text.substr(at, end - at);
      if (spells_old_name(word, name) || spells_generated_api(word, name))
        uses.emplace(at, OldNameUse{word, name});
    }
    if (uses.size() > kMostUses) throw count_limit("uses of an old name", kMostUses);
  }
}

/// Whether parameters and a body follow the API's name, so that it is defined here. The search ends
/// at the next use of that name, so that a file of nothing but calls takes no quadratic time.
bool has_parameters_and_body(std::string_view api, CppTokens tokens) {
  int depth = 0;
  for (std::string_view token; (token = tokens.next()) != "{";) {
    depth += token == "(" ? 1 : token == ")" ? -1 : 0;
    if (token.empty() || token == ";" || token == api || depth < 0) return false;
  }
  // A `{` inside the parentheses is an argument, as in `aclnnFoo({1, 2})`, and no body.
  return depth == 0;
}

/// What binds the word, which is the last token or lies in it; empty if nothing does.
/// `has_kernel_keyword` says that `__global__` precedes it in its statement.
std::string cpp_binder_of(std::string_view word, const CppTokens& tokens, bool has_kernel_keyword) {
  constexpr std::size_t kQuotes = 2;
  const std::string_view token = tokens.previous(0);
  // A longer token is text that only mentions the word, such as `"OldName failed"`.
  if (token.size() > word.size() + kQuotes) return {};
  const std::string_view callee = tokens.previous(1) == "(" ? tokens.previous(2) : "";
  const std::string_view next = tokens.ahead().next();
  // Macros are not expanded here, so any callee in capitals is taken for one.
  const bool is_macro = is_in_capitals(callee) && any(callee, is_upper);
  // A string binds only in a macro that registers it, such as `REGISTER_CUSTOM_OP("OldName")`.
  const bool is_registered_string = token.front() == '"' && starts_with(callee, "REG");
  if (is_macro && (next == "," || next == ")") && (token == word || is_registered_string))
    return std::string(callee);
  if (token != word || next != "(") return {};
  if (has_kernel_keyword) return "A kernel";
  return starts_with(word, "aclnn") && has_parameters_and_body(word, tokens) ? "An API" : "";
}

/// Gives each use its binder, and drops those in comments.
void judge_cpp_uses(std::string_view text, OldNameUses& uses) {
  // The tokenizer would pass over directives, but a macro's body can bind the name too. With `@` in
  // place of `#`, a directive is read as plain tokens, and every offset stays the same.
  std::string code(text);
  std::replace(code.begin(), code.end(), '#', '@');
  CppTokens tokens(code);
  bool is_in_kernel_head = false;
  std::size_t end = 0;
  for (auto use = uses.begin(); use != uses.end();) {
    // What lies between two tokens is a comment, unless it is a raw string.
    const bool is_raw_string = code[end] == '"';
    const std::string_view token = tokens.next();
    const std::size_t start = token.empty() ? code.size() : tokens.offset_of(token);
    while (use != uses.end() && use->first < start)
      use = is_raw_string ? std::next(use) : uses.erase(use);
    for (end = start + token.size(); use != uses.end() && use->first < end; ++use)
      use->second.binder = cpp_binder_of(use->second.word, tokens, is_in_kernel_head);
    if (token == "__global__" || token == ";" || token == "{")
      is_in_kernel_head = token == "__global__";
  }
}

/// In CMake, only the word after `OP_NAME` is bound.
void judge_cmake_uses(std::string_view text, OldNameUses& uses) {
  constexpr const char* kSeparators = " \t()\"";
  std::string_view previous;
  for (std::string_view rest = text; !rest.empty();) {
    std::string_view line = take_line(rest);
    for (line = line.substr(0, line.find('#'));
         line.find_first_not_of(kSeparators) < line.size();) {
      line.remove_prefix(line.find_first_not_of(kSeparators));
      const auto use = uses.find(static_cast<std::size_t>(line.data() - text.data()));
      if (previous == "OP_NAME" && use != uses.end()) use->second.binder = previous;
      previous = line.substr(0, line.find_first_of(kSeparators));
      line.remove_prefix(previous.size());
    }
  }
}

}  // namespace

OldNameUses find_old_name_uses(std::string_view text, TextForm form,
                               const std::vector<std::string>& names) {
  OldNameUses uses;
  for (const std::string& name : names) {
    add_old_name_words(text, name, name, uses);
    add_old_name_words(text, snake_case_start(name), name, uses);
  }
  if (uses.empty()) return uses;
  if (form == TextForm::cpp) judge_cpp_uses(text, uses);
  if (form == TextForm::cmake) judge_cmake_uses(text, uses);
  CppTokens lines = CppTokens::of_part(text);
  for (auto& [offset, use] : uses) {
    use.line = lines.line_of(use.word);
    // A word such as `aclnnOldV2` may be the API of another operator, `OldV2`, so it is never more
    // than a mention.
    if (!any(names, [&, word = use.word](auto& name) { return spells_old_name(word, name); }))
      use.binder.clear();
  }
  return uses;
}

}  // namespace optype_collector::internal
