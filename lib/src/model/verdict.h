#pragma once

// How to read a report: what its mode holds, its folded conflicts, and its verdict.

#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "optype_collector/options.h"
#include "optype_collector/report.h"

namespace optype_collector::internal {

// What a mode's report holds. The usage rules and the renderers ask these; what a mode loads and
// does is in the table of commands.

inline bool is_list_mode(Mode mode) {
  return mode == Mode::list_builtin || mode == Mode::list_custom || mode == Mode::list_all;
}

inline bool is_about_the_machine(Mode mode) { return mode == Mode::which || mode == Mode::doctor; }

inline bool finds_conflicts(Mode mode) {
  return mode == Mode::detect_conflicts || mode == Mode::diff || mode == Mode::check;
}

// Most conflicts are the same on every SoC, and thousands of them on twenty SoCs would take half a
// gigabyte. So a repeat is folded: it keeps only its name, its allowance and a `Repeat`.

struct Repeat {
  std::size_t soc = 0;    ///< into Report::socs, where the original is
  std::size_t index = 0;  ///< into that SoC's conflicts
  /// The file and line of each provider; empty if they are the original's.
  std::vector<std::pair<std::string, std::size_t>> places = {};
};

/// Where the details of a conflict are. Its allowance and its files may be another SoC's.
const Conflict& original_of(const Report& report, const Conflict& conflict);

/// A whole copy of the conflict.
Conflict unfolded(const Report& report, const Conflict& conflict);

/// A copy of the SoC with every conflict whole.
SocReport unfolded(const Report& report, const SocReport& soc);

void unfold(const Report& report, SocReport& soc);

/// What one item of a report does to the exit code. The exit code and every renderer ask here.
enum class Outcome {
  passed,   ///< a warning, or an answered lookup
  excused,  ///< a conflict that is allowed, or was just written to an allow file
  failed,   ///< exit 1
  error,    ///< exit 2
};

/// Whether it is loaded, and is an operator or an API. A registration by itself serves no call.
bool can_serve(const Provider& provider);

/// Whether it is known that no caller breaks, so that `--fail-on breaking` allows the conflict.
bool breaks_no_caller(const InterfaceComparison& interfaces);

/// Whether a loaded package has what was asked for, on the lookup's own SoC.
bool is_answered(const Lookup& lookup);

Outcome outcome_of(const Report& report, const Conflict& conflict);
Outcome outcome_of(const Report& report, const Diagnostic& diagnostic);
Outcome outcome_of(const Report& report, const Lookup& lookup);

}  // namespace optype_collector::internal
