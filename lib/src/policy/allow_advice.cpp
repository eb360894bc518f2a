#include "policy/allow_advice.h"

#include <fmt/format.h>

#include "model/accepting.h"
#include "model/verdict.h"

namespace optype_collector::internal {

void add_allow_advice(Report& report) {
  if (!finds_conflicts(report.mode)) return;
  for (Diagnostic& each : report.diagnostics) {
    const bool is_later = has_code(each, code::kNameTakenLater);
    const bool is_about_entry =
        has_code(each, code::kAllowStale) || has_code(each, code::kAllowMismatch);
    const bool can_be_accepted =
        is_later || has_code(each, code::kHalfRenamed) || has_code(each, code::kOverwrite);
    // The advice starts with "Or", so it needs a fix to follow.
    if (each.fix.empty() || !(is_about_entry || can_be_accepted)) continue;
    // `name-taken-later` always has one item, the release that takes the name. The conflict exists
    // only there, so the command that accepts it must check against that release.
    const Fix accepting = how_to_accept(report, is_later ? "@" + each.items.front() : "");
    set_fix(each, {fmt::format("{} Or {} {}", each.fix,
                               is_about_entry ? "update the file" : "accept it", accepting.words),
                   accepting.command});
  }
}

}  // namespace optype_collector::internal
