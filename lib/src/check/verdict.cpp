#include "optype_collector/report.h"
#include "util/containers.h"
#include "util/diagnostics.h"

namespace optype_collector {
namespace {

using internal::any;

bool has_impact(const Report& report, Impact impact) {
  return any(report.diagnostics, [&](const Diagnostic& each) { return each.impact == impact; });
}

bool has_finding(const SocReport& soc) {
  return any(soc.conflicts, [](const Conflict& each) { return !each.allowed_reason; }) ||
         any(soc.lookups, [](const Lookup& each) { return !each.resolution.winner; });
}

}  // namespace

bool is_complete(const Report& report) {
  return !internal::has_error(report.diagnostics) && !has_impact(report, Impact::incomplete);
}

int exit_code(const Report& report) {
  if (internal::has_error(report.diagnostics)) return 2;
  if (!report.written_allow_file.empty()) return 0;
  return has_impact(report, Impact::finding) || any(report.socs, has_finding) ? 1 : 0;
}

}  // namespace optype_collector
