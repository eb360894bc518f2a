#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/bytes.h"
#include "formats/declaration_count.h"
#include "model/file_declaration.h"
#include "util/text.h"

namespace optype_collector::internal {

/// The operators of an ops-info file, by name and without repeats. Throws InputError.
Declarations read_operator_list(Bytes& file, Kind kind, std::string& buffer);
Declarations read_operator_list(std::string_view text, Kind kind);

/// The same by nlohmann_json alone: the reference that tests and the fuzzer compare with.
Declarations read_operator_list_unskimmed(std::string_view text, Kind kind);

/// Whether `key` is `stem` and a number, as `input0` is.
inline bool is_numbered(std::string_view key, std::string_view stem) {
  return key.size() > stem.size() && is_digit(key.back()) && starts_with(key, stem) &&
         std::all_of(key.begin() + stem.size(), key.end(), is_digit);
}

/// The names in the comma list of `attr.list`, sorted. Throws InputError.
std::vector<std::string> attribute_names(std::string_view list, DeclarationCount& count);

}  // namespace optype_collector::internal
