#include "formats/json_editor.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

constexpr std::string_view kJsonSpace = " \t\r\n";

}  // namespace

JsonPlace JsonEditor::root() const {
  // A byte order mark is passed over but not cut off, since offsets are into the whole text.
  const std::size_t start = next_token(text_.size() - without_bom(text_).size());
  return {{}, start, start, end_of_value(start)};
}

std::vector<JsonPlace> JsonEditor::children(const JsonPlace& parent) const {
  std::vector<JsonPlace> found;
  for (std::size_t at = next_token(parent.value + 1); at < parent.end - 1;) {
    JsonPlace child{{}, at, at};
    if (text_[parent.value] == '{') {
      const std::size_t key_end = end_of_token(at);
      child.key = nlohmann::json::parse(text_.substr(at, key_end - at)).get<std::string>();
      const std::size_t colon = next_token(key_end);
      child.value = next_token(colon + 1);
    }
    child.end = end_of_value(child.value);
    at = next_token(child.end);
    if (text_[at] == ',') at = next_token(at + 1);
    found.push_back(std::move(child));
  }
  return found;
}

void JsonEditor::replace(const JsonPlace& place, std::string value) {
  changes_.push_back({place.value, place.end, std::move(value)});
}

void JsonEditor::change_children(const JsonPlace& parent, const std::vector<std::size_t>& removed,
                                 const std::vector<std::string>& more, std::string_view closing) {
  const std::vector<JsonPlace> all = children(parent);
  // Each child but the last needs a comma, so this counts those that will follow the one at hand.
  std::size_t children_after = all.size() - removed.size() + more.size();
  for (std::size_t index = 0; index < all.size(); ++index) {
    const bool is_removed = contains_sorted(removed, index);
    if (is_removed) remove_keeping_comments(all[index]);
    if (!is_removed) --children_after;
    const std::size_t comma = next_token(all[index].end);
    const bool has_comma = text_[comma] == ',';
    const bool needs_comma = !is_removed && children_after > 0;
    if (has_comma && !needs_comma) changes_.push_back({comma, comma + 1, ""});
    if (!has_comma && needs_comma) changes_.push_back({all[index].end, all[index].end, ","});
  }
  if (more.empty()) return;

  // New children go after the last comment, so that it stays beside what it is about.
  const std::size_t bracket = parent.end - 1;
  std::size_t at = all.empty() ? parent.value + 1 : all.back().end;
  bool ends_line = false;
  for (std::size_t next = 0; (next = text_.find_first_not_of(kJsonSpace, at)) < bracket;) {
    ends_line = text_[next + 1] == '/';
    at = end_of_comment(next);
  }
  // If `at` is the bracket itself, no white space precedes it, so `closing` supplies some.
  std::string added = join(more, ",") + std::string(at == bracket ? closing : "");
  // `ends_line` says that the last comment is a `//` one, which would swallow a child on its line.
  if (ends_line && added.front() != '\n') added.insert(0, "\n");
  changes_.push_back({at, at, std::move(added)});
}

std::string JsonEditor::result() const {
  std::vector<Change> changes = changes_;
  // Changes at one offset must keep their order: a new comma goes before the children added there.
  std::stable_sort(changes.begin(), changes.end(), [](const Change& left, const Change& right) {
    return left.start < right.start;
  });
  const bool has_crlf = text_.find("\r\n") != std::string_view::npos;
  std::string text;
  std::size_t done = 0;
  for (const Change& change : changes) {
    text += text_.substr(done, change.start - done);
    for (const char c : change.text) {
      if (c == '\n' && has_crlf && !ends_with(text, "\r")) text += '\r';
      text += c;
    }
    done = change.end;
  }
  return text += text_.substr(done);
}

/// A comment that runs to the end of its line ends before the line break.
std::size_t JsonEditor::end_of_comment(std::size_t at) const {
  if (text_[at + 1] == '*') return text_.find("*/", at + 2) + 2;
  return std::min(text_.find_first_of("\r\n", at), text_.size());
}

std::size_t JsonEditor::end_of_token(std::size_t at) const {
  constexpr std::string_view kPunctuation = "{}[],:";
  if (contains(kPunctuation, text_[at])) return at + 1;
  if (text_[at] != '"') return std::min(text_.find_first_of(" \t\r\n,]}/", at), text_.size());
  for (++at; text_[at] != '"'; ++at) {
    if (text_[at] == '\\') ++at;
  }
  return at + 1;
}

std::size_t JsonEditor::end_of_value(std::size_t at) const {
  for (int depth = 0;; at = next_token(at)) {
    if (text_[at] == '{' || text_[at] == '[') ++depth;
    if (text_[at] == '}' || text_[at] == ']') --depth;
    at = end_of_token(at);
    if (depth == 0) return at;
  }
}

/// Passes over white space and comments.
std::size_t JsonEditor::next_token(std::size_t at) const {
  at = text_.find_first_not_of(kJsonSpace, at);
  while (text_[at] == '/') at = text_.find_first_not_of(kJsonSpace, end_of_comment(at));
  return at;
}

void JsonEditor::remove_keeping_comments(const JsonPlace& child) {
  std::string comments;
  for (std::size_t at = child.start; at < child.end; at = text_.find_first_not_of(kJsonSpace, at)) {
    const bool is_comment = text_[at] == '/';
    const std::size_t end = is_comment ? end_of_comment(at) : end_of_token(at);
    // The line break keeps a `//` comment from swallowing what follows it.
    if (is_comment) (comments += text_.substr(at, end - at)) += "\n    ";
    at = end;
  }
  // The child's line is removed too, unless something that stays is on it. If the child starts its
  // line, `line_start` is the line break before it. Its comma is left to `change_children`.
  const std::size_t line_start = text_.find_last_not_of(" \t", child.start - 1);
  const std::size_t line_end = text_.find_first_not_of(" \t,", child.end);
  const bool has_own_lines = comments.empty() && text_[line_start] == '\n' &&
                             contains(std::string_view("\r\n"), text_[line_end]);
  std::size_t start = child.start;
  if (has_own_lines) start = text_[line_start - 1] == '\r' ? line_start - 1 : line_start;
  changes_.push_back({start, child.end, std::move(comments)});
}

}  // namespace optype_collector::internal
