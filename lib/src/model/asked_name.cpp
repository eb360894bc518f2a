#include "model/asked_name.h"

#include <array>

#include "model/spelling.h"
#include "util/containers.h"
#include "util/paths.h"

namespace optype_collector::internal {
namespace {

using Style = AskedName::Style;
using PastedWords = std::vector<std::string_view>;

/// The phrases in which CANN's messages name an operator, with `|` between them and `{}` for the
/// name. Case and punctuation in a message are ignored, so `optype {}` matches `Optype [TopK]`. The
/// first phrase that matches gives the name, so the surest come first. `for op {}` is late because
/// it may name a node, which is one use of an operator in a model's graph: in
/// `for Op [Sort_3, optype [TopK]]`, the node is `Sort_3` and the operator is `TopK`.
constexpr std::string_view kOperatorPhrases =
    "op type {} is not found|of op {} integral key|op type {}|optype {}|op_type {}|of op {}|"
    "op {} is duplicate with|op {} does not has any binary|{} do tiling failed|"
    "tiling func of {}|{} add_to_launcher_list_aicore|launch failed for {}|for op {}|operator name "
    "is {}";

/// The same for phrases that name a kernel. Its name starts with the operator's, as in
/// `kernel_name=TopK_ND_7`, and `name_to_look_up` cuts off the rest.
constexpr std::string_view kKernelPhrases = "kernel_name {}|opname {}";

/// Puts spaces in place of each path, so that a folder such as `/x/npu_relu/` is not taken for a
/// name. A path in double quotes may hold spaces itself.
std::string without_paths(std::string text) {
  for (std::size_t at = 0; (at = text.find('/', at)) != std::string::npos;) {
    while (at > 0 && (is_word_character(text[at - 1]) || contains(".-+", text[at - 1]))) --at;
    const char* ends = at > 0 && text[at - 1] == '"' ? "\"\n" : " \t\r\n\"',:;()[]";
    const std::size_t length = std::min(text.find_first_of(ends, at), text.size()) - at;
    text.replace(at, length, length, ' ');
  }
  return text;
}

/// Splits the text into words, and drops its punctuation. `torch.ops.npu.foo` is one word. A line
/// break is a word too, so that no phrase matches across two lines. A namespace such as `ge::` and
/// a file name such as `npu_worker.py` are left out, since they name no operator.
PastedWords dotted_words_of(std::string_view text) {
  constexpr std::array kFileSuffixes = {"py", "cpp", "cc", "h", "so"};
  PastedWords words;
  for (std::size_t start = 0, at = 0; at <= text.size(); ++at) {
    const std::string_view rest = text.substr(at);
    const bool is_inner_dot = rest.size() > 1 && rest[0] == '.' && is_word_character(rest[1]);
    if (is_inner_dot || (!rest.empty() && is_word_character(rest[0]))) continue;
    const std::string_view word = text.substr(start, at - start);
    if (!word.empty() && !starts_with(rest, "::") && !contains(kFileSuffixes, lower_suffix(word)))
      words.push_back(word);
    if (starts_with(rest, "\n")) words.push_back(rest.substr(0, 1));
    start = at + 1;
  }
  return words;
}

/// The word that stands for the `{}` of a phrase that starts at `words[at]`, if it does.
std::string_view name_in_phrase(const PastedWords& words, std::size_t at, std::string_view phrase) {
  std::string_view name;
  for (const std::string_view wanted : split(phrase, ' ')) {
    // An `is` or a number may stand before the name, as in `op type is Add` and `opType: 22, Add`.
    if (wanted == "{}" && at < words.size() && (words[at] == "is" || is_digit(words[at][0]))) ++at;
    if (at == words.size() || (wanted != "{}" && lower_case(words[at]) != wanted)) return {};
    if (wanted == "{}") name = words[at];
    ++at;
  }
  // In `the op type is not supported`, `not` stands where the name would. So a word of only small
  // letters counts as a name only if more of the phrase follows it, as in
  // `op type swish is not found`, or if a bracket, quote or `=` comes just before it, as in
  // `optype [swish]`. `name` points into the pasted text, so that character is still there.
  const bool is_prose = std::all_of(name.begin(), name.end(), is_lower) &&
                        ends_with(phrase, "{}") &&
                        !contains(std::string_view("[(\"'="), *(name.data() - 1));
  return is_identifier(name) && !is_prose ? name : std::string_view();
}

/// The name in the first of the phrases that occurs among the words; empty if none does.
std::string_view in_a_phrase(const PastedWords& words, std::string_view phrases) {
  for (const std::string_view phrase : split(phrases, '|')) {
    for (std::size_t at = 0; at < words.size(); ++at) {
      if (const std::string_view name = name_in_phrase(words, at, phrase); !name.empty())
        return name;
    }
  }
  return {};
}

/// The name that `name_in` finds in the first word that has one; empty if none has.
std::string_view in_a_word(const PastedWords& words,
                           std::string_view (*name_in)(std::string_view)) {
  for (const std::string_view word : words) {
    if (const std::string_view name = name_in(word); !name.empty()) return name;
  }
  return {};
}

/// `Foo` for `aclnnFoo` or `aclnnFooGetWorkspaceSize`. The prefix must start the name, except in a
/// mangled symbol such as `_Z24aclnnFooGetWorkspaceSizePK9aclTensor`.
std::string_view api_in(std::string_view word) {
  for (std::string_view part : split(word, '.')) {
    const std::size_t at = part.find(kApiPrefix);
    if (at == std::string_view::npos || (at > 0 && !starts_with(part, "_Z"))) continue;
    part.remove_prefix(at + kApiPrefix.size());
    part = part.substr(0, part.find(kApiEnding));
    // Logs also hold file names such as `aclnn_add.cpp`, and the type `aclnnStatus`.
    if (!part.empty() && part.front() != '_' && part != "Status") return part;
  }
  return {};
}

/// `top_k` for `npu_top_k`, `torch_npu.npu_top_k` or `torch.ops.<namespace>.npu_top_k.default`.
/// Only below `torch.ops`, where every name is an operator's, may the `npu_` be missing.
std::string_view pytorch_name_in(std::string_view word) {
  constexpr std::string_view kPrefix = "npu_";
  const std::vector<std::string_view> parts = split(word, '.');
  const bool is_torch_op = parts.size() >= 4 && parts[0] == "torch" && parts[1] == "ops";
  std::string_view name = parts[is_torch_op                                   ? 3
                                : parts.size() > 1 && parts[0] == "torch_npu" ? 1
                                                                              : 0];
  while (starts_with(name, "_")) name.remove_prefix(1);
  if (starts_with(name, kPrefix)) return name.substr(kPrefix.size());
  return is_torch_op ? name : std::string_view();
}

/// A compiled kernel is named after its operator and a hash, so `Top_K_<hash>_high_0.o` gives
/// `Top_K`. The operator's name may have underscores too, so it is the hash that tells where it
/// ends.
std::string_view kernel_name_in(std::string_view word) {
  constexpr std::size_t kShortestHash = 16;
  for (const std::string_view part : split(word.substr(0, word.find('.')), '_')) {
    const auto before = static_cast<std::size_t>(part.data() - word.data());
    if (before > 1 && part.size() >= kShortestHash &&
        part.find_first_not_of("0123456789abcdef") == std::string_view::npos)
      return word.substr(0, before - 1);
  }
  return {};
}

}  // namespace

std::optional<AskedName> asked_name(std::string_view text) {
  text = trim(text);
  const bool is_line = text.find_first_of(" \t\r\n") != std::string_view::npos;
  // A list such as `aclnnAdd,aclnnMul` is refused, since only its first name would be looked up.
  // With a `(`, the commas are those of a call, such as `torch_npu.npu_top_k(x,y)`.
  if (text.empty() || (!is_line && contains(text, ',') && !contains(text, '(')))
    return std::nullopt;
  const std::string pathless = without_paths(std::string(text));
  const PastedWords words = dotted_words_of(pathless);
  // In `npu_out = torch_npu.npu_add(x)`, the name with its module is the call.
  PastedWords with_module = words;
  remove_where(with_module, [](std::string_view word) { return !starts_with(word, "torch"); });
  // A text may hold names of several styles. The first of these that finds one decides.
  for (const auto& [style, name] :
       {std::pair(Style::api, in_a_word(words, api_in)),
        std::pair(Style::optype, in_a_phrase(words, kOperatorPhrases)),
        std::pair(Style::kernel, in_a_word(words, kernel_name_in)),
        std::pair(Style::kernel, in_a_phrase(words, kKernelPhrases)),
        std::pair(Style::pytorch, in_a_word(with_module, pytorch_name_in)),
        std::pair(Style::pytorch, in_a_word(words, pytorch_name_in))}) {
    if (!name.empty()) return AskedName{std::string(name), style};
  }
  // A single word of no known style is the name itself, such as `TopK`.
  return is_line ? std::nullopt : std::optional(AskedName{std::string(text)});
}

}  // namespace optype_collector::internal
