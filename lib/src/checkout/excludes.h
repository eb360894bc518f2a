#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sources/member.h"

namespace optype_collector::internal {

/// A project file's `exclude`. Its globs match from each PATH, as those of `--exclude` do, and so
/// stand in `ExcludeRules::globs` too. Here they are kept again, to match from the file's own
/// folder: that lets `csrc/old` be left out of the PATH `csrc`.
struct ProjectGlobs {
  std::string folder = {};  ///< the real path that they match from
  std::vector<std::string> globs = {};
};

/// What the user has asked to leave out of every PATH.
struct ExcludeRules {
  std::vector<std::string> globs = {};  ///< they match from the PATH, as those of git do
  ProjectGlobs of_project = {};
  /// One checkout may lie in the other, so the search of each leaves out the other's folder.
  std::optional<FileId> other_checkout = {};
};

/// Applies those rules to the members of one PATH.
class Excludes {
 public:
  /// `path` is the PATH as the user gave it.
  Excludes(ExcludeRules rules, std::string path);

  /// Whether a glob matches the member's path below PATH or, unless it starts with a slash, its
  /// name. In an archive, the path may be given with or without the top folder. A glob that matches
  /// is added to used().
  bool operator()(const Member& member);

  /// The PATH as the user gave it.
  [[nodiscard]] const std::string& path() const { return path_; }
  /// For a PATH that is an archive: the one folder that it wraps its content in.
  void set_top_folder(std::string folder) { top_folder_ = std::move(folder); }
  /// The globs that have matched, for the report.
  [[nodiscard]] const std::set<std::string>& used() const { return used_; }

 private:
  /// The project file's glob that matches this path below PATH, from that file's folder; or null.
  [[nodiscard]] const std::string* project_glob_for(std::string_view below_path) const;

  ExcludeRules rules_;
  std::string path_;
  std::string real_path_;
  std::string top_folder_;
  std::set<std::string> used_;
};

}  // namespace optype_collector::internal
