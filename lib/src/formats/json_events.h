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

/// The events that our readers use. A reader hides those that it wants. They are not virtual,
/// since a list has some hundred thousand of them.
struct JsonHandler {
  void open(bool /*is_object*/) {}
  void close() {}
  void key(std::string_view /*name*/) {}
  void string(std::string_view /*value*/) {}
  /// Any value that is no string, array or object.
  void scalar(const nlohmann::json& /*value*/) {}

  /// How many arrays and objects are open. In `open` and `close`, that one counts.
  std::size_t depth = 0;
  /// In `open` and `close`: how many bytes have been read, the bracket included.
  std::size_t offset = 0;
};

InputError json_syntax_error(std::string_view text, std::size_t position,
                             const nlohmann::json::exception& cause);

/// Gives each declaration the line where its name stands in quotes, since nlohmann_json reports no
/// positions. They must be in the order of the text.
void find_json_lines(std::string_view text, Declarations& declarations);

/// Narrows nlohmann's SAX interface to the events of a JsonHandler, and limits the depth.
template <typename Handler>
class JsonEvents {
 public:
  JsonEvents(std::string_view text, Handler& handler) : text_(text), handler_(handler) {}

  bool null() { return scalar(nullptr); }
  bool boolean(bool value) { return scalar(value); }
  bool number_integer(nlohmann::json::number_integer_t value) { return scalar(value); }
  bool number_unsigned(nlohmann::json::number_unsigned_t value) { return scalar(value); }
  bool number_float(double value, const std::string& /*text*/) { return scalar(value); }
  static bool binary(nlohmann::json::binary_t& /*value*/) { return true; }
  bool start_object(std::size_t /*size*/) { return open(true); }
  bool start_array(std::size_t /*size*/) { return open(false); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(const std::string& name) {
    handler_.key(name);
    return true;
  }

  bool string(const std::string& value) {
    handler_.string(value);
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& cause) {
    throw json_syntax_error(text_, position, cause);
  }

 private:
  bool scalar(nlohmann::json value) {
    handler_.scalar(std::move(value));
    return true;
  }

  bool open(bool is_object) {
    if (++handler_.depth > kMaxJsonDepth)
      throw InputError(code::kLimit,
                       fmt::format("JSON nesting is over the limit of {} levels", kMaxJsonDepth));
    handler_.open(is_object);
    return true;
  }

  bool close() {
    handler_.close();
    --handler_.depth;
    return true;
  }

  std::string_view text_;
  Handler& handler_;
};

/// Goes through a text and counts its bytes, since nlohmann_json reports no positions.
class CountingIterator {
 public:
  // NOLINTBEGIN(readability-identifier-naming)
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;
  // NOLINTEND(readability-identifier-naming)

  CountingIterator(const char* at, std::size_t& count) : at_(at), count_(&count) {}

  reference operator*() const { return *at_; }
  bool operator==(const CountingIterator& other) const { return at_ == other.at_; }
  bool operator!=(const CountingIterator& other) const { return at_ != other.at_; }
  CountingIterator& operator++() {
    ++at_;
    ++*count_;
    return *this;
  }

 private:
  const char* at_;
  std::size_t* count_;
};

/// Throws InputError for what nlohmann_json rejects.
template <typename Handler>
void stream_json(std::string_view text, Handler& handler,
                 JsonComments comments = JsonComments::rejected) {
  JsonEvents<Handler> events(text, handler);
  nlohmann::json::sax_parse(CountingIterator(text.data(), handler.offset),
                            CountingIterator(text.data() + text.size(), handler.offset), &events,
                            nlohmann::json::input_format_t::json,
                            /*strict=*/true, comments == JsonComments::accepted);
}

}  // namespace optype_collector::internal
