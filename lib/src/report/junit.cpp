#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "model/verdict.h"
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

std::string_view element_for(Outcome outcome) {
  constexpr std::array<std::string_view, 4> kElements = {"", "skipped", "failure", "error"};
  return kElements.at(static_cast<std::size_t>(outcome));
}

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
    const std::string found =
        conflict.optype + " is declared by " + packages_text(conflict.resolution);
    suite.cases.push_back(
        {soc.soc + ": " + conflict.optype, element_for(outcome_of(report, conflict)),
         conflict.allowed_reason.value_or(found), resolution_details(conflict.resolution)});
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
        Case{soc.soc + ": which " + lookup.name, element_for(outcome_of(report, lookup)),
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
    if (const Outcome outcome = outcome_of(report, each); outcome == Outcome::passed) {
      append(suite.cases.front().details, details);
    } else {
      suite.cases.push_back({name, element_for(outcome), each.message, details});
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

/// `copies` has, for each name that is taken, the last number that was added to it.
std::string case_xml(const Case& test, const std::string& suite,
                     std::map<std::string, int>& copies) {
  std::string name = xml_text(test.name);
  if (const auto [first, is_new] = copies.try_emplace(name, 1); !is_new) {
    do {
      name = fmt::format("{} ({})", first->first, ++first->second);
    } while (!copies.try_emplace(name, 1).second);
  }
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
  std::map<std::string, int> copies;
  for (Suite& suite : suites) {
    if (suite.cases.empty()) continue;
    body +=
        fmt::format("  <testsuite name=\"{}\" {}>\n", xml_text(suite.name), counts_of(suite.cases));
    for (const Case& test : suite.cases) body += case_xml(test, suite.name, copies);
    body += "  </testsuite>\n";
    append(all_cases, std::move(suite.cases));
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"optype_collector\" "
      "{}>\n{}</testsuites>\n",
      counts_of(all_cases), body);
}

}  // namespace optype_collector::internal
