#pragma once

#include "formats/bytes.h"
#include "sources/libarchive_reader.h"
#include "sources/member.h"
#include "sources/packing.h"

namespace optype_collector::internal {

/// The unpacked stream of a gzip, compressed or rpm file. `source` must outlive it. It throws
/// InputError for a bad checksum, an early end, and anything but padding after the end.
Pull unpacked_stream(Bytes& source, Packing packing);

}  // namespace optype_collector::internal
