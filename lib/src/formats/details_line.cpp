#include "formats/details_line.h"

#include <array>

#include "model/diagnostics.h"
#include "model/signature_spelling.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

using Words = std::vector<std::string>;

/// The start of a dtype is shortened where a digit follows: `float16` is written `f16`.
constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kDtypeStems = {
    {{"float", "f"}, {"bfloat", "bf"}, {"int", "i"}, {"uint", "u"}, {"complex", "c"}}};

/// What follows an operand's name. The reader takes the first mark that the word ends with. Every
/// word ends with the empty mark, so that one must come last.
constexpr std::array<std::pair<std::optional<Param>, std::string_view>, 4> kParamMarks = {
    {{Param::optional, "?"}, {Param::dynamic, "*"}, {std::nullopt, "~"}, {Param::required, ""}}};

InputError malformed_line() { return {code::kBadFormat, "it is no signature"}; }

/// Turns `float16` into `f16`, and `f16` into `float16`.
std::string with_other_stem(std::string_view dtype) {
  const std::string_view stem = dtype.substr(0, dtype.find_first_of("0123456789"));
  for (const auto& [full, brief] : kDtypeStems) {
    if (stem.size() < dtype.size() && (stem == full || stem == brief))
      return std::string(stem == full ? brief : full) += dtype.substr(stem.size());
  }
  return std::string(dtype);
}

/// Adds a word for each operand, or `?` if the operands are unknown. `last` has the dtypes that `^`
/// would repeat. It carries over from the inputs to the outputs, as in `x:f16 -> y:^`.
void write_operands(const std::optional<std::vector<Operand>>& operands, Words& last,
                    Words& words) {
  if (!operands) return words.push_back("?");
  for (const Operand& each : *operands) {
    std::string& word = words.emplace_back(each.name.empty() ? "-" : percent_encoded(each.name));
    for (const auto& [param, mark] : kParamMarks) word += param == each.param ? mark : "";
    if (!each.dtypes) continue;
    Words dtypes;
    for (const std::string& dtype : *each.dtypes) dtypes.push_back(with_other_stem(dtype));
    (word += ':') += *each.dtypes == last ? "^" : join(dtypes, ",");
    last = *each.dtypes;
  }
}

/// Words are parted by spaces, so the default `[0, 1]` is written `[0,1]`. Any other comma is
/// percent-encoded, so the reader can put the spaces back.
std::string encoded_default(std::string_view value) {
  constexpr std::string_view kPlain = ".+-/[]";
  std::string encoded;
  for (std::size_t end = 0; (end = value.find(", ")) != std::string_view::npos;) {
    (encoded += percent_encoded(value.substr(0, end), kPlain)) += ',';
    value.remove_prefix(end + 2);
  }
  return encoded + percent_encoded(value, kPlain);
}

std::string attribute_word(const Attribute& attribute) {
  const std::string word = percent_encoded(attribute.name) + ":" + attribute.type;
  // `has_default` is an optional: false gives `k:int`, and unknown gives `k:int~`.
  if (attribute.has_default != true) return attribute.has_default ? word : word + "~";
  return word + "=" + (attribute.default_value ? encoded_default(*attribute.default_value) : "?");
}

std::string signature_line(const Signature& signature) {
  Words words;
  Words last;
  write_operands(signature.inputs, last, words);
  words.emplace_back("->");
  write_operands(signature.outputs, last, words);
  words.emplace_back(signature.has_attribute_order ? ";" : ";~");
  if (!signature.attributes) words.emplace_back("?");
  for (const Attribute& each : signature.attributes.value_or(std::vector<Attribute>()))
    words.push_back(attribute_word(each));
  // A signature without attributes ends after its outputs.
  if (words.back() == ";") words.pop_back();
  return join(words, " ");
}

/// `last` has the dtypes that `^` repeats.
Operand operand_in(std::string_view word, std::optional<Words>& last) {
  std::string_view name = take_until(word, ':');
  const auto* const mark =
      std::find_if(kParamMarks.begin(), kParamMarks.end(),
                   [&](const auto& each) { return ends_with(name, each.second); });
  name.remove_suffix(mark->second.size());
  Operand operand{name == "-" ? "" : percent_decoded(name), mark->first};
  // `word` now holds what followed the colon. An operand without that has unknown dtypes.
  if (word.empty()) return operand;
  if (word != "^") {
    std::string dtypes;
    while (!word.empty()) (dtypes += with_other_stem(take_until(word, ','))) += ',';
    last = dtypes_listed(dtypes);
  }
  operand.dtypes = last;
  return operand;
}

Attribute attribute_in(std::string_view word) {
  if (!contains(word, ':')) throw malformed_line();
  Attribute attribute{percent_decoded(take_until(word, ':'))};
  attribute.has_default = contains(word, '=');
  std::string_view type = take_until(word, '=');
  if (ends_with(type, "~")) {
    type.remove_suffix(1);
    attribute.has_default.reset();
  }
  attribute.type = attribute_type_named(type);
  // `word` now holds what followed the `=`. `?` says that the default exists, but is unknown.
  if (attribute.has_default != true || word == "?") return attribute;
  std::string spaced;
  for (const char c : word) spaced += c == ',' ? ", " : std::string(1, c);
  attribute.default_value = percent_decoded(spaced);
  return attribute;
}

/// Reads the words of one of a signature's three parts.
template <typename Read>
auto items_in(std::string_view part, Read read) {
  std::optional<std::vector<decltype(read(part))>> items;
  part = trim(part);
  if (part == "?") return items;
  items.emplace();
  while (!part.empty()) {
    items->push_back(read(take_until(part, ' ')));
    check_signature_size(items->size());
  }
  return items;
}

}  // namespace

std::optional<std::string> details_line(const FileDeclaration& declaration) {
  const Details details = details_of(declaration);
  if (declaration.kind != Kind::aclnn)
    return details.signature ? std::optional(signature_line(*details.signature)) : std::nullopt;
  if (!details.parameters) return std::nullopt;
  Words types;
  for (const std::string& type : *details.parameters)
    // These characters stay as they are, so that `aclTensor*` is easy to read. A comma is encoded,
    // since it parts the types.
    types.push_back(percent_encoded(type, " *&:<>[]"));
  return join(types, ",");
}

Details read_signature_line(std::string_view line) {
  std::string_view outputs = take_until(line, ';');
  const std::size_t arrow = outputs.find("->");
  if (arrow == std::string_view::npos) throw malformed_line();
  const std::string_view inputs = outputs.substr(0, arrow);
  outputs.remove_prefix(arrow + 2);

  Signature signature;
  std::optional<Words> last;
  const auto read_operand = [&](std::string_view word) { return operand_in(word, last); };
  signature.inputs = items_in(inputs, read_operand);
  signature.outputs = items_in(outputs, read_operand);
  // `line` now holds what followed the `;`, so a `~` at its start is that of `;~`.
  signature.has_attribute_order = !starts_with(line, "~");
  signature.attributes = items_in(line.substr(signature.has_attribute_order ? 0 : 1), attribute_in);
  return {std::make_shared<const Signature>(std::move(signature))};
}

Details read_parameters_line(std::string_view line) {
  Parameters types;
  while (!line.empty()) {
    types.push_back(percent_decoded(take_until(line, ',')));
    if (types.back().empty()) throw malformed_line();
    check_signature_size(types.size());
  }
  return {nullptr, std::make_shared<const Parameters>(std::move(types))};
}

}  // namespace optype_collector::internal
