#include "report/rules.h"

#include "model/codes.h"
#include "report/entries.h"

namespace optype_collector::internal {
namespace {

const char* consequence_of(Weight weight) {
  switch (weight) {
    case Weight::gap:
    case Weight::blocking_gap:
      return "What was not read may declare an operator, so a strict run cannot pass.";
    case Weight::hazard:
      return "An operator may not work as its authors meant, so this fails the run.";
    case Weight::strict_finding:
      return "This fails a strict run, as a conflict does.";
    case Weight::strict_error:
    case Weight::error:
      return "The run has no verdict.";
    case Weight::note:
      break;
  }
  return "This is a warning, unless the result says that it is an error.";
}

}  // namespace

RuleText rule_text(std::string_view id) {
  if (id == kConflictRule) {
    return {"Two packages declare one operator name.",
            "CANN uses whichever loads first, so callers of the other silently run the wrong code.",
            "Rename the operator, or drop your copy. If the override is meant, accept it with "
            "--write-allow, and give the reason in that file."};
  }
  for (const Code& row : code::kAll) {
    if (id == row.name) return {row.cause, consequence_of(row.weight), row.fix};
  }
  return {"A finding of the calling program.", "Its message says more.", "See its message."};
}

}  // namespace optype_collector::internal
