#pragma once

#include <string>
#include <vector>

#include "cann/archive_walk.h"
#include "util/input_limits.h"

namespace optype_collector::internal {

enum class CandidateForm { installer, archive, prototype_file };

struct CandidateFile : ArchiveContent {
  CandidateForm form = CandidateForm::archive;
};

/// Reads an installer, an archive or a prototype file, told apart by content. Throws InputError.
CandidateFile read_candidate_file(const std::string& path, Extent extent,
                                  const ArchiveLimits& limits = {});

}  // namespace optype_collector::internal
