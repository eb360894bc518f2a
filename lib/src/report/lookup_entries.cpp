#include "report/lookup_entries.h"

#include <fmt/format.h>

#include <map>

#include "model/verdict.h"
#include "optype_collector/names.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

Entry lookup_entry(const Report& report, const Lookup& lookup) {
  const Resolution& resolution = lookup.resolution;
  // An entry has no level for success, so a lookup that fails nothing is given `warning`.
  Entry entry{outcome_of(report, lookup) == Outcome::failed ? Severity::error : Severity::warning,
              kLookupRule,
              {},
              0,
              fmt::format("{}: {}", lookup.name, winner_text(resolution))};
  entry.optype = lookup.name;
  for (const Row& row : provider_table(resolution).rows) {
    const auto& [status, package, kind, file] = std::tie(row[0], row[1], row[2], row[3]);
    entry.details.push_back(
        {status, fmt::format("{}, as {}, at", package, kind), {Literal::Role::path, file}});
  }
  if (resolution.interfaces.match != InterfaceMatch::unknown)
    entry.details.push_back({"Interface", interface_text(resolution.interfaces) + ": " +
                                              effect_text(resolution.interfaces)});
  for (const std::vector<std::string>& notes :
       {not_loaded_notes(resolution), lookup_hints(lookup)}) {
    for (const std::string& note : notes) entry.details.push_back({"Note", note});
  }
  return entry;
}

/// All that the entry says, but for its files. Their paths hold the SoC's name, and would keep SoCs
/// with the same answer from sharing an entry.
Row gist_of(const Entry& entry) {
  Row gist = {name_of(entry.level), entry.message};
  for (const EntryLine& line : entry.details) append(gist, {line.label, line.words});
  return gist;
}

}  // namespace

std::vector<Entry> lookup_entries(const Report& report) {
  std::vector<Entry> entries;
  // `socs[i]` names the SoCs that share `entries[i]`.
  std::vector<Row> socs;
  std::map<Row, std::size_t> index_by_gist;
  for (const SocReport& soc : report.socs) {
    for (const Lookup& lookup : soc.lookups) {
      Entry entry = lookup_entry(report, lookup);
      const auto [known, is_new] = index_by_gist.try_emplace(gist_of(entry), entries.size());
      if (is_new) entries.push_back(std::move(entry));
      socs.resize(entries.size());
      socs[known->second].push_back(soc.soc);
    }
  }
  for (std::size_t at = 0; at < entries.size(); ++at)
    entries[at].details.insert(entries[at].details.begin(), {"SoCs", join(socs[at])});
  return entries;
}

}  // namespace optype_collector::internal
