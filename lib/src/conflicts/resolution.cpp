#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "model/package.h"
#include "model/providers.h"
#include "optype_collector/resolution.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector {
namespace internal {
namespace {

/// The loaded providers that compete for the name, in the order in which they would load.
using Contenders = std::vector<const Provider*>;

struct Pick {
  const Provider* winner;
  std::string reason;  ///< empty if it simply loads first
};

/// The first one wins, unless CANN would pass over it: it has no kernel for this SoC and a later
/// one has, or it has only an AI CPU kernel and a later one has AI Core. `contenders` is not empty.
Pick pick_in_order(const Contenders& contenders) {
  const auto first_that = [&](auto holds) -> const Provider* {
    const auto found = std::find_if(contenders.begin(), contenders.end(), holds);
    return found == contenders.end() ? nullptr : *found;
  };
  Pick pick{contenders.front(), {}};
  const Provider* kernel =
      first_that([](const Provider* each) { return is_implementation(each->kind); });
  if (!pick.winner->only_for_socs.empty() && kernel != nullptr) {
    pick = {kernel, fmt::format("{} loads earlier but has it only for {}", label_of(*pick.winner),
                                join(pick.winner->only_for_socs))};
  }
  // A package's providers are sorted by kind, so AI CPU is its first only if it has no other
  // kernel.
  const Provider* on_ai_core =
      first_that([](const Provider* each) { return each->kind == Kind::ai_core; });
  if (pick.winner->kind == Kind::aicpu && on_ai_core != nullptr) {
    pick = {on_ai_core,
            fmt::format("{} loads earlier but has it only on AI CPU, and CANN prefers AI Core",
                        label_of(*pick.winner))};
  }
  return pick;
}

/// The Python packages that would win if they were imported last, and so came first on the path.
std::vector<std::string> winners_by_import(const Contenders& contenders) {
  const auto is_python = [](const Provider* each) {
    return each->activation.route == Route::python;
  };
  std::vector<std::string> winners;
  for (auto each = contenders.begin(); each != contenders.end(); ++each) {
    const std::size_t package = (*each)->package_index;
    // A package's providers stand side by side, and each package is tried once.
    if (!is_python(*each) || (each != contenders.begin() && each[-1]->package_index == package))
      continue;
    // An import puts this package before the other Python ones, but not before what precedes them
    // all.
    Contenders order = contenders;
    std::stable_partition(std::find_if(order.begin(), order.end(), is_python), order.end(),
                          [&](const Provider* other) { return other->package_index == package; });
    if (pick_in_order(order).winner->package_index == package) winners.push_back(label_of(**each));
  }
  return winners;
}

void pick_winner(Resolution& resolution) {
  // An aclnn API cannot stand in for an operator, so it wins only if no operator is loaded.
  const bool has_operator = any(resolution.providers, [](const Provider& each) {
    return is_loaded(each.activation) && is_optype(each.kind);
  });
  Contenders contenders;
  for (const Provider& each : resolution.providers) {
    const bool competes = has_operator ? is_optype(each.kind) : each.kind == Kind::aclnn;
    if (is_loaded(each.activation) && competes) contenders.push_back(&each);
  }
  if (contenders.empty()) {
    resolution.reason = resolution.providers.empty() ? "no package declares it"
                                                     : "no package that declares it is loaded";
    return;
  }
  if (const std::vector<std::string> winners = winners_by_import(contenders); winners.size() > 1) {
    resolution.reason = "the import order decides between " + join(winners, " and ");
    return;
  }
  const Pick pick = pick_in_order(contenders);
  // This is any other loaded package, whether or not `relate` would call the two rivals.
  const bool has_rival = any(resolution.providers, [&](const Provider& each) {
    return each.package_index != pick.winner->package_index && is_loaded(each.activation);
  });
  resolution.winner = static_cast<std::size_t>(pick.winner - resolution.providers.data());
  resolution.reason =
      !pick.reason.empty()
          ? pick.reason
          : fmt::format("{}: {}", has_rival ? "it loads first" : "it is the only loaded provider",
                        describe(pick.winner->activation));
}

}  // namespace

}  // namespace internal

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
  internal::pick_winner(resolution);
  return resolution;
}

}  // namespace optype_collector
