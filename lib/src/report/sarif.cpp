#include "report/sarif.h"

#include <fmt/format.h>

#include <cstdint>
#include <map>
#include <numeric>

#include "model/diagnostics.h"
#include "optype_collector/names.h"
#include "report/entries.h"
#include "report/github.h"
#include "report/json_writer.h"
#include "report/summary.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// A path as a relative reference or a `file:` URI.
std::string uri_of(std::string_view path) {
  return (starts_with(path, "/") ? "file://" : "") + percent_encoded(path, "/-.~!");
}

/// In a SARIF message, square brackets make a link, and braces a placeholder.
std::string sarif_text(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (c == '[' || c == ']') result += '\\';
    if (c == '{' || c == '}') result += c;
    result += c;
  }
  return result;
}

/// The text from which a result's fingerprint is made. It leaves out the numbers of lines and of
/// allow entries, so that an edit elsewhere in the file does not make the result look new.
std::string identity_of(const Entry& entry) {
  // A conflict is known by its name alone, so it stays the same result if its file moves.
  if (entry.rule == kConflictRule) return entry.rule + '\n' + entry.optype;
  std::string about = entry.optype;
  if (about.empty())
    std::remove_copy_if(entry.message.begin(), entry.message.end(), std::back_inserter(about),
                        is_digit);
  return entry.rule + '\n' + entry.file + '\n' + about;
}

void text_object(JsonWriter& out, const char* name, std::string_view text) {
  out.key(name).object([&] { out.key("text").text(sarif_text(text)); });
}

void rule_fields(JsonWriter& out, const std::string& id) {
  const RuleText rule = rule_text(id);
  out.key("id").text(id);
  text_object(out, "shortDescription", rule.summary);
  text_object(out, "fullDescription", rule.summary + " " + rule.consequence);
  text_object(out, "help", rule.help);
}

void driver_fields(JsonWriter& out, const std::vector<Entry>& entries) {
  std::vector<std::string> rules;
  for (const Entry& entry : entries) {
    if (!contains(rules, entry.rule)) rules.push_back(entry.rule);
  }
  out.key("name").text("optype_collector");
  out.key("version").text(OPTYPE_COLLECTOR_VERSION);
  out.key("rules").objects(rules, rule_fields);
}

void notification_fields(JsonWriter& out, const EntryLine& note) {
  out.key("level").text("note");
  text_object(out, "message", printable(note.text()));
}

void invocation_fields(JsonWriter& out, int code, const Summary& summary) {
  // Exit code 1 is a check that worked and found something. Only 2 means that it has no verdict.
  out.key("executionSuccessful").boolean(code != 2);
  out.key("exitCode").number(static_cast<std::size_t>(code));
  out.key("exitCodeDescription").text(printable(summary.verdict()));
  out.key("toolExecutionNotifications").objects(summary.notes, notification_fields);
}

void place_fields(JsonWriter& out, const Entry& entry) {
  // GitHub refuses a whole upload if one result has no location.
  const std::string uri = entry.file.empty() ? "." : uri_of(entry.file);
  out.key("artifactLocation").object([&] { out.key("uri").text(uri); });
  if (entry.line != 0) out.key("region").object([&] { out.key("startLine").number(entry.line); });
}

/// `seen` counts the results of each identity. Results that share one get the fingerprints
/// `<hash>:1`, `<hash>:2` and so on.
void result_fields(JsonWriter& out, const Entry& entry, std::map<std::uint64_t, int>& seen) {
  out.key("ruleId").text(entry.rule);
  out.key("level").text(name_of(entry.level));
  text_object(out, "message", entry_text(entry));
  out.key("locations").array_of_one([&] {
    out.key("physicalLocation").object(entry, place_fields);
  });
  const std::string identity = identity_of(entry);
  const std::uint64_t hash = std::accumulate(identity.begin(), identity.end(), kHashStart, hashed);
  out.key("partialFingerprints").object([&] {
    // GitHub computes its own `primaryLocationLineHash`, and warns if it is given another.
    out.key("optypeCollector/v1").text(fmt::format("{:016x}:{}", hash, ++seen[hash]));
  });
}

void run_fields(JsonWriter& out, const Report& report) {
  std::vector<Entry> entries = entries_of(report);
  for (Entry& entry : entries) {
    if (!entry.file.empty()) entry.file = path_from_top(report, entry.file);
  }
  out.key("tool").object([&] { out.key("driver").object(entries, driver_fields); });
  out.key("invocations").array_of_one([&] {
    invocation_fields(out, exit_code(report), summary_of(report, entries));
  });
  std::map<std::uint64_t, int> seen;
  out.key("results").objects(
      entries, [&](JsonWriter& same, const Entry& entry) { result_fields(same, entry, seen); });
}

const char* consequence_of(Weight weight) {
  switch (weight) {
    case Weight::gap:
    case Weight::blocking_gap:
      return "What was not read may declare an operator, so a strict run cannot pass.";
    case Weight::hazard:
      return "An operator may not work as its authors meant, so this fails the run.";
    case Weight::strict_finding:
      return "This fails a strict run, as a conflict does.";
    case Weight::strict_error:
    case Weight::error:
      return "The run has no verdict.";
    case Weight::note:
      break;
  }
  return "This is a warning, unless the result says that it is an error.";
}

}  // namespace

void write_sarif_report(std::ostream& stream, const Report& report) {
  JsonWriter out(stream);
  out.object([&] {
    out.key("$schema").text(
        "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
        "sarif-schema-2.1.0.json");
    out.key("version").text("2.1.0");
    out.key("runs").array_of_one([&] { run_fields(out, report); });
  });
}

RuleText rule_text(std::string_view id) {
  if (id == kConflictRule) {
    return {"Two packages declare one operator name.",
            "CANN uses whichever loads first, so callers of the other silently run the wrong code.",
            "Rename the operator, or drop your copy. If the override is meant, accept it with "
            "--write-allow optypes.json, and give the reason in that file."};
  }
  for (const Code& row : code::kAll) {
    if (id == row.name) return {row.cause, consequence_of(row.weight), row.fix};
  }
  return {"A finding of the calling program.", "Its message says more.", "See its message."};
}

}  // namespace optype_collector::internal
