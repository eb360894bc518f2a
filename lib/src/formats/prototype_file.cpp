#include "formats/prototype_file.h"

#include <fmt/format.h>

#include "formats/json_document.h"
#include "util/text.h"

namespace optype_collector::internal {

Declarations read_prototype_file(std::string_view text) {
  const nlohmann::json document = parse_document(text, JsonComments::rejected);
  if (!document.is_array() || document.empty()) {
    throw InputError(code::kBadFormat, R"(it lacks msOpGen's form, [{"op": "Name"}])");
  }
  Declarations found;
  for (const nlohmann::json& item : document) {
    const JsonObject prototype(item, fmt::format("item {}", found.size() + 1));
    found.push_back({std::string(trim(prototype.text("op"))), Kind::prototype});
  }
  find_json_lines(text, found);
  return found;
}

}  // namespace optype_collector::internal
