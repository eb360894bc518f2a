#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "optype_collector/config.h"
#include "optype_collector/diagnostic.h"
#include "optype_collector/options.h"
#include "optype_collector/resolution.h"

namespace optype_collector {

namespace internal {
struct Repeat;
}

enum class SourceStatus { ok, warning, error };

/// A package's declarations for one SoC. Only a built-in package split into parts has several.
struct Source {
  std::string path;
  SourceStatus status = SourceStatus::ok;
  std::size_t file_count = 0;
  std::vector<std::string> optypes;  ///< sorted by bytes
  bool complete = true;              ///< false if something in it was not read
};

enum class PackageType { builtin, custom };

struct PackageInfo {
  std::string name;  ///< the vendor name, or `builtin`
  PackageType type = PackageType::custom;
  std::string path;
  Activation activation;
  Origin origin = {};
};

struct PackageReport : PackageInfo {
  std::vector<std::string> optypes;  ///< sorted by bytes
  /// Empty if it has nothing in the report's scope, as a package with only aclnn APIs has under
  /// `--detect-conflicts`. See also `lists_builtin_optypes`.
  std::vector<Source> sources;
};

/// A name that two or more packages declare.
struct Conflict {
  std::string optype;
  Resolution resolution;
  std::optional<std::string> allowed_reason;  ///< set if the allow file accepts it
  /// If a candidate is involved, a name for it that is free in all that was scanned and in `@next`.
  std::string suggestion = {};
  /// If CANN is involved, the first release of the catalog that has the name, such as `8.5`.
  std::string builtin_since = {};
  /// Null unless `Options::folds_repeats` asked for it. It then stands for every field but `optype`
  /// and `allowed_reason`.
  std::shared_ptr<const internal::Repeat> repeat = {};
  /// For an API such as `aclnnFooV2`, the candidate's operator from which the build generates it.
  std::string generated_from = {};
  /// Set if the candidate's source no longer has the operator, and has this new name for it.
  std::string renamed_to = {};
};

struct Loss {
  std::string optype;
  std::optional<std::string> allowed_reason;
};

/// An installed package that a candidate of the same vendor name would replace.
struct Overwrite {
  std::string vendor;
  std::string installed_path;
  std::string candidate_path;
  std::vector<Loss> losses;
};

/// A package that has a name for other SoCs than the one asked about.
struct OtherSocs {
  std::string package;
  std::vector<std::string> socs;
};

/// The answer to Mode::which for one name. The hints are filled when no loaded kernel has it.
struct Lookup {
  std::string name;
  Resolution resolution;
  std::vector<OtherSocs> other_socs;
  std::vector<std::string> similar_names;
  /// What else bears on the answer, a sentence each: leftover files, a missing kernel or API.
  std::vector<std::string> notes = {};
  /// No SoC was named, and another of those searched has the name, so a miss here fails nothing.
  bool found_on_other_soc = false;
  /// What was asked, such as a pasted line or a PyTorch name. May be empty if that was `name`.
  std::string typed = {};
  /// An API was asked for and no loaded package has it: a miss, even if one has the operator.
  bool lacks_api = false;
  /// The hazards that bear on the answer. `notes` starts with a sentence for each.
  std::vector<Diagnostic> hazards = {};
};

/// A built-in operator that both sides of a diff have, with different interfaces.
struct InterfaceChange {
  std::string optype;
  std::vector<std::string> differences;  ///< one phrase each, for people
};

struct SocReport {
  std::string soc;     ///< as typed
  std::string folder;  ///< empty if the run stopped before resolving it
  /// The packages with something for this SoC. In Mode::diff the built-in one is the other side's.
  std::vector<PackageReport> packages;
  std::vector<Conflict> conflicts;  ///< by name, allowed ones included
  std::vector<Overwrite> overwrites;
  std::vector<Lookup> lookups;
  std::vector<std::string> added;             ///< Mode::diff
  std::vector<std::string> removed;           ///< Mode::diff
  std::vector<InterfaceChange> changed = {};  ///< Mode::diff
  bool is_named = true;                       ///< false if `all`, or naming no SoC, brought it in
};

struct SupportedSoc {
  std::string folder;
  std::vector<std::string> names;
};

/// Both are absolute, and have no symlinks.
struct WorkingFolder {
  std::string path;
  std::string repository;  ///< the top of the git checkout around `path`; empty if there is none
};

/// The names over which two packages conflict, and that are not allowed. Each stands in the first
/// list, in this order, that fits it on some SoC.
struct PackagePair {
  std::string first;
  std::string second;  ///< may be `builtin`
  std::vector<std::string> breaking = {};
  std::vector<std::string> different = {};
  std::vector<std::string> unknown = {};
  std::vector<std::string> same = {};
  std::vector<std::string> allowed = {};  ///< the other names over which they conflict
  /// Those of the first four lists that conflict only on SoCs for which one of two custom packages
  /// has no kernel of that name, and those SoCs. A build for them may leave the operator out.
  std::vector<std::string> without_kernel = {};
  std::vector<std::string> socs_without_kernel = {};
  bool shares_no_name = false;  ///< on any SoC, not even in another letter case
};

struct Report {
  Mode mode = Mode::list_builtin;
  /// Of the lists of OpTypes. Unless a scope was given, conflicts are looked for in every kind.
  Scope scope = Scope::aicore;
  std::string cann;  ///< the install, snapshot or catalog release that was read
  std::string custom_opp_path;
  std::string diff_against;
  std::vector<SocReport> socs;
  std::vector<SupportedSoc> supported_socs;  ///< Mode::list_socs
  std::vector<PackageInfo> load_order;       ///< Mode::doctor
  std::string written_allow_file;            ///< empty unless one was written
  std::string written_snapshot;              ///< empty unless one was written
  std::vector<Diagnostic> diagnostics;
  std::string project_file = {};  ///< empty unless one gave the run its settings
  /// Of `cann`, as `opp/version.info` has it, where 8.1.RC1 is 7.7. Empty if it is unknown.
  std::string cann_version = {};
  /// Where the run was made, so that SARIF and GitHub can give paths from the repository's top.
  WorkingFolder working_folder = {};
  std::vector<std::string> paths = {};  ///< the PATHs that were searched for candidates
  std::vector<PackagePair> pairs = {};
  /// With several PATHs, and if all was read: each two projects that are not among `pairs`.
  std::vector<PackagePair> passing_pairs = {};
  std::string allow_file = {};  ///< the file whose entries were applied, if any
  std::string base = {};        ///< the commit or the folder that `--base` stood for, if any
};

/// The conflicts between two packages that the allow file does not accept.
struct ConflictGroup {
  std::size_t first = 0;   ///< into SocReport::packages; always a custom package
  std::size_t second = 0;  ///< the built-in package or a later custom one
  std::vector<std::string> optypes;
};

/// Each custom package against the built-in one, then each pair of custom packages.
OPTYPE_COLLECTOR_API std::vector<ConflictGroup> conflict_groups(const SocReport& soc);

/// Whether callers of one side of a conflict pass wrong arguments to the other.
enum class Breakage {
  none,      ///< no caller does, though defaults and dtypes may differ
  possible,  ///< no breaking difference was seen, but a part that could hold one is unknown
  certain,   ///< the sides differ in a breaking aspect
};

/// For a conflict of this report, folded or not, on its own SoC. `FailOn::breaking` allows a
/// conflict only for `Breakage::none`.
OPTYPE_COLLECTOR_API Breakage breakage_of(const Report& report, const Conflict& conflict);

/// Whether everything was read and nothing failed. Without it, no conflicts proves nothing.
OPTYPE_COLLECTOR_API bool is_complete(const Report& report);

/// 2 after an error, else 1 for a conflict or another finding, else 0.
OPTYPE_COLLECTOR_API int exit_code(const Report& report);

}  // namespace optype_collector
