#pragma once

// Whether two custom packages are rivals. docs/reference/rivals.md has the same two tables.

#include "conflicts/containment.h"
#include "conflicts/profile.h"

namespace optype_collector::internal {

/// How two custom packages stand to each other. Only rivals conflict.
enum class Tie {
  rivals,
  replacement,       ///< the candidate takes the place of the installed one
  later_copy,        ///< Python imports only one of the two
  library_copy,      ///< the lone library is a copy of the other one's
  one_wheel,         ///< the Python operators of a distribution, and a package that it carries
  by_product,        ///< a by-product, and another package of its build folder
  builds,            ///< two builds of one package
  source_and_build,  ///< source, and a build of its project
};

/// What decided a tie.
enum class Evidence {
  none,
  distribution,      ///< their pip names, or the name under which Python imports them
  listed_vendor,     ///< the vendor names in the project file
  installed_vendor,  ///< installing the one, or its build, would replace the other
  other_cpus,
  other_socs,
  every_operator,  ///< one has every operator of the other
};

/// What `relate` says of two packages.
struct Relation {
  Tie tie = Tie::rivals;
  Evidence evidence = Evidence::none;
  /// The tie rests on a default vendor name, or on no name, so the two may be strangers after all.
  bool is_assumed = false;
};

/// The one rule for who is a rival. The order of the two packages makes no difference.
Relation relate(const Profile& left, const Profile& right, const Project& project,
                Containment& containment);

/// Whether installing a build of the source would replace this package in `opp/vendors`.
bool is_replaced_by_next_install(const Package& built, const Profile& source);

}  // namespace optype_collector::internal
