#pragma once

#include <cstddef>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "report/entry.h"
#include "report/wording.h"

namespace optype_collector::internal {

/// Whether a terminal gets escape codes for colour.
enum class Colour { off, on };

/// Printable, and with no word that a CI system would take for a command, as it does `::error` and
/// `##vso[`.
std::string log_safe(std::string_view text);

/// Takes every character beyond ASCII for a wide one, as Chinese ones are.
std::size_t columns_of(std::string_view text);

/// Breaks printable text into lines, of which the first has `first_room` columns and the others
/// `room`. It gives at least one line. A path is never broken, so that it can be copied.
std::vector<std::string> wrapped(std::string_view text, std::size_t first_room, std::size_t room);

/// The same for a line of an entry, made safe for a log. Its literal is never broken.
std::vector<std::string> wrapped(const EntryLine& line, std::size_t first_room, std::size_t room);

/// Lays out the text report. Everything passes through `line`, which escapes it.
class TextWriter {
 public:
  static constexpr std::size_t kIndent = 2;
  static constexpr std::size_t kItemIndent = 4;  ///< of what belongs to the line above
  static constexpr std::size_t kLabelWidth = 22;

  explicit TextWriter(std::ostream& out) : out_(out) {}

  /// Ends the previous section, and starts `[title] subtitle`.
  void section(std::string_view title, std::string_view subtitle = {});
  void line(std::string_view text, std::size_t indent = kIndent);
  void blank_line() { text_ += '\n'; }
  /// `label : value`, with the label padded to `width`.
  void field(std::string_view label, std::string_view value, std::size_t width = kLabelWidth);
  void count(std::string_view label, std::size_t value) { field(label, std::to_string(value)); }
  void bullets(const std::vector<std::string>& items);
  void table(const Table& table);

  /// Ends the last section.
  void finish();

 private:
  std::ostream& out_;
  std::string text_;  ///< of the current section
};

}  // namespace optype_collector::internal
