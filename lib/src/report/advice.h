#pragma once

#include <vector>

#include "optype_collector/report.h"
#include "report/wording.h"

namespace optype_collector::internal {

/// The declaration that a conflict is shown at: a candidate's, or else the first custom package's.
const Provider& subject_of(const Resolution& resolution);

/// What to do about a conflict that is not allowed. The first line is the fix.
std::vector<EntryLine> advice_on(const Report& report, const Conflict& conflict);

/// Whether the allow file that was written is the project file, which needs no `--allow`.
bool is_found_unasked(const Report& report);

}  // namespace optype_collector::internal
