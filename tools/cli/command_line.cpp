#include "command_line.h"

#include <CLI/Error.hpp>

#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::cli {
namespace {

using internal::contains;
using internal::starts_with;
using Arguments = std::vector<std::string>;

std::string flag_of(const std::string& argument) { return argument.substr(0, argument.find('=')); }

/// An unset shell variable leaves the next flag where a value should be, and that must not pass.
/// `--flag=VALUE` takes any value.
bool has_value(Arguments::const_iterator flag, Arguments::const_iterator end) {
  if (contains(*flag, '=')) return flag->size() > flag_of(*flag).size() + 1;
  return flag + 1 != end && !starts_with(flag[1], "--");
}

/// `--detect-conflicts --soc SOC` is `--detect-conflicts SOC`.
void give_socs_to_detection(Arguments& arguments) {
  const auto end = std::find(arguments.begin(), arguments.end(), "--");
  const auto mode = std::find(arguments.begin(), end, "--detect-conflicts");
  const auto is_soc = [](const std::string& each) { return flag_of(each) == "--soc"; };
  const auto soc = std::find_if(arguments.begin(), end, is_soc);
  if (mode == end || soc == end || has_value(mode, end)) return;
  for (auto each = soc; each != end; ++each) {
    if (is_soc(*each)) each->replace(0, flag_of(*each).size(), *mode);
  }
  arguments.erase(mode);
}

}  // namespace

CommandLine split_command_line(Arguments arguments, const Arguments& value_flags) {
  give_socs_to_detection(arguments);
  CommandLine line;
  for (auto each = arguments.cbegin(); each != arguments.cend(); ++each) {
    if (*each == "--") {
      line.positionals.insert(line.positionals.end(), each + 1, arguments.cend());
      break;
    }
    const bool is_flag =
        each->size() > 1 && each->front() == '-' && !internal::is_digit((*each)[1]);
    (is_flag ? line.flags : line.positionals).push_back(*each);
    if (!contains(value_flags, flag_of(*each))) continue;
    if (!has_value(each, arguments.cend()))
      throw CLI::ValidationError(flag_of(*each), "a value is required");
    if (!contains(*each, '=')) line.flags.push_back(*++each);
  }
  return line;
}

}  // namespace optype_collector::cli
