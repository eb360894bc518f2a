#pragma once

#include <string>
#include <vector>

#include "model/diagnostics.h"
#include "optype_collector/options.h"

namespace optype_collector::internal {

/// The folders that Python would find distributions in, each once. `requests` are the values of
/// `--python`. Python is never run.
std::vector<std::string> find_site_packages(const std::vector<std::string>& requests,
                                            const Environment& environment,
                                            Diagnostics& diagnostics);

}  // namespace optype_collector::internal
