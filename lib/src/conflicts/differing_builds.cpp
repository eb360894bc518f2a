#include "conflicts/differing_builds.h"

#include <fmt/format.h>

#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

std::optional<Diagnostic> difference_on(const std::string& soc, const Package& first,
                                        const Package& build) {
  const Socs folders = {soc};
  const std::vector<std::string> first_names = optypes_of(first, &folders);
  const std::vector<std::string> names = optypes_of(build, &folders);
  std::vector<std::string> unshared = difference(first_names, names);
  append(unshared, difference(names, first_names));
  if (unshared.empty()) return std::nullopt;
  return diagnose(code::kInstallersDiffer,
                  fmt::format("Installers of vendor {} differ in OpTypes for {} ({}): {} and {}",
                              build.name, soc.empty() ? "every SoC" : soc, join_some(unshared),
                              first.path, build.path))
      .in(build.path);
}

}  // namespace

Diagnostics find_differing_builds(const std::vector<Package>& builds) {
  Diagnostics warnings;
  for (const Package& build : builds) {
    std::optional<Diagnostic> warning;
    // A build that names no SoC is compared under the SoC `""`. No folder has that name, so it
    // selects only what is declared for every SoC.
    for (const std::string& soc : build.socs.empty() ? Socs{""} : build.socs) {
      // The search cannot fail, since `build` itself is for this SoC.
      const Package& first = *std::find_if(builds.begin(), builds.end(), [&](const Package& each) {
        return soc.empty() || counts_for(each.socs, {soc});
      });
      if (!warning && &first != &build) warning = difference_on(soc, first, build);
    }
    add(warnings, std::move(warning));
  }
  return warnings;
}

}  // namespace optype_collector::internal
