#pragma once

#include <string>
#include <vector>

#include "cann/package.h"
#include "util/input_limits.h"

namespace optype_collector::internal {

enum class CandidateForm { folder, installer, archive, prototype_file };

struct CandidateFile {
  CandidateForm form = CandidateForm::archive;
  std::vector<Package> packages;
};

/// Reads an installer, an archive or a prototype file, told apart by content. Throws InputError.
CandidateFile read_candidate_file(const std::string& path, Extent extent,
                                  const ArchiveLimits& limits = {});

}  // namespace optype_collector::internal
