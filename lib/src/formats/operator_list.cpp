#include "formats/operator_list.h"

#include <algorithm>
#include <array>

#include "formats/json_skimmer.h"
#include "util/containers.h"

namespace optype_collector::internal {
namespace {

// CANN writes `{"Name": {…}}`. Huawei's own checker also accepts `{"ops": {"Name": {…}}}` and
// `{"ops": [{"name": "Name"}]}`, with any of these keys.
constexpr std::array<std::string_view, 7> kWrapperKeys = {"ops",     "opList",  "op_list", "opInfo",
                                                          "op_info", "binInfo", "bin_info"};
constexpr std::array<std::string_view, 5> kNameKeys = {"name", "opType", "op_type", "opName",
                                                       "op_name"};

/// Turns JSON events into declarations. Depth 1 is inside the top-level object. In `open` and
/// `close` the bracket at hand counts, so in `{"Add": {}}` the object of `Add` opens at depth 2.
class OperatorCollector final : public JsonHandler {
 public:
  explicit OperatorCollector(Kind kind) : kind_(kind) {}

  void open(bool is_object) override {
    if (depth == 1) {
      top_is_object_ = is_object;
    } else if (depth == 2 && top_is_object_) {
      open_top_level_value(is_object);
    } else if (depth == 3 && within_ == Within::wrapper_object && is_object) {
      begin_entry();
    }
    awaits_name_ = false;
  }

  void close() override {
    if (depth == operator_depth_) end_entry();
    if (depth == 2) within_ = Within::other;
    awaits_name_ = false;
  }

  void key(std::string_view name) override {
    awaits_name_ = false;
    // Outside a wrapper, a deeper key is a field of an operator, such as `input0`, and names none.
    if (within_ == Within::other && depth > 1) return;
    if (depth == 1) {
      top_key_ = name;
    } else if (depth == 2 && within_ == Within::wrapper_object) {
      add(name);
    } else if (depth == 3 && within_ == Within::wrapper_array && contains(kNameKeys, name)) {
      awaits_name_ = true;
    }
  }

  void string(std::string_view value) override {
    if (awaits_name_) add(value);
  }

  Declarations finish() {
    if (!top_is_object_) {
      throw InputError(code::kBadFormat, "its top level is not an object with a key per operator");
    }
    drop_repeats();
    return std::move(found_);
  }

 private:
  /// What the open top-level value is. A *wrapper* is the value of one of `kWrapperKeys`.
  enum class Within { other, wrapper_object, wrapper_array };

  void add(std::string_view name) {
    // A file that repeats one key must not take memory for each repeat. The next sweep waits until
    // the list has doubled, so that a long list is sorted only a few times.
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
    // `unique` keeps the first of each run. Going backwards, it keeps the last, and leaves the
    // unused places at the front.
    found_.erase(found_.begin(), std::unique(found_.rbegin(), found_.rend(), same).base());
    if (found_.size() > kMaxDeclarations) throw count_limit("declarations", kMaxDeclarations);
  }

  void open_top_level_value(bool is_object) {
    if (contains(kWrapperKeys, top_key_)) {
      within_ = is_object ? Within::wrapper_object : Within::wrapper_array;
    } else if (is_object) {
      add(top_key_);
      begin_entry();
    }
  }

  /// Starts the excerpt of the operator that was added last. `offset` is just past its `{`.
  void begin_entry() {
    found_.back().offset = static_cast<std::uint32_t>(offset - 1);
    operator_depth_ = depth;
  }

  void end_entry() {
    found_.back().length = static_cast<std::uint32_t>(offset) - found_.back().offset;
    operator_depth_ = 0;
  }

  static constexpr std::size_t kFirstSweep = 4096;

  Kind kind_;
  Declarations found_;
  std::size_t next_sweep_ = kFirstSweep;
  std::string top_key_;
  std::size_t operator_depth_ = 0;  ///< 0 outside an operator
  bool top_is_object_ = false;
  bool awaits_name_ = false;
  Within within_ = Within::other;
};

}  // namespace

Declarations read_operator_list(Bytes& file, Kind kind, std::string& buffer) {
  return read_json<OperatorCollector>(file, buffer, kind);
}

Declarations read_operator_list_unskimmed(std::string_view text, Kind kind) {
  OperatorCollector collector(kind);
  stream_json(text, collector);
  return collector.finish();
}

}  // namespace optype_collector::internal
