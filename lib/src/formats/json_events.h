#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <iterator>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "model/diagnostics.h"
#include "model/file_declaration.h"
#include "model/input_limits.h"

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

}  // namespace optype_collector::internal
