#include "formats/json.h"

#include <fmt/format.h>

#include <algorithm>
#include <istream>

namespace optype_collector::internal {
namespace {

InputError json_syntax_error(std::string_view text, std::size_t position,
                             const nlohmann::json::exception& cause) {
  // The message starts with an id such as `[json.exception.parse_error.101] `, which is dropped. It
  // can quote a token of any length, so it is also cut short.
  constexpr std::size_t kMaxLength = 240;
  std::string_view message = cause.what();
  message.remove_prefix(message.find("] ") + 2);
  std::string reason(message.substr(0, kMaxLength));
  if (message.size() > kMaxLength) reason += "...";

  // Only a parse error has the line in its message.
  if (dynamic_cast<const nlohmann::json::parse_error*>(&cause) == nullptr) {
    const std::string_view before = text.substr(0, position);
    reason =
        fmt::format("at line {}: {}", std::count(before.begin(), before.end(), '\n') + 1, reason);
  }
  return {code::kJsonParse, reason, "The file must be valid JSON, saved as UTF-8."};
}

/// Narrows nlohmann's SAX interface to the events of a JsonHandler, and limits the depth. It also
/// serves the text, since that is the only way to learn how far nlohmann_json has read.
class JsonEvents : public std::streambuf {
 public:
  JsonEvents(std::string_view text, JsonHandler& handler) : text_(text), handler_(handler) {
    char* const start = const_cast<char*>(text.data());
    setg(start, start, start + text.size());
  }

  // nlohmann_json calls these by name, and goes on reading as long as they return true.
  bool null() { return scalar(nullptr); }
  bool boolean(bool value) { return scalar(value); }
  bool number_integer(nlohmann::json::number_integer_t value) { return scalar(value); }
  bool number_unsigned(nlohmann::json::number_unsigned_t value) { return scalar(value); }
  bool number_float(double value, const std::string& /*text*/) { return scalar(value); }
  static bool binary(nlohmann::json::binary_t& /*value*/) { return true; }
  bool start_object(std::size_t /*size*/) { return open(/*is_object=*/true); }
  bool start_array(std::size_t /*size*/) { return open(/*is_object=*/false); }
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
  bool scalar(const nlohmann::json& value) {
    handler_.scalar(value);
    return true;
  }

  bool open(bool is_object) {
    ++handler_.depth;
    if (handler_.depth > kMaxJsonDepth)
      throw InputError(code::kLimit,
                       fmt::format("JSON nesting is over the limit of {} levels", kMaxJsonDepth));
    handler_.offset = static_cast<std::size_t>(gptr() - eback());
    handler_.open(is_object);
    return true;
  }

  bool close() {
    handler_.offset = static_cast<std::size_t>(gptr() - eback());
    handler_.close();
    --handler_.depth;
    return true;
  }

  std::string_view text_;
  JsonHandler& handler_;
};

}  // namespace

void stream_json(std::string_view text, JsonHandler& handler, JsonComments comments) {
  JsonEvents events(text, handler);
  std::istream stream(&events);
  nlohmann::json::sax_parse(stream, &events, nlohmann::json::input_format_t::json, /*strict=*/true,
                            comments == JsonComments::accepted);
}

void find_json_lines(std::string_view text, Declarations& declarations) {
  std::uint32_t line = 1;
  for (FileDeclaration& each : declarations) {
    const std::size_t at = text.find('"' + each.name + '"');
    if (at == std::string_view::npos) return;  // It is written with escapes.
    line += static_cast<std::uint32_t>(std::count(text.begin(), text.begin() + at, '\n'));
    each.line = line;
    text.remove_prefix(at + 1);
  }
}

nlohmann::json parse_document(std::string_view text, JsonComments comments) {
  nlohmann::json document;
  DocumentBuilder builder(document);
  stream_json(text, builder, comments);
  return document;
}

}  // namespace optype_collector::internal
