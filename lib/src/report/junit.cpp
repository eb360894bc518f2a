#include <fmt/format.h>

#include <array>
#include <map>

#include "model/verdict.h"
#include "optype_collector/names.h"
#include "report/entries.h"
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
    // CI systems look for commands such as `##[error]` in all that a job prints.
    if (contains(std::string_view("<>&\"'"), c) || (c == '#' && ends_with(result, "#"))) {
      result += fmt::format("&#{};", static_cast<int>(c));
    } else {
      result += c;
    }
  }
  return result;
}

std::vector<std::string> resolution_details(const Resolution& resolution) {
  std::vector<std::string> lines = {"Winner: " + winner_text(resolution),
                                    "Interface: " + interface_text(resolution.interfaces)};
  if (resolution.interfaces.match != InterfaceMatch::unknown)
    lines.push_back("Meaning: " + effect_text(resolution.interfaces));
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
    if (conflict.allowed_reason) continue;
    for (const EntryLine& part : advice_on(report, conflict))
      suite.cases.back().details.push_back(part.label + ": " + part.text);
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
  if (!report.project_file.empty())
    suite.cases.front().details.push_back("Project file: " + report.project_file);
  for (const Diagnostic& each : report.diagnostics) {
    std::vector<std::string> details = {each.message};
    if (each.line != 0) details.push_back("Where: " + place_text(each));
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

/// The number of cases with each outcome.
using Tally = std::map<std::string_view, std::size_t>;

void add_to(Tally& tally, const Suite& suite) {
  for (const Case& test : suite.cases) ++tally[test.outcome];
}

std::string counts_text(Tally tally) {
  return fmt::format(R"(tests="{}" failures="{}" errors="{}" skipped="{}")",
                     tally[""] + tally["failure"] + tally["error"] + tally["skipped"],
                     tally["failure"], tally["error"], tally["skipped"]);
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

void write_junit_report(std::ostream& out, const Report& report) {
  // The totals stand first. Making each suite twice saves keeping them all.
  const auto for_each_suite = [&](auto visit) {
    visit(scan_suite(report));
    for (const SocReport& soc : report.socs) visit(soc_suite(report, unfolded(report, soc)));
  };
  Tally total;
  for_each_suite([&](const Suite& suite) { add_to(total, suite); });
  out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      << fmt::format("<testsuites name=\"optype_collector\" {}>\n", counts_text(total));
  std::map<std::string, int> copies;
  for_each_suite([&](const Suite& suite) {
    if (suite.cases.empty()) return;
    Tally tally;
    add_to(tally, suite);
    out << fmt::format("  <testsuite name=\"{}\" {}>\n", xml_text(suite.name), counts_text(tally));
    for (const Case& test : suite.cases) out << case_xml(test, suite.name, copies);
    out << "  </testsuite>\n";
  });
  out << "</testsuites>\n";
}

}  // namespace optype_collector::internal
