#include "conflicts/conflict_finder.h"

#include <map>
#include <tuple>

#include "conflicts/conflicts.h"
#include "model/layers.h"
#include "model/spelling.h"
#include "model/verdict.h"
#include "util/threads.h"

namespace optype_collector::internal {
namespace {

/// Whether two providers differ only in their file and line. Of the origin it is enough to compare
/// the number, since that stands for one package throughout a run.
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

/// The phrases are compared too, since they can name files. All else follows from the providers.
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

/// The conflicts over one name on all SoCs. Each distinct one is kept once, as an original.
struct NameAnswer {
  struct OnSoc {
    std::optional<std::size_t> original = {};  ///< nothing if the SoC has no conflict
    decltype(Repeat::places) places = {};
  };
  std::vector<Conflict> originals;
  std::vector<OnSoc> socs;

  /// Finds the original that says the same, or else makes this conflict a new one.
  OnSoc fold(Conflict conflict) {
    for (std::size_t at = 0; at < originals.size(); ++at) {
      if (!say_the_same(originals[at].resolution, conflict.resolution)) continue;
      auto places = places_of(conflict.resolution);
      // Empty `places` stand for the original's files and lines.
      if (places == places_of(originals[at].resolution)) return {at};
      return {at, std::move(places)};
    }
    originals.push_back(std::move(conflict));
    return {originals.size() - 1};
  }

  /// Puts each original into the report of its first SoC, and a `Repeat` into those of the others.
  void move_to(std::vector<SocScan>& scans, std::string_view name) {
    // For each original that is in a report already, the one `Repeat` that is shared by all SoCs
    // whose files and lines are the same too.
    std::vector<std::shared_ptr<const Repeat>> exact(originals.size());
    for (std::size_t soc = 0; soc < socs.size(); ++soc) {
      auto& [original, places] = socs[soc];
      if (!original) continue;
      std::vector<Conflict>& conflicts = scans[soc].report.conflicts;
      std::shared_ptr<const Repeat> repeat = exact[*original];
      if (!repeat) {
        exact[*original] = std::make_shared<Repeat>(Repeat{soc, conflicts.size()});
        conflicts.push_back(std::move(originals[*original]));
        continue;
      }
      if (!places.empty())
        repeat = std::make_shared<Repeat>(Repeat{repeat->soc, repeat->index, std::move(places)});
      conflicts.push_back({std::string(name), {}, {}, {}, {}, std::move(repeat)});
    }
  }
};

/// Sums up which of a name's declarations count on a SoC. Two SoCs with one key have the same
/// conflict, so it is resolved only once. `packages` are indexes into `declarations`.
std::string key_of(const std::vector<DeclarationRange>& declarations,
                   const std::vector<std::size_t>& packages, const View& view) {
  std::string key;
  // A package without the name still adds a comma, since it shifts the `package_index` of those
  // after it. So `,2ac` is one such package, and then package 2 with two declarations.
  for (const std::size_t package : packages) {
    key +=
        declarations[package].first == declarations[package].last ? "," : std::to_string(package);
    for (const DeclarationRef& each : declarations[package]) {
      const Socs& socs = each.file->socs;
      constexpr char kNamesThisSoc = 'a';
      constexpr char kCountsAnyway = 'b';  // It is for every SoC, or for this one's old name.
      constexpr char kDoesNotCount = 'c';
      key += contains(socs, view.soc())       ? kNamesThisSoc
             : counts_for(socs, view.folders) ? kCountsAnyway
                                              : kDoesNotCount;
    }
  }
  return key;
}

std::vector<Inventory> inventories_among(const std::vector<DeclarationRange>& declarations,
                                         const std::vector<std::size_t>& packages,
                                         const SocScan& soc) {
  std::vector<Inventory> inventories;
  for (std::size_t at = 0; at < packages.size(); ++at)
    inventories.push_back(inventory_among(*soc.packages[at], declarations[packages[at]], soc.view));
  return inventories;
}

}  // namespace

ConflictFinder::ConflictFinder(std::vector<SocScan>& socs) : socs_(socs) {
  View all;
  std::vector<const Package*> packages;
  std::map<const Package*, std::size_t> known;
  for (const SocScan& soc : socs_) {
    append(all.folders, soc.view.folders);
    all.scope = soc.view.scope;
    places_.emplace_back();
    for (const Package* package : soc.packages) {
      if (known.emplace(package, packages.size()).second) packages.push_back(package);
      places_.back().push_back(known[package]);
    }
  }
  raw_ = take_raw_inventories(packages, all);
}

void ConflictFinder::find(const Accept& accept) {
  constexpr std::size_t kWorthAThread = 32;
  const std::vector<std::string_view> names = shared_names(raw_);
  std::vector<NameAnswer> answers(names.size());
  const auto resolve_name = [&](std::size_t at) {
    const std::vector<DeclarationRange> declarations = mapped(raw_, [&](const RawInventory& each) {
      return declarations_named(each.declarations, names[at]);
    });
    NameAnswer& answer = answers[at];
    answer.socs.resize(socs_.size());
    // For each key, the SoC whose answer later SoCs with that key reuse.
    std::map<std::string, std::size_t> earlier;
    for (std::size_t soc = 0; soc < socs_.size(); ++soc) {
      const auto [twin, is_new] =
          earlier.emplace(key_of(declarations, places_[soc], socs_[soc].view), soc);
      if (!is_new) {
        const NameAnswer::OnSoc& known = answer.socs[twin->second];
        if (known.original && accept(soc, answer.originals[*known.original]))
          answer.socs[soc] = known;
      } else if (auto conflict = find_conflict(
                     inventories_among(declarations, places_[soc], socs_[soc]), names[at])) {
        if (accept(soc, *conflict)) answer.socs[soc] = answer.fold(std::move(*conflict));
        // A rejected conflict is not stored, so the next SoC with this key must find it anew.
        if (!answer.socs[soc].original) earlier.erase(twin);  // Another SoC may accept it.
      }
    }
  };
  parallel_for(names.size(), resolve_name, kWorthAThread);
  for (std::size_t at = 0; at < names.size(); ++at)
    std::exchange(answers[at], {}).move_to(socs_, names[at]);
}

std::vector<Diagnostics> ConflictFinder::doubts(SimilarNames which) const {
  // One pass over all SoCs together finds the few doubtful names. Only those are then looked at
  // SoC by SoC.
  NameFilter doubtful;
  for (const Diagnostic& each : find_similar_names(raw_, SimilarNames::all))
    doubtful.add(each.optype);
  for (const RawInventory& each : raw_) {
    // A source may define a name in two files. The declarations are sorted by name, so the two are
    // neighbours.
    const std::vector<DeclarationRef>& all = each.declarations;
    for (std::size_t at = 1; each.package->origin.form == Form::source && at < all.size(); ++at) {
      if (defines_operator(all[at]) && all[at].name() == all[at - 1].name() &&
          all[at].file->location.file != all[at - 1].file->location.file)
        doubtful.add(all[at].name());
    }
  }
  std::vector<std::vector<DeclarationRef>> kept;
  for (const RawInventory& each : raw_) {
    std::copy_if(each.declarations.begin(), each.declarations.end(),
                 std::back_inserter(kept.emplace_back()),
                 [&](const DeclarationRef& ref) { return doubtful.admits(ref.name()); });
  }
  std::vector<Diagnostics> warnings(socs_.size());
  for (std::size_t soc = 0; soc < socs_.size() && !doubtful.empty(); ++soc) {
    const std::vector<Inventory> inventories =
        inventories_among({kept.begin(), kept.end()}, places_[soc], socs_[soc]);
    for (const Inventory& each : inventories) append(warnings[soc], find_defined_twice(each));
    append(warnings[soc], find_similar_names(inventories, which));
  }
  return warnings;
}

}  // namespace optype_collector::internal
