#pragma once

// Which custom packages are rivals, and which are of one project.

#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "analysis/inventory.h"
#include "model/package.h"
#include "model/workspace_state.h"
#include "optype_collector/workspace.h"

namespace optype_collector::internal {

/// The one guess at whether two packages are of one project. Each two of hundreds may be asked
/// about, so it keeps what it has read and compared. The packages must stay where they are.
class Guess {
 public:
  /// If `one` declares more than half of the other's OpTypes with no breaking difference, how many;
  /// otherwise 0. The names in `not_counted` are sorted, and are taken not to be declared by `one`.
  std::size_t covered_count(const Package& one, const Package& other,
                            const std::vector<std::string>& not_counted = {});

 private:
  struct OnSoc {
    Inventory inventory;
    std::unordered_map<std::string_view, const Layers*> layers = {};
  };

  struct Declared {
    std::vector<std::string> optypes;
    std::vector<std::string> apis;
    bool has_list = false;
    std::map<std::string, OnSoc> by_soc = {};
  };

  Declared& declared_by(const Package& package);
  OnSoc& on_soc(const Package& package, const std::string& soc);
  /// Equal layers have one address.
  const Layers* layers_in(OnSoc& declared, std::string_view name);
  bool differ_in_breaking_way(const Layers* one, const Layers* other);

  std::unordered_map<const Package*, Declared> declared_;
  std::unordered_map<std::string_view, std::deque<Layers>> distinct_;
  std::map<std::pair<const Layers*, const Layers*>, bool> breaks_;
};

/// How two custom packages stand to each other. Only rivals conflict.
enum class Tie {
  rivals,
  replacement,       ///< the candidate takes the place of the installed one
  later_copy,        ///< Python imports only one of the two
  library_copy,      ///< the bare library is a copy of the other one's
  one_wheel,         ///< the Python operators of a distribution, and a package that it carries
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

/// The custom packages as they would be with the candidates installed.
struct Projects {
  std::vector<Package> packages;  ///< in the order given, each with those that are not its rivals
  std::vector<Replaced> replaced;
  Diagnostics diagnostics;
};

/// Acts on what `relate` says of each pair: merges builds, drops copies and what is replaced, and
/// says which installed packages were taken for earlier builds.
Projects sort_into_projects(std::vector<Package> packages, const ProjectNames& project);

}  // namespace optype_collector::internal
