#include "formats/allow_file.h"

#include <fmt/format.h>

#include "formats/json_document.h"

namespace optype_collector::internal {
namespace {

constexpr std::uint64_t kAllowFileVersion = 1;

AllowEntry read_allow_entry(const JsonObject& fields) {
  fields.allow_only({"optype", "packages", "socs", "winner", "reason"});
  AllowEntry entry;
  entry.optype = fields.text("optype");
  entry.packages = fields.texts("packages");
  if (fields.has("socs")) entry.socs = fields.texts("socs");
  if (fields.has("winner")) entry.winner = fields.text("winner");
  entry.reason = fields.text("reason");
  return entry;
}

}  // namespace

std::vector<AllowEntry> read_allow_file(std::string_view text) {
  const nlohmann::json document = parse_document(text, JsonComments::accepted);
  const JsonObject top(document, "the file");
  top.check_version(kAllowFileVersion);
  top.allow_only({"version", "allow"});
  std::vector<AllowEntry> entries;
  for (const nlohmann::json& item : top.array("allow")) {
    entries.push_back(read_allow_entry({item, fmt::format("entry {}", entries.size() + 1)}));
  }
  return entries;
}

std::string allow_file_text(const std::vector<AllowEntry>& entries) {
  std::string text = fmt::format("{{\n  \"version\": {},\n  \"allow\": [", kAllowFileVersion);
  for (const AllowEntry& entry : entries) {
    text += &entry == &entries.front() ? "\n" : ",\n";
    text += fmt::format(R"(    {{"optype": {}, "packages": {})", json_line(entry.optype),
                        json_line(entry.packages));
    if (!entry.socs.empty()) text += ", \"socs\": " + json_line(entry.socs);
    if (!entry.winner.empty()) text += ", \"winner\": " + json_line(entry.winner);
    text += ",\n     \"reason\": " + json_line(entry.reason) + "}";
  }
  return text + "\n  ]\n}\n";
}

}  // namespace optype_collector::internal
