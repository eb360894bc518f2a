#include "model/asked_name.h"

#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

using Style = AskedName::Style;

/// The words of a line. A dotted name is one word.
std::vector<std::string_view> dotted_words_of(std::string_view text) {
  std::vector<std::string_view> words;
  for (std::size_t start = 0, at = 0; at <= text.size(); ++at) {
    if (at < text.size() && (is_word_character(text[at]) || text[at] == '.')) continue;
    if (at > start) words.push_back(text.substr(start, at - start));
    start = at + 1;
  }
  return words;
}

/// The symbol may be mangled, as in `_Z24aclnnFooGetWorkspaceSizePK9aclTensor`.
std::string_view api_in(std::string_view word) {
  constexpr std::string_view kPrefix = "aclnn";
  for (std::string_view part : split(word, '.')) {
    const std::size_t at = part.find(kPrefix);
    if (at == std::string_view::npos || (at > 0 && !starts_with(part, "_Z"))) continue;
    part.remove_prefix(at + kPrefix.size());
    part = part.substr(0, part.find("GetWorkspaceSize"));
    // Logs also hold file names such as `aclnn_add.cpp`, and the type `aclnnStatus`.
    if (!part.empty() && part.front() != '_' && part != "Status") return part;
  }
  return {};
}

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
  if (text.empty() || (!is_line && contains(text, ',') && !contains(text, '(')))
    return std::nullopt;
  const std::vector<std::string_view> words = dotted_words_of(text);
  for (const auto& [style, name_in] :
       {std::pair(Style::api, &api_in), std::pair(Style::kernel, &kernel_name_in),
        std::pair(Style::pytorch, &pytorch_name_in)}) {
    for (const std::string_view word : words) {
      if (const std::string_view name = name_in(word); !name.empty())
        return AskedName{std::string(name), style};
    }
  }
  return is_line ? std::nullopt : std::optional(AskedName{std::string(text)});
}

}  // namespace optype_collector::internal
