#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "sources/budget.h"
#include "sources/files.h"
#include "sources/packing.h"

namespace optype_collector::internal {

/// A file, folder or link in an archive.
struct ArchiveNode {
  FileType type = FileType::folder;  ///< `broken` for a link, whatever it leads to
  std::size_t parent = 0;
  std::size_t target = 0;  ///< the node that a link leads to; the node itself otherwise
  std::size_t entry = 0;   ///< where a file's data is, from 1
  std::uint64_t size = 0;
  std::string link;
  std::map<std::string, std::size_t, std::less<>> children;
};

struct ArchiveIndex {
  std::vector<ArchiveNode> nodes;  ///< the tree that unpacking would give, with its root first
  /// Small files that are likely to be asked for, by entry. They save most installers a second
  /// pass.
  std::map<std::size_t, std::string> kept;
};

/// It reads the archive to its end, so it throws InputError unless that is whole. It may also
/// throw OverBudget.
ArchiveIndex index_archive(Bytes& source, Packing packing, Budget& budget);

}  // namespace optype_collector::internal
