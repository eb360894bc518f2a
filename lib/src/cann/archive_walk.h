#pragma once

#include <string>
#include <vector>

#include "cann/package.h"
#include "read/archive_stream.h"

namespace optype_collector::internal {

/// The packages at any depth of an archive, fully read. Throws InputError if it is not whole.
std::vector<Package> packages_in_archive(ArchiveStream& stream, const std::string& archive_path,
                                         Extent extent, const ArchiveLimits& limits);

}  // namespace optype_collector::internal
