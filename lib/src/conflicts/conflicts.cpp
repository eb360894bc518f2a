#include "conflicts/conflicts.h"

#include <fmt/format.h>

#include <map>
#include <tuple>
#include <unordered_map>

#include "model/providers.h"
#include "model/spelling.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector {
namespace internal {
namespace {

/// A name can conflict as an operator, as an aclnn API, or as both. This keeps only the providers
/// of what it conflicts as.
std::vector<Provider> clashing(std::vector<Provider> providers) {
  bool keeps_apis = false;
  bool keeps_optypes = false;
  for (const Provider& one : providers) {
    bool& keeps = one.kind == Kind::aclnn ? keeps_apis : keeps_optypes;
    keeps = keeps || any(providers, [&](const Provider& other) { return are_rivals(one, other); });
  }
  remove_where(providers, [&](const Provider& each) {
    return each.kind == Kind::aclnn ? !keeps_apis : !keeps_optypes;
  });
  return providers;
}

bool is_of_candidate(const Provider& provider) { return is_candidate(provider.activation); }

/// The next build of a source replaces its earlier build's declarations of a name. If that leaves
/// no conflict, the installed packages may still have one among themselves.
std::vector<Provider> clashing_after_next_build(std::vector<Provider> providers) {
  const auto is_superseded = [&](const Provider& each) {
    return !is_of_candidate(each) && any(providers, [&](const Provider& source) {
      return source.origin.form == Form::source && are_one_project(source.origin, each.origin);
    });
  };
  if (!any(providers, is_superseded)) return clashing(std::move(providers));
  std::vector<Provider> current;
  std::remove_copy_if(providers.begin(), providers.end(), std::back_inserter(current),
                      is_superseded);
  current = clashing(std::move(current));
  remove_where(providers, is_of_candidate);
  return current.empty() ? clashing(std::move(providers)) : current;
}

struct Spelled {
  const Package* package;
  const DeclarationRef* ref;
};

Diagnostic similar_pair(const Spelled& own, const Spelled& other) {
  const std::string message = fmt::format(
      "{} of {} differs from {} of {} only in letter case or underscores, so CANN may "
      "load one's kernel for the other.",
      own.ref->name(), label_of(*own.package), other.ref->name(), label_of(*other.package));
  return diagnose(code::kNameSimilar, message)
      .in(path_of(own.ref->file->location))
      .with_fix("Rename one of them.")
      .about(own.ref->name())
      .on_line(own.ref->declaration->line);
}

/// A report points at the package that its reader can most likely change.
int changeability(const Package& package) {
  if (package.type == PackageType::builtin) return 0;
  return is_candidate(package.activation) ? 2 : 1;
}

}  // namespace

std::vector<std::string_view> shared_names(const std::vector<Inventory>& inventories) {
  std::vector<std::string_view> names;
  for (const Inventory& inventory : inventories) {
    const std::string* previous = nullptr;
    for (const DeclarationRef& ref : inventory.declarations) {
      if (previous == nullptr || *previous != ref.name()) names.push_back(ref.name());
      previous = &ref.name();
    }
  }
  sort_runs(names);
  std::vector<std::string_view> repeated;
  for (std::size_t index = 1; index < names.size(); ++index) {
    if (names[index] == names[index - 1]) repeated.push_back(names[index]);
  }
  sort_unique(repeated);
  return repeated;
}

std::optional<Conflict> find_conflict(const std::vector<Inventory>& inventories,
                                      std::string_view name) {
  std::vector<Provider> providers = clashing_after_next_build(providers_of(inventories, name));
  if (providers.empty()) return std::nullopt;
  providers.shrink_to_fit();  // A report keeps them for each name and SoC.
  return Conflict{std::string(name), resolve(std::move(providers)), {}};
}

std::vector<Conflict> find_conflicts(const std::vector<Inventory>& inventories) {
  std::vector<Conflict> conflicts;
  for (const std::string_view name : shared_names(inventories)) {
    if (std::optional<Conflict> conflict = find_conflict(inventories, name))
      conflicts.push_back(std::move(*conflict));
  }
  return conflicts;
}

std::vector<Conflict> find_conflicts(const std::vector<const Package*>& packages,
                                     const View& view) {
  return find_conflicts(take_inventories(packages, view));
}

Diagnostics find_defined_twice(const Inventory& inventory) {
  Diagnostics warnings;
  if (inventory.package->origin.form != Form::source) return warnings;
  for (const DeclarationRef& first : inventory.declarations) {
    if (!defines_operator(first)) continue;
    for (const DeclarationRef& second : first.others) {
      const std::string one = path_of(first.file->location);
      const std::string other = path_of(second.file->location);
      // An .ini beside an OpDef describes that operator, and is no second one.
      if (parent_path(one) == parent_path(other) || first.is_op_def != second.is_op_def ||
          !defines_operator(second))
        continue;
      const std::string place = fmt::format("{}:{}", one, first.declaration->line);
      const std::size_t line = second.declaration->line;
      const std::string message = fmt::format("{} is defined twice for one SoC: at {} and at {}:{}",
                                              first.name(), place, other, line);
      warnings.push_back(
          diagnose(code::kDefinedTwice, message).in(other).about(first.name()).on_line(line));
      // This wording is for the formats that show the second place by itself.
      warnings.back().subject = first.name() + " is also defined for one of its SoCs at " + place;
    }
  }
  return warnings;
}

Diagnostics find_other_soc_shadows(const std::string& optype, const Resolution& resolution) {
  Diagnostics warnings;
  if (!resolution.winner) return warnings;
  const Provider& winner = *winner_of(resolution);
  for (const Provider* each : one_provider_per_package(resolution)) {
    if (each->package_index == winner.package_index) break;
    if (each->only_for_socs.empty() || !are_rivals(*each, winner)) continue;
    const std::string message = fmt::format(
        "{} has {} only for {}. On other SoCs the kernel of {} runs, but the tiling of "
        "{} registers first.",
        label_of(*each), optype, join(each->only_for_socs), label_of(winner), label_of(*each));
    const char* fix =
        "Rename the operator, or load this package only on the SoCs that it is built for.";
    warnings.push_back(diagnose(code::kOtherSocShadows, message)
                           .in(each->file)
                           .with_fix(fix)
                           .about(optype)
                           .on_line(each->line));
  }
  return warnings;
}

Diagnostics find_similar_names(const std::vector<Inventory>& inventories, SimilarNames which) {
  // Each spelling is compared only with the first few. Otherwise thousands of spellings of one
  // name would give millions of pairs.
  constexpr std::size_t kMaxVariants = 8;
  std::unordered_map<std::uint64_t, std::vector<Spelled>> by_spelling;
  Diagnostics warnings;
  for (const Inventory& inventory : inventories) {
    const std::string* previous = nullptr;
    for (const DeclarationRef& ref : inventory.declarations) {
      if (!is_optype(ref.kind()) || (previous != nullptr && *previous == ref.name())) continue;
      previous = &ref.name();
      Spelled own{inventory.package, &ref};
      std::vector<Spelled>& variants = by_spelling[loose_hash(ref.name())];
      for (Spelled other : variants) {
        if (other.package == own.package || other.ref->name() == ref.name()) continue;
        if (are_one_project(own.package->origin, other.package->origin)) continue;
        const bool points_at_own = changeability(*own.package) >= changeability(*other.package);
        const Spelled& first = points_at_own ? own : other;
        if (which == SimilarNames::with_a_candidate && !is_candidate(first.package->activation))
          continue;
        warnings.push_back(similar_pair(first, points_at_own ? other : own));
      }
      if (variants.size() < kMaxVariants) variants.push_back(own);
    }
  }
  return warnings;
}

}  // namespace internal

std::vector<ConflictGroup> conflict_groups(const SocReport& soc) {
  const auto is_custom = [&](const Provider& provider) {
    return soc.packages.at(provider.package_index).type == PackageType::custom;
  };
  // The key puts the groups against the built-in package first.
  std::map<std::tuple<bool, std::size_t, std::size_t>, std::vector<std::string>> names_by_pair;
  for (const Conflict& conflict : soc.conflicts) {
    if (conflict.allowed_reason) continue;
    for (const Provider& first : conflict.resolution.providers) {
      for (const Provider& second : conflict.resolution.providers) {
        // Each pair counts once: a custom package before CANN, or the lower index of two custom
        // ones.
        const bool in_order = !is_custom(second) || first.package_index < second.package_index;
        if (!is_custom(first) || !in_order || !internal::are_rivals(first, second)) continue;
        auto& names = names_by_pair[{is_custom(second), first.package_index, second.package_index}];
        if (names.empty() || names.back() != conflict.optype) names.push_back(conflict.optype);
      }
    }
  }
  std::vector<ConflictGroup> groups;
  groups.reserve(names_by_pair.size());
  for (auto& [pair, names] : names_by_pair) {
    groups.push_back({std::get<1>(pair), std::get<2>(pair), std::move(names)});
  }
  return groups;
}

}  // namespace optype_collector
