#include "formats/json_object.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "model/diagnostics.h"
#include "util/containers.h"
#include "util/nearest.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

bool is_text(const nlohmann::json& value) {
  return value.is_string() && !trim(value.get_ref<const std::string&>()).empty();
}

}  // namespace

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
