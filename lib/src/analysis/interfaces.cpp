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
  Kind signature_kind = Kind::prototype;
  std::shared_ptr<const Signature> signature = {};
  std::shared_ptr<const Parameters> parameters = {};

  [[nodiscard]] ComparedSide side() const {
    return {label_of(*first), signature.get(), parameters.get()};
  }
};

std::vector<PackageSide> sides_of(const std::vector<Provider>& providers) {
  std::vector<PackageSide> sides;
  for (const Provider& provider : providers) {
    // A package has one provider of each kind, and a program may leave every index at 0.
    auto own = std::find_if(sides.begin(), sides.end(), [&](const PackageSide& side) {
      return side.first->package_index == provider.package_index &&
             side.first->package == provider.package && side.first->kind != provider.kind;
    });
    if (own == sides.end()) own = sides.insert(own, {&provider});
    if (provider.parameters) own->parameters = provider.parameters;
    std::shared_ptr<const Signature> signature = provider.signature;
    if (!signature && provider.interface && provider.kind == Kind::ai_core)
      signature = std::make_shared<Signature>(signature_of(*provider.interface));
    if (!signature || (own->signature && own->signature_kind < provider.kind)) continue;
    own->signature = std::move(signature);
    own->signature_kind = provider.kind;
  }
  remove_where(sides, [](const PackageSide& side) { return !side.signature && !side.parameters; });
  return sides;
}

}  // namespace
}  // namespace internal

InterfaceComparison compare_interfaces(const std::vector<Provider>& providers) {
  using namespace internal;
  // Each package is compared with the first few, so that hundreds cost no more than they hold.
  constexpr std::size_t kMaxCompared = 8;
  const std::vector<PackageSide> sides = sides_of(providers);
  InterfaceComparison result;
  std::vector<Difference> differences;
  for (std::size_t left = 0; left < std::min(sides.size(), kMaxCompared); ++left) {
    // What the first package differs in is told in full. Later pairs add only new aspects.
    const std::vector<Aspect> told = result.differing;
    for (std::size_t right = left + 1; right < sides.size(); ++right) {
      if (are_one_project(sides[left].first->origin, sides[right].first->origin)) continue;
      SignatureComparison pair = compare_signatures(sides[left].side(), sides[right].side());
      append(result.compared, std::move(pair.compared));
      for (Difference& each : pair.differences) {
        if (contains(told, each.aspect)) continue;
        result.differing.push_back(each.aspect);
        differences.push_back(std::move(each));
      }
    }
  }
  sort_unique(result.compared);
  sort_unique(result.differing);
  result.compared.shrink_to_fit();
  std::stable_partition(differences.begin(), differences.end(),
                        [](const Difference& each) { return is_breaking(each.aspect); });
  for (Difference& each : differences) result.differences.push_back(std::move(each.phrase));
  if (!result.compared.empty())
    result.match = result.differing.empty() ? InterfaceMatch::same : InterfaceMatch::different;
  return result;
}

}  // namespace optype_collector
