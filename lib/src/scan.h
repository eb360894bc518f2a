#pragma once

#include <string>

#include "optype_collector/report.h"

namespace optype_collector::internal {

/// Fills `report` for valid options, writing nothing. Returns the content of the snapshot or allow
/// file that they ask for, if any.
std::string scan(const Options& options, Report& report);

/// For a SoC that could not be scanned.
SocReport empty_soc_report(const std::string& typed);

}  // namespace optype_collector::internal
