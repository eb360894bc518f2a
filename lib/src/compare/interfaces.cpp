#include "compare/interfaces.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "compare/layer_comparison.h"
#include "model/declarations.h"
#include "model/difference.h"
#include "model/input_limits.h"
#include "model/layers.h"
#include "model/package.h"
#include "model/providers.h"
#include "model/signature_spelling.h"
#include "optype_collector/names.h"
#include "util/containers.h"

namespace optype_collector {
namespace internal {
namespace {

/// A provider that a calling program made has no layers, so its kind must tell where it belongs.
Definitions& layer_for(const Provider& provider, Layers& layers) {
  if (provider.kind == Kind::aclnn) return layers.apis;
  if (provider.kind == Kind::ai_core) return layers.implementations;
  const bool is_reg_op = provider.kind == Kind::prototype && provider.origin.form == Form::built;
  return is_reg_op ? layers.reg_ops : layers.stand_ins;
}

/// Whether a calling program has replaced the signature that the library gave the provider.
bool is_edited(const Provider& provider) {
  return provider.layers && !contains(provider.layers->shown, provider.signature);
}

/// What the signatures to compare are taken from. The layers know more, but are out of date once a
/// calling program has edited a provider.
enum class SignaturesFrom { layers, public_fields };

void add_provider(const Provider& provider, SignaturesFrom from, Layers& layers) {
  if (provider.kind != Kind::aclnn) layers.has_operator = true;
  if (provider.kind != Kind::aclnn && provider.layers && from == SignaturesFrom::layers) {
    layers.implementations = provider.layers->implementations;
    layers.reg_ops = provider.layers->reg_ops;
    layers.stand_ins = provider.layers->stand_ins;
    return;
  }
  // The provider's own definition comes first, and a layer's first definition names no file.
  Definitions all = {{{}, provider.signature, provider.parameters}};
  if (!provider.signature && provider.interface && provider.kind == Kind::ai_core)
    all.front().signature = shared<Signature>(signature_of(*provider.interface));
  append(all, provider.other_definitions);
  for (Definition& each : all) {
    if (each.signature || provider.kind == Kind::aclnn)
      add_definition(layer_for(provider, layers), std::move(each));
  }
}

/// All that one package says of the name, gathered from its providers.
struct PackageSide {
  const Provider* first = nullptr;
  Layers layers = {};
  std::size_t variant = 0;  ///< the index of the first side with equal layers
};

std::vector<PackageSide> sides_of(const std::vector<Provider>& providers) {
  const SignaturesFrom from =
      any(providers, is_edited) ? SignaturesFrom::public_fields : SignaturesFrom::layers;
  std::vector<PackageSide> sides;
  for (const Provider& provider : providers) {
    // A calling program may leave every `package_index` at 0, so the name must match too. A package
    // has one provider of each kind, so one that repeats a side's first kind is another package's.
    const auto own = std::find_if(sides.rbegin(), sides.rend(), [&](const PackageSide& side) {
      return side.first->package_index == provider.package_index &&
             side.first->package == provider.package && side.first->kind != provider.kind;
    });
    PackageSide& side = own == sides.rend() ? sides.emplace_back(PackageSide{&provider}) : *own;
    add_provider(provider, from, side.layers);
  }
  for (PackageSide& side : sides) {
    // It stops at the side itself at the latest. Pairs with the same variants share one comparison.
    while (!are_alike(sides[side.variant].layers, side.layers)) ++side.variant;
  }
  return sides;
}

bool can_clash(const PackageSide& left, const PackageSide& right) {
  return ((left.layers.has_operator && right.layers.has_operator) ||
          (!left.layers.apis.empty() && !right.layers.apis.empty())) &&
         !are_one_project(left.first->origin, right.first->origin);
}

/// A number that a source shares with its builds, and with no other package.
std::size_t project_of(const Provider& provider) {
  std::size_t first = provider.origin.number;
  for (const std::size_t other : provider.origin.same_project) first = std::min(first, other);
  return first;
}

/// Gathers the differences of all pairs. With three projects or more, each line names its pair.
/// Otherwise a difference that was accepted for one pair would also pass for another.
class DifferenceList {
 public:
  explicit DifferenceList(const std::vector<Provider>& providers) {
    std::set<std::size_t> projects;
    for (const Provider& each : providers) projects.insert(project_of(each));
    names_the_pair_ = projects.size() > 2 && projects.size() <= kMaxNamedProjects;
  }

  /// Returns false, and adds nothing, if the same comparison was added for these projects before.
  bool add(const Provider& left, const Provider& right, const Comparison& comparison) {
    // CANN loads last, so in load order it is the right side of a pair with any loaded package.
    const bool is_with_cann = is_builtin(right.activation);
    // If lines name no pair, it only matters whether a pair is with CANN, since those lines are
    // spelled differently. The 0 and 1 are just two distinct keys for that.
    const Projects pair = names_the_pair_
                              ? Projects(std::minmax({project_of(left), project_of(right)}))
                              : Projects(is_with_cann ? 0 : 1, 0);
    if (!seen_.emplace(&comparison, pair).second) return false;
    for (Difference each : comparison.differences) {
      each.left.package = label_of(left);
      each.left.route = left.activation.route;
      each.right.package = label_of(right);
      each.right.route = right.activation.route;
      if (is_with_cann) each.right.place.clear();
      if (names_the_pair_ && !(is_with_cann && is_candidate(left.activation))) {
        const auto [one, other] = std::minmax({entry_name(left), entry_name(right)});
        each.parties = fmt::format(" ({}, {})", one, other);
      }
      // Every candidate is called `@candidate`, so a number tells equal lines of several pairs
      // apart.
      std::set<Projects>& pairs = pairs_by_line_[reviewed_line(each)];
      if (!pairs.insert(names_the_pair_ ? pair : Projects()).second) continue;
      if (pairs.size() > 1) each.parties += " #" + std::to_string(pairs.size());
      differences.push_back(std::move(each));
    }
    return true;
  }

  Differences differences;

 private:
  using Projects = std::pair<std::size_t, std::size_t>;

  static std::string entry_name(const Provider& provider) {
    return is_candidate(provider.activation) ? kAnyCandidate : provider.package;
  }

  bool names_the_pair_;
  std::set<std::pair<const Comparison*, Projects>> seen_;
  std::map<std::string, std::set<Projects>> pairs_by_line_;
};

}  // namespace

void compare_pairs(const std::vector<Provider>& providers, const PairVisitor& visit) {
  const std::vector<PackageSide> sides = sides_of(providers);
  const Comparison past_limit{
      {}, {Aspect::api, Aspect::attributes, Aspect::inputs, Aspect::outputs}, {}};
  std::map<std::pair<std::size_t, std::size_t>, Comparison> known;
  for (auto left = sides.begin(); left != sides.end(); ++left) {
    for (auto right = left + 1; right != sides.end(); ++right) {
      if (!can_clash(*left, *right)) continue;
      auto found = known.find({left->variant, right->variant});
      if (found == known.end() &&
          (known.size() < kMaxComparedPairs || is_builtin(right->first->activation))) {
        found = known.emplace(std::pair(left->variant, right->variant), Comparison()).first;
        found->second = compare_layers(left->layers, right->layers);
      }
      visit(*left->first, *right->first, found == known.end() ? past_limit : found->second);
    }
  }
}

std::vector<Aspect> hidden_by_source(const Resolution& resolution) {
  std::vector<Aspect> hidden;
  for (const Provider& provider : resolution.providers) {
    if (provider.origin.form != Form::source || resolution.interfaces.unread.empty()) continue;
    Layers own = *provider.layers;
    // Stand-ins count only for a package without a `REG_OP`. The source is then compared with
    // itself, so whatever comes out as unread is its own doing, and not the other side's.
    if (!own.reg_ops.empty()) own.stand_ins.clear();
    own.has_operator = is_optype(provider.kind);
    for (const Aspect aspect : compare_layers(own, own).unread) {
      // A `REG_OP` may name its dtypes by a set of CANN's, which no edit of the source changes.
      const bool is_own = aspect != Aspect::dtypes || !own.implementations.empty();
      if (is_own && contains(resolution.interfaces.unread, aspect)) hidden.push_back(aspect);
    }
  }
  sort_unique(hidden);
  return hidden;
}

std::vector<std::string> lines_to_review(const Resolution& resolution) {
  std::vector<std::string> lines = reviewed_lines(resolution.interfaces);
  for (const Aspect aspect : hidden_by_source(resolution))
    lines.push_back(name_of(aspect) + std::string(": unread in the source"));
  sort_unique(lines);
  return lines;
}

}  // namespace internal

InterfaceComparison compare_interfaces(const std::vector<Provider>& providers) {
  using namespace internal;
  InterfaceComparison result;
  DifferenceList list(providers);
  compare_pairs(providers,
                [&](const Provider& left, const Provider& right, const Comparison& pair) {
                  if (!list.add(left, right, pair)) return;
                  append(result.compared, pair.compared);
                  append(result.unread, pair.unread);
                });
  Differences& differences = list.differences;
  for (const Difference& each : differences) result.differing.push_back(each.aspect);
  for (std::vector<Aspect>* aspects : {&result.compared, &result.unread, &result.differing}) {
    sort_unique(*aspects);
    aspects->shrink_to_fit();
  }
  std::stable_partition(differences.begin(), differences.end(),
                        [](const Difference& each) { return is_breaking(each.aspect); });
  result.differences = phrases_of(differences);
  if (!differences.empty()) result.details = shared<Differences>(std::move(differences));
  if (!result.compared.empty())
    result.match = result.differing.empty() ? InterfaceMatch::same : InterfaceMatch::different;
  return result;
}

}  // namespace optype_collector
