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

void restore_repeats(const Report& report, SocReport& soc) {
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

}  // namespace

void RepeatTracker::fold(std::size_t soc, std::vector<Conflict>& conflicts) {
  for (std::size_t index = 0; index < conflicts.size(); ++index) {
    Conflict& conflict = conflicts[index];
    if (conflict.repeat) continue;
    std::vector<Original>& known = originals_[conflict.optype];
    const auto original = std::find_if(known.begin(), known.end(), [&](const Original& each) {
      return say_the_same(*each.resolution, conflict.resolution);
    });
    if (original == known.end()) {
      known.push_back({&conflict.resolution, std::make_shared<Repeat>(Repeat{soc, index})});
      continue;
    }
    conflict.repeat = original->exact_repeat;
    if (auto places = places_of(conflict.resolution); places != places_of(*original->resolution)) {
      conflict.repeat = std::make_shared<Repeat>(
          Repeat{conflict.repeat->soc, conflict.repeat->index, std::move(places)});
    }
    // Assigning an empty value would keep the memory of its strings.
    std::exchange(conflict.resolution, {});
  }
}

const Conflict& original_of(const Report& report, const Conflict& conflict) {
  if (!conflict.repeat) return conflict;
  return report.socs.at(conflict.repeat->soc).conflicts.at(conflict.repeat->index);
}

SocReport unfolded(const Report& report, const SocReport& soc) {
  SocReport whole = soc;
  restore_repeats(report, whole);
  return whole;
}

void unfold(Report& report) {
  for (SocReport& soc : report.socs) restore_repeats(report, soc);
}

}  // namespace optype_collector::internal
