#include "model/signature_spelling.h"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>
#include <locale>
#include <sstream>

#include "model/diagnostics.h"
#include "model/input_limits.h"
#include "model/spelling.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

using Alias = std::pair<std::string_view, std::string_view>;

/// The dtypes, each at the index of its number in `ge::DataType`. An attribute that holds a dtype
/// has that number as its value. The empty name keeps the place of a number that no dtype has.
constexpr std::array<std::string_view, 43> kDtypes = {
    "float32",       "float16",     "int8",          "int32",          "uint8",       "",
    "int16",         "uint16",      "uint32",        "int64",          "uint64",      "double",
    "bool",          "string",      "dual_sub_int8", "dual_sub_uint8", "complex64",   "complex128",
    "qint8",         "qint16",      "qint32",        "quint8",         "quint16",     "resource",
    "string_ref",    "dual",        "variant",       "bfloat16",       "undefined",   "int4",
    "uint1",         "int2",        "uint2",         "complex32",      "hifloat8",    "float8_e5m2",
    "float8_e4m3fn", "float8_e8m0", "float6_e3m2",   "float6_e2m3",    "float4_e2m1", "float4_e1m2",
    "hifloat4"};

constexpr std::array<Alias, 7> kDtypeAliases = {{{"float", "float32"},
                                                 {"fp32", "float32"},
                                                 {"fp16", "float16"},
                                                 {"half", "float16"},
                                                 {"bf16", "bfloat16"},
                                                 {"float64", "double"},
                                                 {"fp64", "double"}}};

/// The types of an attribute or of a list's items, by their loose spelling. `type` is an attribute
/// that holds a dtype, and it counts as `int` because tiling reads it as an integer.
constexpr std::array<Alias, 10> kElementTypes = {{{"int", "int"},
                                                  {"int32", "int"},
                                                  {"int64", "int"},
                                                  {"type", "int"},
                                                  {"float", "float"},
                                                  {"float32", "float"},
                                                  {"bool", "bool"},
                                                  {"str", "str"},
                                                  {"string", "str"},
                                                  {"tensor", "tensor"}}};

constexpr std::string_view kListPrefix = "list";

/// Empty if the table lacks the name.
template <typename Aliases>
std::string_view aliased(const Aliases& aliases, std::string_view name) {
  for (const auto& [alias, meaning] : aliases) {
    if (alias == name) return meaning;
  }
  return {};
}

std::string_view without_prefix(std::string_view text, std::string_view prefix) {
  return starts_with(text, prefix) ? text.substr(prefix.size()) : text;
}

std::optional<std::size_t> dtype_number(std::string_view written) {
  const std::string lower =
      lower_case(without_prefix(without_prefix(written, "ge::"), "DataType::"));
  std::string_view name = without_prefix(lower, "dt_");
  if (const std::string_view meaning = aliased(kDtypeAliases, name); !meaning.empty())
    name = meaning;
  const auto* const found = std::find(kDtypes.begin(), kDtypes.end(), name);
  if (name.empty() || found == kDtypes.end()) return std::nullopt;
  return static_cast<std::size_t>(found - kDtypes.begin());
}

/// The value of a decimal or hexadecimal literal, which may have a C++ suffix, as `10UL` has.
std::optional<std::int64_t> integer_in(std::string_view text) {
  text = text.substr(0, text.find_last_not_of("uUlL") + 1);
  if (starts_with(text, "+")) text.remove_prefix(1);
  const bool is_hex = starts_with(text, "0x") || starts_with(text, "0X");
  if (is_hex) text.remove_prefix(2);
  std::int64_t value = 0;
  const char* end = text.data() + text.size();
  const std::from_chars_result read = std::from_chars(text.data(), end, value, is_hex ? 16 : 10);
  return read.ec == std::errc() && read.ptr == end ? std::optional(value) : std::nullopt;
}

/// The value of a literal such as `2`, `1e-5` or `0.5f`. It is read by a stream because GCC 10 has
/// no `from_chars` for floating point, and `strtod` goes by the locale of the program that links
/// us.
std::optional<double> number_in(std::string_view text) {
  if (const std::optional<std::int64_t> whole = integer_in(text))
    return static_cast<double>(*whole);
  std::istringstream digits(std::string(text.substr(0, text.find_last_not_of("fFlL") + 1)));
  digits.imbue(std::locale::classic());
  double value = 0;
  return digits >> value && digits.eof() ? std::optional(value) : std::nullopt;
}

std::optional<std::string> int_spelling(std::string_view text) {
  if (const std::optional<std::int64_t> value = integer_in(text)) return std::to_string(*value);
  if (text == "true" || text == "false") return text == "true" ? "1" : "0";
  if (const std::optional<double> value = number_in(text))
    return fmt::format("{}", std::trunc(*value));
  // A dtype counts as its number only if it is spelled as the enumerator is: `DT_INT8`, not `int8`.
  const std::optional<std::size_t> dtype =
      text.find("DT_") == std::string_view::npos ? std::nullopt : dtype_number(text);
  return dtype ? std::optional(std::to_string(*dtype)) : std::nullopt;
}

std::optional<std::string> float_spelling(std::string_view text) {
  const std::optional<double> value = number_in(text);
  if (!value || std::abs(*value) > std::numeric_limits<float>::max()) return std::nullopt;
  return fmt::format("{}", static_cast<float>(*value) + 0.0F);  // The sum turns -0 into 0.
}

std::optional<std::string> bool_spelling(std::string_view text) {
  std::string lower = lower_case(text);
  if (lower == "true" || lower == "false") return lower;
  const std::optional<double> value = number_in(text);
  return value ? std::optional<std::string>(*value == 0 ? "false" : "true") : std::nullopt;
}

bool is_enclosed(std::string_view text, char opener, char closer) {
  return text.size() >= 2 && text.front() == opener && text.back() == closer;
}

/// Splits at the commas that are in no inner list.
std::vector<std::string_view> list_items(std::string_view text) {
  std::vector<std::string_view> items;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    depth += text[at] == '[' || text[at] == '{' ? 1 : text[at] == ']' || text[at] == '}' ? -1 : 0;
    if (text[at] != ',' || depth != 0) continue;
    items.push_back(text.substr(start, at - start));
    start = at + 1;
  }
  if (!trim(text.substr(start)).empty()) items.push_back(text.substr(start));
  return items;
}

std::optional<std::string> list_spelling(std::string_view type, std::string_view text) {
  if (text.empty()) return std::nullopt;
  if (is_enclosed(text, '[', ']') || is_enclosed(text, '{', '}') || is_enclosed(text, '(', ')'))
    text = text.substr(1, text.size() - 2);
  const std::string element_type = attribute_type_named(type.substr(kListPrefix.size()));
  std::vector<std::string> items;
  for (const std::string_view item : list_items(text)) {
    std::optional<std::string> spelled = default_spelling(element_type, item);
    if (!spelled) return std::nullopt;
    items.push_back(std::move(*spelled));
  }
  return "[" + join(items) + "]";
}

}  // namespace

std::optional<std::vector<std::string>> dtypes_named(const std::vector<std::string_view>& items) {
  // Repeats are dropped before the lookup to save time, and after it because aliases give more.
  std::vector<std::string_view> written;
  for (const std::string_view item : items) {
    if (!trim(item).empty() && (written.empty() || written.back() != trim(item)))
      written.push_back(trim(item));
  }
  sort_unique(written);
  std::vector<std::string> dtypes;
  for (const std::string_view item : written) {
    const std::optional<std::size_t> number = dtype_number(item);
    if (!number) return std::nullopt;
    dtypes.emplace_back(kDtypes.at(*number));
  }
  sort_unique(dtypes);
  return dtypes.empty() ? std::nullopt : std::optional(std::move(dtypes));
}

std::optional<std::vector<std::string>> dtypes_listed(std::string_view list) {
  // A list names each dtype once for every combination, so nearly all items are repeats.
  std::vector<std::string_view> distinct;
  while (!list.empty()) {
    const std::string_view item = trim(take_until(list, ','));
    if (!contains(distinct, item)) distinct.push_back(item);
    // So many cannot all be dtypes, even with aliases, and searching them would take ever longer.
    if (distinct.size() > 2 * kDtypes.size()) return std::nullopt;
  }
  return dtypes_named(distinct);
}

std::string attribute_type_named(std::string_view name) {
  constexpr std::size_t kDeepestList = 2;
  const std::string loose = loose_spelling(trim(name));
  std::string_view element = loose;
  std::size_t depth = 0;
  // `list_list_int` loses each `list`, and is then built up again as `listInt` and `listListInt`.
  for (; depth < kDeepestList && starts_with(element, kListPrefix); ++depth)
    element.remove_prefix(kListPrefix.size());
  std::string type(aliased(kElementTypes, element));
  for (; depth > 0 && !type.empty(); --depth) {
    type.front() = static_cast<char>(type.front() - 'a' + 'A');
    type.insert(0, kListPrefix);
  }
  return type;
}

std::optional<std::string> default_spelling(std::string_view type, std::string_view literal) {
  const std::string_view text = trim(literal);
  if (type == "int") return int_spelling(text);
  if (type == "float") return float_spelling(text);
  if (type == "bool") return bool_spelling(text);
  if (starts_with(type, kListPrefix)) return list_spelling(type, text);
  if (type != "str") return std::nullopt;
  const bool is_quoted = is_enclosed(text, '"', '"') || is_enclosed(text, '\'', '\'');
  return std::string(is_quoted ? text.substr(1, text.size() - 2) : text);
}

std::string listed_default(std::string_view type, const std::string& value) {
  if (type != "float" && type != "listFloat") return value;
  // `{:g}` keeps six significant digits. An item that is no number becomes `nan`, which
  // `default_spelling` refuses, so the value is then returned unchanged.
  std::string_view text = value;
  if (is_enclosed(text, '[', ']')) text = text.substr(1, text.size() - 2);
  std::vector<std::string> items;
  for (const std::string_view item : list_items(text))
    items.push_back(fmt::format("{:g}", number_in(trim(item)).value_or(NAN)));
  return default_spelling(type, type == "float" ? join(items) : "[" + join(items) + "]")
      .value_or(value);
}

bool are_equal_defaults(std::string_view type, const std::string& left, const std::string& right) {
  return left == right || listed_default(type, left) == right ||
         listed_default(type, right) == left;
}

std::string parameter_type_spelling(std::string_view type) {
  const std::size_t end = std::min(type.find_first_of("*&"), type.size());
  const std::string_view base = type.substr(0, end);
  const std::string pointers(type.substr(end));
  if (base == "size_t") return "uint64_t" + pointers;
  // A plain `char` is signed on x86_64 and unsigned on aarch64, so no one integer type spells it.
  if (base == "char") return std::string(type);
  std::string_view sign;
  std::string_view bits = "32";
  for (const std::string_view word : split(base, ' ')) {
    if (word == "unsigned") {
      sign = "u";
    } else if (word == "long" || word == "short" || word == "char") {
      bits = word == "long" ? "64" : word == "short" ? "16" : "8";
    } else if (word != "int" && word != "signed") {
      return std::string(type);
    }
  }
  return std::string(sign).append("int").append(bits).append("_t").append(pointers);
}

void check_signature_size(std::size_t items) {
  if (items > kMaxSignatureItems) throw count_limit("items in a signature", kMaxSignatureItems);
}

Signature signature_of(const Interface& interface) {
  Signature signature{{}, {}, std::vector<Attribute>(), /*has_attribute_order=*/false};
  if (interface.inputs <= kMaxSignatureItems) signature.inputs.emplace(interface.inputs);
  if (interface.outputs <= kMaxSignatureItems) signature.outputs.emplace(interface.outputs);
  for (const std::string& name : interface.attributes) signature.attributes->push_back({name});
  return signature;
}

std::optional<Signature> signature_of(const Interface& interface, Kind kind) {
  if (kind != Kind::ai_core && kind != Kind::prototype) return std::nullopt;
  Signature signature = signature_of(interface);
  if (kind == Kind::prototype) signature.inputs = signature.outputs = std::nullopt;
  return signature;
}

std::optional<Interface> interface_of(const Signature& signature) {
  if (!signature.inputs || !signature.outputs || !signature.attributes) return std::nullopt;
  std::vector<std::string> names = mapped(*signature.attributes, &Attribute::name);
  sort_unique(names);
  return Interface{signature.inputs->size(), signature.outputs->size(), std::move(names)};
}

}  // namespace optype_collector::internal
