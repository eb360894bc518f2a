#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "optype_collector/report.h"
#include "report/wording.h"

namespace optype_collector::internal {

/// The declaration that a conflict is shown at: a candidate's, or else the first custom package's.
const Provider& subject_of(const Resolution& resolution);

/// What to do about a conflict that is not allowed. The first line is the fix.
std::vector<EntryLine> advice_on(const Report& report, const Conflict& conflict);

/// Whether the allow file that was written is the project file, which needs no `--allow`.
bool is_allow_file_found_by_default(const Report& report);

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
  /// The conflicting names that it stands for. Only the entry of a whole package has several.
  std::vector<std::string> conflicts = {};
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
