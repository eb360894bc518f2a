#include "report/markdown_writer.h"

#include <fmt/format.h>

#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// One endless name or reason must not take the room of all the rest.
std::string shortened(std::string text) {
  constexpr std::size_t kMostBytes = 2000;
  if (text.size() <= kMostBytes) return text;
  return std::string(whole_characters(text, kMostBytes)) + "…";
}

/// At the start of an item, text such as `1.` or `- a` would open a list of its own. A backslash
/// before the mark prevents that, as in `1\.`.
std::string without_list_mark(std::string text) {
  const std::size_t mark = text.find_first_not_of(" 0123456789");
  if (mark != std::string::npos && contains(std::string_view("-+.)="), text[mark]))
    text.insert(mark, "\\");
  return text;
}

}  // namespace

std::string markdown_text(std::string_view raw) {
  const std::string text = shortened(printable(raw));
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const std::string_view before = std::string_view(text).substr(0, at);
    const bool word_follows = at + 1 < text.size() && is_alphanumeric(text[at + 1]);
    // An underscore inside a word, as in `row_norm`, is plain text in Markdown.
    const bool is_emphasis =
        c == '_' && !(word_follows && at > 0 && is_alphanumeric(before.back()));
    // GitHub makes a link of a bare `https://host` or `www.host`.
    const bool starts_link = (c == ':' && at + 1 < text.size() && text[at + 1] != ' ') ||
                             (c == '.' && ends_with(before, "www"));
    if (c == '<' || c == '>' || c == '&') {
      result += fmt::format("&#{};", static_cast<int>(c));
      continue;
    }
    if (is_emphasis || starts_link || contains(std::string_view("\\`*[]|~$@#"), c)) result += '\\';
    result += c;
  }
  return result;
}

std::string markdown_code(std::string_view raw) {
  // In a code span nothing can be escaped, so it is only for text that needs no escape anywhere.
  const auto is_plain = [](char c) {
    return is_word_character(c) || contains(std::string_view(" ./-+=,:!@${}\"'()"), c);
  };
  // `::` can start a command to a CI system, if the page is printed to a job's log.
  const bool is_safe = !any(raw, std::not_fn(is_plain)) && raw.find("::") == std::string_view::npos;
  return is_safe ? "`" + shortened(std::string(raw)) + "`" : markdown_text(raw);
}

std::string markdown_item(const EntryLine& line) {
  std::string text =
      (line.label.empty() ? "" : markdown_text(line.label) + ": ") + markdown_text(line.words);
  if (!line.literal.text.empty())
    text += (line.words.empty() ? "" : " ") + markdown_code(line.literal.text);
  return "- " + without_list_mark(std::move(text)) + '\n';
}

std::string markdown_row(const Row& cells) {
  return "| " + join(mapped(cells, markdown_text), " | ") + " |\n";
}

void MarkdownPage::add(const std::string& opening, const std::vector<std::string>& parts,
                       std::string_view plural, std::size_t most_bytes) {
  // Each later section must still have room to say that it was left out.
  constexpr std::size_t kRoomForLastWords = 3000;
  if (parts.empty()) return;
  // `most_bytes_` limits the page, and `most_bytes` this section. The inner `min` keeps the sum
  // from overflowing when `most_bytes` is SIZE_MAX.
  const std::size_t end =
      std::min(most_bytes_ - kRoomForLastWords, text_.size() + std::min(most_bytes, most_bytes_));
  text_ += opening;
  std::size_t added = 0;
  for (; added < parts.size() && text_.size() + parts[added].size() <= end; ++added)
    text_ += parts[added];
  if (!ends_with(text_, "\n\n")) text_ += '\n';
  if (added < parts.size())
    text_ += fmt::format("*{} of {} {} are left out here. `--format json` has all.*\n\n",
                         parts.size() - added, parts.size(), plural);
}

}  // namespace optype_collector::internal
