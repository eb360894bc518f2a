#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "optype_collector/workspace.h"

namespace optype_collector::internal {

struct AllowEntry {
  std::string optype;
  std::vector<std::string> packages;
  std::vector<std::string> socs;  ///< as written; empty means every SoC
  std::string winner;             ///< empty means any
  std::string reason;
  /// The aspects in which the conflict may differ, sorted. Nothing means any.
  std::optional<std::vector<Aspect>> differences = {};
};

/// What makes an allow file of version 2 a project file, as written. Each may be empty.
struct ProjectSettings {
  std::string schema = {};  ///< for editors
  std::vector<std::string> paths = {};
  std::vector<std::string> excludes = {};
  std::string cann = {};
  std::vector<std::string> socs = {};
  ProjectNames names = {};
};

struct AllowFile {
  std::vector<AllowEntry> entries = {};
  ProjectSettings settings = {};
};

/// Reads either version. Throws InputError.
AllowFile read_allow_file(std::string_view text);

/// Nothing for our other files, which may well be named `optypes.json`: an allow file of version 1,
/// a snapshot or a report. Throws InputError.
std::optional<ProjectSettings> read_project_settings(std::string_view text);

/// In the newest version.
std::string allow_file_text(const AllowFile& file);

}  // namespace optype_collector::internal
