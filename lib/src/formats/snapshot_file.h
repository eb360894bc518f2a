#pragma once

// A snapshot is a JSON file with the built-in declarations of a CANN install, so that a check can
// run where CANN is not installed.

#include <string>
#include <vector>

#include "formats/bytes.h"
#include "model/declarations.h"
#include "model/workspace_state.h"
#include "optype_collector/resolution.h"

namespace optype_collector::internal {

/// Declarations of one kind that the same SoCs share.
struct SnapshotGroup {
  Kind kind = Kind::ai_core;
  std::vector<std::string> socs;  ///< empty means every SoC
  Declarations declarations;
};

struct Snapshot {
  std::string cann_version;  ///< may be empty
  std::vector<std::string> socs;
  std::vector<SocName> soc_names;
  std::vector<SnapshotGroup> groups;
  std::vector<std::string> socs_left_out = {};  ///< the other SoCs that the install had
};

/// Reads the names, and leaves their details to be fetched from the same file. Throws InputError.
Snapshot read_snapshot(Bytes& file, const Excerpts::Fetch& fetch);

/// The file's text. It has one name a line, so that it diffs well.
std::string snapshot_text(const Snapshot& snapshot);

}  // namespace optype_collector::internal
