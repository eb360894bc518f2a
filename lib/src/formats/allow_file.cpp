#include "formats/allow_file.h"

#include <fmt/format.h>

#include "formats/json.h"
#include "model/layers.h"
#include "optype_collector/names.h"
#include "util/containers.h"
#include "util/nearest.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

constexpr std::uint64_t kAllowFileVersion = 3;

/// An older release would refuse the key, so a file that has it must not claim to be older.
void require_version(const JsonObject& fields, const char* key, std::uint64_t needed,
                     std::uint64_t version) {
  if (fields.has(key) && version < needed)
    fields.reject(key, fmt::format(R"(needs "version": {})", needed));
}

std::vector<Aspect> read_differences(const JsonObject& fields) {
  std::vector<Aspect> aspects;
  for (const std::string& name : fields.texts_if_any("differences")) {
    const std::optional<Aspect> aspect = aspect_named(name);
    if (!aspect) {
      const std::vector<std::string> known =
          aspect_names({Aspect::api, Aspect::attributes, Aspect::defaults, Aspect::dtypes,
                        Aspect::inputs, Aspect::outputs});
      fields.reject("differences",
                    fmt::format(R"(has the unknown aspect "{}"; the nearest is "{}" (known: {}))",
                                name, nearest(name, known), join(known)));
    }
    aspects.push_back(*aspect);
  }
  sort_unique(aspects);
  return aspects;
}

AllowEntry read_allow_entry(const JsonObject& fields, std::uint64_t version) {
  fields.allow_only({"optype", "packages", "socs", "winner", "differences", "reviewed", "reason"});
  require_version(fields, "differences", 2, version);
  require_version(fields, "reviewed", 3, version);
  AllowEntry entry;
  entry.optype = fields.text("optype");
  entry.packages = fields.texts("packages");
  if (fields.has("socs")) entry.socs = fields.texts("socs");
  if (fields.has("winner")) entry.winner = fields.text("winner");
  if (fields.has("differences")) entry.differences = read_differences(fields);
  if (fields.has("reviewed")) entry.reviewed = fields.texts_if_any("reviewed");
  entry.reason = fields.text("reason");
  return entry;
}

ProjectSettings read_settings(const JsonObject& top) {
  const auto text_if_any = [&](const char* key) { return top.has(key) ? top.text(key) : ""; };
  ProjectSettings settings;
  settings.schema = text_if_any("$schema");
  // An empty list of paths would check nothing.
  if (top.has("paths")) settings.paths = top.texts("paths");
  settings.excludes = top.texts_if_any("exclude");
  settings.cann = text_if_any("cann");
  settings.socs = top.texts_if_any("socs");
  settings.names = {top.texts_if_any("vendors"), text_if_any("distribution"),
                    text_if_any("prefix")};
  if (top.has("prefix") && !is_identifier(settings.names.prefix))
    top.reject("prefix", "must be a C identifier, such as Acme");
  if (top.has("fail_on")) {
    const std::string word = top.text("fail_on");
    if (word != "any" && word != "breaking")
      top.reject("fail_on", R"(must be "any" or "breaking")");
    settings.fail_on = word == "any" ? FailOn::any : FailOn::breaking;
  }
  return settings;
}

AllowFile allow_file_in(const nlohmann::json& document) {
  const JsonObject top(document, "the file");
  // A newer version explains an unknown key, and a mistyped key explains a missing version.
  if (top.has("version")) top.check_version(kAllowFileVersion);
  top.allow_only({"version", "paths", "exclude", "cann", "socs", "vendors", "distribution",
                  "prefix", "fail_on", "allow", "$schema"});
  const std::uint64_t version = top.number("version");
  for (const auto& item : document.items()) {
    if (item.key() != "version" && item.key() != "allow")
      require_version(top, item.key().c_str(), item.key() == "fail_on" ? 3 : 2, version);
  }
  AllowFile file{{}, read_settings(top)};
  if (version > 1 && !top.has("allow")) return file;
  for (const nlohmann::json& item : top.array("allow")) {
    file.entries.push_back(
        read_allow_entry({item, fmt::format("entry {}", file.entries.size() + 1)}, version));
  }
  return file;
}

std::string settings_text(const ProjectSettings& settings) {
  std::string text;
  const auto add_line = [&](const char* key, const auto& value) {
    if (!value.empty()) text += fmt::format("  \"{}\": {},\n", key, json_line(value));
  };
  add_line("$schema", settings.schema);
  add_line("paths", settings.paths);
  add_line("exclude", settings.excludes);
  add_line("cann", settings.cann);
  add_line("socs", settings.socs);
  add_line("vendors", settings.names.vendors);
  add_line("distribution", settings.names.distribution);
  add_line("prefix", settings.names.prefix);
  if (settings.fail_on)
    add_line("fail_on", std::string(settings.fail_on == FailOn::any ? "any" : "breaking"));
  return text;
}

}  // namespace

AllowFile read_allow_file(std::string_view text) {
  return allow_file_in(parse_document(text, JsonComments::accepted));
}

bool has_comments(std::string_view text) { return !nlohmann::json::accept(text); }

std::optional<ProjectSettings> read_project_settings(std::string_view text) {
  const nlohmann::json document = parse_document(text, JsonComments::accepted);
  const JsonObject top(document, "the file");
  const bool is_snapshot = top.has("format") && document["format"] == "optype_collector snapshot";
  const bool is_report = top.has("format_version") && top.has("exit_code");
  if (is_snapshot || is_report || (top.has("version") && document["version"] == 1))
    return std::nullopt;
  return allow_file_in(document).settings;
}

std::string entry_json(const AllowEntry& entry) {
  std::string text = fmt::format(R"(    {{"optype": {}, "packages": {})", json_line(entry.optype),
                                 json_line(entry.packages));
  if (!entry.socs.empty()) text += ", \"socs\": " + json_line(entry.socs);
  if (!entry.winner.empty()) text += ", \"winner\": " + json_line(entry.winner);
  text += ",\n     ";
  if (entry.differences)
    text += "\"differences\": " + json_line(aspect_names(*entry.differences)) + ", ";
  if (entry.reviewed) {
    // A line for each, so that a pull request shows which difference it adds.
    std::vector<std::string> lines;
    for (const std::string& line : *entry.reviewed) lines.push_back("\n       " + json_line(line));
    text += "\"reviewed\": [" + join(lines, ",") + (lines.empty() ? "], " : "\n     ], ");
  }
  return text + "\"reason\": " + json_line(entry.reason) + "}";
}

std::string allow_file_text(const AllowFile& file) {
  std::string text = fmt::format("{{\n  \"version\": {},\n{}  \"allow\": [", kAllowFileVersion,
                                 settings_text(file.settings));
  for (const AllowEntry& entry : file.entries)
    text += (&entry == &file.entries.front() ? "\n" : ",\n") + entry_json(entry);
  return text + "\n  ]\n}\n";
}

}  // namespace optype_collector::internal
