#include "request.h"

#include <set>

#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector {
namespace internal {

std::vector<std::string> requested_socs(const Options& options) {
  std::vector<std::string> socs;
  for (const std::string& list : options.socs) {
    for (const std::string_view soc : split(list, ',')) socs.emplace_back(trim(soc));
  }
  return socs;
}

Scope effective_scope(const Options& options) {
  if (options.mode == Mode::snapshot) return Scope::full;
  if (options.mode == Mode::list_socs) return Scope::aicore;
  const bool is_documented = is_documented_mode(options.mode) && options.packages.empty();
  return options.scope.value_or(is_documented ? Scope::aicore : Scope::full);
}

namespace {

using Problem = std::optional<std::string>;

Problem soc_problem(const Options& options) {
  if (options.mode == Mode::list_socs) {
    return options.socs.empty() ? Problem() : "--list-socs takes no SoC";
  }
  if (options.socs.empty()) return "a SoC is required, such as Ascend910B1 or all";
  for (const std::string& soc : requested_socs(options)) {
    if (soc.empty()) return "a SoC name is empty";
    if (contains(soc, '/') || soc.front() == '.') {
      return "'" + printable(soc) + "' is not a SoC name; a package is passed with --package";
    }
  }
  return std::nullopt;
}

/// An option that its mode would ignore is refused, since the user believes that it is checked.
Problem mode_problem(const Options& options) {
  const Mode mode = options.mode;
  if (!options.packages.empty() && !reads_custom_packages(mode)) {
    return "--package needs --detect-conflicts, --custom, --all, --which, --doctor or --diff";
  }
  if (!finds_conflicts(mode) && !(options.allow_file.empty() && options.write_allow_file.empty())) {
    return "--allow and --write-allow need --detect-conflicts or --diff";
  }
  if ((mode == Mode::which) == options.which_names.empty() || contains(options.which_names, "")) {
    return "--which is a mode, and needs a name";
  }
  if ((mode == Mode::snapshot) == options.snapshot_file.empty()) {
    return "--snapshot is a mode, and needs a file";
  }
  if ((mode == Mode::diff) == options.diff_against.empty()) {
    return "--diff is a mode, and needs an install or a snapshot";
  }
  if (any(options.which_names, [](const std::string& name) { return contains(name, ','); })) {
    return "--which takes one name; repeat it for several";
  }
  if (contains(options.packages, "")) return "--package is empty";
  return std::nullopt;
}

/// No output may replace an input or another output, except that an allow file may be updated.
Problem file_problem(const Options& options) {
  std::vector<std::string> inputs = options.packages;
  append(inputs, {options.cann, options.diff_against});
  if (options.allow_file.empty() || options.write_allow_file.empty() ||
      real_path(options.allow_file) != real_path(options.write_allow_file)) {
    inputs.push_back(options.allow_file);
  }
  std::vector<std::string> outputs = {options.write_allow_file, options.snapshot_file};
  for (const ReportFile& report : options.report_files) {
    if (report.path.empty()) return "--report needs FORMAT=FILE";
    outputs.push_back(report.path);
  }
  std::set<std::string> taken;
  for (const std::string& input : inputs) {
    if (!input.empty()) taken.insert(real_path(input));
  }
  for (const std::string& output : outputs) {
    if (!output.empty() && !taken.insert(real_path(output)).second) {
      return "'" + printable(output) + "' is also an input or another output of this run";
    }
  }
  return std::nullopt;
}

}  // namespace
}  // namespace internal

Options options_from_environment(const EnvironmentLookup& lookup) {
  const auto variable = [&](const char* name) {
    const char* value = lookup(name);
    return std::string(value == nullptr ? "" : value);
  };
  Options options;
  options.environment = {variable("ASCEND_HOME_PATH"), variable("ASCEND_OPP_PATH"),
                         variable("ASCEND_CUSTOM_OPP_PATH")};
  return options;
}

std::optional<std::string> usage_error(const Options& options) {
  if (auto problem = internal::soc_problem(options)) return problem;
  if (auto problem = internal::mode_problem(options)) return problem;
  return internal::file_problem(options);
}

}  // namespace optype_collector
