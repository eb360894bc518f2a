#include "model/verdict.h"

#include <algorithm>
#include <tuple>

#include "model/layers.h"

namespace optype_collector::internal {

const Conflict& original_of(const Report& report, const Conflict& conflict) {
  if (!conflict.repeat) return conflict;
  return report.socs.at(conflict.repeat->soc).conflicts.at(conflict.repeat->index);
}

void unfold(const Report& report, SocReport& soc) {
  for (Conflict& conflict : soc.conflicts) {
    if (!conflict.repeat) continue;
    Conflict whole = original_of(report, conflict);
    whole.allowed_reason = std::move(conflict.allowed_reason);
    for (std::size_t index = 0; index < conflict.repeat->places.size(); ++index) {
      Provider& provider = whole.resolution.providers.at(index);
      std::tie(provider.file, provider.line) = conflict.repeat->places[index];
    }
    conflict = std::move(whole);
  }
}

SocReport unfolded(const Report& report, const SocReport& soc) {
  SocReport whole = soc;
  unfold(report, whole);
  return whole;
}

}  // namespace optype_collector::internal
