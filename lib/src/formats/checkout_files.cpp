#include "formats/checkout_files.h"

#include "formats/json.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// Null if `value` is no object with this key.
const nlohmann::json* member_of(const nlohmann::json* value, const char* key) {
  return value != nullptr && value->contains(key) ? &value->at(key) : nullptr;
}

}  // namespace

std::vector<std::string> read_preset_vendors(std::string_view text) {
  const nlohmann::json document = parse_document(text, JsonComments::accepted);
  const nlohmann::json* presets = member_of(&document, "configurePresets");
  std::vector<std::string> vendors;
  if (presets == nullptr) return vendors;
  for (const nlohmann::json& preset : *presets) {
    const nlohmann::json* vendor = member_of(member_of(&preset, "cacheVariables"), "vendor_name");
    // CMake allows both `"vendor_name": "acme"` and `"vendor_name": {"value": "acme"}`.
    if (vendor != nullptr && vendor->is_object()) vendor = member_of(vendor, "value");
    if (vendor != nullptr && vendor->is_string()) vendors.push_back(vendor->get<std::string>());
  }
  return vendors;
}

std::vector<std::string> read_submodule_paths(std::string_view text) {
  if (contains(text, '\0'))
    throw InputError(code::kBadFormat, "it holds NUL bytes", "Save the file as UTF-8.");
  std::vector<std::string> paths;
  while (!text.empty()) {
    std::string_view line = take_line(text);
    if (lower_case(trim(take_until(line, '='))) != "path") continue;
    line = trim(line);
    // In git's syntax, `#` and `;` start a comment unless they are in quotes.
    line = starts_with(line, "\"") ? line.substr(1, line.find('"', 1) - 1)
                                   : trim(line.substr(0, line.find_first_of("#;")));
    if (!line.empty()) paths.emplace_back(line);
  }
  return paths;
}

bool is_image_manifest(std::string_view text) {
  const nlohmann::json document = parse_document(text, JsonComments::rejected);
  // `docker save` writes an array with one object for each image: `[{"Layers": [...]}]`.
  return document.is_array() &&
         any(document, [](const nlohmann::json& image) { return image.contains("Layers"); });
}

}  // namespace optype_collector::internal
