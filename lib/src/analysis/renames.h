#pragma once

#include <map>
#include <set>
#include <string>

#include "model/workspace_state.h"

namespace optype_collector::internal {

/// Tells where the rename of a source's operator must begin, or go on.
class RenameTracer {
 public:
  explicit RenameTracer(const Package& source);

  /// Sets `generated_from` and `renamed_to`, if the candidate is this source or a build of it.
  /// `new_name` is what it would be advised to call the operator.
  void trace(Conflict& conflict, const Provider& candidate, const std::string& new_name) const;

 private:
  const Origin* origin_;
  std::set<std::string_view> implemented_;
  /// An operator and the APIs that are generated from it are declared at one file and line.
  std::multimap<std::pair<std::string, std::size_t>, std::string_view> generating_;
};

}  // namespace optype_collector::internal
