#include "model/load_order.h"

#include <array>
#include <utility>

#include "util/containers.h"

namespace optype_collector {

namespace {

constexpr std::array kLoadOrder = {Route::candidate,   Route::library_entry, Route::python,
                                   Route::custom_path, Route::load_priority, Route::builtin};

std::ptrdiff_t rank_of(Route route) {
  return std::find(kLoadOrder.begin(), kLoadOrder.end(), route) - kLoadOrder.begin();
}

}  // namespace

bool is_loaded(const Activation& activation) {
  return internal::contains(kLoadOrder, activation.route);
}

bool loads_before(const Activation& left, const Activation& right) {
  if (!is_loaded(left) || !is_loaded(right)) return is_loaded(left);
  return std::pair(rank_of(left.route), left.position) <
         std::pair(rank_of(right.route), right.position);
}

std::string internal::describe(const Activation& activation) {
  const std::string number = std::to_string(activation.position + 1);
  switch (activation.route) {
    case Route::candidate:
      return "candidate " + number + ", assumed installed and activated last";
    case Route::custom_path:
      return "entry " + number + " of ASCEND_CUSTOM_OPP_PATH";
    case Route::library_entry:
      return "entry " + number + " of ASCEND_CUSTOM_OPP_PATH; library entries load before others";
    case Route::python:
      return "its Python package puts it first on the path when imported";
    case Route::python_copy:
      return "Python imports another copy of its distribution, from an earlier folder";
    case Route::unloadable_library:
      return "its API library is missing or cannot be loaded";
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
