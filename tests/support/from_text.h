#pragma once

// The readers that take a file's bytes, for a text in memory.

#include <string>
#include <string_view>

#include "formats/operator_list.h"
#include "formats/snapshot_file.h"

namespace optype_collector::testing {

inline internal::Declarations operator_list_in(std::string_view text, Kind kind) {
  internal::MemoryBytes file(text);
  std::string buffer;
  return internal::read_operator_list(file, kind, buffer);
}

inline internal::Snapshot snapshot_in(std::string_view text) {
  internal::MemoryBytes file(text);
  return internal::read_snapshot(file, internal::Excerpts::from_text(std::string(text)));
}

}  // namespace optype_collector::testing
