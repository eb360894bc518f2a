#pragma once

#include <optional>
#include <string>

#include "model/diagnostics.h"
#include "optype_collector/diagnostic.h"
#include "optype_collector/resolution.h"

namespace optype_collector::internal {

/// The hazards if the loaded providers of a name have a breaking difference: between two custom
/// packages, and between a custom winner and CANN. Any other override of CANN's gets a warning.
Diagnostics find_interface_hazards(const std::string& name, const Resolution& resolution);

/// A warning if loaded custom packages share the name. It is for a name with no `interface-clash`.
std::optional<Diagnostic> find_shared_name(const std::string& name, const Resolution& resolution);

}  // namespace optype_collector::internal
