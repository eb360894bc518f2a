#include "formats/allow_file.h"

#include <fmt/format.h>

#include "formats/json.h"
#include "formats/json_editor.h"
#include "formats/json_object.h"
#include "model/difference.h"
#include "model/spelling.h"
#include "optype_collector/names.h"
#include "util/containers.h"
#include "util/json_line.h"
#include "util/nearest.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

constexpr std::uint64_t kAllowFileVersion = 3;
constexpr std::uint64_t kVersionWithSettings = 2;  ///< it also brought `differences`
constexpr std::uint64_t kVersionWithReviewed = 3;  ///< it also brought `fail_on`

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
  require_version(fields, "differences", kVersionWithSettings, version);
  require_version(fields, "reviewed", kVersionWithReviewed, version);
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
  text_if_any("$schema");  // It is only for editors, but must be well-formed.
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
  // The checks are in the order that gives the best message. A newer version is the likely cause of
  // an unknown key, and a mistyped key that of a missing version.
  if (top.has("version")) top.check_version(kAllowFileVersion);
  top.allow_only({"version", "paths", "exclude", "cann", "socs", "vendors", "distribution",
                  "prefix", "fail_on", "allow", "$schema"});
  const std::uint64_t version = top.number("version");
  for (const auto& item : document.items()) {
    if (item.key() != "version" && item.key() != "allow")
      require_version(top, item.key().c_str(),
                      item.key() == "fail_on" ? kVersionWithReviewed : kVersionWithSettings,
                      version);
  }
  AllowFile file{{}, read_settings(top)};
  // A file may hold only settings. Version 1 has none, so there `allow` is required.
  if (version >= kVersionWithSettings && !top.has("allow")) return file;
  for (const nlohmann::json& item : top.array("allow")) {
    file.entries.push_back(
        read_allow_entry({item, fmt::format("entry {}", file.entries.size() + 1)}, version));
  }
  return file;
}

/// Each item gets a line of its own, so that a pull request shows which difference it adds.
std::vector<std::string> reviewed_items(const std::vector<std::string>& lines) {
  return mapped(lines, [](const std::string& line) { return "\n       " + json_line(line); });
}

/// The white space before the `]` of `reviewed`, which lines it up with the key.
constexpr const char* kReviewedClosing = "\n     ";

std::string reviewed_member(const std::vector<std::string>& lines) {
  return fmt::format(R"("reviewed": [{}{}])", join(reviewed_items(lines), ","),
                     lines.empty() ? "" : kReviewedClosing);
}

void edit_entry(JsonEditor& editor, const JsonPlace& place, const AllowEntry& before,
                const AllowEntry& after) {
  for (const JsonPlace& member : editor.children(place)) {
    if (member.key == "reason" && after.reason != before.reason) {
      editor.replace(member, json_line(after.reason));
    } else if (member.key == "differences") {
      const std::vector<std::string> aspects =
          aspect_names(difference(*after.differences, *before.differences));
      editor.change_children(
          member, {}, mapped(aspects, [](const std::string& name) { return json_line(name); }));
    } else if (member.key == "reviewed") {
      editor.change_children(member, {},
                             reviewed_items(missing_from(*after.reviewed, *before.reviewed)),
                             kReviewedClosing);
    }
  }
  if (after.reviewed && !before.reviewed)
    editor.change_children(place, {}, {"\n     " + reviewed_member(*after.reviewed)});
}

std::vector<std::string> entry_items(const std::vector<AllowEntry>& entries) {
  return mapped(entries, [](const AllowEntry& entry) { return "\n" + entry_json(entry); });
}

void edit_entries(JsonEditor& editor, const JsonPlace& array, const std::vector<AllowEntry>& before,
                  const AllowChanges& changes) {
  const std::vector<JsonPlace> places = editor.children(array);
  std::vector<std::size_t> dropped;
  for (std::size_t index = 0; index < places.size(); ++index) {
    const std::optional<AllowEntry>& after = changes.kept.at(index);
    if (after) {
      edit_entry(editor, places[index], before[index], *after);
    } else {
      dropped.push_back(index);
    }
  }
  editor.change_children(array, dropped, entry_items(changes.added), "\n  ");
}

}  // namespace

AllowFile read_allow_file(std::string_view text) {
  return allow_file_in(parse_document(text, JsonComments::accepted));
}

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
  if (entry.reviewed) text += reviewed_member(*entry.reviewed) + ", ";
  return text + "\"reason\": " + json_line(entry.reason) + "}";
}

std::vector<AllowEntry> read_allow_file_to_change(std::string_view text) {
  // nlohmann_json takes a NUL for the end of the text, or of a comment.
  if (contains(text, '\0')) throw InputError(code::kBadFormat, "it holds NUL bytes");
  return trim(without_bom(text)).empty() ? std::vector<AllowEntry>()
                                         : read_allow_file(text).entries;
}

std::string changed_allow_file(std::string_view text, const AllowChanges& changes) {
  constexpr std::string_view kNewFile = "{\n  \"version\": 3,\n  \"allow\": [\n  ]\n}\n";
  if (trim(without_bom(text)).empty()) text = kNewFile;
  JsonEditor editor(text);
  const std::vector<JsonPlace> members = editor.children(editor.root());
  const auto member = [&](std::string_view key) {
    return first_where(members, [&](const JsonPlace& each) { return each.key == key; });
  };
  if (const JsonPlace* allow = member("allow")) {
    edit_entries(editor, *allow, read_allow_file(text).entries, changes);
  } else if (!changes.added.empty()) {
    const std::string entries = join(entry_items(changes.added), ",");
    editor.change_children(editor.root(), {}, {"\n  \"allow\": [" + entries + "\n  ]"}, "\n");
  }
  // The version is raised only along with another change, so that a run which has nothing to write
  // leaves the file as it is.
  if (editor.result() != text)
    editor.replace(*member("version"), std::to_string(kAllowFileVersion));
  return editor.result();
}

}  // namespace optype_collector::internal
