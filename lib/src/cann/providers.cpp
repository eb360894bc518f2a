#include "cann/providers.h"

#include "util/containers.h"

namespace optype_collector::internal {

std::vector<const Provider*> one_provider_per_package(const Resolution& resolution) {
  std::vector<const Provider*> firsts;
  for (const Provider& provider : resolution.providers) {
    if (firsts.empty() || firsts.back()->package_index != provider.package_index) {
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

bool has_loaded_kernel(const Resolution& resolution) {
  return any(resolution.providers, [](const Provider& provider) {
    return is_loaded(provider.activation) && is_implementation(provider.kind);
  });
}

}  // namespace optype_collector::internal
