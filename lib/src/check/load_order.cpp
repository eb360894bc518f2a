#include "check/load_order.h"

#include <tuple>

namespace optype_collector {

bool is_loaded(const Activation& activation) { return activation.route <= Route::builtin; }

bool loads_before(const Activation& left, const Activation& right) {
  if (!is_loaded(left) || !is_loaded(right)) return is_loaded(left);
  return std::tie(left.route, left.position) < std::tie(right.route, right.position);
}

std::string internal::describe(const Activation& activation) {
  const std::string number = std::to_string(activation.position + 1);
  switch (activation.route) {
    case Route::candidate:
      return "candidate " + number + ", assumed installed and activated last";
    case Route::custom_path:
      return "entry " + number + " of ASCEND_CUSTOM_OPP_PATH";
    case Route::load_priority:
      return "name " + number + " of load_priority in vendors/config.ini";
    case Route::builtin:
      return "built in, after every loaded custom package";
    case Route::unlisted:
      return "in neither vendors/config.ini nor ASCEND_CUSTOM_OPP_PATH";
    case Route::inactive_root:
      return "ASCEND_OPP_PATH points to another vendors folder";
    case Route::below_path_entry:
      return "entry " + number + " of ASCEND_CUSTOM_OPP_PATH names a folder above it";
  }
  return {};
}

}  // namespace optype_collector
