#include "opdef/forms.h"

#include <utility>

#include "cpp/expression.h"
#include "cpp/words.h"
#include "model/diagnostics.h"
#include "model/input_limits.h"
#include "util/byte_block.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

// The search is unrolled over the table's rows, so the compiler drops the pairs that repeat.
constexpr auto kWordRows = std::make_index_sequence<kWordForms.size()>();

template <std::size_t... Row>
ByteBlock pairs_at(const char* bytes, std::index_sequence<Row...> /*rows*/) {
  const ByteBlock first = block_at(bytes);
  const ByteBlock second = block_at(bytes + 1);
  return (((first == std::integral_constant<signed char, kWordForms[Row].pair[0]>::value) &
           (second == std::integral_constant<signed char, kWordForms[Row].pair[1]>::value)) |
          ...);
}

/// Whether a search for another form finds this one too.
constexpr bool is_covered(std::string_view text) {
  bool has_other = false;
  for (const WordForm& other : kWordForms)
    has_other = has_other || (other.text != text && text.find(other.text) < text.size());
  return has_other;
}

/// Whether the form's pair is at `at`, and the form around it. If so, moves `at` to its start.
template <std::size_t Row>
bool finds_form(std::string_view text, std::size_t& at) {
  constexpr std::string_view kText = kWordForms[Row].text;
  constexpr std::size_t kBack = kText.find(kWordForms[Row].pair);
  static_assert(kBack != std::string_view::npos, "A form's pair must be a part of its text");
  if constexpr (is_covered(kText)) return false;
  // Its two ends turn most places away.
  const std::size_t start = at - kBack;
  const bool is_there = text[at] == kText[kBack] && at >= kBack &&
                        start + kText.size() <= text.size() && text[start] == kText.front() &&
                        text[start + kText.size() - 1] == kText.back() &&
                        std::memcmp(text.data() + start, kText.data(), kText.size()) == 0;
  if (is_there) at = start;
  return is_there;
}

/// Where the next form starts whose pair is at `at` or later, or else the size of the text. It
/// moves `at` past that pair.
template <std::size_t... Row>
std::size_t next_form(std::string_view text, std::size_t& at, std::index_sequence<Row...> rows) {
  constexpr std::size_t kBlock = sizeof(ByteBlock);
  while (at < text.size()) {
    for (; at + 2 * kBlock < text.size(); at += 2 * kBlock) {
      const ByteBlock low = pairs_at(text.data() + at, rows);
      const ByteBlock high = pairs_at(text.data() + at + kBlock, rows);
      if (!has_mark(low | high)) continue;
      at += has_mark(low) ? first_mark(low) : kBlock + first_mark(high);
      break;
    }
    if (std::size_t start = at++; (finds_form<Row>(text, start) || ...)) return start;
  }
  return text.size();
}

/// As `OP_LOGD`, `GELOGE`, `OPS_LOG_I` and `ERROR_LOG`, but not `LOG_SOFTMAX_INPUTS`.
bool is_logging_macro(std::string_view name) {
  constexpr std::array<std::string_view, 9> kLevels = {"D",    "I",    "W",       "E",    "DEBUG",
                                                       "INFO", "WARN", "WARNING", "ERROR"};
  const std::size_t at = name.find("LOG");
  if (at == std::string_view::npos) return false;
  std::string_view after = name.substr(at + 3);
  if (after.empty()) return at == 0 || contains(kLevels, name.substr(0, at - 1));
  if (after.front() == '_') after.remove_prefix(1);
  return contains(kLevels, take_until(after, '_'));
}

}  // namespace

WordRole role_of(std::string_view word) {
  if (const auto* form = first_where(kWordForms, [&](auto& each) { return each.text == word; }))
    return form->role;
  return starts_with(word, kRegistrationStart) ? WordRole::registration : WordRole::none;
}

Effect effect_of(std::string_view method) {
  const auto* form = first_where(kMethodForms, [&](auto& each) { return each.name == method; });
  return form != nullptr ? form->effect : Effect::unknown;
}

bool is_harmless_call(std::string_view name) {
  constexpr std::string_view kWords =
      "if for while switch catch return break continue sizeof assert static_assert printf fprintf "
      "snprintf puts memset memcpy sort stable_sort reverse fill fill_n copy transform for_each "
      "swap iota";
  return has_word(kWords, name) || is_logging_macro(name);
}

bool is_own_include(const Directive& directive) {
  return directive.word == "include" && is_string_literal(directive.name) &&
         !starts_with(directive.name.substr(1), kOpDefHeaders);
}

std::vector<std::string_view> find_words_of_interest(std::string_view text) {
  std::vector<std::string_view> words;
  for (std::size_t at = 0, start = 0; (start = next_form(text, at, kWordRows)) < text.size();) {
    // Tiling code is full of methods called `GetWorkspaceSize`, and their calls declare nothing.
    if (text[start] == 'G' && start > 0 && (text[start - 1] == '.' || text[start - 1] == '>'))
      continue;
    const std::string_view word = word_around(text, start);
    at = static_cast<std::size_t>(word.data() - text.data()) + word.size();
    words.push_back(word);
    if (words.size() > 4 * kMaxDeclarations) throw count_limit("declarations", kMaxDeclarations);
  }
  return words;
}

WordSketch sketch_of(std::string_view word) {
  if (word.find("OP") == std::string_view::npos) return 0;
  return WordSketch{1} << (std::hash<std::string_view>()(word) % 64);
}

}  // namespace optype_collector::internal
