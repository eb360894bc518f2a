#pragma once

#include <set>
#include <string>
#include <vector>

#include "sources/place.h"
#include "sources/search.h"

namespace optype_collector::internal {

// Whether a tree is a checkout is known only once it has been read. So a walk notes all that it
// meets, with its standing, and this decides afterwards what counts. It reads nothing.

struct MetPackage {
  Found found;
  Standing standing;
  bool is_loose_library = false;  ///< a `libcust_opapi.so` outside any `op_api/lib`
  bool is_in_build_folder = false;
};

struct MetGap {
  Diagnostic diagnostic;
  Standing standing;
  bool is_note_in_checkout = false;
};

struct MetSkippedFolder {
  std::string name;
  Standing standing;
};

struct Met {
  std::vector<MetPackage> packages;
  std::vector<MetGap> gaps;
  std::vector<MetSkippedFolder> skipped_folders;
};

/// Adds what counts to `result`, whose `source` is set already. `checkouts` are the trees with
/// source.
void sort_out(Met met, const std::set<TreeNumber>& checkouts, SearchResult& result);

}  // namespace optype_collector::internal
