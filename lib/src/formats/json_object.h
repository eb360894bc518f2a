#pragma once

#include <cstdint>
#include <initializer_list>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace optype_collector::internal {

/// Typed access to an object's fields. Every member throws an InputError that says which field of
/// which object is wrong.
class JsonObject {
 public:
  /// `label` names the object in messages, as in "entry 3".
  JsonObject(const nlohmann::json& value, std::string label);

  /// Throws if the object has any other key, and suggests the nearest one.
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
  /// A whole number that is not negative.
  [[nodiscard]] std::uint64_t number(const char* key) const;
  [[nodiscard]] const nlohmann::json& array(const char* key) const;
  [[nodiscard]] const nlohmann::json& object(const char* key) const;

  /// Throws. The message is `"<key>" of <label> <requirement>`.
  [[noreturn]] void reject(std::string_view key, std::string_view requirement) const;

 private:
  [[nodiscard]] const nlohmann::json& field(const char* key) const;

  const nlohmann::json& value_;
  std::string label_;
};

}  // namespace optype_collector::internal
