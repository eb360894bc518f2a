#pragma once

#include "archives/libarchive_reader.h"
#include "archives/packing.h"
#include "formats/bytes.h"

namespace optype_collector::internal {

/// The unpacked stream of a gzip, compressed or rpm file. `source` must outlive it. It throws
/// InputError for a bad checksum, an early end, and anything but padding after the end.
Pull unpacked_stream(Bytes& source, Packing packing);

}  // namespace optype_collector::internal
