#include "aclnn_type.h"

#include <algorithm>
#include <sstream>
#include <string>
#include <vector>

#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// The words after `keyword` in one call, up to the next keyword, which is in capitals too.
std::vector<std::string> values_of(std::string_view call, std::string_view keyword) {
  std::istringstream words{std::string(call)};
  std::vector<std::string> values;
  bool is_its_value = false;
  for (std::string word; words >> word;) {
    if (word.front() >= 'A' && word.front() <= 'Z') {
      is_its_value = word == keyword;
    } else if (is_its_value) {
      values.push_back(word);
    }
  }
  return values;
}

}  // namespace

bool generates_aclnn(std::string_view cmake, std::string_view optype) {
  std::string code;
  while (!cmake.empty()) {
    std::string_view line = take_line(cmake);
    (code += take_until(line, '#')) += ' ';
  }
  for (std::string_view call : split(code, ')')) {
    take_until(call, '(');
    const std::vector<std::string> types = values_of(call, "ACLNNTYPE");
    const std::vector<std::string> optypes = values_of(call, "OPTYPE");
    // The two lists go in step. A lone type counts whatever the name, which may be a variable.
    const auto place = static_cast<std::size_t>(
        types.size() == 1 ? 0
                          : std::find(optypes.begin(), optypes.end(), optype) - optypes.begin());
    if (place < types.size() && types[place] == "aclnn") return true;
  }
  return false;
}

}  // namespace optype_collector::internal
