#include "cli.h"

#include <exception>

#include "arguments.h"
#include "optype_collector/optype_collector.h"

namespace optype_collector::cli {
namespace {

bool wants_colour(const EnvironmentLookup& environment) {
  const char* no_colour = environment("NO_COLOR");
  const char* terminal = environment("TERM");
  return (no_colour == nullptr || *no_colour == '\0') &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

Reply answer(const std::vector<std::string>& arguments, const EnvironmentLookup& environment,
             bool is_terminal) {
  const auto parsed = parse_arguments(arguments, options_from_environment(environment));
  if (const auto* reply = std::get_if<Reply>(&parsed)) return *reply;
  const auto& command = std::get<Command>(parsed);
  const Report report = run(command.options);
  const auto& show = is_terminal && wants_colour(environment) ? render_in_colour : render;
  return {exit_code(report), show(report, command.format), ""};
}

}  // namespace

int run_cli(const std::vector<std::string>& arguments, const EnvironmentLookup& environment,
            std::ostream& out, std::ostream& err, bool is_terminal) {
  try {
    const Reply reply = answer(arguments, environment, is_terminal);
    err << reply.err;
    if (out << reply.out << std::flush) return reply.exit_code;
    err << "optype_collector: error: standard output could not be written\n";
  } catch (const std::exception& failure) {
    err << "optype_collector: error: " << failure.what() << '\n';
  }
  return 2;
}

}  // namespace optype_collector::cli
