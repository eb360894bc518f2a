#include "analysis/interfaces.h"

#include <fmt/format.h>

#include <array>

#include "analysis/signature_comparison.h"
#include "model/package.h"
#include "model/providers.h"
#include "model/signature_spelling.h"
#include "util/containers.h"

namespace optype_collector {
namespace internal {
namespace {

/// What all of one package's providers know of the name.
struct PackageSide {
  const Provider* first = nullptr;
  const Provider* of_operator = nullptr;  ///< the one whose signature tells the most
  const Provider* of_api = nullptr;
  std::shared_ptr<const Signature> signature = {};

  /// Its first definitions as one side, and then each other one by itself.
  [[nodiscard]] std::vector<ComparedSide> definitions() const {
    const std::string label = label_of(*first);
    std::vector<ComparedSide> sides = {
        {label, signature.get(), of_api != nullptr ? of_api->parameters.get() : nullptr}};
    for (const Provider* provider : {of_operator, of_api}) {
      if (provider == nullptr) continue;
      for (const Definition& each : provider->other_definitions) {
        const std::string where = each.file.empty() ? "its REG_OP" : each.file;
        sides.push_back(
            {fmt::format("{} ({})", label, where), each.signature.get(), each.parameters.get()});
      }
    }
    return sides;
  }
};

/// An AI CPU operator's OpDef often leaves out attributes, and its build has only the `REG_OP`.
bool tells_more(Kind kind, Kind than) {
  return std::pair(kind == Kind::aicpu, kind) < std::pair(than == Kind::aicpu, than);
}

std::vector<PackageSide> sides_of(const std::vector<Provider>& providers) {
  std::vector<PackageSide> sides;
  for (const Provider& provider : providers) {
    // A package has one provider of each kind, and a program may leave every index at 0.
    auto own = std::find_if(sides.begin(), sides.end(), [&](const PackageSide& side) {
      return side.first->package_index == provider.package_index &&
             side.first->package == provider.package && side.first->kind != provider.kind;
    });
    if (own == sides.end()) own = sides.insert(own, {&provider});
    if (provider.kind == Kind::aclnn) own->of_api = &provider;
    std::shared_ptr<const Signature> signature = provider.signature;
    if (!signature && provider.interface && provider.kind == Kind::ai_core)
      signature = std::make_shared<Signature>(signature_of(*provider.interface));
    const bool knows = signature || any(provider.other_definitions, [](const Definition& each) {
                         return each.signature != nullptr;
                       });
    if (!knows ||
        (own->of_operator != nullptr && tells_more(own->of_operator->kind, provider.kind)))
      continue;
    own->of_operator = &provider;
    own->signature = std::move(signature);
  }
  remove_where(sides, [](const PackageSide& side) {
    return side.of_operator == nullptr && side.of_api == nullptr;
  });
  return sides;
}

/// Calls `visit` with each definition of one package and each of the other. Where both have many,
/// only with the first few of one, so that they cost no more than they hold.
template <typename Visit>
void for_each_pair(const PackageSide& left, const PackageSide& right, Visit visit) {
  constexpr std::size_t kMaxCrossed = 8;
  const std::vector<ComparedSide> lefts = left.definitions();
  const std::vector<ComparedSide> rights = right.definitions();
  for (std::size_t one = 0; one < lefts.size(); ++one) {
    const std::size_t end =
        one < kMaxCrossed ? rights.size() : std::min(rights.size(), kMaxCrossed);
    for (std::size_t other = 0; other < end; ++other)
      visit(compare_signatures(lefts[one], rights[other]), one + other == 0);
  }
}

}  // namespace

bool can_agree(const std::vector<Provider>& providers) {
  const std::vector<PackageSide> sides = sides_of(providers);
  if (sides.size() < 2) return true;
  // For the operator and for the API: whether a pair was compared, and whether one agreed.
  std::array<bool, 2> is_compared{};
  std::array<bool, 2> agrees{};
  for_each_pair(sides[0], sides[1], [&](const SignatureComparison& pair, bool /*is_first*/) {
    for (const bool as_api : {false, true}) {
      const auto counts = [&](Aspect aspect) {
        return is_breaking(aspect) && (aspect == Aspect::api) == as_api;
      };
      if (!any(pair.compared, counts)) continue;
      const std::size_t index = as_api ? 1 : 0;
      is_compared.at(index) = true;
      if (!any(pair.differences, [&](const Difference& each) { return counts(each.aspect); }))
        agrees.at(index) = true;
    }
  });
  return is_compared == agrees;
}

}  // namespace internal

InterfaceComparison compare_interfaces(const std::vector<Provider>& providers) {
  using namespace internal;
  // Each package is compared with the first few, so that hundreds cost no more than they hold.
  constexpr std::size_t kMaxCompared = 8;
  const std::vector<PackageSide> sides = sides_of(providers);
  InterfaceComparison result;
  std::vector<Difference> differences;
  for (std::size_t left = 0; left < std::min(sides.size(), kMaxCompared); ++left) {
    for (std::size_t right = left + 1; right < sides.size(); ++right) {
      if (are_one_project(sides[left].first->origin, sides[right].first->origin)) continue;
      for_each_pair(sides[left], sides[right], [&](SignatureComparison pair, bool is_first) {
        // What the first package differs in is told in full. Other pairs add only new aspects.
        const std::vector<Aspect> told =
            left == 0 && is_first ? std::vector<Aspect>() : result.differing;
        append(result.compared, std::move(pair.compared));
        for (Difference& each : pair.differences) {
          if (contains(told, each.aspect)) continue;
          result.differing.push_back(each.aspect);
          differences.push_back(std::move(each));
        }
        sort_unique(result.compared);
        sort_unique(result.differing);
      });
    }
  }
  result.compared.shrink_to_fit();
  std::stable_partition(differences.begin(), differences.end(),
                        [](const Difference& each) { return is_breaking(each.aspect); });
  for (Difference& each : differences) result.differences.push_back(std::move(each.phrase));
  if (!result.compared.empty())
    result.match = result.differing.empty() ? InterfaceMatch::same : InterfaceMatch::different;
  return result;
}

}  // namespace optype_collector
