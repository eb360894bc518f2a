#pragma once

#include "optype_collector/report.h"
#include "report/text_writer.h"

namespace optype_collector::internal {

// The sections of Huawei's tool. Scripts parse them, so no line may be added or changed.

void write_scan_info(TextWriter& out, const Report& report, const SocReport& soc);
void write_sources(TextWriter& out, const SocReport& soc);
void write_optype_list(TextWriter& out, const Report& report, const SocReport& soc);
/// `[Conflict Summary]` and each `[Conflict n]`.
void write_conflicts(TextWriter& out, const Report& report, const SocReport& soc);

}  // namespace optype_collector::internal
