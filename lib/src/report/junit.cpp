#include "report/junit.h"

#include <fmt/format.h>

#include <array>
#include <map>

#include "model/verdict.h"
#include "optype_collector/names.h"
#include "report/entries.h"
#include "report/lookup_entries.h"
#include "report/summary.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

struct Case {
  std::string name;
  Outcome outcome = Outcome::passed;
  std::string message = {};
  std::vector<std::string> details = {};
};

struct Suite {
  std::string name;
  std::vector<Case> cases;
};

/// Escapes with numeric references, so that the result is safe both in an attribute and in an
/// element.
std::string xml_text(std::string_view text) {
  std::string result;
  for (const char c : printable(text)) {
    // CI systems look for commands such as `##[error]` in all that a job prints, so the second `#`
    // of a pair is escaped too.
    if (contains(std::string_view("<>&\"'"), c) || (c == '#' && ends_with(result, "#"))) {
      result += fmt::format("&#{};", static_cast<int>(c));
    } else {
      result += c;
    }
  }
  return result;
}

std::vector<std::string> lines_of(const Entry& entry) {
  std::vector<std::string> lines;
  const std::string text = entry_text(entry);
  for (const std::string_view line : split(text, '\n')) lines.emplace_back(line);
  // The first line is the message, which every entry has. The place goes right below it.
  if (!entry.file.empty()) lines.insert(lines.begin() + 1, "Where: " + place_text(entry));
  return lines;
}

/// An entry that is an error makes a case that does not pass: a JUnit error if it is why the run
/// exits 2, and otherwise a failure. Any other entry gets the outcome `unless_error`.
Case case_of(std::string name, const Entry& entry, Outcome unless_error) {
  const Outcome of_error = entry.spoils_the_check ? Outcome::error : Outcome::failed;
  return {std::move(name), entry.level == Severity::error ? of_error : unless_error, entry.message,
          lines_of(entry)};
}

/// The suite `scan` is about the run. Its first case always exists, and carries the warnings and
/// the verdict. The suite `names` has a case for each name that conflicts, or that was looked up.
std::array<Suite, 2> suites_of(const Report& report) {
  Suite scan{"scan", {{is_complete(report) ? "scan" : "scan (incomplete)"}}};
  Suite names{"names", {}};
  const std::vector<Entry> entries = entries_of(report);
  for (const Entry& entry : entries) {
    if (entry.rule == kConflictRule) {
      // A conflict that does not fail the run was still found, so it shows as skipped, not passed.
      names.cases.push_back(case_of(entry.optype, entry, Outcome::excused));
    } else if (entry.level == Severity::error) {
      scan.cases.push_back(case_of(entry.file.empty() ? entry.rule : entry.rule + ": " + entry.file,
                                   entry, Outcome::passed));
    } else {
      append(scan.cases.front().details, lines_of(entry));
    }
  }
  for (const AllowedName& each : allowed_names(report))
    names.cases.push_back(
        {each.optype + (each.is_loss ? " lost" : ""), Outcome::excused, each.reason});
  for (const Entry& entry : lookup_entries(report))
    names.cases.push_back(case_of("which " + entry.optype, entry, Outcome::passed));

  const Summary summary = summary_of(report, entries);
  append(scan.cases.front().details, mapped(summary.notes, &EntryLine::text));
  if (finds_conflicts(report.mode)) scan.cases.front().details.push_back(summary.verdict());
  return {std::move(scan), std::move(names)};
}

/// The number of cases with each outcome.
using Tally = std::map<Outcome, std::size_t>;

void add_to(Tally& tally, const Suite& suite) {
  for (const Case& test : suite.cases) ++tally[test.outcome];
}

std::string counts_text(Tally tally) {
  const std::size_t failures = tally[Outcome::failed];
  const std::size_t errors = tally[Outcome::error];
  const std::size_t skipped = tally[Outcome::excused];
  return fmt::format(R"(tests="{}" failures="{}" errors="{}" skipped="{}")",
                     tally[Outcome::passed] + failures + errors + skipped, failures, errors,
                     skipped);
}

/// For a case that does not simply pass.
const char* element_for(Outcome outcome) {
  return outcome == Outcome::excused ? "skipped" : outcome == Outcome::failed ? "failure" : "error";
}

/// `copies` has, for each name that is taken, the last number that was added to it.
std::string case_xml(const Case& test, const std::string& suite,
                     std::map<std::string, int>& copies) {
  std::string name = xml_text(test.name);
  // A name that is taken becomes `Add (2)`, then `Add (3)`, so that no two cases share one.
  if (const auto [first, is_new] = copies.try_emplace(name, 1); !is_new) {
    do {
      name = fmt::format("{} ({})", first->first, ++first->second);
    } while (!copies.try_emplace(name, 1).second);
  }
  std::string details;
  for (const std::string& line : test.details) details += xml_text(line) + "\n";

  const std::string opening = fmt::format(
      R"(    <testcase classname="optype_collector.{}" name="{}")", xml_text(suite), name);
  const bool has_passed = test.outcome == Outcome::passed;
  if (has_passed && details.empty()) return opening + "/>\n";
  const std::string body =
      has_passed ? fmt::format("<system-out>{}</system-out>", details)
                 : fmt::format(R"(<{0} message="{1}">{2}</{0}>)", element_for(test.outcome),
                               xml_text(test.message), details);
  return fmt::format("{}>\n      {}\n    </testcase>\n", opening, body);
}

}  // namespace

void write_junit_report(std::ostream& out, const Report& report) {
  const std::array<Suite, 2> suites = suites_of(report);
  Tally total;
  for (const Suite& suite : suites) add_to(total, suite);
  out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      << fmt::format("<testsuites name=\"optype_collector\" {}>\n", counts_text(total));
  std::map<std::string, int> copies;
  for (const Suite& suite : suites) {
    if (suite.cases.empty()) continue;
    Tally tally;
    add_to(tally, suite);
    out << fmt::format("  <testsuite name=\"{}\" {}>\n", xml_text(suite.name), counts_text(tally));
    for (const Case& test : suite.cases) out << case_xml(test, suite.name, copies);
    out << "  </testsuite>\n";
  }
  out << "</testsuites>\n";
}

}  // namespace optype_collector::internal
