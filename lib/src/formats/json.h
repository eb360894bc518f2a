#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "model/declarations.h"
#include "model/diagnostics.h"
#include "model/input_limits.h"
#include "util/json_line.h"

namespace optype_collector::internal {

enum class JsonComments { rejected, accepted };

/// The events that our readers use. A reader is `final`, so that the skimmer calls it directly: a
/// list has some hundred thousand of them.
struct JsonHandler {
  virtual ~JsonHandler() = default;
  virtual void open(bool /*is_object*/) {}
  virtual void close() {}
  virtual void key(std::string_view /*name*/) {}
  virtual void string(std::string_view /*value*/) {}
  /// Any value that is no string, array or object.
  virtual void scalar(const nlohmann::json& /*value*/) {}

  /// How many arrays and objects are open. In `open` and `close`, that one counts.
  std::size_t depth = 0;
  /// In `open` and `close`: how many bytes have been read, the bracket included.
  std::size_t offset = 0;
};

/// Gives each declaration the line where its name stands in quotes, since nlohmann_json reports no
/// positions. They must be in the order of the text.
void find_json_lines(std::string_view text, Declarations& declarations);

/// Throws InputError for what nlohmann_json rejects.
void stream_json(std::string_view text, JsonHandler& handler,
                 JsonComments comments = JsonComments::rejected);

/// nlohmann's own builder has no depth limit and drops a repeated key, and checking those in a
/// pass of its own would double the time to open a snapshot.
class DocumentBuilder final : public JsonHandler {
 public:
  explicit DocumentBuilder(nlohmann::json& document) : next_(&document) {}

  void open(bool is_object) override {
    open_.push_back(&(slot() = is_object ? nlohmann::json::object() : nlohmann::json::array()));
  }
  void close() override { open_.pop_back(); }
  void string(std::string_view value) override { slot() = std::string(value); }
  void scalar(const nlohmann::json& value) override { slot() = value; }

  void key(std::string_view name) override {
    const auto [member, is_new] = open_.back()->emplace(std::string(name), nullptr);
    if (!is_new)
      throw InputError(code::kBadFormat, "the key \"" + std::string(name) + "\" is given twice");
    next_ = &*member;
  }

 private:
  nlohmann::json& slot() {
    if (++values_ > kMaxJsonValues) throw count_limit("JSON values", kMaxJsonValues);
    return !open_.empty() && open_.back()->is_array() ? open_.back()->emplace_back() : *next_;
  }

  std::size_t values_ = 0;
  std::vector<nlohmann::json*> open_;
  nlohmann::json* next_;  ///< the value of the last key
};

/// Parses within the limits on nesting and size. A repeated key is refused, since one value would
/// be dropped. Throws InputError.
nlohmann::json parse_document(std::string_view text, JsonComments comments);

/// Typed access to an object's fields. Every member throws an InputError that says which field of
/// which object is wrong.
class JsonObject {
 public:
  /// `label` names the object in messages, as in "entry 3".
  JsonObject(const nlohmann::json& value, std::string label);

  void allow_only(std::initializer_list<std::string_view> keys) const;
  /// Requires the field `version` to be at most `newest`.
  void check_version(std::uint64_t newest) const;

  [[nodiscard]] bool has(const char* key) const { return value_.contains(key); }
  /// A string that is not blank.
  [[nodiscard]] std::string text(const char* key) const;
  /// An array of one or more such strings.
  [[nodiscard]] std::vector<std::string> texts(const char* key) const;
  /// The same for a field that may be absent or empty.
  [[nodiscard]] std::vector<std::string> texts_if_any(const char* key) const;
  [[nodiscard]] std::uint64_t number(const char* key) const;
  [[nodiscard]] const nlohmann::json& array(const char* key) const;
  [[nodiscard]] const nlohmann::json& object(const char* key) const;

  [[noreturn]] void reject(std::string_view key, std::string_view requirement) const;

 private:
  [[nodiscard]] const nlohmann::json& field(const char* key) const;

  const nlohmann::json& value_;
  std::string label_;
};

}  // namespace optype_collector::internal
