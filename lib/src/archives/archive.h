#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <memory>
#include <string>
#include <vector>

#include "archives/archive_index.h"
#include "archives/archive_pass.h"
#include "archives/packing.h"
#include "files/budget.h"
#include "files/file_tree.h"
#include "formats/bytes.h"

namespace optype_collector::internal {

/// An archive as a tree whose files can be read in any order, with nothing extracted. Reading them
/// in the order of their entries takes one pass. It is for one thread at a time.
class Archive {
 public:
  /// `containers` has the paths of the archives that this one lies in, and then its own. Throws
  /// InputError or OverBudget.
  Archive(std::unique_ptr<Bytes> source, Packing packing, std::vector<std::string> containers,
          std::shared_ptr<Budget> budget);

  [[nodiscard]] const std::vector<std::string>& containers() const { return containers_; }
  [[nodiscard]] const FileTree& tree() const { return index_.nodes; }
  [[nodiscard]] const TreeNode& node(std::size_t index) const { return index_.nodes[index]; }
  /// Tells it from the other archives under one PATH.
  [[nodiscard]] std::uint64_t number() const { return number_; }

  /// Reads exactly `count` bytes of a file. Throws InputError or OverBudget.
  void read(const TreeNode& file, std::uint64_t offset, char* out, std::size_t count);

  /// Gives back the memory and the descriptor that reading takes. Reading on is still possible.
  void release_handles();

 private:
  void read_by_pass(ArchivePosition from, char* out, std::size_t count);

  std::shared_ptr<Budget> budget_;
  std::unique_ptr<Bytes> source_;
  Packing packing_;
  std::vector<std::string> containers_;
  std::uint64_t number_;
  ArchiveIndex index_;
  /// A pass cannot go back, so a read that is behind all of them starts another. Last used first.
  std::list<ArchivePass> passes_;
  std::size_t last_cached_entry_ = 0;  ///< the file that `read` cached last, and drops for the next
};

}  // namespace optype_collector::internal
