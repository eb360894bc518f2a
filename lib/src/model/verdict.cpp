#include "model/verdict.h"

#include <tuple>

#include "model/diagnostics.h"
#include "util/containers.h"

namespace optype_collector {
namespace internal {

const Conflict& original_of(const Report& report, const Conflict& conflict) {
  if (!conflict.repeat) return conflict;
  return report.socs.at(conflict.repeat->soc).conflicts.at(conflict.repeat->index);
}

Conflict unfolded(const Report& report, const Conflict& conflict) {
  Conflict whole = original_of(report, conflict);
  if (!conflict.repeat) return whole;
  whole.allowed_reason = conflict.allowed_reason;
  for (std::size_t index = 0; index < conflict.repeat->places.size(); ++index) {
    Provider& provider = whole.resolution.providers.at(index);
    std::tie(provider.file, provider.line) = conflict.repeat->places[index];
  }
  return whole;
}

void unfold(const Report& report, SocReport& soc) {
  for (Conflict& conflict : soc.conflicts) {
    if (conflict.repeat) conflict = unfolded(report, conflict);
  }
}

SocReport unfolded(const Report& report, const SocReport& soc) {
  SocReport whole = soc;
  unfold(report, whole);
  return whole;
}

bool can_serve(const Provider& provider) {
  return is_loaded(provider.activation) && provider.kind != Kind::registration;
}

bool breaks_no_caller(const InterfaceComparison& interfaces) {
  // An aspect that could not be read may hide a difference, so it must be harmless too.
  return interfaces.match != InterfaceMatch::unknown && !any(interfaces.differing, is_breaking) &&
         !any(interfaces.unread, is_breaking);
}

bool is_answered(const Lookup& lookup) {
  return any(lookup.resolution.providers, can_serve) && !lookup.lacks_api;
}

Outcome outcome_of(const Report& report, const Conflict& conflict) {
  const bool is_excused = conflict.allowed_reason || !report.written_allow_file.empty();
  return is_excused ? Outcome::excused : Outcome::failed;
}

Outcome outcome_of(const Report& report, const Diagnostic& diagnostic) {
  if (diagnostic.severity == Severity::error) return Outcome::error;
  // A run that writes an allow file settles the findings that an entry can accept. No entry can
  // accept a hazard, so a hazard still fails that run.
  const bool fails = diagnostic.impact == Impact::finding &&
                     (report.written_allow_file.empty() || weight_of(diagnostic) == Weight::hazard);
  return fails ? Outcome::failed : Outcome::passed;
}

Outcome outcome_of(const Report& /*report*/, const Lookup& lookup) {
  return is_answered(lookup) || lookup.found_on_other_soc ? Outcome::passed : Outcome::failed;
}

}  // namespace internal

using internal::any;

Breakage breakage_of(const Report& report, const Conflict& conflict) {
  const InterfaceComparison& interfaces =
      internal::original_of(report, conflict).resolution.interfaces;
  if (internal::breaks_no_caller(interfaces)) return Breakage::none;
  return any(interfaces.differing, is_breaking) ? Breakage::certain : Breakage::possible;
}

bool is_complete(const Report& report) {
  return !any(report.diagnostics, [](const Diagnostic& each) {
    return each.severity == Severity::error || each.impact == Impact::incomplete;
  });
}

int exit_code(const Report& report) {
  if (internal::has_error(report.diagnostics)) return 2;
  const auto fails = [&](const auto& item) {
    return internal::outcome_of(report, item) == internal::Outcome::failed;
  };
  const auto soc_fails = [&](const SocReport& soc) {
    return any(soc.conflicts, fails) || any(soc.lookups, fails);
  };
  return any(report.diagnostics, fails) || any(report.socs, soc_fails) ? 1 : 0;
}

}  // namespace optype_collector
