#include "conflicts/rivals.h"

#include "util/containers.h"

namespace optype_collector::internal {
namespace {

constexpr Relation kRivals = {};

Relation tied_if(bool holds, Relation tie) { return holds ? tie : kRivals; }

bool is_installed(const Package& package) { return !is_candidate(package.activation); }

bool have_distributions(const Profile& left, const Profile& right) {
  return !left.distribution.empty() && !right.distribution.empty();
}

bool are_one_distribution(const Profile& left, const Profile& right) {
  return have_distributions(left, right) && left.distribution == right.distribution;
}

/// An empty list means "unknown", so it is not disjoint from any other.
bool are_disjoint(const std::vector<std::string>& left, const std::vector<std::string>& right) {
  return !left.empty() && !right.empty() &&
         !any(left, [&](const std::string& each) { return contains(right, each); });
}

/// The first table of docs/reference/rivals.md: source and a built package. Each `if` is a row, and
/// the first that fits decides.
Relation relate_source_and_build(const Profile& source, const Profile& built,
                                 Containment& containment) {
  constexpr Tie kTie = Tie::source_and_build;
  const std::string* vendor = first_where(
      built.vendors, [&](const std::string& name) { return stands_for(source.vendors, name); });

  if (have_distributions(source, built))
    return tied_if(are_one_distribution(source, built), {kTie, Evidence::distribution});

  if ((source.vendors.empty() || built.vendors.empty()) && lies_in_checkout(built.package, source))
    return tied_if(containment.has_every_operator_unbroken(source.package, built.package),
                   {kTie, Evidence::every_operator, /*is_assumed=*/true});

  if (vendor == nullptr) return kRivals;

  if (source.are_vendors_listed && !is_default_vendor(*vendor))
    return {kTie, Evidence::listed_vendor};

  if (is_replaced_by_next_install(built.package, source)) return {kTie, Evidence::installed_vendor};

  // Signatures play no part here, so that editing an operator does not make its build a stranger.
  return tied_if(containment.has_every_operator(source.package, built.package),
                 {kTie, Evidence::every_operator, /*is_assumed=*/is_default_vendor(*vendor)});
}

/// The second table: two built candidates. The first row that fits decides. A package without a
/// vendor name goes by the name of its folder, which proves no more than a default name does.
Relation relate_candidates(const Profile& left, const Profile& right, const Project& project,
                           Containment& containment) {
  constexpr Tie kTie = Tie::builds;
  const Package& one = left.package;
  const Package& other = right.package;
  const bool is_default =
      is_default_vendor(one.name) || left.vendors.empty() || right.vendors.empty();
  const bool is_listed = stands_for(project.names.vendors, one.name);

  if (one.name != other.name) return kRivals;

  if (have_distributions(left, right))
    return tied_if(are_one_distribution(left, right), {kTie, Evidence::distribution});

  if (is_listed && !is_default) return {kTie, Evidence::listed_vendor};

  if (are_disjoint(left.cpus, right.cpus)) return {kTie, Evidence::other_cpus, is_default};
  if (are_disjoint(left.socs, right.socs)) return {kTie, Evidence::other_socs, is_default};

  // Strangers share default names, so two such builds that were given as two PATHs stay apart.
  if (is_default && !is_listed && !are_under_one_path(one, other)) return kRivals;

  return tied_if(containment.has_every_operator_unbroken(one, other) ||
                     containment.has_every_operator_unbroken(other, one),
                 {kTie, Evidence::every_operator, is_default});
}

/// A project file that `--config` names may be pointed at a stranger's source. So what it says of
/// source outside its project holds only if the operators bear that out.
Relation relate_source(const Profile& source, const Profile& built, Containment& containment) {
  const Relation relation = relate_source_and_build(source, built, containment);
  const bool rests_on_file = source.are_vendors_listed || have_distributions(source, built);
  if (relation.tie == Tie::rivals || source.named_by != NamedBy::other_file || !rests_on_file)
    return relation;
  return tied_if(containment.has_every_operator(source.package, built.package) ||
                     containment.has_every_operator(built.package, source.package),
                 {relation.tie, Evidence::every_operator, /*is_assumed=*/true});
}

/// An installer overwrites the package of its vendor name, and a wheel replaces its distribution.
Relation relate_to_installed(const Profile& candidate, const Profile& installed) {
  if (contains(installed.package.installed_as, candidate.package.name) &&
      any(builds_of(candidate.package),
          [](const Package* build) { return replaces_namesake(*build); }))
    return {Tie::replacement, Evidence::installed_vendor};
  return tied_if(are_one_distribution(candidate, installed),
                 {Tie::replacement, Evidence::distribution});
}

/// Two installed packages that lie in different folders of `sys.path`.
Relation relate_python_copies(const Profile& left, const Profile& right) {
  const bool has_later = left.package.activation.route == Route::python_copy ||
                         right.package.activation.route == Route::python_copy;
  const std::string& import_name = left.package.clues.python.import_name;
  const bool are_copies =
      are_one_distribution(left, right) ||
      (!import_name.empty() && import_name == right.package.clues.python.import_name);
  return tied_if(has_later && are_copies, {Tie::later_copy, Evidence::distribution});
}

/// A build keeps a copy of the library that it packaged, and so may a wheel.
bool is_library_copy(const Profile& copy, const Profile& packaged) {
  const Package& lone = copy.package;
  const bool is_beside =
      are_one_distribution(copy, packaged) ||
      (lone.clues.build.is_where_cmake_links && are_under_one_path(lone, packaged.package));
  // A gap may hide an API that the packaged library lacks, so a library with one is no sure copy.
  return is_beside && lone.gaps.empty() && is_lone_library(lone) &&
         !is_lone_library(packaged.package) &&
         difference(apis_of(lone), apis_of(packaged.package)).empty();
}

bool is_by_product_beside(const Package& one, const Package& other) {
  return one.clues.build.is_by_product &&
         one.clues.build.build_folder == other.clues.build.build_folder;
}

/// Two candidates, or two installed packages of one folder of `sys.path`.
Relation relate_built(const Profile& left, const Profile& right, const Project& project,
                      Containment& containment) {
  const Package& one = left.package;
  const Package& other = right.package;
  if (is_library_copy(left, right) || is_library_copy(right, left)) return {Tie::library_copy};
  if (is_by_product_beside(one, other) || is_by_product_beside(other, one))
    return {Tie::by_product};
  // The Python operators of a distribution are no rival of the packages that it carries.
  if (one.clues.build.is_python_code != other.clues.build.is_python_code)
    return tied_if(are_one_distribution(left, right), {Tie::one_wheel, Evidence::distribution});
  if (!is_installed(one)) return relate_candidates(left, right, project, containment);
  return tied_if(one.name == other.name && are_one_distribution(left, right),
                 {Tie::builds, Evidence::distribution});
}

}  // namespace

Relation relate(const Profile& left, const Profile& right, const Project& project,
                Containment& containment) {
  const Package& one = left.package;
  const Package& other = right.package;
  // From here on, a source or a candidate stands on the left.
  const auto rank = [](const Package& each) {
    return std::pair(each.origin.form == Form::built, is_installed(each));
  };
  if (rank(other) < rank(one)) return relate(right, left, project, containment);

  // Proposed names belong to no project, and two sources are always rivals.
  if (one.origin.form == Form::proposal || other.origin.form != Form::built) return kRivals;
  if (one.origin.form == Form::source) return relate_source(left, right, containment);
  if (is_installed(one) != is_installed(other)) return relate_to_installed(left, right);
  // Both are installed, or both are candidates. Only a package that Python imports has a site
  // folder.
  if (one.clues.python.site_folder != other.clues.python.site_folder)
    return relate_python_copies(left, right);
  return relate_built(left, right, project, containment);
}

bool is_replaced_by_next_install(const Package& built, const Profile& source) {
  return any(source.vendors,
             [&](const std::string& vendor) { return contains(built.installed_as, vendor); });
}

}  // namespace optype_collector::internal
