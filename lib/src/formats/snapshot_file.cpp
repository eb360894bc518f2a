#include "formats/snapshot_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/declaration_count.h"
#include "formats/json_document.h"
#include "formats/json_skimmer.h"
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

/// The items of one `names` array, whose kind may not be known yet.
struct Items {
  Declarations declarations;
  std::size_t with_counts = 0;
  std::size_t without_counts = 0;
  bool are_well_formed = true;
};

/// Builds the document, but for the `names` arrays, which it leaves empty and reads directly. They
/// are nearly all of the file, and a tree of them would take most of a run.
///
/// An item is `"Name"`, `["Name", inputs, outputs, "attribute", ...]` for AI Core, or
/// `["Name", "attribute", ...]` for a prototype. Version 1 has no attributes for prototypes.
class SnapshotBuilder {
 public:
  void open(bool is_object) {
    if (++depth_ == kGroupDepth && in_groups_) items.emplace_back();
    if (!in_names_) builder_.open(is_object);
    if (depth_ == kNamesDepth) in_names_ = in_groups_ && after_names_ && !is_object;
    if (!in_names_ || depth_ == kNamesDepth) return;
    require(depth_ == kItemDepth && !is_object);
    add_item("").interface.emplace();
    field_ = numbers_ = 0;
  }

  void close() {
    if (in_names_ && depth_ == kItemDepth) {
      require(field_ > 0 && numbers_ != 1);
      ++(numbers_ == 0 ? items.back().without_counts : items.back().with_counts);
      sort_unique(shape().attributes);
    }
    if (depth_-- == kNamesDepth) in_names_ = false;
    if (!in_names_) builder_.close();
  }

  void key(std::string_view name) {
    if (depth_ == 1) in_groups_ = name == "groups";
    after_names_ = name == "names";
    if (!in_names_) builder_.key(name);
  }

  void string(std::string_view value) {
    if (!in_names_) return builder_.string(value);
    if (depth_ == kNamesDepth) {
      add_item(value);
    } else if (field_++ == 0) {
      items.back().declarations.back().name = value;
    } else {
      count_.add(1);
      shape().attributes.emplace_back(value);
    }
  }

  void scalar(json value) {
    if (!in_names_) return builder_.scalar(std::move(value));
    if (!require(depth_ == kItemDepth && value.is_number_unsigned() && numbers_ < 2 &&
                 field_++ == numbers_ + 1))
      return;
    (numbers_++ == 0 ? shape().inputs : shape().outputs) = value.get<std::size_t>();
  }

  json document;
  std::vector<Items> items;  ///< one for each group

 private:
  static constexpr std::size_t kGroupDepth = 3;
  static constexpr std::size_t kNamesDepth = 4;
  static constexpr std::size_t kItemDepth = 5;

  bool require(bool holds) {
    if (!holds) items.back().are_well_formed = false;
    return holds;
  }

  FileDeclaration& add_item(std::string_view name) {
    count_.add(1);
    return items.back().declarations.emplace_back(FileDeclaration{std::string(name)});
  }

  Interface& shape() { return *items.back().declarations.back().interface; }

  DocumentBuilder builder_{document};
  DeclarationCount count_;
  std::size_t depth_ = 0;
  std::size_t field_ = 0;
  std::size_t numbers_ = 0;
  bool in_groups_ = false;
  bool after_names_ = false;
  bool in_names_ = false;
};

std::string declaration_line(const FileDeclaration& declaration) {
  if (!declaration.interface) return json_line(declaration.name);
  json item = json::array({declaration.name});
  if (declaration.kind != Kind::prototype) {
    item.push_back(declaration.interface->inputs);
    item.push_back(declaration.interface->outputs);
  }
  for (const std::string& attribute : declaration.interface->attributes) item.push_back(attribute);
  return json_line(item);
}

SnapshotGroup read_group(const JsonObject& fields, Items items,
                         const std::vector<std::string>& known_socs) {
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
  const std::size_t of_other_kind =
      group.kind == Kind::prototype ? items.with_counts : items.without_counts;
  if (!fields.array("names").empty() || !items.are_well_formed || of_other_kind != 0) {
    fields.reject("names", "holds an item that is no declaration");
  }
  group.declarations = std::move(items.declarations);
  for (FileDeclaration& each : group.declarations) each.kind = group.kind;
  return group;
}

std::string group_text(const SnapshotGroup& group) {
  std::vector<std::string> lines;
  for (const FileDeclaration& each : group.declarations) lines.push_back(declaration_line(each));
  const std::string socs = group.socs.empty() ? "" : " \"socs\": " + json_line(group.socs) + ",";
  return fmt::format("{{\"kind\": \"{}\",{} \"names\": [\n {}\n]}}", name_of(group.kind), socs,
                     join(lines, ",\n "));
}

Snapshot snapshot_of(SnapshotBuilder& built) {
  const json& document = built.document;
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
    snapshot.groups.push_back(
        read_group(fields, std::move(built.items.at(snapshot.groups.size())), snapshot.socs));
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

}  // namespace

Snapshot read_snapshot(Bytes& file) {
  check_file_size(file);
  std::string buffer;
  JsonCursor cursor;
  if (SnapshotBuilder built; JsonSkimmer(file, buffer, built, cursor).skim())
    return snapshot_of(built);
  SnapshotBuilder built;
  stream_json(read_all(file, buffer), built);
  return snapshot_of(built);
}

Snapshot read_snapshot(std::string_view text) {
  MemoryBytes file(text);
  return read_snapshot(file);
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
