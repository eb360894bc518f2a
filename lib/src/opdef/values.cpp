#include "opdef/values.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "cpp/variables.h"
#include "model/signature_spelling.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// A longer value is unknown. Constants can repeat each other, so a short file could fill memory.
constexpr std::size_t kLongestValue = 4096;

/// The quick scan of a list searches the names so far for each token, so it gives up at this many.
constexpr std::size_t kMostDtypes = 48;

bool is_scalar_type(std::string_view name) {
  constexpr std::array<std::string_view, 12> kTypes = {
      "int",     "long",     "float",    "double", "bool",   "int32_t",
      "int64_t", "uint32_t", "uint64_t", "size_t", "string", "AscendString"};
  return contains(kTypes, name);
}

bool is_list_type(std::string_view name) {
  return name == "vector" || name == "initializer_list" || name == "TensorType" ||
         name == "OrderedTensorTypeList" || name == "ListTensorType";
}

bool is_list(Expression value) { return value[0] == "{" && value.closer_of(0) + 1 == value.size(); }

/// Takes off one pair of parentheses, cast or constructor. Nothing if there is none.
std::optional<Expression> unwrapped(Expression value) {
  static constexpr std::array<std::string_view, 2> kEmptyList = {"{", "}"};
  const auto opens = [](std::string_view token) { return token == "(" || token == "{"; };
  const auto opener =
      static_cast<std::size_t>(std::find_if(value.begin(), value.end(), opens) - value.begin());
  if (opener == value.size() || value[0] == "{") return std::nullopt;
  const std::size_t closer = value.closer_of(opener);
  const Expression inside = value.between(opener + 1, closer);
  if (closer + 1 != value.size()) {
    // Something follows the brackets, so this can only be a cast such as `(int64_t)1`.
    const Expression rest = value.from(closer + 1);
    const bool is_cast = opener == 0 && is_scalar_type(inside.name()) && fits_type(inside, rest);
    return is_cast ? std::optional(rest) : std::nullopt;
  }
  const std::string_view type = value.between(0, std::min(value.find("<"), opener)).name();
  if (opener == 0) return inside;
  if (type == "static_cast" || is_scalar_type(type))
    // A cast that would change the value, such as `int(1.5)`, makes it unknown, which is empty.
    return fits_type(value.between(0, opener), inside) ? inside : Expression();
  if (!is_list_type(type)) return std::nullopt;
  // `vector<int>{1, 2}` and `vector<int>({1, 2})` both give `{1, 2}`, and `vector<int>()` gives
  // `{}`.
  if (value[opener] == "{") return value.from(opener);
  return inside.empty() ? Expression(kEmptyList.data(), kEmptyList.size()) : inside;
}

/// The name itself unless it is one of the limits that a default is often set to.
std::string number_named(std::string_view name) {
  if (name == "INT64_MAX") return std::to_string(INT64_MAX);
  if (name == "INT64_MIN") return std::to_string(INT64_MIN);
  if (name == "INT32_MAX" || name == "INT_MAX") return std::to_string(INT32_MAX);
  return name == "INT32_MIN" || name == "INT_MIN" ? std::to_string(INT32_MIN) : std::string(name);
}

/// Turns an octal number into a decimal one, since CANN's lists have only those. Other text stays
/// as it is. Empty if the value is not certain, as for `-1u`.
std::string as_decimal(const std::string& number) {
  const bool is_negative = starts_with(number, "-");
  const std::string_view digits = std::string_view(number).substr(is_negative ? 1 : 0);
  if (!is_digit(digits.empty() ? ' ' : digits[0])) return number;
  if (is_negative && digits.find_first_of("uU") != std::string_view::npos) return {};
  // Only a whole number with a leading 0 and more digits is octal: `010`, but not `0x10` or `01.5`.
  if (digits[0] != '0' || digits.size() == 1 || !is_digit(digits[1]) ||
      digits.find_first_of(".eE") != std::string_view::npos)
    return number;
  constexpr int kOctal = 8;
  std::int64_t value = 0;
  const char* end = digits.data() + digits.find_last_not_of("uUlL") + 1;
  const std::from_chars_result read = std::from_chars(digits.data(), end, value, kOctal);
  return read.ec == std::errc() && read.ptr == end ? std::to_string(is_negative ? -value : value)
                                                   : "";
}

/// Literals that stand side by side are one. One with an escape is unknown.
std::optional<std::string> joined_text(Expression value) {
  std::string text = "\"";
  for (const std::string_view token : value) {
    if (!is_string_literal(token) || contains(token, '\\') ||
        text.size() + token.size() > kLongestValue)
      return std::nullopt;
    text += token.substr(1, token.size() - 2);
  }
  return value.empty() ? std::nullopt : std::optional(text + "\"");
}

}  // namespace

Expression CppValues::bare(Expression value) const {
  // The limit ends the search if constants name each other in a circle.
  constexpr int kMostSteps = 16;
  if (value[0] == "{") return value.size() <= kLongestValue ? value : Expression();
  for (int step = 0; step < kMostSteps && value.size() <= kLongestValue; ++step) {
    const std::string_view name = value.name();
    // What a library's namespace holds is no constant of this file, even under the same name.
    const bool may_be_ours = !name.empty() && constants_ && value[0] != "ge" && value[0] != "std";
    Expression constant;
    if (may_be_ours) {
      // Of `a::b::name`, only the last qualifier is looked up: `b::name`.
      constant = value.size() == 1 ? constants_(name)
                                   : constants_(qualified_name(value[value.size() - 3], name));
    }
    const std::optional<Expression> inner = constant.empty() ? unwrapped(value) : constant;
    if (!inner) return value;
    value = *inner;
  }
  return {};
}

std::optional<std::string> CppValues::literal(Expression value, Shape shape,
                                              std::size_t& room) const {
  value = bare(value);
  std::optional<std::string> text;
  if (shape.lists > 0) {
    if (!is_list(value) || room == 0) return std::nullopt;
    // A list uses up room even if it is empty, so that nested empty lists are limited too.
    --room;
    std::vector<std::string> items;
    for (const Expression item : value.inside(0).items()) {
      text = literal(item, {shape.lists - 1, shape.is_text}, room);
      if (!text) return std::nullopt;
      items.push_back(std::move(*text));
    }
    return "{" + join(items) + "}";
  }
  // A single value may stand in braces, as in `int n{1}`.
  const auto single = [&](Expression each) { return is_list(each) ? bare(each.inside(0)) : each; };
  value = single(value);
  if (shape.is_text) {
    text = joined_text(value);
  } else if (!value.name().empty()) {
    text = number_named(value.name());
  } else {
    // The tokens split a number at its point and at the sign of its exponent.
    const bool is_negative = value[0] == "-";
    text = is_negative ? "-" : "";
    for (const std::string_view token : is_negative ? single(bare(value.from(1))) : value)
      *text += number_named(token.substr(0, kLongestValue));
    text = as_decimal(*text);
  }
  if (!text || text->empty() || text->size() > room) return std::nullopt;
  room -= text->size();
  return text;
}

std::optional<std::string> CppValues::spelled(std::string_view type, Expression value) const {
  const std::size_t lists = starts_with(type, "listList") ? 2 : starts_with(type, "list") ? 1 : 0;
  std::size_t room = kLongestValue;
  const std::optional<std::string> text =
      literal(value, {lists, type == "str" || ends_with(type, "Str")}, room);
  return text ? default_spelling(type, *text) : std::nullopt;
}

std::optional<std::vector<std::string>> CppValues::dtypes(Expression list) const {
  list = bare(list);
  // A list may stand in two pairs of braces, as in `TensorType{{DT_FLOAT}}`.
  if (is_list(list) && is_list(list.inside(0))) list = list.inside(0);
  const Expression inside = is_list(list) ? list.between(1, list.size() - 1) : list;
  std::vector<std::string_view> names;
  names.reserve(kMostDtypes);
  // An operator repeats a few plain names hundreds of times. Such a list is only scanned, since
  // splitting it into items takes much longer.
  bool is_plain = true;
  for (const std::string_view token : inside) {
    if (starts_with(token, "DT_")) {
      if (!contains(names, token)) names.push_back(token);
      is_plain = names.size() < kMostDtypes;
    } else {
      is_plain = token == "," || token == "::" || token == "ge";
    }
    if (!is_plain) break;
  }
  if (!is_plain) {
    std::vector<Expression> items = inside.items();
    // `std::vector<ge::DataType>(count, DT_INT32)` repeats one dtype, so the count is dropped.
    if (!is_list(list) && items.size() == 2) items.erase(items.begin());
    names.clear();
    for (const Expression item : items) {
      names.push_back(enumerator(item));
      if (!starts_with(names.back(), "DT_")) return std::nullopt;
    }
  }
  if (names != last_names_) {
    last_names_ = names;
    last_dtypes_ = dtypes_named(names);
  }
  return last_dtypes_;
}

}  // namespace optype_collector::internal
