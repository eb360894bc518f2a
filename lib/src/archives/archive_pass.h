#pragma once

#include <archive.h>
#include <archive_entry.h>

#include <cstddef>
#include <cstdint>
#include <tuple>

#include "archives/libarchive_reader.h"
#include "archives/packing.h"
#include "files/budget.h"
#include "formats/bytes.h"

namespace optype_collector::internal {

/// A point in an archive. Positions are ordered from front to back.
struct ArchivePosition {
  std::size_t entry = 0;     ///< counted from 1, so 0 is before the first
  std::uint64_t offset = 0;  ///< in the entry's data

  bool operator>(const ArchivePosition& other) const {
    return std::tie(entry, offset) > std::tie(other.entry, other.offset);
  }
};

/// One pass over an archive, from front to back and in constant memory. It writes nothing.
/// Every function may throw InputError or OverBudget.
class ArchivePass {
 public:
  /// `source` and `budget` must outlive it. For an installer, pass its payload.
  ArchivePass(Bytes& source, Packing packing, Budget& budget);

  /// Moves to the next entry. Returns null once the archive has ended, and has proved whole.
  archive_entry* next();

  [[nodiscard]] ArchivePosition position() const { return position_; }

  /// Moves on to `from`, which must not be behind, and reads exactly `count` bytes there.
  void read(ArchivePosition from, char* out, std::size_t count);

 private:
  void read_here(char* out, std::size_t count);
  [[noreturn]] void fail() const;

  Packing packing_;
  Budget& budget_;
  LibarchiveReader reader_;
  ArchivePosition position_;
  std::uint64_t entry_size_ = 0;
};

}  // namespace optype_collector::internal
