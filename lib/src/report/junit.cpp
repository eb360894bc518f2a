#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "optype_collector/names.h"
#include "report/formats.h"
#include "report/wording.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

struct Case {
  std::string name;
  std::string_view outcome;  ///< `failure`, `error` or `skipped`; empty for a pass
  std::string message;
  std::vector<std::string> details;
};

struct Suite {
  std::string name;
  std::vector<Case> cases;
};

std::string xml_text(std::string_view text) {
  std::string result;
  for (const char c : printable(text)) {
    if (contains(std::string_view("<>&\"'"), c)) {
      result += fmt::format("&#{};", static_cast<int>(c));
    } else {
      result += c;
    }
  }
  return result;
}

std::vector<std::string> resolution_details(const Resolution& resolution) {
  std::vector<std::string> lines = {"Winner: " + winner_text(resolution),
                                    "Interface: " + interface_text(resolution)};
  for (const Row& row : provider_table(resolution).rows) lines.push_back(join(row, "  "));
  append(lines, not_loaded_notes(resolution));
  return lines;
}

Suite soc_suite(const Report& report, const SocReport& soc) {
  Suite suite{soc.soc, {}};
  for (const Conflict& conflict : soc.conflicts) {
    // A conflict that was just written to an allow file fails nothing.
    const bool fails = !conflict.allowed_reason && report.written_allow_file.empty();
    const std::string found =
        conflict.optype + " is declared by " + packages_text(conflict.resolution);
    suite.cases.push_back({soc.soc + ": " + conflict.optype, fails ? "failure" : "skipped",
                           conflict.allowed_reason.value_or(found),
                           resolution_details(conflict.resolution)});
  }
  for (const Overwrite& overwrite : soc.overwrites) {
    for (const Loss& loss : overwrite.losses) {
      if (!loss.allowed_reason) continue;
      suite.cases.push_back(
          {soc.soc + ": " + loss.optype + " lost", "skipped", *loss.allowed_reason, {}});
    }
  }
  for (const Lookup& lookup : soc.lookups) {
    Case& added = suite.cases.emplace_back(
        Case{soc.soc + ": which " + lookup.name, lookup.resolution.winner ? "" : "failure",
             lookup.resolution.reason, resolution_details(lookup.resolution)});
    append(added.details, lookup_hints(lookup));
  }
  if (suite.cases.empty() && is_complete(report))
    suite.cases.push_back({soc.soc + ": " + name_of(report.mode), "", "", {}});
  return suite;
}

/// Its first case always exists, and carries the warnings.
Suite scan_suite(const Report& report) {
  Suite suite{"scan", {{is_complete(report) ? "scan" : "scan (incomplete)", "", "", {}}}};
  for (const Diagnostic& each : report.diagnostics) {
    std::vector<std::string> details = {each.message};
    if (!each.fix.empty()) details.push_back("Fix: " + each.fix);
    const std::string name = each.path.empty() ? each.code : each.code + ": " + each.path;
    if (each.severity == Severity::error) {
      suite.cases.push_back({name, "error", each.message, details});
    } else if (each.impact == Impact::finding && report.written_allow_file.empty()) {
      suite.cases.push_back({name, "failure", each.message, details});
    } else {
      append(suite.cases.front().details, details);
    }
  }
  return suite;
}

std::string counts_of(const std::vector<Case>& cases) {
  const auto count = [&](std::string_view outcome) {
    return std::count_if(cases.begin(), cases.end(),
                         [&](const Case& each) { return each.outcome == outcome; });
  };
  return fmt::format(R"(tests="{}" failures="{}" errors="{}" skipped="{}")", cases.size(),
                     count("failure"), count("error"), count("skipped"));
}

std::string case_xml(const Case& test, const std::string& suite, std::set<std::string>& names) {
  std::string name = xml_text(test.name);
  for (int copy = 2; !names.insert(name).second; ++copy)
    name = fmt::format("{} ({})", xml_text(test.name), copy);
  std::string details;
  for (const std::string& line : test.details) details += xml_text(line) + "\n";

  const std::string opening = fmt::format(
      R"(    <testcase classname="optype_collector.{}" name="{}")", xml_text(suite), name);
  if (test.outcome.empty() && details.empty()) return opening + "/>\n";
  const std::string body = test.outcome.empty()
                               ? fmt::format("<system-out>{}</system-out>", details)
                               : fmt::format(R"(<{0} message="{1}">{2}</{0}>)", test.outcome,
                                             xml_text(test.message), details);
  return fmt::format("{}>\n      {}\n    </testcase>\n", opening, body);
}

}  // namespace

std::string junit_report(const Report& report) {
  std::vector<Suite> suites = {scan_suite(report)};
  for (const SocReport& soc : report.socs) suites.push_back(soc_suite(report, soc));

  std::string body;
  std::vector<Case> all_cases;
  std::set<std::string> names;
  for (Suite& suite : suites) {
    if (suite.cases.empty()) continue;
    body +=
        fmt::format("  <testsuite name=\"{}\" {}>\n", xml_text(suite.name), counts_of(suite.cases));
    for (const Case& test : suite.cases) body += case_xml(test, suite.name, names);
    body += "  </testsuite>\n";
    append(all_cases, std::move(suite.cases));
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"optype_collector\" "
      "{}>\n{}</testsuites>\n",
      counts_of(all_cases), body);
}

}  // namespace optype_collector::internal
