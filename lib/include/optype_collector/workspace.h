#pragma once

#include <memory>
#include <string>
#include <vector>

#include "optype_collector/declaration.h"
#include "optype_collector/options.h"
#include "optype_collector/report.h"

namespace optype_collector {

namespace internal {
struct WorkspaceState;
}

/// A candidate that exists only in memory, such as the operators that a generator is about to
/// write.
struct SuppliedPackage {
  std::string name;
  std::vector<Declaration> declarations;
};

/// What a project file says of the checked source. Each may be empty.
struct ProjectNames {
  std::vector<std::string> vendors = {};  ///< the vendor names of its builds
  std::string distribution = {};          ///< the pip name of its builds
  std::string prefix = {};                ///< for suggested names
};

/// What a workspace is opened on. The fields mean what those of `Options` do.
struct Inputs {
  Environment environment = {};
  std::string cann = {};
  std::vector<std::string> packages = {};
  std::vector<std::string> excludes = {};
  std::vector<std::string> names = {};
  std::vector<std::string> python = {};  ///< empty means `none`
  std::vector<SuppliedPackage> supplied = {};
  ProjectNames project = {};  ///< each field beats that of the project file
  /// A project file, whose settings stand in for the inputs that are not given. `check` also takes
  /// its SoCs and allow entries.
  std::string config = {};
  // Only `check` looks at these two.
  std::string base = {};
  std::vector<std::string> renamed = {};

  std::string git = {};  ///< empty means `none`
  bool no_ignore = false;
};

/// How one question is judged. The fields mean what those of `Options` do.
struct Rules {
  Scope scope = Scope::full;
  bool strict = false;
  std::string allow_file = {};
  std::optional<FailOn> fail_on = {};
};

struct PackageDeclarations : PackageInfo {
  std::vector<Declaration> declarations;  ///< by name, then kind; each pair once
};

struct SocDeclarations {
  std::vector<PackageDeclarations> packages;  ///< the built-in one first
  /// What went wrong or was not read. The lists are whole only if none is an error or has the
  /// impact `incomplete`.
  std::vector<Diagnostic> diagnostics;
};

/// CANN's built-in package and the custom packages beside it, opened once and asked many times.
/// What was read is kept, and no answer depends on an earlier question. A compressed tar cannot be
/// read out of order, so opening may unpack it more than once. A signature is read from
/// its file when first needed, and is unknown if that has changed. Copies are cheap and share what
/// was read, and any number of threads may ask at once.
class OPTYPE_COLLECTOR_API Workspace {
 public:
  /// Always returns a workspace. If the inputs are bad, every answer carries the errors.
  static Workspace open(const Inputs& inputs);

  /// The SoCs of its CANN, by their folder names as `--list-socs` shows them. It is empty if no
  /// CANN could be opened, and `conflicts` then says why.
  [[nodiscard]] std::vector<std::string> socs() const;

  /// What each package declares for one SoC, in every kind. For all SoCs, loop over `socs()`.
  [[nodiscard]] SocDeclarations declarations(const std::string& soc) const;

  // Each of these gives the report of the mode that it is named after. `socs` is a name, a comma
  // list or `all`; all but `conflicts` also take an empty string, as when the CLI is given no SoC.

  [[nodiscard]] Report conflicts(const std::string& socs, const Rules& rules = {}) const;
  /// Always strict, and counts only the conflicts that involve a candidate. With no install in the
  /// inputs, it is against `@latest`.
  [[nodiscard]] Report check(const std::string& socs = {}, const Rules& rules = {}) const;
  [[nodiscard]] Report which(const std::string& socs, const std::string& name) const;
  [[nodiscard]] Report doctor(const std::string& socs = {}) const;

 private:
  Workspace() = default;

  std::shared_ptr<const internal::WorkspaceState> state_;
  std::shared_ptr<const internal::WorkspaceState> check_state_;  ///< the same, if CANN was named
};

}  // namespace optype_collector
