#include "model/providers.h"

#include "util/containers.h"

namespace optype_collector::internal {

bool are_one_project(const Origin& left, const Origin& right) {
  // A program that makes its own providers may set only `checkout`.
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
  for (const Provider& provider : resolution.providers) {
    if (is_loaded(provider.activation) && kinds_clash(provider.kind, kind)) return &provider;
  }
  return nullptr;
}

const Provider* first_candidate(const Resolution& resolution) {
  for (const Provider& provider : resolution.providers) {
    if (provider.activation.route == Route::candidate) return &provider;
  }
  return nullptr;
}

bool has_loaded_kernel(const Resolution& resolution) {
  return any(resolution.providers, [](const Provider& provider) {
    return is_loaded(provider.activation) && is_implementation(provider.kind);
  });
}

}  // namespace optype_collector::internal
