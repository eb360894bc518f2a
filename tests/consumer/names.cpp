#include <optype_collector/optype_collector.h>

#include <iostream>

namespace oc = optype_collector;

int main() {
  oc::Inputs inputs;
  inputs.cann = "@8.1";  // or an install, or a snapshot
  inputs.names = {"RmsNorm", "AcmeNorm"};
  const oc::Workspace workspace = oc::Workspace::open(inputs);

  for (const oc::PackageDeclarations& package : workspace.declarations("ascend910b").packages) {
    for (const oc::Declaration& each : package.declarations) {
      if (each.name == "RmsNorm" && each.interface) {
        std::cout << package.name << " RmsNorm takes " << each.interface->inputs << " inputs\n";
      }
    }
  }
  const oc::Report report = workspace.check("ascend910b");
  if (!oc::is_complete(report)) std::cerr << oc::render(report, oc::Format::brief);
  for (const oc::Conflict& conflict : report.socs.at(0).conflicts) {
    std::cout << conflict.optype << " is taken; try " << conflict.suggestion << '\n';
  }
  return oc::exit_code(report);
}
