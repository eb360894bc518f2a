#include "opdef/words_of_interest.h"

#include <cstring>
#include <functional>
#include <limits>
#include <type_traits>
#include <utility>

#include "cpp/words.h"
#include "model/diagnostics.h"
#include "model/input_limits.h"
#include "opdef/forms.h"
#include "util/byte_block.h"

namespace optype_collector::internal {
namespace {

// The search is unrolled over the table's rows, so the compiler drops the pairs that repeat.
constexpr auto kWordRows = std::make_index_sequence<kWordForms.size()>();

/// Marks each byte of the block at which the pair of some form starts.
template <std::size_t... Row>
ByteBlock pairs_at(const char* bytes, std::index_sequence<Row...> /*rows*/) {
  const ByteBlock first = block_at(bytes);
  const ByteBlock second = block_at(bytes + 1);
  return (((first == std::integral_constant<signed char, kWordForms[Row].pair[0]>::value) &
           (second == std::integral_constant<signed char, kWordForms[Row].pair[1]>::value)) |
          ...);
}

/// Whether a form's spelling contains that of another form, whose search therefore finds it too.
constexpr bool is_covered(std::string_view spelling) {
  bool has_other = false;
  for (const WordForm& other : kWordForms)
    has_other =
        has_other || (other.text != spelling && spelling.find(other.text) < spelling.size());
  return has_other;
}

/// Where the row's form starts, if its pair stands at `at` with the rest of it around; otherwise
/// `npos`.
template <std::size_t Row>
std::size_t form_start(std::string_view text, std::size_t at) {
  constexpr std::string_view kText = kWordForms[Row].text;
  constexpr std::size_t kBack = kText.find(kWordForms[Row].pair);
  static_assert(kBack != std::string_view::npos, "A form's pair must be a part of its text");
  if constexpr (is_covered(kText)) return std::string_view::npos;
  // Comparing the first and the last letter rules out most places before `memcmp` is called.
  const std::size_t start = at - kBack;
  const bool is_there = text[at] == kText[kBack] && at >= kBack &&
                        start + kText.size() <= text.size() && text[start] == kText.front() &&
                        text[start + kText.size() - 1] == kText.back() &&
                        std::memcmp(text.data() + start, kText.data(), kText.size()) == 0;
  return is_there ? start : std::string_view::npos;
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
    const std::size_t pair = at++;
    // The fold tries the rows in order, and stops at the first that is there.
    std::size_t start = 0;
    if (((start = form_start<Row>(text, pair), start != std::string_view::npos) || ...))
      return start;
  }
  return text.size();
}

}  // namespace

std::vector<std::string_view> find_words_of_interest(std::string_view text) {
  // One declaration comes with several words, such as `OpDef` and `OP_ADD`.
  constexpr std::size_t kMostWords = 4 * kMaxDeclarations;
  std::vector<std::string_view> words;
  for (std::size_t at = 0, start = 0; (start = next_form(text, at, kWordRows)) < text.size();) {
    // Tiling code is full of methods called `GetWorkspaceSize`, and their calls declare nothing.
    // It is the only form that starts with `G`, and a call follows `.` or `->`.
    if (text[start] == 'G' && start > 0 && (text[start - 1] == '.' || text[start - 1] == '>'))
      continue;
    const std::string_view word = word_around(text, start);
    at = static_cast<std::size_t>(word.data() - text.data()) + word.size();
    words.push_back(word);
    if (words.size() > kMostWords) throw count_limit("declarations", kMaxDeclarations);
  }
  return words;
}

WordSketch sketch_of(std::string_view word) {
  if (word.find("OP") == std::string_view::npos) return 0;
  return WordSketch{1} << (std::hash<std::string_view>()(word) %
                           std::numeric_limits<WordSketch>::digits);
}

}  // namespace optype_collector::internal
