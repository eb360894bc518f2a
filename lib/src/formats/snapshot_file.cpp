#include "formats/snapshot_file.h"

#include <fmt/format.h>

#include "formats/details_line.h"
#include "formats/json.h"
#include "formats/json_object.h"
#include "formats/json_skimmer.h"
#include "model/input_limits.h"
#include "model/signature_spelling.h"
#include "optype_collector/names.h"
#include "util/containers.h"
#include "util/json_line.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

using nlohmann::json;

constexpr const char* kSnapshotFormat = "optype_collector snapshot";
constexpr std::uint64_t kSnapshotVersion = 4;
/// Version 4 only adds `socs_left_out`. A snapshot without that is written as version 3, so that
/// earlier releases can read it.
constexpr std::uint64_t kVersionOfWholeSnapshots = 3;
/// An outline is all that old snapshots kept of a signature: how many inputs and outputs it has,
/// and the names of its attributes.
constexpr std::uint64_t kLastVersionWithOutlines = 2;

std::size_t declaration_count(const Snapshot& snapshot) {
  std::size_t count = 0;
  for (const SnapshotGroup& group : snapshot.groups) count += group.declarations.size();
  return count;
}

/// The items of one `names` array, whose kind and version may not be known yet.
struct Items {
  Declarations declarations;
  // Which shapes the items that are arrays have. `have_right_shape` judges them once the kind and
  // the version are known.
  bool has_counts = false;   ///< a name, two numbers, and any strings
  bool has_pairs = false;    ///< two strings
  bool has_strings = false;  ///< one string, or more than two
  bool are_well_formed = true;
};

/// Builds the document, but for the `names` arrays, which it leaves empty. They are nearly all of
/// the file, so it only takes each item's name, and where in the file the item stands.
///
/// An item is `"Name"`, or `["Name", "its details"]`. Before version 3 it had an outline instead:
/// `["Name", inputs, outputs, "attribute", ...]`, or from version 2 `["Name", "attribute", ...]`
/// for a prototype.
class SnapshotBuilder final : public JsonHandler {
 public:
  explicit SnapshotBuilder(const Excerpts::Fetch& fetch) : fetch_(fetch) {}

  void open(bool is_object) override {
    if (depth == kGroupDepth && in_groups_) items_.emplace_back();
    if (!in_names_) builder_.open(is_object);
    if (depth == kNamesDepth) in_names_ = in_groups_ && after_names_ && !is_object;
    if (!in_names_ || depth == kNamesDepth) return;
    require(depth == kItemDepth && !is_object);
    // `offset` is just past the `[`, which belongs to the item.
    add_item().offset = static_cast<std::uint32_t>(offset - 1);
    fields_ = numbers_ = 0;
  }

  void close() override {
    if (in_names_ && depth == kItemDepth) {
      // An item needs a name. An outline counts both inputs and outputs or neither, so one number
      // alone, as in `["Add", 2]`, is malformed.
      require(fields_ > 0 && numbers_ != 1);
      Items& own = items_.back();
      (numbers_ != 0 ? own.has_counts : fields_ == 2 ? own.has_pairs : own.has_strings) = true;
      places_.back().length = static_cast<std::uint32_t>(offset) - places_.back().offset;
    }
    if (depth == kNamesDepth && in_names_) end_names();
    if (!in_names_) builder_.close();
  }

  void key(std::string_view name) override {
    if (depth == 1) in_groups_ = name == "groups";
    after_names_ = name == "names";
    if (!in_names_) builder_.key(name);
  }

  void string(std::string_view value) override {
    if (!in_names_) return builder_.string(value);
    if (depth == kNamesDepth) add_item();
    if (depth != kNamesDepth) {
      ++fields_;
      if (fields_ != 1) return;  // Only an item's first field is its name.
    }
    names_ += value;
    places_.back().name_length += static_cast<std::uint32_t>(value.size());
  }

  void scalar(const json& value) override {
    if (!in_names_) return builder_.scalar(value);
    const bool may_be_count =
        depth == kItemDepth && value.is_number_unsigned() && numbers_ < kOutlineCounts;
    require(may_be_count);
    if (!may_be_count) return;
    ++numbers_;
    // Only the name and the earlier count may precede a count, so `["Add", "axis", 2, 1]` fails.
    require(fields_ == numbers_);
    ++fields_;
  }

  Snapshot finish();

 private:
  // In `{"groups": [{"names": [["Add", "…"]]}]}`, the third bracket opens a group, the fourth its
  // names, and the fifth an item.
  static constexpr std::size_t kGroupDepth = 3;
  static constexpr std::size_t kNamesDepth = 4;
  static constexpr std::size_t kItemDepth = 5;
  static constexpr std::size_t kOutlineCounts = 2;  ///< of inputs, and of outputs

  /// Marks the present group as malformed unless this holds.
  void require(bool holds) {
    if (!holds) items_.back().are_well_formed = false;
  }

  /// One item of the open `names` array: how much of `names_` is its name, and which bytes of the
  /// file to fetch if its details are needed. A bare `"Name"` has no details, and so a length of 0.
  struct Place {
    std::uint32_t name_length = 0;
    std::uint32_t offset = 0;
    std::uint32_t length = 0;
  };

  Place& add_item() {
    count_.add(1);
    return places_.emplace_back();
  }

  /// The declarations are made only now, since growing a vector of them costs as much as reading.
  void end_names() {
    Declarations& declarations = items_.back().declarations;
    declarations.reserve(places_.size());
    std::string_view names = names_;
    for (const Place& place : places_) {
      FileDeclaration& each = declarations.emplace_back(
          FileDeclaration{std::string(names.substr(0, place.name_length))});
      each.offset = place.offset;
      each.length = place.length;
      names.remove_prefix(place.name_length);
    }
    names_.clear();
    places_.clear();
    in_names_ = false;
  }

  const Excerpts::Fetch& fetch_;
  json document_;
  DocumentBuilder builder_{document_};
  std::vector<Items> items_;  ///< one for each group
  DeclarationCount count_;
  std::string names_;  ///< of the open array, end to end
  std::vector<Place> places_;
  std::size_t fields_ = 0;   ///< of the open item, so far
  std::size_t numbers_ = 0;  ///< how many of those are numbers
  bool in_groups_ = false;
  bool after_names_ = false;  ///< the last key was `names`
  bool in_names_ = false;
};

/// Reads the details of an item `["Name", "its details"]`.
template <ExcerptReader ReadLine>
Details read_pair_item(std::string_view excerpt) {
  const json item = parse_document(excerpt, JsonComments::rejected);
  const bool is_pair = item.is_array() && item.size() == 2 && item[1].is_string();
  return is_pair ? ReadLine(item[1].get_ref<const std::string&>()) : Details();
}

/// Reads the details of an item from before version 3.
template <Kind ItsKind>
Details read_outline_item(std::string_view excerpt) {
  const json item = parse_document(excerpt, JsonComments::rejected);
  if (!item.is_array()) return {};
  Interface outline;
  for (std::size_t index = 1; index < item.size(); ++index) {
    if (item[index].is_string()) outline.attributes.push_back(item[index].get<std::string>());
    if (item[index].is_number_unsigned())
      (index == 1 ? outline.inputs : outline.outputs) = item[index].get<std::size_t>();
  }
  sort_unique(outline.attributes);
  return {shared(signature_of(outline, ItsKind))};
}

/// Null if such items have no details.
ExcerptReader item_reader(Kind kind, std::uint64_t version) {
  if (version > kLastVersionWithOutlines) {
    return kind == Kind::aclnn ? read_pair_item<read_parameters_line>
                               : read_pair_item<read_signature_line>;
  }
  if (kind == Kind::ai_core) return read_outline_item<Kind::ai_core>;
  return kind == Kind::prototype ? read_outline_item<Kind::prototype> : nullptr;
}

/// Whether this version writes such items for this kind. From version 3, each array is a name and
/// its details. Before that, a prototype's outline had only strings, and any other had counts.
bool have_right_shape(const Items& items, Kind kind, std::uint64_t version) {
  if (version > kLastVersionWithOutlines) return !items.has_counts && !items.has_strings;
  return kind == Kind::prototype ? !items.has_counts : !items.has_pairs && !items.has_strings;
}

std::string declaration_line(const FileDeclaration& declaration) {
  const std::optional<std::string> details = details_line(declaration);
  return details ? json_line(json::array({declaration.name, *details}))
                 : json_line(declaration.name);
}

SnapshotGroup read_group(const JsonObject& fields, Items items, std::uint64_t version,
                         const std::vector<std::string>& known_socs) {
  fields.allow_only({"kind", "socs", "names"});
  SnapshotGroup group;
  const std::optional<Kind> kind = kind_named(fields.text("kind"));
  if (!kind) fields.reject("kind", "is not a known kind");
  group.kind = *kind;
  if (fields.has("socs") || group.kind == Kind::ai_core) group.socs = fields.texts("socs");
  for (const std::string& soc : group.socs) {
    if (!contains_sorted(known_socs, soc)) {
      fields.reject("socs", fmt::format("names {}, which the snapshot does not list", soc));
    }
  }
  // The builder left this array empty and put its content in `items`. So `array` serves to check
  // that the key is there and holds an array.
  if (!fields.array("names").empty() || !items.are_well_formed ||
      !have_right_shape(items, group.kind, version)) {
    fields.reject("names", "holds an item that is no declaration");
  }
  group.declarations = std::move(items.declarations);
  for (FileDeclaration& each : group.declarations) each.kind = group.kind;
  return group;
}

std::string group_text(const SnapshotGroup& group) {
  const std::vector<std::string> lines = mapped(group.declarations, declaration_line);
  const std::string socs = group.socs.empty() ? "" : " \"socs\": " + json_line(group.socs) + ",";
  return fmt::format("{{\"kind\": \"{}\",{} \"names\": [\n {}\n]}}", name_of(group.kind), socs,
                     join(lines, ",\n "));
}

Snapshot SnapshotBuilder::finish() {
  if (!document_.contains("format") || document_["format"] != kSnapshotFormat) {
    throw InputError(code::kBadFormat, "it is JSON, but not a snapshot",
                     "Write one with --snapshot.");
  }
  const JsonObject top(document_, "the snapshot");
  top.check_version(kSnapshotVersion);
  top.allow_only({"format", "version", "cann_version", "socs", "socs_left_out", "soc_names",
                  "count", "groups"});

  Snapshot snapshot;
  if (top.has("cann_version")) snapshot.cann_version = top.text("cann_version");
  snapshot.socs = top.texts("socs");
  sort_unique(snapshot.socs);
  snapshot.socs_left_out = top.texts_if_any("socs_left_out");
  for (const auto& item : top.object("soc_names").items()) {
    if (!item.value().is_string()) top.reject("soc_names", "must map names to folders");
    snapshot.soc_names.push_back({item.key(), item.value().get<std::string>()});
  }
  const std::uint64_t version = top.number("version");
  const auto pool = std::make_shared<DetailPool>();
  for (const json& item : top.array("groups")) {
    const JsonObject fields(item, fmt::format("group {}", snapshot.groups.size() + 1));
    SnapshotGroup group =
        read_group(fields, std::move(items_.at(snapshot.groups.size())), version, snapshot.socs);
    if (const ExcerptReader reader = item_reader(group.kind, version))
      read_later(group.declarations, reader, fetch_, pool);
    snapshot.groups.push_back(std::move(group));
  }
  // A bad merge can drop lines and leave valid JSON. A conflict with those names would then be
  // missed.
  if (top.number("count") != declaration_count(snapshot)) {
    throw InputError(code::kBadFormat,
                     fmt::format("it is damaged: it should hold {} declarations, and holds {}",
                                 top.number("count"), declaration_count(snapshot)),
                     "Write it again with --snapshot.");
  }
  return snapshot;
}

}  // namespace

Snapshot read_snapshot(Bytes& file, const Excerpts::Fetch& fetch) {
  std::string buffer;
  return read_json<SnapshotBuilder>(file, buffer, fetch);
}

std::string snapshot_text(const Snapshot& snapshot) {
  std::string text =
      fmt::format("{{\n\"format\": \"{}\",\n\"version\": {},\n", kSnapshotFormat,
                  snapshot.socs_left_out.empty() ? kVersionOfWholeSnapshots : kSnapshotVersion);
  if (!snapshot.cann_version.empty()) {
    text += "\"cann_version\": " + json_line(snapshot.cann_version) + ",\n";
  }
  if (!snapshot.socs_left_out.empty())
    text += "\"socs_left_out\": " + json_line(snapshot.socs_left_out) + ",\n";
  std::vector<std::string> names;
  for (const SocName& each : snapshot.soc_names) {
    names.push_back("\n " + json_line(each.name) + ": " + json_line(each.folder));
  }
  const std::vector<std::string> groups = mapped(snapshot.groups, group_text);
  return text +
         fmt::format(
             "\"socs\": {},\n\"soc_names\": {{{}\n}},\n\"count\": {},\n\"groups\": [\n{}\n]\n}}\n",
             json_line(snapshot.socs), join(names, ","), declaration_count(snapshot),
             join(groups, ",\n"));
}

}  // namespace optype_collector::internal
