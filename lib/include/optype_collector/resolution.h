#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "optype_collector/config.h"
#include "optype_collector/signature.h"

namespace optype_collector {

namespace internal {
struct Difference;
struct Layers;
}  // namespace internal

/// Where a name is declared. `aclnn` names are API symbols, not OpTypes. A `registration` is a
/// tiling or shape function in source, for a name that this source does not declare as an operator.
enum class Kind { ai_core, vector_core, dsa, dvpp, aicpu, prototype, aclnn, registration };

/// The outline of an AI Core operator. `Signature` has the whole of it.
struct Interface {
  std::size_t inputs = 0;
  std::size_t outputs = 0;
  std::vector<std::string> attributes;  ///< sorted, without repeats
};

/// How CANN reaches a package, or why it does not. Ask `is_loaded` and `loads_before` what that
/// means.
enum class Route {
  candidate,
  custom_path,
  load_priority,
  builtin,
  unlisted,            ///< in `vendors/`, but not in its `config.ini`
  inactive_root,       ///< in a `vendors/` that ASCEND_OPP_PATH does not point to
  below_path_entry,    ///< inside an entry of ASCEND_CUSTOM_OPP_PATH, but not itself one
  library_entry,       ///< an entry of ASCEND_CUSTOM_OPP_PATH holds its `libcust_opapi.so`
  python,              ///< a Python distribution puts it on the path when it is imported
  python_copy,         ///< in a distribution that an earlier site folder has too
  unloadable_library,  ///< only of an API: its `libcust_opapi.so` is missing or cannot be loaded
};

struct Activation {
  Route route = Route::unlisted;
  std::size_t position = 0;  ///< from 0, in the list that `route` names
};

/// The Python distribution that ships a package, as pip names it.
struct Distribution {
  std::string name;
  std::string version;  ///< may be empty
};

/// What a package was read from.
enum class Form {
  built,     ///< a package folder, in an archive or not, or CANN's own
  source,    ///< the source of a checkout
  proposal,  ///< only names: a prototype file, `--name`, or declarations from memory
};

/// Where a package comes from, as far as reports and the allow file care.
struct Origin {
  Form form = Form::built;
  /// Equal for a checkout's source and the built packages in it, which never conflict.
  std::optional<std::size_t> checkout = {};
  std::optional<Distribution> distribution = {};
  std::size_t number = 0;  ///< of a custom package in its run, from 1; the same on every SoC
  /// The numbers of the packages that are of its project, and so are not its rivals.
  std::vector<std::size_t> same_project = {};
  /// What reports for people call the package, if another one has its name too.
  std::string label = {};
};

/// Another definition of a name in one package, as in a second build or a second source file.
struct Definition {
  std::string file;
  std::shared_ptr<const Signature> signature;
  std::shared_ptr<const Parameters> parameters;
};

/// One package's declaration of a name, in one kind.
struct Provider {
  std::string package;
  std::size_t package_index = 0;  ///< into SocReport::packages; vendor names can repeat
  Activation activation;
  Kind kind = Kind::ai_core;
  std::string file;
  std::optional<Interface> interface;
  std::size_t line = 0;  ///< in `file`; 0 if there is none
  Origin origin = {};
  /// Set if the package implements the operator, but only for these other SoCs.
  std::vector<std::string> only_for_socs = {};
  /// Null where they do not apply or are unknown. Shared, since a report repeats them for each SoC.
  std::shared_ptr<const Signature> signature = {};
  std::shared_ptr<const Parameters> parameters = {};
  /// Any of these may be the one that runs, so they are compared too.
  std::vector<Definition> other_definitions = {};
  /// Set by the library, so that lists, OpDefs and prototypes are each compared with their like.
  std::shared_ptr<const internal::Layers> layers = {};
};

enum class InterfaceMatch { same, different, unknown };

struct InterfaceComparison {
  InterfaceMatch match = InterfaceMatch::unknown;
  std::vector<std::string> differences;  ///< one phrase each, for people; breaking ones first
  std::vector<Aspect> compared = {};     ///< sorted
  std::vector<Aspect> differing = {};    ///< sorted; those of `compared` that differ
  std::vector<Aspect> unread = {};  ///< sorted; those of which a part was unknown on either side
  /// What `differences` was made from; null if there are none.
  std::shared_ptr<const std::vector<internal::Difference>> details = {};
};

/// Which declaration of a name CANN uses.
struct Resolution {
  std::vector<Provider> providers;  ///< in load order
  /// Into `providers`. Nothing if none is loaded, or if the order of Python imports decides.
  std::optional<std::size_t> winner;
  std::string reason;
  InterfaceComparison interfaces;
};

OPTYPE_COLLECTOR_API bool is_loaded(const Activation& activation);

/// The load order, as a strict weak ordering. Packages that are not loaded come last.
OPTYPE_COLLECTOR_API bool loads_before(const Activation& left, const Activation& right);

/// Compares the signatures and parameters of rival packages. A provider that has only an
/// `interface` is compared by that.
OPTYPE_COLLECTOR_API InterfaceComparison compare_interfaces(const std::vector<Provider>& providers);

/// Orders the providers of one name and picks the winner.
OPTYPE_COLLECTOR_API Resolution resolve(std::vector<Provider> providers);

}  // namespace optype_collector
