#pragma once

#include "analysis/guess.h"
#include "model/package.h"
#include "optype_collector/workspace.h"

namespace optype_collector::internal {

/// How two custom packages stand to each other. Only rivals conflict.
enum class Tie {
  rivals,
  replacement,       ///< the candidate takes the place of the installed one
  later_copy,        ///< Python imports only one of the two
  library_copy,      ///< the bare library is a copy of the other one's
  builds,            ///< two builds of one package
  source_and_build,  ///< source, and a build of its project
};

/// What decided a tie.
enum class Evidence {
  none,
  distribution,      ///< their pip names
  import_name,       ///< the name under which Python imports them
  listed_vendor,     ///< the vendor names in the project file
  own_vendor,        ///< they share a vendor name that is no default
  installed_vendor,  ///< installing the one, or its build, would replace the other
  other_cpus,
  other_socs,
  same_apis,
  guess,  ///< one declares most operators of the other, with no breaking difference
};

struct Relation {
  Tie tie = Tie::rivals;
  Evidence evidence = Evidence::none;
};

/// Whether the two may well be strangers, so that a name which they share must be told of.
bool is_assumed(Evidence evidence);

/// What the rule needs of a package, worked out once for all of its pairs.
struct Profile {
  explicit Profile(const Package& of);

  const Package& package;
  std::string distribution;  ///< as pip compares it; empty if it has none
  std::vector<std::string> cpus = {};
  Socs socs = {};  ///< with the old name of a SoC that was renamed
  bool is_bare = false;
};

/// The one rule for who is a rival. The order of the two packages makes no difference.
Relation relate(const Profile& left, const Profile& right, const ProjectNames& project,
                Guess& guess);

/// Whether a default install of this build would wipe its namesake in `opp/vendors`.
bool replaces_namesake(const Package& build);

/// Whether it is only a `libcust_opapi.so` outside any `op_api/lib`, and so has no vendor name.
bool is_bare_library(const Package& package);

}  // namespace optype_collector::internal
