#pragma once

#include "optype_collector/report.h"

namespace optype_collector::internal {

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
