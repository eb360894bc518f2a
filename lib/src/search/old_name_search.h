#pragma once

#include <future>
#include <vector>

#include "model/diagnostics.h"
#include "model/package.h"
#include "optype_collector/workspace.h"
#include "search/search.h"

namespace optype_collector::internal {

/// `--renamed`: searches the text files under each PATH for the old names. It runs while the
/// candidates are loaded, since each of the two lists folders on only one thread.
class OldNameSearch {
 public:
  /// `inputs` must outlive the search.
  OldNameSearch(const Inputs& inputs, const SearchOptions& options);

  /// Waits for the search, and returns its findings. `candidates` are the packages of the PATHs.
  /// What lies in a built one is dropped, since the next build replaces it.
  Diagnostics finish(const std::vector<Package>& candidates);

 private:
  std::future<Diagnostics> found_;
};

}  // namespace optype_collector::internal
