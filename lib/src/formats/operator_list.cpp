#include "formats/operator_list.h"

#include <algorithm>
#include <array>

#include "formats/json_events.h"
#include "formats/json_skimmer.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

// Shapes that CANN does not write but Huawei's tool accepts.
constexpr std::array<std::string_view, 7> kWrapperKeys = {"ops",     "opList",  "op_list", "opInfo",
                                                          "op_info", "binInfo", "bin_info"};
constexpr std::array<std::string_view, 5> kNameKeys = {"name", "opType", "op_type", "opName",
                                                       "op_name"};

/// Turns JSON events into declarations. Depth 1 is inside the top-level object.
class OperatorCollector {
 public:
  explicit OperatorCollector(Kind kind) : kind_(kind) {}

  void open(bool is_object) {
    ++depth_;
    if (depth_ == 1) {
      top_is_object_ = is_object;
    } else if (depth_ == 2 && top_is_object_) {
      open_top_level_value(is_object);
    } else if (depth_ == 3 && within_ == Within::wrapper_object && is_object) {
      begin_interface();
    }
    awaited_ = Awaited::nothing;
  }

  void close() {
    if (depth_ == operator_depth_) operator_depth_ = 0;
    if (--depth_ == 1) within_ = Within::other;
    awaited_ = Awaited::nothing;
  }

  void key(std::string_view name) {
    awaited_ = Awaited::nothing;
    if (depth_ == 1) {
      top_key_ = name;
    } else if (operator_depth_ != 0) {
      operator_key(name);
    } else if (depth_ == 2 && within_ == Within::wrapper_object) {
      add(name);
    } else if (depth_ == 3 && within_ == Within::wrapper_array && contains(kNameKeys, name)) {
      awaited_ = Awaited::name;
    }
  }

  void string(std::string_view value) {
    if (awaited_ == Awaited::name) add(value);
    if (awaited_ == Awaited::attributes) interface().attributes = attribute_names(value, count_);
  }

  void scalar(const nlohmann::json& /*value*/) {}

  Declarations finish() {
    if (!top_is_object_) {
      throw InputError(code::kBadFormat, "its top level is not an object with a key per operator");
    }
    drop_repeats();
    // Only AI Core interfaces are ever compared.
    for (FileDeclaration& each : found_) {
      if (kind_ != Kind::ai_core) each.interface.reset();
    }
    return std::move(found_);
  }

 private:
  enum class Within { other, wrapper_object, wrapper_array };
  enum class Awaited { nothing, name, attributes };

  void add(std::string_view name) {
    // A file that repeats one key must not take memory for each repeat.
    if (found_.size() == next_sweep_) {
      drop_repeats();
      next_sweep_ = std::max(kFirstSweep, 2 * found_.size());
    }
    found_.push_back({std::string(name), kind_});
  }

  /// Of two equal keys the later one counts, as it does for CANN.
  void drop_repeats() {
    const auto by_name = [](const auto& left, const auto& right) { return left.name < right.name; };
    const auto same = [](const auto& left, const auto& right) { return left.name == right.name; };
    if (!std::is_sorted(found_.begin(), found_.end(), by_name)) {
      std::stable_sort(found_.begin(), found_.end(), by_name);
    }
    found_.erase(found_.begin(), std::unique(found_.rbegin(), found_.rend(), same).base());
    count_.add(found_.size() - counted_names_);
    counted_names_ = found_.size();
  }

  void open_top_level_value(bool is_object) {
    if (contains(kWrapperKeys, top_key_)) {
      within_ = is_object ? Within::wrapper_object : Within::wrapper_array;
    } else if (is_object) {
      add(top_key_);
      begin_interface();
    }
  }

  void begin_interface() {
    found_.back().interface.emplace();
    operator_depth_ = depth_;
    in_attr_ = false;
  }

  void operator_key(std::string_view name) {
    if (depth_ == operator_depth_) {
      in_attr_ = name == "attr";
      if (is_numbered(name, "input")) ++interface().inputs;
      if (is_numbered(name, "output")) ++interface().outputs;
    } else if (in_attr_ && depth_ == operator_depth_ + 1 && name == "list") {
      awaited_ = Awaited::attributes;
    }
  }

  Interface& interface() { return *found_.back().interface; }

  static constexpr std::size_t kFirstSweep = 4096;

  Kind kind_;
  Declarations found_;
  DeclarationCount count_;
  std::size_t counted_names_ = 0;
  std::size_t next_sweep_ = kFirstSweep;
  std::string top_key_;
  std::size_t depth_ = 0;
  std::size_t operator_depth_ = 0;  ///< 0 outside an operator
  bool top_is_object_ = false;
  bool in_attr_ = false;
  Within within_ = Within::other;
  Awaited awaited_ = Awaited::nothing;
};

}  // namespace

Declarations read_operator_list(Bytes& file, Kind kind, std::string& buffer) {
  check_file_size(file);
  OperatorCollector collector(kind);
  if (JsonSkimmer(file, buffer, collector).skim()) return collector.finish();
  return read_operator_list_unskimmed(read_all(file, buffer), kind);
}

Declarations read_operator_list(std::string_view text, Kind kind) {
  MemoryBytes file(text);
  std::string buffer;
  return read_operator_list(file, kind, buffer);
}

Declarations read_operator_list_unskimmed(std::string_view text, Kind kind) {
  OperatorCollector collector(kind);
  stream_json(text, collector);
  return collector.finish();
}

std::vector<std::string> attribute_names(std::string_view list, DeclarationCount& count) {
  constexpr std::size_t kUsualAttributes = 4;
  std::vector<std::string> names;
  names.reserve(kUsualAttributes);
  while (!list.empty()) {
    const std::string_view name = trim(take_until(list, ','));
    if (name.empty()) continue;
    count.add(1);
    names.emplace_back(name);
  }
  sort_unique(names);
  return names;
}

}  // namespace optype_collector::internal
