#pragma once

#include <string>

#include "optype_collector/report.h"

namespace optype_collector::internal {

std::string text_report(const Report& report);
std::string json_report(const Report& report);
std::string junit_report(const Report& report);
std::string markdown_report(const Report& report);
std::string brief_report(const Report& report, bool in_colour);
std::string sarif_report(const Report& report);
std::string github_report(const Report& report);

}  // namespace optype_collector::internal
