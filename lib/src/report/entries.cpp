#include "report/entries.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "model/diagnostics.h"
#include "model/verdict.h"
#include "report/conflict_entry.h"
#include "util/containers.h"
#include "util/text.h"
#include "util/threads.h"

namespace optype_collector::internal {
namespace {

/// The message without its path, which an entry shows by itself. A diagnostic whose message names
/// the path also keeps the other parts, as `subject` and `reason`.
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
  if (!diagnostic.fix.empty()) entry.details.push_back(fix_line(diagnostic));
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
      // A calling program can make a conflict without providers, of which there is nothing to tell.
      if (conflict.allowed_reason || original.resolution.providers.empty()) continue;
      NameConflicts& name = names[conflict.optype];
      if (!contains(name.conflicts, &original)) name.conflicts.push_back(&original);
      name.socs.push_back(soc.soc);
      name.conflict_on.push_back(&original);
      // This is the same on every SoC, since only writing an allow file excuses these conflicts.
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

}  // namespace

std::vector<Entry> entries_of(const Report& report) {
  std::map<std::string, NameConflicts> names = conflicts_by_name(report);
  std::vector<Entry> entries;
  std::vector<Entry> errors;
  std::set<std::tuple<std::string_view, std::string_view, std::string>> told;
  for (const Diagnostic& diagnostic : report.diagnostics) {
    if (is_about_the_run(diagnostic)) continue;
    Entry entry = diagnostic_entry(report, diagnostic);
    // A built package has a list for each SoC, and each list would give the same entry for a name.
    if (!entry.optype.empty() && entry.line == 0 &&
        !told.emplace(diagnostic.code, diagnostic.optype, entry.message).second)
      continue;
    if (has_code(diagnostic, code::kUnlistedBuild))
      take_over_conflicts(diagnostic.items, names, entry);
    const auto name = names.find(diagnostic.optype);
    if (entry.level == Severity::error) {
      errors.push_back(std::move(entry));
    } else if (!diagnostic.optype.empty() && name != names.end()) {
      name->second.warnings.push_back(&diagnostic);
    } else {
      entries.push_back(std::move(entry));
    }
  }
  const Reader reader = reader_of(report);
  std::vector<const NameConflicts*> sorted;
  for (const auto& [optype, name] : names) sorted.push_back(&name);
  std::vector<Entry> conflicts(sorted.size());
  constexpr std::size_t kWorthAThread = 64;
  parallel_for(
      sorted.size(),
      [&](std::size_t at) { conflicts[at] = conflict_entry(report, *sorted[at], reader); },
      kWorthAThread);
  append(entries, std::move(conflicts));
  append(entries, std::move(errors));
  return entries;
}

std::vector<AllowedName> allowed_names(const Report& report) {
  // The key is a name, and whether it is lost rather than in conflict. The value is its first
  // reason, or null if it is not allowed on some SoC.
  std::map<std::pair<std::string_view, bool>, const std::string*> reasons;
  const auto note = [&](const auto& item, bool is_loss) {
    const std::string* reason = item.allowed_reason ? &*item.allowed_reason : nullptr;
    const auto known = reasons.try_emplace({item.optype, is_loss}, reason).first;
    if (reason == nullptr) known->second = nullptr;
  };
  for (const SocReport& soc : report.socs) {
    for (const Conflict& conflict : soc.conflicts) note(conflict, /*is_loss=*/false);
    for (const Overwrite& overwrite : soc.overwrites) {
      for (const Loss& loss : overwrite.losses) note(loss, /*is_loss=*/true);
    }
  }
  std::vector<AllowedName> names;
  for (const auto& [key, reason] : reasons) {
    if (reason != nullptr) names.push_back({std::string(key.first), *reason, key.second});
  }
  return names;
}

bool is_about_the_run(const Diagnostic& diagnostic) {
  constexpr std::array kCodes = {
      code::kCatalogDerived,    code::kCatalogNearest,    code::kFoldersSkipped,
      code::kAssumedOneProject, code::kNestedProject,     code::kProjectFileEmpty,
      code::kNestedRepository,  code::kProjectFileUnused, code::kGitUnavailable,
      code::kBaseShallow,       code::kDifferencesAllowed};
  return any(kCodes, [&](const Code& each) { return has_code(diagnostic, each); });
}

}  // namespace optype_collector::internal
