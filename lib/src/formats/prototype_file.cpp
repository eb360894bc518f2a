#include "formats/prototype_file.h"

#include <fmt/format.h>

#include "formats/json.h"
#include "formats/json_object.h"
#include "formats/listed_signature.h"
#include "model/signature_spelling.h"
#include "opdef/generated_apis.h"
#include "util/json_line.h"
#include "util/text.h"

namespace optype_collector::internal {

namespace {

/// Empty if it is missing or no string.
std::string text_field(const nlohmann::json& item, const char* key) {
  const auto found = item.find(key);
  return found != item.end() && found->is_string() ? found->get<std::string>() : "";
}

Operand described_operand(const nlohmann::json& item) {
  Operand operand{std::string(trim(text_field(item, "name"))),
                  listed_param(text_field(item, "param_type"))};
  const auto type = item.find("type");
  if (type == item.end()) return operand;
  std::string list;
  // `type` may be one string or an array of them, and nlohmann_json iterates over a lone string as
  // over an array of one. An item that is no string is written `?`. That is no dtype, so it makes
  // the dtypes of the operand unknown.
  for (const nlohmann::json& each : *type)
    (list += each.is_string() ? each.get<std::string>() : "?") += ',';
  operand.dtypes = dtypes_listed(list);
  return operand;
}

Attribute described_attribute(const nlohmann::json& item) {
  ListedAttribute listed{text_field(item, "type"), text_field(item, "param_type"), {}};
  if (const auto value = item.find("default_value"); value != item.end() && !value->is_null())
    listed.default_text = value->is_string() ? value->get<std::string>() : json_line(*value);
  return listed.named(trim(text_field(item, "name")));
}

/// The items under a key. There are none if the key is missing, and they are unknown unless it
/// holds objects that have names.
template <typename Item>
std::optional<std::vector<Item>> described_items(const nlohmann::json& prototype, const char* key,
                                                 Item (*read)(const nlohmann::json&)) {
  std::vector<Item> items;
  const auto found = prototype.find(key);
  if (found == prototype.end()) return items;
  if (!found->is_array() || found->size() > kMaxSignatureItems) return std::nullopt;
  for (const nlohmann::json& each : *found) {
    items.push_back(read(each));
    if (items.back().name.empty()) return std::nullopt;
  }
  return items;
}

/// A prototype with neither inputs nor outputs only reserves its name.
std::optional<Signature> described_signature(const nlohmann::json& prototype) {
  if (!prototype.contains("input_desc") && !prototype.contains("output_desc")) return std::nullopt;
  return Signature{described_items(prototype, "input_desc", described_operand),
                   described_items(prototype, "output_desc", described_operand),
                   described_items(prototype, "attr", described_attribute)};
}

}  // namespace

Declarations read_prototype_file(std::string_view text) {
  const nlohmann::json document = parse_document(text, JsonComments::rejected);
  if (!document.is_array() || document.empty()) {
    throw InputError(code::kBadFormat, R"(it lacks msOpGen's form, [{"op": "Name"}])");
  }
  Declarations found;
  for (const nlohmann::json& item : document) {
    const JsonObject prototype(item, fmt::format("item {}", found.size() + 1));
    found.push_back({std::string(trim(prototype.text("op"))), Kind::prototype});
    FileDeclaration& declaration = found.back();
    // A name with a stray character, such as `Add,`, would clash with nothing and so pass the
    // check.
    if (!is_identifier(declaration.name)) prototype.reject("op", "must be a C identifier");
    declaration.signature = shared(described_signature(item));
    if (declaration.signature)
      declaration.parameters = shared(generated_parameters(*declaration.signature));
  }
  find_json_lines(text, found);
  return found;
}

}  // namespace optype_collector::internal
