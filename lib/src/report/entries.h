#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "optype_collector/report.h"

namespace optype_collector::internal {

/// A labelled line under an entry, such as the SoCs or the fix.
struct Detail {
  std::string label;  ///< empty if it goes on from the line above
  std::string text;
};

/// One thing for a person to look at: a name that conflicts, on however many SoCs, or a diagnostic.
/// The brief, SARIF and GitHub formats show the same entries. Nothing in one is escaped.
struct Entry {
  Severity level = Severity::warning;
  std::string rule;  ///< the diagnostic's code, or `conflict`
  std::string file;  ///< may be empty
  std::size_t line = 0;
  std::string message;
  std::vector<Detail> details;
};

/// Warnings first, so that what fails the run stands next to the verdict.
std::vector<Entry> entries_of(const Report& report);

/// The message and the details as lines, each safe to print.
std::string entry_text(const Entry& entry);

/// `OK`, `FAILED` or `ERROR`, and what was checked against what.
std::string verdict_line(const Report& report);

}  // namespace optype_collector::internal
