#include "analysis/projects.h"

#include <array>

#include "analysis/comparison.h"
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

bool are_one_distribution(const Profile& left, const Profile& right) {
  return !left.distribution.empty() && left.distribution == right.distribution;
}

bool are_under_one_path(const Package& left, const Package& right) {
  return any(left.clues.paths, [&](std::size_t each) { return contains(right.clues.paths, each); });
}

bool are_disjoint(const NameList& left, const NameList& right) {
  return !left.empty() && !right.empty() &&
         !any(left, [&](const std::string& each) { return contains(right, each); });
}

Relation tied_if(bool holds, Tie tie, Evidence evidence) {
  return {holds ? tie : Tie::rivals, evidence};
}

bool either_covers(const Package& one, const Package& other, Guess& guess) {
  return guess.covered_count(one, other) > 0 || guess.covered_count(other, one) > 0;
}

bool lies_in_checkout(const Package& package, const Package& source, const NameList& folders = {}) {
  // A virtual environment in the checkout holds other people's packages.
  if (is_installed(package) && contains(path_parts(package.clues.real_path), "site-packages"))
    return false;
  return any(builds_of(package), [&](const Package* build) {
    const auto holds_it = [&](const std::string& folder) {
      return is_within(build->clues.real_path, folder);
    };
    if (any(source.clues.other_projects, holds_it)) return false;
    return are_under_one_path(*build, source) || holds_it(source.clues.real_path) ||
           any(folders, holds_it);
  });
}

bool is_of_project(const Package& source, const ProjectNames& project) {
  const ProjectClues& clues = source.clues;
  if (contains(project.folders, clues.real_path)) return true;
  if (clues.is_nested) return false;
  // No other project file may stand between the two.
  return project.folders.empty() || any(project.folders, [&](const std::string& folder) {
           if (is_within(clues.real_path, folder))
             return clues.project_folder == folder || !is_within(clues.project_folder, folder);
           return is_within(folder, clues.real_path) &&
                  !any(clues.other_projects,
                       [&](const std::string& each) { return is_within(folder, each); });
         });
}

/// The names that the source declares only below presets whose vendor names are their own, and are
/// not that of this build.
NameList names_of_other_vendors(const Package& source, const Package& built) {
  NameList named;
  NameList others;
  for (const DeclaringFile& file : source.files) {
    NameList vendors;
    for (const Preset& preset : source.clues.presets) {
      if (starts_with(path_of(file.location), preset.folder)) append(vendors, preset.vendors);
    }
    const bool is_open =
        vendors.empty() || any(vendors, is_default_vendor) || contains(vendors, built.name);
    for (const FileDeclaration& each : file.content->declarations)
      (is_open ? others : named).push_back(each.name);
  }
  sort_unique(named);
  sort_unique(others);
  return difference(named, others);
}

/// What the project file says of a source of its own; nothing if it is silent.
std::optional<Relation> relate_by_project_file(const Package& source, const Profile& profile,
                                               const ProjectNames& project, Guess& guess) {
  constexpr Tie kTie = Tie::source_and_build;
  const Package& built = profile.package;
  if (!project.distribution.empty() && built.origin.distribution)
    return tied_if(pip_spelling(project.distribution) == profile.distribution, kTie,
                   Evidence::distribution);
  if (project.vendors.empty()) return std::nullopt;
  if (!contains(project.vendors, built.name)) return Relation();
  if (!is_default_vendor(built.name) || !built.installed_as.empty())
    return {{kTie, Evidence::listed_vendor}};
  if (!lies_in_checkout(built, source, project.folders))
    return tied_if(guess.covered_count(source, built) > 0, kTie, Evidence::guess);
  // Other teams' wheels are downloaded into a checkout too. One's own may be out of date.
  const NameList names = optypes_of(built);
  return tied_if(!built.origin.distribution ||
                     2 * shared_with(names, optypes_of(source)).size() > names.size() ||
                     either_covers(source, built, guess),
                 kTie, Evidence::listed_vendor);
}

Relation relate_source(const Package& source, const Profile& profile, const ProjectNames& project,
                       Guess& guess) {
  constexpr Tie kTie = Tie::source_and_build;
  const Package& built = profile.package;
  const bool is_own = is_of_project(source, project);
  if (is_own || (project.is_file_named && !source.clues.is_nested)) {
    if (const auto said = relate_by_project_file(source, profile, project, guess))
      return is_own ? *said
                    : tied_if(said->tie == kTie && either_covers(source, built, guess), kTie,
                              Evidence::guess);
  }
  NameList vendors;
  for (const Preset& preset : source.clues.presets) append(vendors, preset.vendors);
  const bool has_own_name = !is_default_vendor(built.name) && !profile.is_bare;
  const auto foreign_names = [&] {
    return has_own_name && !vendors.empty() ? names_of_other_vendors(source, built) : NameList();
  };
  if (contains(vendors, built.name) && !is_default_vendor(built.name)) {
    if (shared_with(foreign_names(), optypes_of(built)).empty())
      return {kTie, Evidence::own_vendor};
    return tied_if(guess.covered_count(source, built) > 0, kTie, Evidence::guess);
  }
  if (any(vendors, [&](const std::string& vendor) { return contains(built.installed_as, vendor); }))
    return {kTie, Evidence::installed_vendor};

  const bool is_in_checkout = lies_in_checkout(built, source);
  if (!is_in_checkout && !is_installed(built)) return {};
  const std::size_t covered = guess.covered_count(source, built, foreign_names());
  // One name in common with a stranger's only operator is the very clash that we look for.
  const bool is_enough = is_in_checkout || covered >= 2 || covered == optypes_of(source).size();
  return tied_if(covered > 0 && is_enough, kTie, Evidence::guess);
}

Relation relate_to_installed(const Profile& candidate, const Profile& installed) {
  if (contains(installed.package.installed_as, candidate.package.name) &&
      any(builds_of(candidate.package),
          [](const Package* build) { return replaces_namesake(*build); }))
    return {Tie::replacement, Evidence::installed_vendor};
  return tied_if(are_one_distribution(candidate, installed), Tie::replacement,
                 Evidence::distribution);
}

Relation relate_python_copies(const Profile& left, const Profile& right) {
  const bool has_later = left.package.activation.route == Route::python_copy ||
                         right.package.activation.route == Route::python_copy;
  if (are_one_distribution(left, right))
    return tied_if(has_later, Tie::later_copy, Evidence::distribution);
  const std::string& name = left.package.clues.import_name;
  return tied_if(has_later && !name.empty() && name == right.package.clues.import_name,
                 Tie::later_copy, Evidence::import_name);
}

/// A build folder keeps a copy of the library that it packaged, and so may a wheel.
bool is_library_copy(const Profile& copy, const Profile& packaged) {
  const Package& bare = copy.package;
  if (!copy.is_bare || packaged.is_bare || !bare.gaps.empty()) return false;
  const bool is_beside =
      are_one_distribution(copy, packaged) ||
      (bare.clues.is_in_build_folder && are_under_one_path(bare, packaged.package));
  return is_beside && difference(apis_of(bare), apis_of(packaged.package)).empty();
}

/// Whether the project file names the one's distribution, and the vendor of the other, which lies
/// in the project.
bool are_wheel_and_build(const Profile& wheel, const Package& build, const ProjectNames& project) {
  return !wheel.distribution.empty() && wheel.distribution == pip_spelling(project.distribution) &&
         contains(project.vendors, build.name) &&
         any(project.folders,
             [&](const std::string& folder) { return is_within(build.clues.real_path, folder); });
}

/// Two candidates, or two packages of one folder of `sys.path`.
Relation relate_builds(const Profile& left, const Profile& right, const ProjectNames& project,
                       Guess& guess) {
  const Package& one = left.package;
  const Package& other = right.package;
  if (is_library_copy(left, right) || is_library_copy(right, left))
    return {Tie::library_copy, Evidence::same_apis};
  if (one.clues.is_python_code != other.clues.is_python_code)
    return tied_if(are_one_distribution(left, right), Tie::one_wheel, Evidence::distribution);
  if (one.name != other.name) return {};
  if (is_installed(one) || (one.origin.distribution && other.origin.distribution))
    return tied_if(are_one_distribution(left, right), Tie::builds, Evidence::distribution);
  if (!is_default_vendor(one.name) && !left.is_bare && !right.is_bare)
    return {Tie::builds, Evidence::own_vendor};
  if ((are_wheel_and_build(left, other, project) || are_wheel_and_build(right, one, project)) &&
      either_covers(one, other, guess))
    return {Tie::builds, Evidence::listed_vendor};
  if (are_disjoint(left.cpus, right.cpus)) return {Tie::builds, Evidence::other_cpus};
  if (are_disjoint(left.socs, right.socs)) return {Tie::builds, Evidence::other_socs};
  if (!are_under_one_path(one, other)) return {};
  return tied_if(either_covers(one, other, guess), Tie::builds, Evidence::guess);
}

}  // namespace

std::size_t Guess::covered_count(const Package& one, const Package& other,
                                 const std::vector<std::string>& not_counted) {
  const Declared& covering = declared_by(one);
  const Declared& covered = declared_by(other);
  std::vector<std::string_view> shared;
  for (const std::string& name : covered.optypes) {
    // The OpTypes of a package without a list are only the names of its APIs.
    const bool is_shared = contains_sorted(covering.optypes, name) ||
                           (!covered.has_list && contains_sorted(covering.apis, name));
    if (is_shared && !contains_sorted(not_counted, name)) shared.push_back(name);
  }
  const auto is_most = [&] { return 2 * shared.size() > covered.optypes.size(); };
  const Socs& socs = other.socs.empty() ? one.socs : other.socs;
  // No folder has an empty name, so that selects only what is declared for every SoC.
  for (std::size_t at = 0; at < std::max<std::size_t>(socs.size(), 1) && is_most(); ++at) {
    OnSoc& left = on_soc(one, socs.empty() ? "" : socs[at]);
    OnSoc& right = on_soc(other, socs.empty() ? "" : socs[at]);
    remove_where(shared, [&](std::string_view name) {
      return differ_in_breaking_way(layers_in(left, name), layers_in(right, name));
    });
  }
  return is_most() ? shared.size() : 0;
}

Guess::Declared& Guess::declared_by(const Package& package) {
  const auto [known, is_new] = declared_.try_emplace(&package);
  if (is_new)
    known->second = {optypes_of(package), apis_of(package), any(package.files, is_operator_list)};
  return known->second;
}

Guess::OnSoc& Guess::on_soc(const Package& package, const std::string& soc) {
  const auto [known, is_new] = declared_by(package).by_soc.try_emplace(soc);
  if (is_new)
    known->second.inventory = take_inventory(package, {folders_read_for(soc), Scope::full});
  return known->second;
}

const Layers* Guess::layers_in(OnSoc& declared, std::string_view name) {
  const Layers*& known = declared.layers[name];
  if (known != nullptr) return known;
  Layers layers = layers_of(declared.inventory, name);
  std::deque<Layers>& distinct = distinct_[name];
  const auto equal = std::find_if(distinct.begin(), distinct.end(),
                                  [&](const Layers& each) { return are_alike(each, layers); });
  return known = equal == distinct.end() ? &distinct.emplace_back(std::move(layers)) : &*equal;
}

bool Guess::differ_in_breaking_way(const Layers* one, const Layers* other) {
  if (one == other) return false;
  const auto [known, is_new] = breaks_.try_emplace(std::minmax(one, other, std::less<>()));
  if (is_new) known->second = has_breaking_difference(compare_layers(*one, *other));
  return known->second;
}

bool is_assumed(Evidence evidence) {
  return evidence == Evidence::guess || evidence == Evidence::other_cpus ||
         evidence == Evidence::other_socs;
}

Profile::Profile(const Package& of)
    : package(of),
      distribution(of.origin.distribution ? pip_spelling(of.origin.distribution->name) : ""),
      is_bare(is_bare_library(of)) {
  for (const Library& library : of.runtime.libraries) {
    if (!library.content->cpu.empty()) cpus.push_back(library.content->cpu);
  }
  for (const std::string& soc : of.socs) append(socs, folders_read_for(soc));
}

Relation relate(const Profile& left, const Profile& right, const ProjectNames& project,
                Guess& guess) {
  const Package& one = left.package;
  const Package& other = right.package;
  // From here on, a source or a candidate stands on the left.
  const auto rank = [](const Package& each) {
    return std::pair(each.origin.form == Form::built, is_installed(each));
  };
  if (rank(other) < rank(one)) return relate(right, left, project, guess);

  if (one.origin.form == Form::proposal || other.origin.form != Form::built) return {};
  if (one.origin.form == Form::source) return relate_source(one, right, project, guess);
  if (is_installed(one) != is_installed(other)) return relate_to_installed(left, right);
  if (one.clues.site_folder != other.clues.site_folder) return relate_python_copies(left, right);
  return relate_builds(left, right, project, guess);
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
