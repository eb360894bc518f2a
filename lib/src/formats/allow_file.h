#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace optype_collector::internal {

struct AllowEntry {
  std::string optype;
  std::vector<std::string> packages;
  std::vector<std::string> socs;  ///< as written; empty means every SoC
  std::string winner;             ///< empty means any
  std::string reason;
};

/// Throws InputError.
std::vector<AllowEntry> read_allow_file(std::string_view text);

std::string allow_file_text(const std::vector<AllowEntry>& entries);

}  // namespace optype_collector::internal
