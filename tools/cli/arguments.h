#pragma once

#include <string>
#include <variant>
#include <vector>

#include "optype_collector/options.h"

namespace optype_collector::cli {

struct Command {
  Options options;
  Format format = Format::text;
  /// For the Python package: the JSON report in parts and an empty line come before the text.
  bool starts_with_json_parts = false;
};

/// A command line that is answered without a scan: help, the version or a usage error.
struct Reply {
  int exit_code = 0;
  std::string out;
  std::string err;
};

/// `arguments` is without the program's name; `defaults` carries the environment.
std::variant<Command, Reply> parse_arguments(std::vector<std::string> arguments, Options defaults,
                                             bool is_terminal);

}  // namespace optype_collector::cli
