#include "arguments.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <map>

namespace optype_collector::cli {
namespace {

constexpr const char* kDescription =
    "Lists the OpTypes of a CANN install and finds names that two operator packages share.";

constexpr const char* kFooter = R"(Examples:
  optype_collector Ascend910B1 --all
  optype_collector --detect-conflicts Ascend910B1
  optype_collector --detect-conflicts all --package build_out --strict \
      --allow optypes.json --report junit=optypes.xml
  optype_collector Ascend910B1 --which Add
  optype_collector all --snapshot cann.json

Environment:
  ASCEND_HOME_PATH        the CANN install; its set_env.sh sets this
  ASCEND_OPP_PATH         the opp folder whose vendors CANN loads
  ASCEND_CUSTOM_OPP_PATH  more custom packages, separated by ':'

Exit codes:
  0  success, and no conflict
  1  conflicts, or another finding
  2  usage error, blocking error, or output that could not be written
)";

/// Makes an error safe to print, since it quotes arguments.
Reply usage_reply(std::string problem) {
  const auto is_control = [](unsigned char c) { return c < ' ' || c == 0x7F; };
  std::replace_if(problem.begin(), problem.end(), is_control, '?');
  return {2, "",
          fmt::format("optype_collector: error: {}\nRun optype_collector --help for usage.\n",
                      problem)};
}

Format format_named(const std::string& name, const char* flag) {
  const std::map<std::string, Format> formats = {{"text", Format::text},
                                                 {"json", Format::json},
                                                 {"junit", Format::junit},
                                                 {"markdown", Format::markdown}};
  const auto found = formats.find(name);
  if (found == formats.end()) {
    throw CLI::ValidationError(flag, "the format must be text, json, junit or markdown");
  }
  return found->second;
}

ReportFile report_file(const std::string& argument) {
  const std::size_t equals = argument.find('=');
  if (equals == std::string::npos) throw CLI::ValidationError("--report", "expected FORMAT=FILE");
  return {format_named(argument.substr(0, equals), "--report"), argument.substr(equals + 1)};
}

class Parser {
 public:
  explicit Parser(Options defaults) : command_{std::move(defaults), Format::text} {
    app_.get_formatter()->column_width(28);
    app_.set_version_flag("--version", "optype_collector " OPTYPE_COLLECTOR_VERSION,
                          "Print the version and exit");
    soc_ = app_.add_option("SOC", positional_, "Ascend910B1, ascend910b, a comma list, or all")
               ->type_name("");
    add_modes();
    add_inputs();
    add_outputs();
  }

  /// CLI11 would rewrap the footer's examples.
  [[nodiscard]] std::string help() const { return app_.help() + kFooter; }

  /// Throws CLI::ParseError.
  Command parse(std::vector<std::string> arguments) {
    std::reverse(arguments.begin(), arguments.end());  // as CLI11 takes them
    app_.parse(arguments);
    Options& options = command_.options;
    options.mode = chosen_mode();
    if (soc_->count() > 0) {
      if (options.mode == Mode::detect_conflicts) {
        throw CLI::ValidationError("--detect-conflicts",
                                   "'" + positional_ +
                                       "' would not be checked; give each package its own "
                                       "--package, and SoCs as one comma list");
      }
      options.socs.push_back(positional_);
    }
    if (!scope_.empty()) options.scope = scope_ == "full" ? Scope::full : Scope::aicore;
    command_.format = format_named(format_, "--format");
    for (const std::string& report : reports_) options.report_files.push_back(report_file(report));
    return command_;
  }

 private:
  void add_modes() {
    Options& options = command_.options;
    group_ = "Modes (choose one)";
    modes_ = {
        {flag("--builtin", "List built-in OpTypes (the default)"), Mode::list_builtin},
        {flag("--custom", "List the OpTypes of custom packages"), Mode::list_custom},
        {flag("--all", "List both"), Mode::list_all},
        {values("--detect-conflicts", "SOC", options.socs, "Find names that two packages declare"),
         Mode::detect_conflicts},
        {values("--which", "NAME", options.which_names, "Show who declares a name, and who wins"),
         Mode::which},
        {flag("--doctor", "Show the load order and set-up hazards"), Mode::doctor},
        {value("--snapshot", "FILE", options.snapshot_file,
               "Save the built-in names, for use with --cann"),
         Mode::snapshot},
        {value("--diff", "OTHER", options.diff_against, "Compare with another install or snapshot"),
         Mode::diff},
        {flag("--list-socs", "List the install's SoCs and their names"), Mode::list_socs},
    };
  }

  void add_inputs() {
    Options& options = command_.options;
    group_ = "What is checked";
    value("--cann", "PATH", options.cann, "Use this install or snapshot");
    values("--package", "PATH", options.packages,
           "Add a folder, .run, archive, wheel or prototype file");
    value("--scope", "aicore|full", scope_, "AI Core lists only, or every kind of declaration")
        ->check(CLI::IsMember({"aicore", "full"}).description(""));
    value("--allow", "FILE", options.allow_file, "Accept the conflicts that this file lists");
    flag("--strict", "Fail on an incomplete scan, a stale entry or an overwrite")
        ->each([&options](const std::string& /*value*/) { options.strict = true; });
  }

  void add_outputs() {
    group_ = "Output";
    value("--format", "FORMAT", format_, "text (the default), json, junit or markdown");
    values("--report", "FORMAT=FILE", reports_, "Also write this report");
    value("--write-allow", "FILE", command_.options.write_allow_file,
          "Write today's conflicts as an allow file");
  }

  CLI::Option* flag(const char* name, const std::string& description) {
    return app_.add_flag(name, description)->disable_flag_override()->group(group_);
  }

  /// An unset shell variable leaves an empty value or the next flag here, and neither may pass.
  template <typename Target>
  CLI::Option* value(const char* name, const char* type, Target& target,
                     const std::string& description) {
    const auto check = [](const std::string& text) {
      return std::string(text.empty() || text.rfind("--", 0) == 0 ? "a value is required" : "");
    };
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
    const CLI::Option* chosen = nullptr;
    Mode result = Mode::list_builtin;
    for (const auto& [option, mode] : modes_) {
      if (option->count() == 0) continue;
      if (chosen != nullptr) throw CLI::ExcludesError(chosen->get_name(), option->get_name());
      chosen = option;
      result = mode;
    }
    return result;
  }

  CLI::App app_{kDescription, "optype_collector"};
  Command command_;
  std::vector<std::pair<const CLI::Option*, Mode>> modes_;
  const CLI::Option* soc_ = nullptr;
  std::string group_;
  std::string positional_;
  std::string scope_;
  std::string format_ = "text";
  std::vector<std::string> reports_;
};

}  // namespace

std::variant<Command, Reply> parse_arguments(std::vector<std::string> arguments, Options defaults) {
  Parser parser(std::move(defaults));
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
