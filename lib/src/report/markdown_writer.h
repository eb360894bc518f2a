#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "report/entry.h"

namespace optype_collector::internal {

// Each of these gives Markdown in which users' text stays text.

/// Safe in a table cell or after other text, which is the only place where users' text goes.
std::string markdown_text(std::string_view raw);

/// The same, but as code if that is safe too.
std::string markdown_code(std::string_view raw);

/// One item of a list, with its line break.
std::string markdown_item(const EntryLine& line);

/// One line of a table.
std::string markdown_row(const Row& cells);

/// A page that stays within a number of bytes, by leaving out what does not fit.
class MarkdownPage {
 public:
  explicit MarkdownPage(std::size_t most_bytes) : most_bytes_(most_bytes) {}

  /// Adds as many of the parts as fit, and as fit in `most_bytes`, below the `opening`. It says how
  /// many it left out, and `plural` is its word for them. With no part, it adds nothing.
  void add(const std::string& opening, const std::vector<std::string>& parts,
           std::string_view plural, std::size_t most_bytes = SIZE_MAX);

  /// For text that will follow the page, and counts towards its size.
  void keep_room_for(const std::string& text) { most_bytes_ -= text.size(); }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::size_t most_bytes_;
  std::string text_;
};

}  // namespace optype_collector::internal
