#include "check/overwrite.h"

#include <fmt/format.h>

#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {

std::vector<Overwrite> find_overwrites(const Site& site, const SocView& view, bool losses_fail,
                                       AllowList& allow, Diagnostics& diagnostics) {
  const std::string& soc = view.folders.front();
  std::vector<Overwrite> overwrites;
  for (const Replaced& replaced : site.replaced) {
    const Inventory before = take_inventory(replaced.package, view);
    append(diagnostics, before.diagnostics);
    if (before.sources.empty()) continue;
    for (const std::size_t index : replaced.by) {
      const Package& candidate = site.custom[index];
      Overwrite overwrite{candidate.name, replaced.package.path, candidate.path, {}};
      std::vector<std::string> unaccepted;
      for (const std::string& optype :
           difference(optypes_of(before), optypes_of(take_inventory(candidate, view)))) {
        overwrite.losses.push_back({optype, allow.accept_loss(optype, candidate.name, soc)});
        if (!overwrite.losses.back().allowed_reason) unaccepted.push_back(optype);
      }
      overwrites.push_back(std::move(overwrite));
      if (unaccepted.empty()) continue;
      diagnostics.push_back((losses_fail ? finding : warning)(
          "overwrite",
          fmt::format("Installing {} would replace {}, and on {} lose: {}", candidate.path,
                      replaced.package.path, soc, join(unaccepted)),
          replaced.package.path,
          "Build with another vendor_name, or accept the loss in the allow file."));
    }
  }
  return overwrites;
}

Diagnostics unchecked_overwrites(const Site& site, const std::vector<std::string>& scanned) {
  Diagnostics warnings;
  for (const Replaced& replaced : site.replaced) {
    const std::vector<std::string> socs = difference(soc_folders(replaced.package), scanned);
    if (socs.empty()) continue;
    const std::string& path = replaced.package.path;
    warnings.push_back(warning(
        "overwrite-other-socs",
        fmt::format("A candidate would also replace the operators for {} in: {}", join(socs), path),
        path, "Check with the SoC all to see what would be lost."));
  }
  return warnings;
}

}  // namespace optype_collector::internal
