#include "formats/ini.h"

#include <fmt/format.h>

#include <array>

#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// The first value of a key; empty if there is none. `section` and `key` must be in lower case, and
/// match in any case. The section "" is what precedes the first one.
std::string_view ini_value(std::string_view text, std::string_view section, std::string_view key,
                           const char* comment_marks = "#;") {
  text = without_bom(text);
  bool in_section = section.empty();
  while (!text.empty()) {
    std::string_view line = take_line(text);
    line = trim(line.substr(0, line.find_first_of(comment_marks)));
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

/// The value of a key under `[version]`. Throws InputError unless it can be a SoC's name.
std::string_view soc_value(std::string_view text, const char* key) {
  const std::string_view value = ini_value(text, "version", lower_case(key));
  if (value.empty()) {
    throw InputError(code::kBadFormat, fmt::format("no {}= line under [version]", key),
                     "The file must be as CANN ships it: ASCII or UTF-8 text.");
  }
  if (!is_alphanumeric(value.front())) {
    throw InputError(code::kBadFormat, fmt::format("{} is {}, which is no SoC name", key, value));
  }
  return value;
}

constexpr std::size_t kMaxListedVendors = 4096;

/// Which line of `config.ini` a program takes for the list of vendors.
enum class LineRule {
  first_with_keyword,  ///< the first that has the keyword anywhere, and is no `#` comment
  first_line,
  exact_start,  ///< the first that starts with the keyword; a BOM or a CR counts as text
};

/// One of the five programs that read `config.ini`, each in its own way.
struct PriorityReader {
  const char* name;
  LineRule rule;
  std::string_view keyword;
  bool trims_names;
};

/// The graph engine must come first, since `read_vendor_priority` compares the others with it.
constexpr std::array<PriorityReader, 5> kPriorityReaders = {{
    {"the graph engine", LineRule::first_with_keyword, "load_priority", true},
    {"the prototype and tiling loader", LineRule::first_line, "", true},
    {"the aclnn loader", LineRule::first_with_keyword, "priority", false},
    {"the AI CPU loader", LineRule::first_with_keyword, "load_priority", false},
    {"torch_npu", LineRule::exact_start, "load_priority=", false},
}};

std::string_view priority_line(std::string_view text, const PriorityReader& reader) {
  const bool is_exact = reader.rule == LineRule::exact_start;
  if (!is_exact) text = without_bom(text);
  while (!text.empty()) {
    // None of CANN's readers takes a bare CR for the end of a line.
    std::string_view line = take_until(text, '\n');
    if (!is_exact && ends_with(line, "\r")) line.remove_suffix(1);
    const std::size_t at = line.find(reader.keyword);
    if (reader.rule == LineRule::first_line) return line;
    if (is_exact ? at == 0 : at != std::string_view::npos && !starts_with(line, "#")) return line;
  }
  return {};
}

std::vector<std::string> priority_names(std::string_view text, const PriorityReader& reader) {
  std::string_view line = priority_line(text, reader);
  take_until(line, '=');
  std::vector<std::string> names;
  while (!line.empty()) {
    const std::string_view name = take_until(line, ',');
    if (trim(name).empty()) continue;
    if (names.size() == kMaxListedVendors) throw count_limit("vendors", kMaxListedVendors);
    names.emplace_back(reader.trims_names ? trim(name) : name);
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

std::string read_setting(std::string_view text, std::string_view key) {
  return std::string(ini_value(text, "", key, ""));  // A path may hold `#` or `;`.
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
