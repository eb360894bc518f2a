#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "cann/discovery.h"
#include "cann/install.h"
#include "optype_collector/options.h"

namespace optype_collector::internal {

/// An installed package that gives way to candidates of its vendor name.
struct Replaced {
  Package package;
  std::vector<std::size_t> by;  ///< into Site::custom
};

/// The machine as it would be with the candidates installed.
struct Site {
  Install install;
  LoadSettings settings;
  std::vector<Package> custom;  ///< installed ones, then candidates
  std::vector<Replaced> replaced;
};

Extent extent_for(Mode mode, Scope scope);

/// Finds all that the options ask about. Candidates are read; other packages are only listed.
/// Nothing after an error that leaves nothing to check.
std::optional<Site> open_site(const Options& options, Scope scope, Diagnostics& diagnostics);

/// The custom packages and the replaced ones.
std::vector<const Package*> custom_and_replaced(const Site& site);

/// Reads what these SoCs need of the custom packages and of `builtins`, unless it has been read.
void read_site(Site& site, std::vector<Package*> builtins, const std::vector<std::string>& socs);

}  // namespace optype_collector::internal
