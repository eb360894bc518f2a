#include "optype_collector/resolution.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "cann/load_order.h"
#include "cann/providers.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector {
namespace {

using internal::any;

/// The kinds in which a provider's package has a kernel for the name.
std::vector<Kind> implementations(const std::vector<Provider>& providers, const Provider& of) {
  std::vector<Kind> kinds;
  for (const Provider& provider : providers) {
    if (provider.package_index == of.package_index && internal::is_implementation(provider.kind)) {
      kinds.push_back(provider.kind);
    }
  }
  return kinds;
}

void pick_winner(Resolution& resolution) {
  const std::vector<Provider>& providers = resolution.providers;
  // An aclnn API cannot stand in for an operator, so it wins only if no operator is loaded.
  const Provider* earliest = internal::first_loaded(resolution, Kind::ai_core);
  if (earliest == nullptr) earliest = internal::first_loaded(resolution, Kind::aclnn);
  if (earliest == nullptr) {
    resolution.reason =
        providers.empty() ? "no package declares it" : "no package that declares it is loaded";
    return;
  }
  const Provider& first = *earliest;
  const auto on_ai_core =
      std::find_if(providers.begin(), providers.end(), [](const Provider& each) {
        return each.kind == Kind::ai_core && is_loaded(each.activation);
      });
  if (implementations(providers, first) == std::vector{Kind::aicpu} &&
      on_ai_core != providers.end()) {
    resolution.winner = static_cast<std::size_t>(on_ai_core - providers.begin());
    resolution.reason = fmt::format(
        "{} loads earlier but has it only on AI CPU, and CANN prefers AI Core", first.package);
    return;
  }
  const bool has_rival = any(providers, [&](const Provider& each) {
    return each.package_index != first.package_index && is_loaded(each.activation);
  });
  resolution.winner = static_cast<std::size_t>(earliest - providers.data());
  resolution.reason =
      fmt::format("{}: {}", has_rival ? "it loads first" : "it is the only loaded provider",
                  internal::describe(first.activation));
}

void note_differences(const Provider& first, const Provider& other,
                      std::vector<std::string>& notes) {
  const auto compare_counts = [&](const char* what, std::size_t left, std::size_t right) {
    if (left == right) return;
    notes.push_back(
        fmt::format("{}: {} in {}, {} in {}", what, left, first.package, right, other.package));
  };
  const auto compare_attributes = [&](const Provider& has, const Provider& lacks) {
    const auto extra = internal::difference(has.interface->attributes, lacks.interface->attributes);
    if (extra.empty()) return;
    notes.push_back(fmt::format("attributes in {} but not in {}: {}", has.package, lacks.package,
                                internal::join(extra)));
  };
  compare_counts("inputs", first.interface->inputs, other.interface->inputs);
  compare_counts("outputs", first.interface->outputs, other.interface->outputs);
  compare_attributes(first, other);
  compare_attributes(other, first);
}

}  // namespace

InterfaceComparison compare_interfaces(const std::vector<Provider>& providers) {
  InterfaceComparison result;
  const Provider* first = nullptr;
  for (const Provider& provider : providers) {
    if (provider.kind != Kind::ai_core || !provider.interface) continue;
    if (first == nullptr) {
      first = &provider;
      continue;
    }
    note_differences(*first, provider, result.differences);
    result.match = result.differences.empty() ? InterfaceMatch::same : InterfaceMatch::different;
  }
  return result;
}

Resolution resolve(std::vector<Provider> providers) {
  std::stable_sort(
      providers.begin(), providers.end(), [](const Provider& left, const Provider& right) {
        if (loads_before(left.activation, right.activation)) return true;
        if (loads_before(right.activation, left.activation)) return false;
        return std::tie(left.package_index, left.kind) < std::tie(right.package_index, right.kind);
      });
  Resolution resolution;
  resolution.interfaces = compare_interfaces(providers);
  resolution.providers = std::move(providers);
  pick_winner(resolution);
  return resolution;
}

}  // namespace optype_collector
