#include <cstdlib>
#include <set>

#include "commands/commands.h"
#include "model/asked_name.h"
#include "model/spelling.h"
#include "model/verdict.h"
#include "optype_collector/names.h"
#include "optype_collector/options.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector {
namespace internal {
namespace {

using Problem = std::optional<std::string>;

Problem soc_problem(const Options& options) {
  const SocNeed need = command_for(options.mode).soc;
  if (need == SocNeed::refused && !options.socs.empty()) return "--list-socs takes no SoC";
  if (need == SocNeed::required && options.socs.empty()) {
    return "a SoC is required, such as Ascend910B1 or all; --check needs none";
  }
  for (const std::string& soc : split_socs(options.socs)) {
    if (soc.empty()) return "a SoC name is empty";
    if (contains(soc, '/') || soc.front() == '.') {
      return "'" + printable(soc) +
             "' is not a SoC name; a path is passed with --check or --package";
    }
  }
  return std::nullopt;
}

/// An option that its mode would ignore is refused, since the user believes that it is checked.
Problem input_problem(const Options& options) {
  const Command& command = command_for(options.mode);
  const bool reads_custom = command.custom == CustomPackages::read ||
                            command.custom == CustomPackages::read_and_mention_python;
  for (const auto& [flag, values] :
       {std::pair("--package", &options.packages), std::pair("--name", &options.names),
        std::pair("--python", &options.python), std::pair("--exclude", &options.excludes)}) {
    if (contains(*values, "")) return std::string(flag) + " is empty";
    if (!values->empty() && !reads_custom) {
      return std::string(flag) +
             " needs --check, --detect-conflicts, --custom, --all, --which, --doctor or --diff";
    }
  }
  const bool has_path =
      !options.packages.empty() || (command.has(kDefaultsToCheckout) && options.names.empty());
  if (!options.excludes.empty() && !has_path)
    return "--exclude needs a PATH to --check, or a --package";
  if (options.no_ignore && !has_path) return "--no-ignore needs a PATH to --check, or a --package";
  if (!options.names.empty() && options.scope == Scope::aicore)
    return "--name needs --scope full, since a name is no AI Core operator yet";
  for (const std::string& name : options.names) {
    if (!is_identifier(name)) return "--name '" + printable(name) + "' is not a C identifier";
  }
  return std::nullopt;
}

Problem mode_problem(const Options& options) {
  const Mode mode = options.mode;
  if (!finds_conflicts(mode) && !(options.allow_file.empty() && options.write_allow_file.empty())) {
    return "--allow and --write-allow need --detect-conflicts, --check or --diff";
  }
  if ((mode == Mode::which) == options.which_names.empty() || contains(options.which_names, "")) {
    return "--which is a mode, and needs a name";
  }
  if ((mode == Mode::snapshot) == options.snapshot_file.empty())
    return "--snapshot is a mode, and needs a file";
  if ((mode == Mode::diff) == options.diff_against.empty()) {
    return "--diff is a mode, and needs an install, a snapshot or a release";
  }
  for (const std::string& text : options.which_names) {
    if (asked_name(text)) continue;
    return "--which found no name in '" + printable(text) +
           "'; give it one name, or a line with an aclnn name or \"op type NAME\", and repeat it "
           "for several";
  }
  if (!command_for(mode).has(kReadsProjectFile) && !options.config.empty())
    return "--config needs --check";
  for (const ReportFile& report : options.report_files) {
    if (report.path.empty()) return "--report needs FORMAT=FILE";
    if (!can_show(report.format, mode)) {
      return std::string("the format ") + name_of(report.format) + " needs --check, " +
             (report.format == Format::brief ? "--which, --doctor, " : "") +
             "--detect-conflicts or --diff";
    }
  }
  return std::nullopt;
}

Problem review_problem(const Options& options) {
  if (options.fail_on && !finds_conflicts(options.mode))
    return "--fail-on needs --check, --detect-conflicts or --diff";
  for (const auto& [flag, is_given] : {std::pair("--base", !options.base.empty()),
                                       std::pair("--renamed", !options.renamed.empty())}) {
    if (is_given && options.mode != Mode::check) return std::string(flag) + " needs --check";
    if (is_given && options.packages.empty() && !options.names.empty())
      return std::string(flag) + " needs a PATH beside --name";
  }
  if (!options.base.empty() && !options.write_allow_file.empty())
    return "--write-allow cannot stand beside --base, which accepts conflicts without a file";
  for (const std::string& name : options.renamed) {
    if (Problem problem = old_name_problem(name)) return problem;
  }
  return std::nullopt;
}

/// No output may replace an input or another output, except that an allow file may be updated.
Problem file_problem(const Options& options) {
  std::vector<std::string> outputs = {options.write_allow_file, options.snapshot_file};
  for (const ReportFile& report : options.report_files) outputs.push_back(report.path);
  remove_where(outputs, [](const std::string& output) { return output.empty(); });
  if (outputs.empty()) return std::nullopt;

  std::vector<std::string> inputs = options.packages;
  append(inputs, {options.cann, options.diff_against});
  if (options.allow_file.empty() || options.write_allow_file.empty() ||
      real_path(options.allow_file) != real_path(options.write_allow_file)) {
    inputs.push_back(options.allow_file);
  }
  std::set<std::string> taken;
  for (const std::string& input : inputs) {
    if (!input.empty()) taken.insert(real_path(input));
  }
  for (const std::string& output : outputs) {
    if (!taken.insert(real_path(output)).second) {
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
  std::string user_base = variable("PYTHONUSERBASE");
  if (user_base.empty() && !variable("HOME").empty()) user_base = variable("HOME") + "/.local";
  // Python takes any value for "on", except the number 0.
  const std::string no_user_site = variable("PYTHONNOUSERSITE");
  char* end = nullptr;
  if (std::strtol(no_user_site.c_str(), &end, 10) != 0 || *end != '\0') user_base.clear();
  Options options;
  options.environment = {variable("ASCEND_HOME_PATH"),
                         variable("ASCEND_OPP_PATH"),
                         variable("ASCEND_CUSTOM_OPP_PATH"),
                         variable("PYTHONPATH"),
                         variable("VIRTUAL_ENV"),
                         variable("CONDA_PREFIX"),
                         variable("PATH"),
                         std::move(user_base),
                         variable("LD_LIBRARY_PATH")};
  return options;
}

bool can_show(Format format, Mode mode) {
  if (format == Format::brief && internal::is_about_the_machine(mode)) return true;
  return internal::finds_conflicts(mode) ||
         (format != Format::brief && format != Format::sarif && format != Format::github);
}

std::optional<std::string> usage_error(const Options& options) {
  using namespace internal;
  for (const auto find : {soc_problem, input_problem, mode_problem, review_problem, file_problem}) {
    if (Problem problem = find(options)) return problem;
  }
  return std::nullopt;
}

}  // namespace optype_collector
