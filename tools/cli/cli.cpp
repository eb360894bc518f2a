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

int answer(const Command& command, bool in_colour, std::ostream& out) {
  const Report report = run(command.options);
  if (command.starts_with_json_parts) {
    render_json_parts(out, report);
    out << '\n';
  }
  if (in_colour && command.format == Format::brief) {
    out << render_in_colour(report, command.format);
  } else {
    render_to(out, report, command.format);
  }
  return exit_code(report);
}

int answer(const Reply& reply, std::ostream& out, std::ostream& err) {
  err << reply.err;
  out << reply.out;
  return reply.exit_code;
}

}  // namespace

int run_cli(const std::vector<std::string>& arguments, const EnvironmentLookup& environment,
            std::ostream& out, std::ostream& err, bool is_terminal) {
  try {
    const auto parsed =
        parse_arguments(arguments, options_from_environment(environment), is_terminal);
    const auto* command = std::get_if<Command>(&parsed);
    const int code = command != nullptr
                         ? answer(*command, is_terminal && wants_colour(environment), out)
                         : answer(std::get<Reply>(parsed), out, err);
    if (out.flush()) return code;
    err << "optype_collector: error: standard output could not be written\n";
  } catch (const std::exception& failure) {
    err << "optype_collector: error: " << failure.what() << '\n';
  }
  return 2;
}

}  // namespace optype_collector::cli
