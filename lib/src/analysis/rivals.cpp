#include "analysis/rivals.h"

#include <array>

#include "analysis/inventory.h"
#include "analysis/layer_comparison.h"
#include "cann/layout.h"
#include "cann/soc_names.h"
#include "model/spelling.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

using NameList = std::vector<std::string>;

/// The vendor names of CANN's project templates, which strangers share.
bool is_default_vendor(std::string_view name) {
  constexpr std::array<std::string_view, 5> kDefaults = {"customize", "custom_nn", "custom_math",
                                                         "custom_cv", "custom_transformer"};
  return contains(kDefaults, name);
}

bool is_installed(const Package& package) { return !is_candidate(package.activation); }

/// As pip compares it; empty if it has none.
std::string distribution_name(const Package& package) {
  return package.origin.distribution ? pip_spelling(package.origin.distribution->name) : "";
}

bool are_one_distribution(const Package& left, const Package& right) {
  return !distribution_name(left).empty() && distribution_name(left) == distribution_name(right);
}

bool are_under_one_path(const Package& left, const Package& right) {
  return any(left.clues.paths, [&](std::size_t each) { return contains(right.clues.paths, each); });
}

bool are_disjoint(const NameList& left, const NameList& right) {
  return !left.empty() && !right.empty() &&
         !any(left, [&](const std::string& each) { return contains(right, each); });
}

NameList cpus_of(const Package& package) {
  NameList cpus;
  for (const Library& library : package.runtime.libraries) {
    if (!library.content->cpu.empty()) cpus.push_back(library.content->cpu);
  }
  return cpus;
}

/// With the old name of a SoC that was renamed.
Socs soc_folders_of(const Package& package) {
  Socs folders;
  for (const std::string& soc : package.socs) append(folders, folders_read_for(soc));
  return folders;
}

/// The one guess. If `one` declares more than half of the other's OpTypes with no breaking
/// difference, how many; otherwise 0.
std::size_t covered_count(const Package& one, const Package& other) {
  const NameList names = optypes_of(other);
  NameList shared = difference(names, difference(names, optypes_of(one)));
  // The OpTypes of a package without a list are only the names of its APIs.
  if (!any(other.files, is_operator_list))
    append(shared, difference(names, difference(names, apis_of(one))));
  sort_unique(shared);
  const auto is_most = [&] { return 2 * shared.size() > names.size(); };
  const Socs& socs = other.socs.empty() ? one.socs : other.socs;
  for (const std::string& soc : socs.empty() ? Socs{""} : socs) {
    if (!is_most()) break;
    const View view{folders_read_for(soc), Scope::full};
    const std::vector<Inventory> both = {take_inventory(one, view), take_inventory(other, view)};
    remove_where(shared, [&](const std::string& name) {
      return has_breaking_difference(
          compare_layers(layers_of(both[0], name), layers_of(both[1], name)));
    });
  }
  return is_most() ? shared.size() : 0;
}

Relation tied_if(bool holds, Tie tie, Evidence evidence) {
  return {holds ? tie : Tie::rivals, evidence};
}

bool lies_in_checkout(const Package& package, const Package& source) {
  // A virtual environment in the checkout holds other people's packages.
  if (is_installed(package) && contains(path_parts(package.clues.real_path), "site-packages"))
    return false;
  return any(builds_of(package), [&](const Package* build) {
    return are_under_one_path(*build, source) ||
           is_within(build->clues.real_path, source.clues.real_path);
  });
}

bool is_of_project(const Package& source, const ProjectNames& project) {
  return project.folders.empty() || any(project.folders, [&](const std::string& folder) {
           return is_within(source.clues.real_path, folder) ||
                  is_within(folder, source.clues.real_path);
         });
}

Relation relate_source(const Package& source, const Package& built, const ProjectNames& project) {
  constexpr Tie kTie = Tie::source_and_build;
  const bool is_named = is_of_project(source, project);
  if (is_named && !project.distribution.empty() && built.origin.distribution)
    return tied_if(pip_spelling(project.distribution) == distribution_name(built), kTie,
                   Evidence::distribution);
  if (is_named && !project.vendors.empty())
    return tied_if(contains(project.vendors, built.name), kTie, Evidence::listed_vendor);
  const NameList& vendors = source.clues.preset_vendors;
  if (contains(vendors, built.name) && !is_default_vendor(built.name))
    return {kTie, Evidence::own_vendor};
  if (any(vendors, [&](const std::string& vendor) { return contains(built.installed_as, vendor); }))
    return {kTie, Evidence::installed_vendor};

  const bool is_in_checkout = lies_in_checkout(built, source);
  if (!is_in_checkout && !is_installed(built)) return {};
  const std::size_t covered = covered_count(source, built);
  // One name in common with a stranger's only operator is the very clash that we look for.
  const bool is_enough = is_in_checkout || covered >= 2 || covered == optypes_of(source).size();
  return tied_if(covered > 0 && is_enough, kTie, Evidence::guess);
}

Relation relate_to_installed(const Package& candidate, const Package& installed) {
  if (contains(installed.installed_as, candidate.name) &&
      any(builds_of(candidate), [](const Package* build) { return replaces_namesake(*build); }))
    return {Tie::replacement, Evidence::installed_vendor};
  return tied_if(are_one_distribution(candidate, installed), Tie::replacement,
                 Evidence::distribution);
}

Relation relate_python_copies(const Package& left, const Package& right) {
  const bool has_later =
      left.activation.route == Route::python_copy || right.activation.route == Route::python_copy;
  if (are_one_distribution(left, right))
    return tied_if(has_later, Tie::later_copy, Evidence::distribution);
  const std::string& name = left.clues.import_name;
  return tied_if(has_later && !name.empty() && name == right.clues.import_name, Tie::later_copy,
                 Evidence::import_name);
}

/// A build folder keeps a copy of the library that it packaged, and so may a wheel.
bool is_library_copy(const Package& bare, const Package& packaged) {
  if (!is_bare_library(bare) || is_bare_library(packaged) || !bare.gaps.empty()) return false;
  const bool is_beside = are_one_distribution(bare, packaged) ||
                         (bare.clues.is_in_build_folder && are_under_one_path(bare, packaged));
  return is_beside && difference(apis_of(bare), apis_of(packaged)).empty();
}

/// Two candidates, or two packages of one folder of `sys.path`.
Relation relate_builds(const Package& left, const Package& right) {
  if (is_library_copy(left, right) || is_library_copy(right, left))
    return {Tie::library_copy, Evidence::same_apis};
  if (left.name != right.name) return {};
  if (is_installed(left) || (left.origin.distribution && right.origin.distribution))
    return tied_if(are_one_distribution(left, right), Tie::builds, Evidence::distribution);
  if (!is_default_vendor(left.name) && !is_bare_library(left) && !is_bare_library(right))
    return {Tie::builds, Evidence::own_vendor};
  if (are_disjoint(cpus_of(left), cpus_of(right))) return {Tie::builds, Evidence::other_cpus};
  if (are_disjoint(soc_folders_of(left), soc_folders_of(right)))
    return {Tie::builds, Evidence::other_socs};
  if (!are_under_one_path(left, right)) return {};
  return tied_if(covered_count(left, right) > 0 || covered_count(right, left) > 0, Tie::builds,
                 Evidence::guess);
}

}  // namespace

Relation relate(const Package& left, const Package& right, const ProjectNames& project) {
  // From here on, a source or a candidate stands on the left.
  const auto rank = [](const Package& each) {
    return std::pair(each.origin.form == Form::built, is_installed(each));
  };
  if (rank(right) < rank(left)) return relate(right, left, project);

  if (left.origin.form == Form::proposal || right.origin.form != Form::built) return {};
  if (left.origin.form == Form::source) return relate_source(left, right, project);
  if (is_installed(left) != is_installed(right)) return relate_to_installed(left, right);
  if (left.clues.site_folder != right.clues.site_folder) return relate_python_copies(left, right);
  return relate_builds(left, right);
}

bool replaces_namesake(const Package& build) {
  return build.clues.is_in_installer || !build.clues.is_in_python;
}

bool is_bare_library(const Package& package) {
  return !any(package.files, is_operator_list) &&
         any(libraries_of(package, LibraryRole::api), [](const Library* library) {
           return !is_api_library_folder(parent_path(library->location.file));
         });
}

}  // namespace optype_collector::internal
