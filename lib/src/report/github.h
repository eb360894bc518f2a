#pragma once

#include <string>

#include "optype_collector/report.h"

namespace optype_collector::internal {

/// A workflow command for each entry, which GitHub Actions shows as an annotation.
std::string github_report(const Report& report);

/// A path of the report from the top of the repository, where a code host looks for the file. It
/// stays as typed if there is no repository, or if it is absolute and lies outside it.
std::string path_from_top(const Report& report, const std::string& path);

}  // namespace optype_collector::internal
