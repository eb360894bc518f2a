#include "formats/snapshot_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/json_document.h"
#include "optype_collector/names.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

using nlohmann::json;

constexpr const char* kSnapshotFormat = "optype_collector snapshot";
constexpr std::uint64_t kSnapshotVersion = 2;

std::size_t declaration_count(const Snapshot& snapshot) {
  std::size_t count = 0;
  for (const SnapshotGroup& group : snapshot.groups) count += group.declarations.size();
  return count;
}

/// `"Name"`, `["Name", inputs, outputs, "attribute", ...]` for AI Core, or
/// `["Name", "attribute", ...]` for a prototype. Version 1 has no attributes for prototypes.
std::optional<Declared> read_declaration(const json& item, Kind kind) {
  if (item.is_string()) return Declared{item.get<std::string>(), kind};
  if (!item.is_array() || item.empty() || !item[0].is_string()) return std::nullopt;
  Declared declared{item[0].get<std::string>(), kind, 0, Interface()};
  Interface& shape = *declared.interface;
  std::size_t next = 1;
  if (kind != Kind::prototype) {
    if (item.size() < 3 || !item[1].is_number_unsigned() || !item[2].is_number_unsigned()) {
      return std::nullopt;
    }
    shape.inputs = item[next++].get<std::size_t>();
    shape.outputs = item[next++].get<std::size_t>();
  }
  for (; next < item.size(); ++next) {
    if (!item[next].is_string()) return std::nullopt;
    shape.attributes.push_back(item[next].get<std::string>());
  }
  sort_unique(shape.attributes);
  return declared;
}

std::string declaration_line(const Declared& declared) {
  if (!declared.interface) return json_line(declared.name);
  json item = json::array({declared.name});
  if (declared.kind != Kind::prototype) {
    item.push_back(declared.interface->inputs);
    item.push_back(declared.interface->outputs);
  }
  for (const std::string& attribute : declared.interface->attributes) item.push_back(attribute);
  return json_line(item);
}

SnapshotGroup read_group(const JsonObject& fields, const std::vector<std::string>& known_socs) {
  fields.allow_only({"kind", "socs", "names"});
  SnapshotGroup group;
  const std::optional<Kind> kind = kind_named(fields.text("kind"));
  if (!kind) fields.reject("kind", "is not a known kind");
  group.kind = *kind;
  if (fields.has("socs") || group.kind == Kind::ai_core) group.socs = fields.texts("socs");
  for (const std::string& soc : group.socs) {
    if (!std::binary_search(known_socs.begin(), known_socs.end(), soc)) {
      fields.reject("socs", fmt::format("names {}, which the snapshot does not list", soc));
    }
  }
  for (const json& item : fields.array("names")) {
    std::optional<Declared> declaration = read_declaration(item, group.kind);
    if (!declaration) fields.reject("names", "holds an item that is no declaration");
    group.declarations.push_back(std::move(*declaration));
  }
  return group;
}

std::string group_text(const SnapshotGroup& group) {
  std::vector<std::string> lines;
  for (const Declared& each : group.declarations) lines.push_back(declaration_line(each));
  const std::string socs = group.socs.empty() ? "" : " \"socs\": " + json_line(group.socs) + ",";
  return fmt::format("{{\"kind\": \"{}\",{} \"names\": [\n {}\n]}}", name_of(group.kind), socs,
                     join(lines, ",\n "));
}

}  // namespace

Snapshot read_snapshot(std::string_view text) {
  const json document = parse_document(text, JsonComments::rejected);
  if (!document.contains("format") || document["format"] != kSnapshotFormat) {
    throw InputError(code::kBadFormat, "it is JSON, but not a snapshot",
                     "Write one with --snapshot.");
  }
  const JsonObject top(document, "the snapshot");
  top.check_version(kSnapshotVersion);
  top.allow_only({"format", "version", "cann_version", "socs", "soc_names", "count", "groups"});

  Snapshot snapshot;
  if (top.has("cann_version")) snapshot.cann_version = top.text("cann_version");
  snapshot.socs = top.texts("socs");
  sort_unique(snapshot.socs);
  for (const auto& item : top.object("soc_names").items()) {
    if (!item.value().is_string()) top.reject("soc_names", "must map names to folders");
    snapshot.soc_names.push_back({item.key(), item.value().get<std::string>()});
  }
  for (const json& item : top.array("groups")) {
    const JsonObject fields(item, fmt::format("group {}", snapshot.groups.size() + 1));
    snapshot.groups.push_back(read_group(fields, snapshot.socs));
  }
  // A bad merge can drop lines and leave valid JSON, which would pass those names.
  if (top.number("count") != declaration_count(snapshot)) {
    throw InputError(code::kBadFormat,
                     fmt::format("it is damaged: it should hold {} declarations, and holds {}",
                                 top.number("count"), declaration_count(snapshot)),
                     "Write it again with --snapshot.");
  }
  return snapshot;
}

std::string snapshot_text(const Snapshot& snapshot) {
  std::string text =
      fmt::format("{{\n\"format\": \"{}\",\n\"version\": {},\n", kSnapshotFormat, kSnapshotVersion);
  if (!snapshot.cann_version.empty()) {
    text += "\"cann_version\": " + json_line(snapshot.cann_version) + ",\n";
  }
  std::vector<std::string> names;
  for (const SocName& each : snapshot.soc_names) {
    names.push_back("\n " + json_line(each.name) + ": " + json_line(each.folder));
  }
  std::vector<std::string> groups;
  for (const SnapshotGroup& group : snapshot.groups) groups.push_back(group_text(group));
  return text +
         fmt::format(
             "\"socs\": {},\n\"soc_names\": {{{}\n}},\n\"count\": {},\n\"groups\": [\n{}\n]\n}}\n",
             json_line(snapshot.socs), join(names, ","), declaration_count(snapshot),
             join(groups, ",\n"));
}

}  // namespace optype_collector::internal
