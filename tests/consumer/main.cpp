#include <optype_collector/optype_collector.h>

#include <cstdlib>
#include <iostream>

namespace oc = optype_collector;

int main() {
  oc::Options options = oc::options_from_environment(std::getenv);
  options.mode = oc::Mode::detect_conflicts;
  options.socs = {"all"};
  options.strict = true;

  const oc::Report report = oc::run(options);
  for (const oc::SocReport& soc : report.socs) {
    for (const oc::Conflict& conflict : soc.conflicts) {
      const oc::Resolution& resolution = conflict.resolution;
      std::cout << soc.folder << ' ' << conflict.optype << ": "
                << (resolution.winner ? resolution.providers[*resolution.winner].package : "nobody")
                << " wins\n";
    }
  }
  if (!oc::is_complete(report)) std::cerr << oc::render(report, oc::Format::text);
  return oc::exit_code(report);
}
