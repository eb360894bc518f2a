#include "formats/ini.h"

#include <fmt/format.h>

#include <array>

#include "util/diagnostics.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// Removes the first line from `text` and returns it, without LF or CRLF.
std::string_view take_line(std::string_view& text) {
  std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  if (ends_with(line, "\r")) line.remove_suffix(1);
  return line;
}

/// `section` and `key` are in lower case, and match in any. Section "" is before the first one.
std::string_view ini_value(std::string_view text, std::string_view section, std::string_view key) {
  text = without_bom(text);
  bool in_section = section.empty();
  while (!text.empty()) {
    std::string_view line = take_line(text);
    line = trim(line.substr(0, line.find_first_of("#;")));
    const std::size_t equals = line.find('=');
    if (starts_with(line, "[")) {
      in_section = lower_case(trim(line.substr(1, line.find(']') - 1))) == section;
    } else if (in_section && equals != std::string_view::npos &&
               lower_case(trim(line.substr(0, equals))) == key) {
      return trim(line.substr(equals + 1));
    }
  }
  return {};
}

std::string_view soc_value(std::string_view text, const char* key) {
  const std::string_view value = ini_value(text, "version", lower_case(key));
  if (value.empty()) {
    throw InputError("bad-format", fmt::format("no {}= line under [version]", key),
                     "The file must be as CANN ships it: ASCII or UTF-8 text.");
  }
  if (!is_alphanumeric(value.front())) {
    throw InputError("bad-format", fmt::format("{} is {}, which is no SoC name", key, value));
  }
  return value;
}

/// One of the four parts of CANN that read `config.ini`, each in its own way.
struct PriorityReader {
  const char* name;
  std::string_view keyword;  ///< takes the first line that has it; if empty, always line 1
  bool trims_names;
};

constexpr std::array<PriorityReader, 4> kPriorityReaders = {{
    {"the graph engine", "load_priority", true},
    {"the prototype and tiling loader", "", true},
    {"the aclnn loader", "priority", false},
    {"the AI CPU loader", "load_priority", false},
}};

std::string_view priority_line(std::string_view text, std::string_view keyword) {
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    if (keyword.empty()) return line;
    if (!starts_with(line, "#") && line.find(keyword) != std::string_view::npos) return line;
  }
  return {};
}

std::vector<std::string> priority_names(std::string_view text, const PriorityReader& reader) {
  const std::string_view line = priority_line(without_bom(text), reader.keyword);
  const std::size_t equals = line.find('=');
  std::vector<std::string> names;
  if (equals == std::string_view::npos) return names;
  for (const std::string_view name : split(line.substr(equals + 1), ',')) {
    if (!trim(name).empty()) names.emplace_back(reader.trims_names ? trim(name) : name);
  }
  return names;
}

std::string what_it_reads(const PriorityReader& reader, const std::vector<std::string>& names) {
  if (names.empty()) return fmt::format("{} reads no vendor", reader.name);
  return fmt::format("{} reads \"{}\"", reader.name, join(names, "\", \""));
}

}  // namespace

SocName read_platform_config(std::string_view text) {
  return {std::string(soc_value(text, "SoC_version")),
          lower_case(soc_value(text, "Short_SoC_version"))};
}

std::string read_version_info(std::string_view text) {
  const std::string_view of_package = ini_value(text, "", "custom_opp_compiler_version");
  return std::string(of_package.empty() ? ini_value(text, "", "version") : of_package);
}

VendorPriority read_vendor_priority(std::string_view text) {
  VendorPriority result{priority_names(text, kPriorityReaders.front()), {}};
  for (const PriorityReader& reader : kPriorityReaders) {
    const std::vector<std::string> names = priority_names(text, reader);
    if (names == result.names) continue;
    if (result.disagreements.empty()) {
      result.disagreements.push_back(what_it_reads(kPriorityReaders.front(), result.names));
    }
    result.disagreements.push_back(what_it_reads(reader, names));
  }
  return result;
}

}  // namespace optype_collector::internal
