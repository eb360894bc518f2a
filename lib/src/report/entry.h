#pragma once

// What the formats for people are made of. Nothing here is escaped, unless it says so.

#include <string>
#include <vector>

#include "optype_collector/diagnostic.h"
#include "report/wording.h"

namespace optype_collector::internal {

/// Text that is to be copied as it stands, so it is never wrapped.
struct Literal {
  enum class Role { command, path };

  Role role = Role::command;
  std::string text = {};  ///< empty if there is none
};

/// A labelled line, such as the SoCs or the fix.
struct EntryLine {
  std::string label;  ///< empty if it goes on from the line above
  std::string words;
  Literal literal = {};  ///< it follows the words
  bool is_item = false;  ///< it is one of a list below the last label

  [[nodiscard]] std::string text() const {
    return words + (words.empty() || literal.text.empty() ? "" : " ") + literal.text;
  }
};

constexpr const char* kConflictRule = "conflict";

/// One thing for a person to look at: a name that conflicts, on however many SoCs, or a diagnostic.
struct Entry {
  Severity level = Severity::warning;
  std::string rule;  ///< the diagnostic's code, or `conflict`
  std::string file;  ///< may be empty
  std::size_t line = 0;
  std::string message;
  std::vector<EntryLine> details = {};
  std::string optype = {};  ///< the one name that it is about, if any
  Harm harm = Harm::none_seen;
  /// The conflicting names that it stands for. Only the entry of a whole package has several.
  std::vector<std::string> conflicts = {};
  bool spoils_the_check = false;  ///< it is why the run exits 2
};

/// The diagnostic's fix, with its command set apart.
EntryLine fix_line(const Diagnostic& diagnostic);

/// The file, with the line if it has one. Empty if it has no file.
std::string place_text(const Entry& entry);

/// The message and the details as lines, each safe to print.
std::string entry_text(const Entry& entry);

/// For a format that shows only the first few: errors before warnings, and then by their harm.
void put_worst_first(std::vector<Entry>& entries);

}  // namespace optype_collector::internal
