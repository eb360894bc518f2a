#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>

#include "optype_collector/names.h"
#include "report/entries.h"
#include "report/formats.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

using Json = nlohmann::ordered_json;

/// A path as typed, as a relative reference or a `file:` URI.
std::string uri_of(std::string_view path) {
  std::string uri = starts_with(path, "/") ? "file://" : "";
  for (const char c : path) {
    const bool is_plain = is_alphanumeric(c) || contains(std::string_view("/-._~!"), c);
    uri += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return uri;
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

Json result_json(const Entry& entry) {
  Json result = {{"ruleId", entry.rule},
                 {"level", name_of(entry.level)},
                 {"message", {{"text", sarif_text(entry_text(entry))}}}};
  // GitHub refuses a whole upload if one result has no location.
  Json place = {{"artifactLocation", {{"uri", entry.file.empty() ? "." : uri_of(entry.file)}}}};
  if (entry.line != 0) place["region"] = {{"startLine", entry.line}};
  result["locations"] = Json::array({{{"physicalLocation", place}}});
  return result;
}

}  // namespace

std::string sarif_report(const Report& report) {
  Json results = Json::array();
  Json rules = Json::array();
  std::set<std::string> seen;
  for (const Entry& entry : entries_of(report)) {
    results.push_back(result_json(entry));
    if (seen.insert(entry.rule).second) rules.push_back({{"id", entry.rule}});
  }
  const Json driver = {
      {"name", "optype_collector"}, {"version", OPTYPE_COLLECTOR_VERSION}, {"rules", rules}};
  const Json invocation = {{"executionSuccessful", exit_code(report) != 2},
                           {"exitCode", exit_code(report)},
                           {"exitCodeDescription", printable(verdict_line(report))}};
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
