#pragma once

#include "model/diagnostics.h"
#include "sources/member.h"
#include "sources/place.h"
#include "sources/sightings.h"

namespace optype_collector::internal {

/// Calls `read`, which reads a file that is neither C++ nor part of a built package, such as
/// `.gitmodules`. The file is noted as an input of the run, and an InputError becomes a gap.
template <typename Read>
void read_side_file(const Member& file, const Place& place, Unread what, Sightings& sightings,
                    Read read) {
  if (!file.archive) sightings.files_read.push_back(file.path);
  try {
    read();
  } catch (const InputError& failure) {
    sightings.unread.push_back({{failure.to_gap(path_of(file), what)}, place.trees});
  }
}

}  // namespace optype_collector::internal
