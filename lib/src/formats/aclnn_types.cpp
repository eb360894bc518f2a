#include "formats/aclnn_types.h"

#include <algorithm>

#include "model/spelling.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

using CMakeWords = std::vector<std::string_view>;

/// A comment runs from `#` to the end of the line, or from `#[[` to `]]`, with any number of `=`
/// between the brackets.
std::string without_cmake_comments(std::string_view cmake) {
  std::string code;
  while (!cmake.empty()) {
    (code += take_until(cmake, '#')) += ' ';
    const std::size_t second_bracket = cmake.find_first_not_of('=', 1);
    if (!starts_with(cmake, "[") || second_bracket == std::string_view::npos ||
        cmake[second_bracket] != '[') {
      take_line(cmake);
      continue;
    }
    const std::string end = "]" + std::string(second_bracket - 1, '=') + "]";
    cmake.remove_prefix(std::min(cmake.find(end), cmake.size()));
  }
  return code;
}

/// The words after `keyword` in one call, up to the next keyword, which is in capitals too.
CMakeWords values_of(std::string_view call, std::string_view keyword) {
  constexpr std::string_view kSeparators = " \t\r\n;\"";
  CMakeWords values;
  bool is_its_value = false;
  while (!call.empty()) {
    const std::string_view word = call.substr(0, call.find_first_of(kSeparators));
    call.remove_prefix(std::min(word.size() + 1, call.size()));
    if (word.empty()) continue;
    if (!any(word, is_lower) && is_identifier(word)) {
      is_its_value = word == keyword;
    } else if (is_its_value) {
      values.push_back(word);
    }
  }
  return values;
}

}  // namespace

std::vector<std::string> read_aclnn_types(std::string_view cmake, std::string_view optype,
                                          std::string_view definition) {
  std::vector<std::string> found;
  if (cmake.find("ACLNNTYPE") == std::string_view::npos) return found;
  const auto is_its_name = [&](std::string_view name) {
    return starts_with(definition, std::string(name) + "_def") ||
           loose_spelling(name) == loose_spelling(optype);
  };
  const std::string code = without_cmake_comments(cmake);
  for (std::string_view call : split(code, ')')) {
    take_until(call, '(');
    const CMakeWords types = values_of(call, "ACLNNTYPE");
    const CMakeWords names = values_of(call, "OPTYPE");
    // `OPTYPE a b ACLNNTYPE aclnn aclnn_inner` gives each name the type at the same position. If
    // the lengths differ, or a name is a variable such as `${OP}`, the type may be anyone's.
    for (std::size_t at = 0; at < types.size(); ++at) {
      if (names.size() != types.size() || !is_identifier(names[at])) {
        found.emplace_back();
      } else if (is_its_name(names[at])) {
        found.emplace_back(types[at]);
      }
    }
  }
  return found;
}

bool rules_out_public_apis(const std::vector<std::string>& types) {
  return !types.empty() && !any(types, [](const std::string& type) {
    return type != "aclnn_exclude" && type != "aclnn_inner";
  });
}

}  // namespace optype_collector::internal
