#pragma once

#include <cstddef>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "model/declarations.h"
#include "model/diagnostics.h"
#include "model/input_limits.h"

namespace optype_collector::internal {

enum class JsonComments { rejected, accepted };

/// Takes the events of a JSON text as it is read. Make each handler `final`, so that the skimmer
/// calls it directly: a list has some hundred thousand events.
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

/// Has nlohmann_json read the text, and passes its events on. Throws InputError for what it
/// rejects.
void stream_json(std::string_view text, JsonHandler& handler,
                 JsonComments comments = JsonComments::rejected);

/// Builds a document from events. nlohmann's own builder has no depth limit and drops a repeated
/// key, and checking those in a pass of its own would double the time to open a snapshot.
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
  /// Where the next value goes.
  nlohmann::json& slot() {
    ++values_;
    if (values_ > kMaxJsonValues) throw count_limit("JSON values", kMaxJsonValues);
    return !open_.empty() && open_.back()->is_array() ? open_.back()->emplace_back() : *next_;
  }

  std::size_t values_ = 0;
  std::vector<nlohmann::json*> open_;
  nlohmann::json* next_;  ///< the value of the last key
};

/// Parses within the limits on nesting and size. A repeated key is refused, since one value would
/// be dropped. Throws InputError.
nlohmann::json parse_document(std::string_view text, JsonComments comments);

}  // namespace optype_collector::internal
