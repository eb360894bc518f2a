#pragma once

#include <string>
#include <vector>

#include "cann/package.h"
#include "formats/archive_stream.h"

namespace optype_collector::internal {

struct ArchiveContent {
  std::vector<Package> packages;              ///< at any depth, fully read
  std::vector<std::string> inner_installers;  ///< not opened
};

/// Throws InputError if the archive is not whole.
ArchiveContent walk_archive(ArchiveStream& stream, const std::string& archive_path, Extent extent,
                            const ArchiveLimits& limits);

}  // namespace optype_collector::internal
