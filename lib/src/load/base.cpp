#include "load/base.h"

#include "sources/files.h"
#include "util/paths.h"

namespace optype_collector::internal {

std::optional<Diagnostic> base_problem(const std::string& base, const std::string& top) {
  const FileStatus status = file_status(base);
  if (status.type != FileType::folder)
    return diagnostic_at(code::kBadBase, "The base is no folder", base, code::kBadBase.fix);
  if (status.id != file_status(top).id) return std::nullopt;
  return diagnostic_at(code::kBadBase, "The base is this very checkout, so anything would pass",
                       base, code::kBadBase.fix);
}

Base open_base(const Inputs& inputs, const std::string& top, Load load, const Install& install) {
  const std::string real_top = real_path(top);
  // Empty for what lies outside the top.
  const auto in_base = [&](const std::string& path) {
    const std::string real = real_path(path);
    return is_within(real, real_top) ? tidy_path(inputs.base + "/" + real.substr(real_top.size()))
                                     : "";
  };
  Base base{tidy_path(inputs.base)};
  Inputs earlier{inputs.environment, inputs.cann, {}, inputs.excludes, {}, inputs.python};
  earlier.project = inputs.project;
  for (std::string& folder : earlier.project.folders) {
    if (!in_base(folder).empty()) folder = real_path(in_base(folder));
  }
  // Either checkout may lie inside the other, and is then no part of it.
  earlier.base = top;
  for (const std::string& path : inputs.packages) {
    const std::string place = in_base(path);
    base.has_path.push_back(!place.empty() && is_there(place) &&
                            real_path(place) != real_path(path));
    if (base.has_path.back()) earlier.packages.push_back(place);
  }
  load.install = &install;
  base.workspace = std::make_shared<WorkspaceState>(open_workspace(earlier, load));
  return base;
}

}  // namespace optype_collector::internal
