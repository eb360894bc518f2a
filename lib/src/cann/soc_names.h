#pragma once

// A SoC has public names, such as `Ascend910B3`, and a folder in packages, such as `ascend910b`.
// An install's `platform_config` files map the first to the second.

#include <string>
#include <vector>

#include "model/workspace_state.h"

namespace optype_collector::internal {

/// The public SoC names that could be read, sorted.
std::vector<SocName> soc_names_of(const Install& install);

/// A warning for each `platform_config` file or folder that could not be read.
Diagnostics unread_platforms(const Install& install);

/// The folder that a name from the user stands for, whether or not a package has it.
std::string resolve_soc(const Install& install, const std::string& typed);

/// Whether `typed` is `Ascend910B`, with any capital. That is a first-generation chip, whose folder
/// is `ascend910`, but users often mean the folder `ascend910b` by it.
bool is_first_generation_name(const std::string& typed);

/// `folder`, or its new name where the install knows only that.
std::string installed_name(const Install& install, const std::string& folder);

/// The folders that are read for a SoC, its own first.
std::vector<std::string> folders_read_for(const std::string& folder);

/// The SoCs that these sorted folders serve. A SoC that has a folder under both its old and its new
/// name counts once, by the new one.
std::vector<std::string> socs_read_in(const std::vector<std::string>& folders);

/// Whether any of `available` is read for this SoC.
bool has_soc(const std::vector<std::string>& available, const std::string& folder);

}  // namespace optype_collector::internal
