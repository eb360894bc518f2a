#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "optype_collector/config.h"

namespace optype_collector {

enum class Mode {
  list_builtin,
  list_custom,
  list_all,
  detect_conflicts,
  list_socs,
  which,
  doctor,
  snapshot,
  diff,
};

/// Which declarations count: AI Core operator lists alone, or every kind.
enum class Scope { aicore, full };

enum class Format { text, json, junit, markdown };

struct ReportFile {
  Format format = Format::text;
  std::string path;
};

/// CANN's environment variables. An empty string means unset.
struct Environment {
  std::string home_path;        ///< ASCEND_HOME_PATH
  std::string opp_path;         ///< ASCEND_OPP_PATH
  std::string custom_opp_path;  ///< ASCEND_CUSTOM_OPP_PATH
};

/// One run's request. Each field matches a flag of the CLI; an empty string means not given.
struct Options {
  Mode mode = Mode::list_builtin;
  /// Each item is a SoC name, a comma list of them, or `all`.
  std::vector<std::string> socs;
  Environment environment;
  /// An install or a snapshot, used in place of `home_path` and `opp_path`.
  std::string cann;
  /// Packages that are not installed yet: folders, installers, archives or prototype files.
  std::vector<std::string> packages;
  /// The default is `full` with `packages` and for which, doctor and diff; otherwise `aicore`.
  std::optional<Scope> scope;
  /// Makes an incomplete scan an error, and a stale allow entry or an overwrite a finding.
  bool strict = false;
  std::string allow_file;
  std::string write_allow_file;
  std::vector<std::string> which_names;  ///< for Mode::which
  std::string snapshot_file;             ///< for Mode::snapshot
  std::string diff_against;              ///< for Mode::diff: an install or a snapshot
  std::vector<ReportFile> report_files;
};

/// Returns a variable's value, or null if it is unset. `std::getenv` fits.
using EnvironmentLookup = std::function<const char*(const char*)>;

/// Default options with `environment` filled in. Nothing else in the library reads a variable.
OPTYPE_COLLECTOR_API Options options_from_environment(const EnvironmentLookup& lookup);

/// Why these options cannot be run, or nothing if they can.
OPTYPE_COLLECTOR_API std::optional<std::string> usage_error(const Options& options);

}  // namespace optype_collector
