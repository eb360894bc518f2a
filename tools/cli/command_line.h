#pragma once

#include <string>
#include <vector>

namespace optype_collector::cli {

/// The arguments, sorted out before CLI11 sees them. It would take a PATH in brackets for a list,
/// and the next flag for a missing value.
struct CommandLine {
  std::vector<std::string> flags;  ///< with their values
  std::vector<std::string> positionals;
};

/// `value_flags` are those that take a value. Throws CLI::ParseError.
CommandLine split_command_line(std::vector<std::string> arguments,
                               const std::vector<std::string>& value_flags);

}  // namespace optype_collector::cli
