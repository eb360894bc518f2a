#include "cli.h"

#include <exception>

#include "arguments.h"
#include "optype_collector/optype_collector.h"

namespace optype_collector::cli {
namespace {

Reply answer(const std::vector<std::string>& arguments, const EnvironmentLookup& environment) {
  const auto parsed = parse_arguments(arguments, options_from_environment(environment));
  if (const auto* reply = std::get_if<Reply>(&parsed)) return *reply;
  const auto& command = std::get<Command>(parsed);
  const Report report = run(command.options);
  return {exit_code(report), render(report, command.format), ""};
}

}  // namespace

int run_cli(const std::vector<std::string>& arguments, const EnvironmentLookup& environment,
            std::ostream& out, std::ostream& err) {
  try {
    const Reply reply = answer(arguments, environment);
    err << reply.err;
    if (out << reply.out << std::flush) return reply.exit_code;
    err << "optype_collector: error: standard output could not be written\n";
  } catch (const std::exception& failure) {
    err << "optype_collector: error: " << failure.what() << '\n';
  }
  return 2;
}

}  // namespace optype_collector::cli
