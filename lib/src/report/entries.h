#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "optype_collector/report.h"
#include "report/wording.h"

namespace optype_collector::internal {

constexpr const char* kConflictRule = "conflict";

/// One thing for a person to look at: a name that conflicts, on however many SoCs, or a diagnostic.
/// The brief, SARIF and GitHub formats show the same entries. Nothing in one is escaped.
struct Entry {
  Severity level = Severity::warning;
  std::string rule;  ///< the diagnostic's code, or `conflict`
  std::string file;  ///< may be empty
  std::size_t line = 0;
  std::string message;
  std::vector<EntryLine> details = {};
  std::string optype = {};  ///< the one name that it is about, if any
  Harm harm = Harm::none_seen;
  bool spoils_the_check = false;  ///< it is why the run exits 2
};

/// Warnings first, so that what fails the run stands next to the verdict.
std::vector<Entry> entries_of(const Report& report);

/// The message and the details as lines, each safe to print.
std::string entry_text(const Entry& entry);

/// One name's conflicts that are not allowed, on all SoCs.
struct NameConflicts {
  std::vector<const Conflict*> conflicts;  ///< none is folded
  std::vector<std::string> socs;
  std::vector<const Conflict*> conflict_on;  ///< for each of `socs`
  std::vector<std::string> notes;
  bool fails = false;
};

/// With `has_one_candidate`, the reader is taken for its author.
Entry conflict_entry(const Report& report, const NameConflicts& name, bool has_one_candidate);

}  // namespace optype_collector::internal
