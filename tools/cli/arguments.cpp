#include "arguments.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "command_line.h"
#include "model/verdict.h"
#include "optype_collector/names.h"
#include "util/nearest.h"

namespace optype_collector::cli {
namespace {

constexpr const char* kDescription =
    "Lists the OpTypes of a CANN install and finds names that two operator packages share.";

constexpr const char* kFooter = R"(Examples:
  optype_collector --check                        # this checkout; needs no CANN
  optype_collector --check --name MyOperator      # is this name free?
  optype_collector --check --write-allow optypes.json
  optype_collector --check build_out --report junit=optypes.xml
  optype_collector --which aclnnMoeGatingTopK     # who serves it on this machine?
  optype_collector --doctor
  optype_collector --detect-conflicts Ascend910B1
  optype_collector Ascend910B1 --all

Environment:
  ASCEND_HOME_PATH        the CANN install; its set_env.sh sets this
  ASCEND_OPP_PATH         the opp folder whose packages CANN loads
  ASCEND_CUSTOM_OPP_PATH  more custom packages, separated by ':'
  NO_COLOR                turns off the colours of the brief format

Exit codes:
  0  success, and no conflict
  1  conflicts, or another finding
  2  usage error, blocking error, or output that could not be written
)";

/// CLI11 leaves the flags of this group out of the help.
constexpr const char* kHidden = "";

/// Makes an error safe to print, since it quotes arguments.
Reply usage_reply(std::string problem) {
  const auto is_control = [](unsigned char c) { return c < ' ' || c == 0x7F; };
  std::replace_if(problem.begin(), problem.end(), is_control, '?');
  return {2, "",
          fmt::format("optype_collector: error: {}\nRun optype_collector --help for usage.\n",
                      problem)};
}

Format parse_format(const std::string& name, const char* flag) {
  const std::optional<Format> format = format_named(name);
  if (!format) {
    throw CLI::ValidationError(
        flag, "the format must be text, brief, json, junit, markdown, sarif or github");
  }
  return *format;
}

/// Only these formats leave out the built-in package's list.
bool shows_builtin_optypes(Format format) { return can_show(format, Mode::list_builtin); }

ReportFile report_file(const std::string& argument) {
  const std::size_t equals = argument.find('=');
  if (equals == std::string::npos) throw CLI::ValidationError("--report", "expected FORMAT=FILE");
  return {parse_format(argument.substr(0, equals), "--report"), argument.substr(equals + 1)};
}

class Parser {
 public:
  Parser(Options defaults, bool is_terminal)
      : command_{std::move(defaults), Format::text}, is_terminal_(is_terminal) {
    app_.get_formatter()->column_width(28);
    app_.set_version_flag("--version", "optype_collector " OPTYPE_COLLECTOR_VERSION,
                          "Print the version and exit");
    app_.allow_extras();
    app_.add_option("SOC")
        ->description("Ascend910B1, ascend910b, a comma list, or all; with --check, the PATHs")
        ->type_name("");
    add_modes();
    add_inputs();
    add_outputs();
  }

  /// CLI11 would rewrap the footer's examples.
  [[nodiscard]] std::string help() const { return app_.help() + kFooter; }

  /// Throws CLI::ParseError.
  Command parse(std::vector<std::string> arguments) {
    CommandLine line = split_command_line(std::move(arguments), value_flags_);
    std::reverse(line.flags.begin(), line.flags.end());  // as CLI11 takes them
    app_.parse(line.flags);
    refuse_unknown_flags();
    Options& options = command_.options;
    options.mode = chosen_mode();
    take_positionals(std::move(line.positionals));
    if (options.mode == Mode::check && options.config.empty()) options.config = "auto";
    options.git = "auto";
    options.folds_repeats = true;
    if (!scope_.empty()) options.scope = scope_ == "full" ? Scope::full : Scope::aicore;
    if (!fail_on_.empty()) options.fail_on = fail_on_ == "any" ? FailOn::any : FailOn::breaking;
    const bool is_brief = options.mode == Mode::check ||
                          (is_terminal_ && internal::is_about_the_machine(options.mode));
    if (format_.empty()) format_ = is_brief ? "brief" : "text";
    command_.format = parse_format(format_, "--format");
    if (!can_show(command_.format, options.mode)) {
      throw CLI::ValidationError(
          "--format", fmt::format("{} needs --check, {}--detect-conflicts or --diff", format_,
                                  format_ == "brief" ? "--which, --doctor, " : ""));
    }
    options.lists_builtin_optypes =
        command_.starts_with_json_parts || shows_builtin_optypes(command_.format);
    for (const std::string& report : reports_) {
      const ReportFile& file = options.report_files.emplace_back(report_file(report));
      if (shows_builtin_optypes(file.format)) options.lists_builtin_optypes = true;
    }
    return command_;
  }

 private:
  void refuse_unknown_flags() const {
    const std::vector<std::string> unknown = app_.remaining();
    if (unknown.empty()) return;
    std::vector<std::string> known;
    for (const CLI::Option* option : app_.get_options()) {
      if (option->get_group() == kHidden) continue;
      for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
    }
    const std::string flag = unknown.front().substr(0, unknown.front().find('='));
    throw CLI::ValidationError(fmt::format("'{}' was not expected; the nearest flag is {}", flag,
                                           internal::nearest(flag, known)));
  }

  void take_positionals(std::vector<std::string> positionals) {
    Options& options = command_.options;
    if (options.mode == Mode::check) {
      options.packages.insert(options.packages.begin(), positionals.begin(), positionals.end());
    } else if (options.mode == Mode::detect_conflicts && !positionals.empty()) {
      throw CLI::ValidationError("--detect-conflicts",
                                 "'" + positionals.front() +
                                     "' would not be checked; give each package its own --package, "
                                     "and SoCs as one comma list, or use --check");
    } else if (positionals.size() > 1) {
      throw CLI::ValidationError(
          "'" + positionals[1] +
          "' was not expected; give SoCs as one comma list, and paths to --check");
    } else if (!positionals.empty()) {
      options.socs = std::move(positionals);
    }
    if (flagged_socs_.empty()) return;
    if (!options.socs.empty()) {
      throw CLI::ValidationError("--soc",
                                 "'" + options.socs.front() +
                                     "' is a SoC too; give SoCs in one way, and paths to --check");
    }
    options.socs = flagged_socs_;
  }

  void add_modes() {
    Options& options = command_.options;
    group_ = "Modes (choose one)";
    modes_ = {
        {flag("--check", "Check each PATH (default: .), a checkout or a package; needs no CANN"),
         Mode::check},
        {flag("--builtin", "List built-in OpTypes (the default)"), Mode::list_builtin},
        {flag("--custom", "List the OpTypes of custom packages"), Mode::list_custom},
        {flag("--all", "List both"), Mode::list_all},
        {values("--detect-conflicts", "SOC", options.socs, "Find names that two packages declare"),
         Mode::detect_conflicts},
        {values("--which", "NAME", options.which_names,
                "Show who wins a name, or one pasted from a log"),
         Mode::which},
        {flag("--doctor", "Show the load order and set-up hazards"), Mode::doctor},
        {value("--snapshot", "FILE", options.snapshot_file,
               "Save the built-in names, for use with --cann"),
         Mode::snapshot},
        {value("--diff", "OTHER", options.diff_against,
               "Compare with another install, snapshot or @RELEASE"),
         Mode::diff},
        {flag("--list-socs", "List the install's SoCs and their names"), Mode::list_socs},
    };
  }

  void add_inputs() {
    Options& options = command_.options;
    group_ = "What is checked";
    value("--config", "FILE|none", options.config,
          "The project file of --check (default: the nearest optypes.json)");
    value("--cann", "PATH|@RELEASE", options.cann,
          "Use this install or snapshot, or the catalog: @8.1, @latest, @next");
    values("--package", "PATH", options.packages, "Add a checkout, folder, .run, archive or wheel");
    values("--name", "NAME", options.names, "Add a name that you are thinking of");
    values("--soc", "SOC", flagged_socs_, "Only this SoC, in place of SOC");
    values("--exclude", "GLOB", options.excludes, "Skip these files and folders in each PATH");
    flag("--no-ignore", "Also read the files that git ignores")
        ->each([&options](const std::string& /*value*/) { options.no_ignore = true; });
    values("--python", "PATH|auto|none", options.python, "Search this Python environment");
    value("--scope", "aicore|full", scope_, "AI Core lists only, or every kind of declaration")
        ->check(CLI::IsMember({"aicore", "full"}).description(""));
    value("--allow", "FILE", options.allow_file, "Accept the conflicts that this file lists");
    value("--base", "REV|DIR", options.base,
          "Accept the conflicts that this commit or checkout had");
    values("--renamed", "OLD", options.renamed, "Search for what a rename left of this name");
    value("--fail-on", "any|breaking", fail_on_, "Fail on every conflict, or on breaking ones only")
        ->check(CLI::IsMember({"any", "breaking"}).description(""));
    flag("--strict", "Fail on an incomplete scan, a stale entry or an overwrite")
        ->each([&options](const std::string& /*value*/) { options.strict = true; });
  }

  void add_outputs() {
    group_ = "Output";
    value("--format", "FORMAT", format_, "text, brief, json, junit, markdown, sarif or github");
    values("--report", "FORMAT=FILE", reports_, "Also write this report");
    value("--write-allow", "FILE", command_.options.write_allow_file,
          "Accept today's conflicts in this allow or project file");
    app_.add_flag("--for-python", command_.starts_with_json_parts)->group(kHidden);
  }

  CLI::Option* flag(const char* name, const std::string& description) {
    return app_.add_flag(name, description)->disable_flag_override()->group(group_);
  }

  template <typename Target>
  CLI::Option* value(const char* name, const char* type, Target& target,
                     const std::string& description) {
    const auto check = [](const std::string& text) {
      return std::string(text.empty() ? "a value is required" : "");
    };
    value_flags_.emplace_back(name);
    return app_.add_option(name, target, description)->type_name(type)->check(check)->group(group_);
  }

  CLI::Option* values(const char* name, const char* type, std::vector<std::string>& target,
                      const std::string& description) {
    return value(name, type, target, description + "; repeatable")
        ->expected(1)
        ->allow_extra_args(false)
        ->take_all();
  }

  [[nodiscard]] Mode chosen_mode() const {
    std::vector<std::pair<const CLI::Option*, Mode>> chosen;
    std::copy_if(modes_.begin(), modes_.end(), std::back_inserter(chosen),
                 [](const auto& each) { return each.first->count() > 0; });
    // Huawei's tool accepts one list flag beside --detect-conflicts, and ignores it.
    const auto has = [&](Mode mode) {
      return std::any_of(chosen.begin(), chosen.end(),
                         [&](const auto& each) { return each.second == mode; });
    };
    if (chosen.size() == 2 &&
        (has(Mode::list_builtin) || has(Mode::list_custom) || has(Mode::list_all))) {
      if (has(Mode::detect_conflicts)) return Mode::detect_conflicts;
      if (has(Mode::check)) return Mode::check;
    }
    if (chosen.size() > 1)
      throw CLI::ExcludesError(chosen[0].first->get_name(), chosen[1].first->get_name());
    return chosen.empty() ? Mode::list_builtin : chosen.front().second;
  }

  CLI::App app_{kDescription, "optype_collector"};
  Command command_;
  bool is_terminal_;
  std::vector<std::pair<const CLI::Option*, Mode>> modes_;
  std::vector<std::string> value_flags_;
  std::string group_;
  std::vector<std::string> flagged_socs_;
  std::string scope_;
  std::string fail_on_;
  std::string format_;
  std::vector<std::string> reports_;
};

}  // namespace

std::variant<Command, Reply> parse_arguments(std::vector<std::string> arguments, Options defaults,
                                             bool is_terminal) {
  Parser parser(std::move(defaults), is_terminal);
  if (arguments.empty()) return Reply{2, parser.help(), ""};
  try {
    Command command = parser.parse(std::move(arguments));
    if (const auto problem = usage_error(command.options)) return usage_reply(*problem);
    return command;
  } catch (const CLI::CallForHelp&) {
    return Reply{0, parser.help(), ""};
  } catch (const CLI::CallForVersion& version) {
    return Reply{0, fmt::format("{}\n", version.what()), ""};
  } catch (const CLI::ParseError& failure) {
    return usage_reply(failure.what());
  }
}

}  // namespace optype_collector::cli
