#pragma once

#include <iosfwd>
#include <string>

#include "optype_collector/config.h"
#include "optype_collector/names.h"
#include "optype_collector/options.h"
#include "optype_collector/report.h"
#include "optype_collector/workspace.h"

namespace optype_collector {

/// Does what `options` asks, and writes only the files that they name. Bad options and bad input
/// come back as diagnostics. It prints nothing, and may be called from several threads at once.
OPTYPE_COLLECTOR_API Report run(const Options& options);

/// The report as valid UTF-8, with every name, path and reason escaped for the format.
OPTYPE_COLLECTOR_API std::string render(const Report& report, Format format);

/// Writes the same bytes as they are made, so that a large report is never whole in memory. The
/// stream's state tells whether that worked.
OPTYPE_COLLECTOR_API void render_to(std::ostream& out, const Report& report, Format format);

/// Writes the JSON report with nothing repeated for each SoC. Each line is an object, and the last
/// is the report. In any of them, `{"part": N}` stands for the earlier line N, counted from 0.
OPTYPE_COLLECTOR_API void render_json_parts(std::ostream& out, const Report& report);

/// As `render`, but for a terminal: the brief format is coloured.
OPTYPE_COLLECTOR_API std::string render_in_colour(const Report& report, Format format);

}  // namespace optype_collector
