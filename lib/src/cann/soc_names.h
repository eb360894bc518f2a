#pragma once

#include <string>
#include <vector>

#include "formats/ini.h"
#include "util/diagnostics.h"

namespace optype_collector::internal {

/// The SoCs that an install knows.
struct SocCatalog {
  std::vector<std::string> builtin_folders;  ///< sorted
  std::vector<SocName> names;                ///< sorted by name
  Diagnostics unread_files;                  ///< they matter only to the SoC that they describe
};

/// Fills `names` and `unread_files` from `<home>/*-linux/data/platform_config`.
SocCatalog read_platform_configs(const std::string& home);

/// The folder that a name stands for, whether or not a package has it.
std::string resolve_soc(const SocCatalog& catalog, const std::string& typed);

/// Whether `typed` is the first-generation chip that A2 users name by mistake.
bool is_first_generation_name(const std::string& typed);

/// `folder`, or its new name where the install knows only that.
std::string installed_name(const SocCatalog& catalog, const std::string& folder);

/// The folders that are read for a SoC, its own first.
std::vector<std::string> folders_read_for(const std::string& folder);

/// Whether any of `available` is read for this SoC.
bool has_soc(const std::vector<std::string>& available, const std::string& folder);

}  // namespace optype_collector::internal
