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
  check,
};

/// Which declarations count: AI Core operator lists alone, or every kind.
enum class Scope { aicore, full };

/// Which conflicts fail a run: all of them, or those that may break a caller.
enum class FailOn { any, breaking };

enum class Format { text, json, junit, markdown, brief, sarif, github };

struct ReportFile {
  Format format = Format::text;
  std::string path;
};

/// The environment variables that matter. An empty string means unset.
struct Environment {
  std::string home_path;        ///< ASCEND_HOME_PATH
  std::string opp_path;         ///< ASCEND_OPP_PATH
  std::string custom_opp_path;  ///< ASCEND_CUSTOM_OPP_PATH
  // These only serve to find the Python environment, and git.
  std::string python_path = {};       ///< PYTHONPATH
  std::string virtual_env = {};       ///< VIRTUAL_ENV
  std::string conda_prefix = {};      ///< CONDA_PREFIX
  std::string program_path = {};      ///< PATH
  std::string python_user_base = {};  ///< PYTHONUSERBASE, or else `.local` in HOME

  std::string library_path = {};  ///< LD_LIBRARY_PATH; only for which and doctor
};

/// One run's request. Each field matches a flag of the CLI; an empty string means not given.
struct Options {
  Mode mode = Mode::list_builtin;
  /// Each item is a SoC name, a comma list of them, or `all`. Check, which and doctor need none.
  std::vector<std::string> socs;
  Environment environment;
  /// An install, a snapshot or a catalog release such as `@9.1`, used in place of `home_path` and
  /// `opp_path`.
  std::string cann;
  /// The candidates: checkouts, package folders, installers, archives or prototype files.
  std::vector<std::string> packages;
  /// The default is `aicore` in the list and detect modes without a candidate; otherwise `full`.
  std::optional<Scope> scope;
  /// Makes an incomplete scan an error, and a stale allow entry or an overwrite a finding.
  bool strict = false;
  std::string allow_file;
  std::string write_allow_file;
  std::vector<std::string> which_names;  ///< for Mode::which
  std::string snapshot_file;             ///< for Mode::snapshot
  std::string diff_against;              ///< for Mode::diff; takes what `cann` does
  std::vector<ReportFile> report_files;
  /// Proposed names, which together make one more candidate.
  std::vector<std::string> names = {};
  /// Globs for files and folders to skip in `packages`.
  std::vector<std::string> excludes = {};
  /// Python environments to search: paths, `auto` or `none`. The default is `auto` for which and
  /// doctor, and otherwise `none`.
  std::vector<std::string> python = {};
  /// False leaves the built-in package's `optypes` and `sources` empty in the report. Listing them
  /// is most of the time of a check, and the brief, SARIF and GitHub formats do not show them.
  bool lists_builtin_optypes = true;
  /// For Mode::check, the project file: a path, `auto` for the nearest `optypes.json`, or `none`.
  /// The default is `none`, although the CLI's is `auto`.
  std::string config = {};
  /// True keeps the details of a conflict once, however many SoCs have it, which saves most of the
  /// memory of a large report. Only the renderers, `exit_code` and `breakage_of` can read such a
  /// report, and its SoCs must stay as they are.
  bool folds_repeats = false;
  /// For Mode::check, the folder of an earlier checkout or, with `git`, a revision. Conflicts that
  /// it had too are allowed.
  std::string base = {};
  /// For Mode::check, operators' old names, which are searched for in every text file.
  std::vector<std::string> renamed = {};
  /// The default is that of the project file, or else `any`.
  std::optional<FailOn> fail_on = {};
  /// The git that says which files a checkout has: a path, `auto` for the one on `program_path`, or
  /// `none`. It inherits the environment of this process. The default is `none`, although the
  /// CLI's is `auto`.
  std::string git = {};
  /// True also reads the files that git ignores.
  bool no_ignore = false;
};

/// Returns a variable's value, or null if it is unset. `std::getenv` fits.
using EnvironmentLookup = std::function<const char*(const char*)>;

/// Default options with `environment` filled in. Nothing else in the library reads a variable.
OPTYPE_COLLECTOR_API Options options_from_environment(const EnvironmentLookup& lookup);

/// Whether a report of this mode can be shown in this format. SARIF and GitHub show only conflicts
/// and diagnostics, so they would leave out the answer of a list or a lookup. Brief shows no list.
OPTYPE_COLLECTOR_API bool can_show(Format format, Mode mode);

/// Why these options cannot be run, or nothing if they can.
OPTYPE_COLLECTOR_API std::optional<std::string> usage_error(const Options& options);

}  // namespace optype_collector
