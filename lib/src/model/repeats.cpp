#include "model/repeats.h"

#include <algorithm>
#include <tuple>

namespace optype_collector::internal {
namespace {

/// Equality of all that a provider says, but for its place.
struct Alike {
  template <typename Value>
  bool operator()(const std::vector<Value>& left, const std::vector<Value>& right) const {
    return std::equal(left.begin(), left.end(), right.begin(), right.end(), *this);
  }

  /// For a pointer or an optional.
  template <typename Maybe>
  [[nodiscard]] bool both(const Maybe& left, const Maybe& right) const {
    return left && right ? (*this)(*left, *right) : !left && !right;
  }

  bool operator()(const std::string& left, const std::string& right) const { return left == right; }

  bool operator()(const Operand& left, const Operand& right) const {
    return left.name == right.name && left.param == right.param && left.dtypes == right.dtypes;
  }

  bool operator()(const Attribute& left, const Attribute& right) const {
    return std::tie(left.name, left.type, left.has_default, left.default_value) ==
           std::tie(right.name, right.type, right.has_default, right.default_value);
  }

  bool operator()(const Signature& left, const Signature& right) const {
    return both(left.inputs, right.inputs) && both(left.outputs, right.outputs) &&
           both(left.attributes, right.attributes) &&
           left.has_attribute_order == right.has_attribute_order;
  }

  bool operator()(const Interface& left, const Interface& right) const {
    return std::tie(left.inputs, left.outputs, left.attributes) ==
           std::tie(right.inputs, right.outputs, right.attributes);
  }

  bool operator()(const Definition& left, const Definition& right) const {
    return both(left.signature, right.signature) && both(left.parameters, right.parameters);
  }

  /// Within one run, a package's name, activation and number decide the rest of its origin.
  bool operator()(const Provider& left, const Provider& right) const {
    const auto facts = [](const Provider& each) {
      return std::tie(each.package_index, each.kind, each.activation.route,
                      each.activation.position, each.origin.number, each.package,
                      each.only_for_socs);
    };
    return facts(left) == facts(right) && both(left.interface, right.interface) &&
           both(left.signature, right.signature) && both(left.parameters, right.parameters) &&
           (*this)(left.other_definitions, right.other_definitions);
  }

  bool operator()(const Resolution& left, const Resolution& right) const {
    const auto facts = [](const Resolution& each) {
      const InterfaceComparison& interfaces = each.interfaces;
      return std::tie(each.winner, each.reason, interfaces.match, interfaces.differences,
                      interfaces.compared, interfaces.differing);
    };
    return facts(left) == facts(right) && (*this)(left.providers, right.providers);
  }
};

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
      return Alike()(*each.resolution, conflict.resolution);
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
