#pragma once

#include <string>
#include <vector>

#include "optype_collector/report.h"
#include "report/text_writer.h"

namespace optype_collector::internal {

/// `[Resolution]`, if the SoC has conflicts.
void write_resolutions(TextWriter& out, const Report& report, const SocReport& soc);

/// A SoC that gets a report, and the others that this report stands for.
struct SharedReport {
  const SocReport* soc;
  std::vector<std::string> also_on = {};
};

/// SoCs that were not named, and give one answer to `--which`, share the report of the first.
std::vector<SharedReport> share_reports(const Report& report);

/// `[Which]`, if the SoC has lookups.
void write_lookups(TextWriter& out, const SocReport& soc, const std::vector<std::string>& also_on);

}  // namespace optype_collector::internal
