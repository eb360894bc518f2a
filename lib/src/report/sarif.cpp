#include <fmt/format.h>

#include <cstdint>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "optype_collector/names.h"
#include "report/entries.h"
#include "report/formats.h"
#include "report/rules.h"
#include "report/summary.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

using Json = nlohmann::ordered_json;

/// A path as typed, as a relative reference or a `file:` URI.
std::string uri_of(std::string_view path) {
  return (starts_with(path, "/") ? "file://" : "") + percent_encoded(path, "/-.~!");
}

/// In a SARIF message, square brackets make a link.
std::string sarif_text(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (c == '[' || c == ']') result += '\\';
    result += c;
  }
  return result;
}

/// What an entry is about. It has no number of a line or of an allow entry, since those move.
std::string identity_of(const Entry& entry) {
  if (entry.rule == kConflictRule) return entry.rule + '\n' + entry.optype;
  std::string about = entry.optype;
  if (about.empty())
    std::remove_copy_if(entry.message.begin(), entry.message.end(), std::back_inserter(about),
                        is_digit);
  return entry.rule + '\n' + entry.file + '\n' + about;
}

/// FNV-1a. `std::hash` may differ from build to build.
std::uint64_t stable_hash(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325U;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3U;
  return hash;
}

Json rule_json(const std::string& id) {
  const RuleText rule = rule_text(id);
  return {{"id", id},
          {"shortDescription", {{"text", rule.summary}}},
          {"fullDescription", {{"text", rule.summary + " " + rule.consequence}}},
          {"help", {{"text", rule.help}}}};
}

/// `seen` counts the results of each identity, to tell those apart that share one.
Json result_json(const Entry& entry, std::map<std::uint64_t, int>& seen) {
  Json result = {{"ruleId", entry.rule},
                 {"level", name_of(entry.level)},
                 {"message", {{"text", sarif_text(entry_text(entry))}}}};
  // GitHub refuses a whole upload if one result has no location.
  Json place = {{"artifactLocation", {{"uri", entry.file.empty() ? "." : uri_of(entry.file)}}}};
  if (entry.line != 0) place["region"] = {{"startLine", entry.line}};
  result["locations"] = Json::array({{{"physicalLocation", place}}});
  const std::uint64_t hash = stable_hash(identity_of(entry));
  // GitHub reads no other key.
  result["partialFingerprints"] = {
      {"primaryLocationLineHash", fmt::format("{:016x}:{}", hash, ++seen[hash])}};
  return result;
}

}  // namespace

std::string sarif_report(const Report& report) {
  Json results = Json::array();
  Json rules = Json::array();
  std::set<std::string> described;
  std::map<std::uint64_t, int> seen;
  const std::vector<Entry> entries = entries_of(report);
  for (const Entry& entry : entries) {
    results.push_back(result_json(entry, seen));
    if (described.insert(entry.rule).second) rules.push_back(rule_json(entry.rule));
  }
  const Summary summary = summary_of(report, entries);
  Json notes = Json::array();
  for (const std::string& note : summary.notes)
    notes.push_back({{"level", "note"}, {"message", {{"text", sarif_text(printable(note))}}}});
  const Json driver = {
      {"name", "optype_collector"}, {"version", OPTYPE_COLLECTOR_VERSION}, {"rules", rules}};
  const Json invocation = {{"executionSuccessful", exit_code(report) != 2},
                           {"exitCode", exit_code(report)},
                           {"exitCodeDescription", printable(summary.verdict)},
                           {"toolExecutionNotifications", notes}};
  const Json run = {{"tool", {{"driver", driver}}},
                    {"invocations", Json::array({invocation})},
                    {"results", results}};
  const Json document = {{"$schema",
                          "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
                          "sarif-schema-2.1.0.json"},
                         {"version", "2.1.0"},
                         {"runs", Json::array({run})}};
  return document.dump(2, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace) + "\n";
}

}  // namespace optype_collector::internal
