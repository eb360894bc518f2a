#pragma once

#include <optional>
#include <vector>

#include "optype_collector/report.h"
#include "report/entry.h"

namespace optype_collector::internal {

/// Whom a report is most likely read by.
enum class Reader {
  sole_author,  ///< the author of its only candidate, which is called "yours"
  author,       ///< the author of its only project; also stands for a run with no candidate
  bystander,    ///< someone who puts several projects together, and may own none of them
};

Reader reader_of(const Report& report);

/// The declaration that a conflict is shown at: a candidate's, or else the first custom package's.
const Provider& subject_of(const Resolution& resolution);

/// What to do about one conflict that is not allowed. Nothing if a bystander can do no more than
/// `advice_on_all` says.
std::optional<EntryLine> advice_on(const Report& report, const Conflict& conflict, Reader reader);

/// What holds for all the conflicts that fail, and so is said once.
std::vector<EntryLine> advice_on_all(const Report& report, Reader reader);

/// Whether the allow file that was written is the project file, which needs no `--allow`.
bool is_allow_file_found_by_default(const Report& report);

}  // namespace optype_collector::internal
