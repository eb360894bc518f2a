#include "formats/json.h"

#include <algorithm>
#include <istream>

#include "util/containers.h"
#include "util/nearest.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

InputError json_syntax_error(std::string_view text, std::size_t position,
                             const nlohmann::json::exception& cause) {
  // The message starts with an exception id, and can quote a token of any length.
  constexpr std::size_t kMaxLength = 240;
  std::string_view message = cause.what();
  message.remove_prefix(message.find("] ") + 2);
  std::string reason(message.substr(0, kMaxLength));
  if (message.size() > kMaxLength) reason += "...";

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
  bool scalar(const nlohmann::json& value) {
    handler_.scalar(value);
    return true;
  }

  bool open(bool is_object) {
    if (++handler_.depth > kMaxJsonDepth)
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

bool is_text(const nlohmann::json& value) {
  return value.is_string() && !trim(value.get_ref<const std::string&>()).empty();
}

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

JsonObject::JsonObject(const nlohmann::json& value, std::string label)
    : value_(value), label_(std::move(label)) {
  if (!value.is_object()) throw InputError(code::kBadFormat, label_ + " must be a JSON object");
}

void JsonObject::allow_only(std::initializer_list<std::string_view> keys) const {
  for (const auto& item : value_.items()) {
    if (contains(keys, item.key())) continue;
    throw InputError(code::kBadFormat,
                     fmt::format(R"({} has the unknown key "{}"; the nearest is "{}" (known: {}))",
                                 label_, item.key(), nearest(item.key(), keys),
                                 join(std::vector<std::string>(keys.begin(), keys.end()))));
  }
}

void JsonObject::check_version(std::uint64_t newest) const {
  const std::uint64_t version = number("version");
  if (version == 0) reject("version", "must be 1 or more");
  if (version > newest) {
    throw InputError(
        code::kBadFormat,
        fmt::format("its version {} is newer than {}, the last that this release reads", version,
                    newest),
        "Upgrade optype_collector.");
  }
}

std::string JsonObject::text(const char* key) const {
  if (!is_text(field(key))) reject(key, "must be a string that is not empty");
  return field(key).get<std::string>();
}

std::vector<std::string> JsonObject::texts(const char* key) const {
  const nlohmann::json& items = field(key);
  if (!items.is_array() || items.empty() || !std::all_of(items.begin(), items.end(), is_text)) {
    reject(key, "must be an array of one or more names");
  }
  return items.get<std::vector<std::string>>();
}

std::vector<std::string> JsonObject::texts_if_any(const char* key) const {
  if (!has(key)) return {};
  const nlohmann::json& items = field(key);
  if (!items.is_array() || !std::all_of(items.begin(), items.end(), is_text))
    reject(key, "must be an array of strings that are not empty");
  return items.get<std::vector<std::string>>();
}

std::uint64_t JsonObject::number(const char* key) const {
  if (!field(key).is_number_unsigned()) reject(key, "must be a whole number");
  return field(key).get<std::uint64_t>();
}

const nlohmann::json& JsonObject::array(const char* key) const {
  if (!field(key).is_array()) reject(key, "must be an array");
  return field(key);
}

const nlohmann::json& JsonObject::object(const char* key) const {
  if (!field(key).is_object()) reject(key, "must be an object");
  return field(key);
}

void JsonObject::reject(std::string_view key, std::string_view requirement) const {
  throw InputError(code::kBadFormat, fmt::format("\"{}\" of {} {}", key, label_, requirement));
}

const nlohmann::json& JsonObject::field(const char* key) const {
  const auto found = value_.find(key);
  if (found == value_.end()) reject(key, "is missing");
  return *found;
}

}  // namespace optype_collector::internal
