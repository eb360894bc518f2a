#include "report/text_writer.h"

#include <algorithm>

#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

std::string padded(std::string_view text, std::size_t width) {
  std::string result = log_safe(text);
  return result.append(width - std::min(width, character_count(result)), ' ');
}

}  // namespace

std::size_t columns_of(std::string_view text) {
  std::size_t columns = 0;
  for (const char byte : text) {
    const auto value = static_cast<unsigned char>(byte);
    // In UTF-8, a byte from 0xC0 up starts a character, and one from 0x80 to 0xBF only continues
    // it.
    columns += value < 0x80U ? 1 : value >= 0xC0U ? 2 : 0;
  }
  return columns;
}

std::vector<std::string> wrapped(std::string_view text, std::size_t first_room, std::size_t room) {
  std::vector<std::string> lines(1);
  std::size_t used = 0;  // by the last line
  while (!text.empty()) {
    std::string_view word = take_until(text, ' ');
    if (used > 0 && used + 1 + columns_of(word) > (lines.size() == 1 ? first_room : room)) {
      lines.emplace_back();
      used = 0;
    }
    if (!lines.back().empty()) lines.back() += ' ';
    // A word that is too long for a line of its own is cut into pieces, unless it is a path.
    for (std::size_t fits = lines.size() == 1 ? first_room : room;
         lines.back().empty() && word.size() > fits && !contains(word, '/'); fits = room) {
      lines.back() = whole_characters(word, fits);
      word.remove_prefix(lines.back().size());
      lines.emplace_back();
    }
    lines.back() += word;
    used += (used > 0 ? 1 : 0) + columns_of(word);
  }
  return lines;
}

std::vector<std::string> wrapped(const EntryLine& line, std::size_t first_room, std::size_t room) {
  std::vector<std::string> lines = wrapped(log_safe(line.words), first_room, room);
  if (const std::string literal = log_safe(line.literal.text); !literal.empty()) {
    const std::size_t used = columns_of(lines.back());
    const bool fits = used + 1 + columns_of(literal) <= (lines.size() == 1 ? first_room : room);
    // A path seldom fits even a line of its own, so it stays with the words that lead up to it.
    if (used > 0 && !fits && line.literal.role == Literal::Role::command) lines.emplace_back();
    lines.back() += (lines.back().empty() ? "" : " ") + literal;
  }
  // A word that was broken may have left a CI system's command at the start of a line.
  return mapped(lines, log_safe);
}

std::string log_safe(std::string_view text) {
  std::string result = printable(text);
  if (result.find("::") == std::string::npos && result.find("##") == std::string::npos)
    return result;
  std::string escaped;
  for (std::string_view rest = result; !rest.empty(); rest.remove_prefix(1)) {
    const bool starts_word = escaped.empty() || escaped.back() == ' ';
    // Azure and older GitHub runners look for their commands anywhere in a line. Writing the first
    // character as its code disarms one: `##[error]` becomes `\x23#[error]`.
    if ((starts_word && starts_with(rest, "##")) || starts_with(rest, "##[") ||
        starts_with(rest, "##vso[")) {
      escaped += "\\x23";
    } else if (starts_word && starts_with(rest, "::")) {
      escaped += "\\x3a";
    } else {
      escaped += rest.front();
    }
  }
  return escaped;
}

void TextWriter::section(std::string_view title, std::string_view subtitle) {
  if (!text_.empty()) finish();
  line("[" + std::string(title) + "] " + std::string(subtitle), 0);
}

void TextWriter::line(std::string_view text, std::size_t indent) {
  text_.append(indent, ' ') += log_safe(text);
  // Padding and an empty subtitle would leave spaces at the end of the line.
  text_.erase(text_.find_last_not_of(' ') + 1);
  text_ += '\n';
}

void TextWriter::field(std::string_view label, std::string_view value, std::size_t width) {
  line(padded(label, width) + " : " + std::string(value));
}

void TextWriter::bullets(const std::vector<std::string>& items) {
  for (const std::string& item : items) line("- " + item, 4);
}

void TextWriter::table(const Table& table) {
  std::vector<std::size_t> widths;
  Row rule;
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    std::size_t width = table.header[column].size();
    for (const Row& row : table.rows)
      width = std::max(width, character_count(log_safe(row[column])));
    widths.push_back(width);
    rule.emplace_back(width, '-');
  }
  const auto write = [&](const Row& row) {
    std::string text;
    for (std::size_t column = 0; column < row.size(); ++column)
      text += padded(row[column], widths[column] + 2);
    line(text);
  };
  write(table.header);
  write(rule);
  for (const Row& row : table.rows) write(row);
}

void TextWriter::finish() {
  blank_line();
  out_ << text_;
  text_.clear();
}

}  // namespace optype_collector::internal
