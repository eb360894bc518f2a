#pragma once

#include <string>
#include <vector>

#include "optype_collector/report.h"
#include "report/entry.h"

namespace optype_collector::internal {

/// The width of the brief format.
constexpr std::size_t kBriefWidth = 100;

/// What the formats for people say besides their entries. Nothing in it is escaped.
struct Summary {
  std::vector<EntryLine> notes;  ///< about the run, and advice that holds for all entries
  std::string word;              ///< `OK`, `FAILED` or `ERROR`
  std::string rest;              ///< what was found, and what was checked against what

  [[nodiscard]] std::string verdict() const { return word + rest; }
};

/// `entries` are the report's. The verdict counts them, so that the two agree.
Summary summary_of(const Report& report, const std::vector<Entry>& entries);

}  // namespace optype_collector::internal
