#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "optype_collector/report.h"
#include "report/entries.h"
#include "report/wording.h"

namespace optype_collector::internal {

/// The width of the brief format.
constexpr std::size_t kBriefWidth = 100;

/// Whether it only says how the run was made, and leaves nothing to act on. It is then no entry.
bool is_about_the_run(const Diagnostic& diagnostic);

/// What the brief, SARIF and GitHub formats say besides their entries. Nothing in it is escaped.
struct Summary {
  std::vector<std::string> notes;  ///< about the run, a short line each
  std::string word;                ///< `OK`, `FAILED` or `ERROR`
  std::string rest;                ///< what was found, and what was checked against what

  [[nodiscard]] std::string verdict() const { return word + rest; }
};

/// `entries` are the report's. The verdict counts them, so that the two agree.
Summary summary_of(const Report& report, const std::vector<Entry>& entries);

/// What two packages, or two PATHs, have in common. Nothing in it is escaped.
struct PairSummary {
  std::string heading;
  std::vector<EntryLine> names = {};  ///< a line for each grade that has some
};

/// Empty unless a conflict fails, and the run has two conflicts or two PATHs at least.
std::vector<PairSummary> pair_summaries(const Report& report);

}  // namespace optype_collector::internal
