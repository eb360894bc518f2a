#include "model/repeats.h"

#include <algorithm>
#include <tuple>

#include "model/layers.h"

namespace optype_collector::internal {
namespace {

/// Equality of all that a provider says, but for its place. Within one run, a package's name,
/// activation and number decide the rest of its origin.
bool say_the_same(const Provider& left, const Provider& right) {
  const auto key = [](const Provider& each) {
    return std::tie(each.package_index, each.kind, each.activation.route, each.activation.position,
                    each.origin.number, each.package, each.only_for_socs);
  };
  return key(left) == key(right) && are_alike(*left.layers, *right.layers) &&
         are_alike({{}, left.signature, left.parameters},
                   Definition{{}, right.signature, right.parameters}) &&
         are_alike(left.other_definitions, right.other_definitions);
}

/// The phrases can name files. All else follows from the providers.
bool say_the_same(const Resolution& left, const Resolution& right) {
  return left.interfaces.differences == right.interfaces.differences &&
         std::equal(left.providers.begin(), left.providers.end(), right.providers.begin(),
                    right.providers.end(), [](const Provider& one, const Provider& other) {
                      return say_the_same(one, other);
                    });
}

auto places_of(const Resolution& resolution) {
  decltype(Repeat::places) places;
  places.reserve(resolution.providers.size());
  for (const Provider& each : resolution.providers) places.emplace_back(each.file, each.line);
  return places;
}

}  // namespace

std::shared_ptr<const Repeat> RepeatTracker::add(Conflict conflict, std::size_t soc,
                                                 std::vector<Conflict>& conflicts) {
  std::vector<Original>& known = originals_[conflict.optype];
  for (const auto& [of_its_soc, exact] : known) {
    const Resolution& original = (*of_its_soc)[exact->index].resolution;
    if (!say_the_same(original, conflict.resolution)) continue;
    std::shared_ptr<const Repeat> repeat = exact;
    if (auto places = places_of(conflict.resolution); places != places_of(original))
      repeat = std::make_shared<Repeat>(Repeat{exact->soc, exact->index, std::move(places)});
    conflicts.push_back({conflict.optype, {}, {}, {}, {}, repeat});
    return repeat;
  }
  known.push_back({&conflicts, std::make_shared<Repeat>(Repeat{soc, conflicts.size()})});
  conflicts.push_back(std::move(conflict));
  return known.back().exact_repeat;
}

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
