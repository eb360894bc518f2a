#include "model/providers.h"

#include <array>
#include <utility>

#include "util/containers.h"

namespace optype_collector {
namespace internal {
namespace {

/// The routes by which a package is loaded, the earliest first. A package with any other route is
/// not loaded.
constexpr std::array kLoadOrder = {Route::candidate,   Route::library_entry, Route::python,
                                   Route::custom_path, Route::load_priority, Route::builtin};

std::ptrdiff_t load_rank(Route route) {
  return std::find(kLoadOrder.begin(), kLoadOrder.end(), route) - kLoadOrder.begin();
}

}  // namespace

bool are_one_project(const Origin& left, const Origin& right) {
  // `same_project` holds the answer. But a program that makes its own providers may set only
  // `checkout`, so a source and a build of one checkout are one project too.
  return contains(left.same_project, right.number) ||
         ((left.form == Form::source) != (right.form == Form::source) && left.checkout &&
          left.checkout == right.checkout);
}

bool are_rivals(const Provider& left, const Provider& right) {
  return left.package_index != right.package_index && kinds_clash(left.kind, right.kind) &&
         !are_one_project(left.origin, right.origin);
}

std::vector<const Provider*> one_provider_per_package(const Resolution& resolution) {
  std::vector<const Provider*> firsts;
  for (const Provider& provider : resolution.providers) {
    if (!any(firsts,
             [&](const Provider* each) { return each->package_index == provider.package_index; })) {
      firsts.push_back(&provider);
    }
  }
  return firsts;
}

const Provider* first_loaded(const Resolution& resolution, Kind kind) {
  return first_where(resolution.providers, [&](const Provider& each) {
    return is_loaded(each.activation) && kinds_clash(each.kind, kind);
  });
}

const Provider* first_candidate(const Resolution& resolution) {
  return first_where(resolution.providers, [](const Provider& each) {
    return each.activation.route == Route::candidate;
  });
}

bool has_loaded_kernel(const Resolution& resolution) {
  return any(resolution.providers, [](const Provider& provider) {
    return is_loaded(provider.activation) && is_implementation(provider.kind);
  });
}

std::string describe(const Activation& activation) {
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

}  // namespace internal

bool is_loaded(const Activation& activation) {
  return internal::contains(internal::kLoadOrder, activation.route);
}

bool loads_before(const Activation& left, const Activation& right) {
  if (!is_loaded(left) || !is_loaded(right)) return is_loaded(left);
  using internal::load_rank;
  return std::pair(load_rank(left.route), left.position) <
         std::pair(load_rank(right.route), right.position);
}

}  // namespace optype_collector
