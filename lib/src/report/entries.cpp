#include "report/entries.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "model/diagnostics.h"
#include "model/verdict.h"
#include "util/containers.h"
#include "util/text.h"
#include "util/threads.h"

namespace optype_collector::internal {
namespace {

/// The entry shows the path by itself, so it takes the parts of a message that names the path.
std::string message_beside_path(const Diagnostic& diagnostic) {
  if (diagnostic.subject.empty()) return diagnostic.message;
  return diagnostic.reason.empty() ? diagnostic.subject
                                   : diagnostic.subject + ": " + diagnostic.reason;
}

Entry diagnostic_entry(const Report& report, const Diagnostic& diagnostic) {
  const Outcome outcome = outcome_of(report, diagnostic);
  Entry entry{outcome == Outcome::passed ? Severity::warning : Severity::error, diagnostic.code,
              diagnostic.path == "." ? "" : diagnostic.path, diagnostic.line,
              message_beside_path(diagnostic)};
  if (!diagnostic.fix.empty()) entry.details.push_back({"Fix", diagnostic.fix});
  entry.optype = diagnostic.optype;
  if (has_code(diagnostic, code::kHalfRenamed)) entry.harm = Harm::wrong_arguments;
  entry.spoils_the_check = outcome == Outcome::error;
  return entry;
}

std::map<std::string, NameConflicts> conflicts_by_name(const Report& report) {
  std::map<std::string, NameConflicts> names;
  for (const SocReport& soc : report.socs) {
    for (const Conflict& conflict : soc.conflicts) {
      const Conflict& original = original_of(report, conflict);
      if (conflict.allowed_reason || original.resolution.providers.empty()) continue;
      NameConflicts& name = names[conflict.optype];
      if (!contains(name.conflicts, &original)) name.conflicts.push_back(&original);
      name.socs.push_back(soc.soc);
      name.conflict_on.push_back(&original);
      name.fails = outcome_of(report, conflict) == Outcome::failed;
    }
  }
  return names;
}

/// Lets one entry stand for the conflicts over these names, which then get none of their own.
void take_over_conflicts(const std::vector<std::string>& optypes,
                         std::map<std::string, NameConflicts>& names, Entry& entry) {
  for (const std::string& optype : optypes) {
    const auto name = names.extract(optype);
    if (!name) continue;
    if (name.mapped().fails) entry.level = Severity::error;
    entry.conflicts.push_back(optype);
  }
}

std::size_t count_candidates(const Report& report) {
  std::set<std::size_t> positions;
  for (const SocReport& soc : report.socs) {
    for (const PackageReport& package : soc.packages) {
      if (package.activation.route == Route::candidate)
        positions.insert(package.activation.position);
    }
  }
  return positions.size();
}

}  // namespace

std::vector<Entry> entries_of(const Report& report) {
  std::map<std::string, NameConflicts> names = conflicts_by_name(report);
  std::vector<Entry> entries;
  std::vector<Entry> errors;
  for (const Diagnostic& diagnostic : report.diagnostics) {
    if (is_about_the_run(diagnostic)) continue;
    Entry entry = diagnostic_entry(report, diagnostic);
    if (has_code(diagnostic, code::kUnlistedBuild))
      take_over_conflicts(diagnostic.items, names, entry);
    const auto name = names.find(diagnostic.optype);
    if (entry.level == Severity::error) {
      errors.push_back(std::move(entry));
    } else if (!diagnostic.optype.empty() && name != names.end()) {
      name->second.notes.push_back(diagnostic.message);
    } else {
      entries.push_back(std::move(entry));
    }
  }
  const bool has_one_candidate = count_candidates(report) == 1;
  std::vector<const NameConflicts*> sorted;
  for (const auto& [optype, name] : names) sorted.push_back(&name);
  std::vector<Entry> conflicts(sorted.size());
  constexpr std::size_t kWorthAThread = 64;
  parallel_for(
      sorted.size(),
      [&](std::size_t at) {
        conflicts[at] = conflict_entry(report, *sorted[at], has_one_candidate);
      },
      kWorthAThread);
  append(entries, std::move(conflicts));
  append(entries, std::move(errors));
  return entries;
}

std::string entry_text(const Entry& entry) {
  std::string text = printable(entry.message);
  for (const EntryLine& detail : entry.details) {
    text += fmt::format("\n{}{}", detail.label.empty() ? "  " : detail.label + ": ",
                        printable(detail.text));
  }
  return text;
}

}  // namespace optype_collector::internal
