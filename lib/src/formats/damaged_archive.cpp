#include "formats/damaged_archive.h"

#include <fmt/format.h>

namespace optype_collector::internal {

InputError damaged_archive(std::string_view cause) {
  return {code::kBadFormat, fmt::format("the archive is truncated or corrupt ({})", cause),
          "Build or download it again."};
}

}  // namespace optype_collector::internal
