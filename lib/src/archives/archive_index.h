#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "archives/packing.h"
#include "files/budget.h"
#include "files/file_tree.h"
#include "formats/bytes.h"

namespace optype_collector::internal {

struct ArchiveIndex {
  FileTree nodes;  ///< the tree that unpacking would give, with its root first
  /// Small files that are likely to be asked for, by entry. They save most installers a second
  /// pass.
  std::map<std::size_t, std::string> cached;
};

/// Lists an archive. It reads to the end, so it throws InputError unless the archive is whole. It
/// may also throw OverBudget.
ArchiveIndex index_archive(Bytes& source, Packing packing, Budget& budget);

}  // namespace optype_collector::internal
