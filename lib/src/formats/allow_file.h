#pragma once

// The allow file holds a project's settings, and the conflicts that it has accepted.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/workspace_state.h"

namespace optype_collector::internal {

/// One accepted conflict: of this operator, between these packages.
struct AllowEntry {
  std::string optype;
  std::vector<std::string> packages;
  std::vector<std::string> socs;  ///< as written; empty means every SoC
  std::string winner;             ///< empty means any
  std::string reason;
  /// The aspects in which the conflict may differ, sorted. Nothing means any.
  std::optional<std::vector<Aspect>> differences = {};
  /// The line of each difference that it may have. Nothing means any.
  std::optional<std::vector<std::string>> reviewed = {};
};

struct AllowFile {
  std::vector<AllowEntry> entries = {};
  ProjectSettings settings = {};
};

/// Reads any version. Throws InputError.
AllowFile read_allow_file(std::string_view text);

/// Only the settings. It returns nothing for our other files, which may well be named
/// `optypes.json` too: an allow file of version 1, a snapshot or a report. Throws InputError.
std::optional<ProjectSettings> read_project_settings(std::string_view text);

/// The entry as it stands in a file, with its indentation.
std::string entry_json(const AllowEntry& entry);

/// The entries of a file that is to be changed; none if the text is blank. Throws InputError.
std::vector<AllowEntry> read_allow_file_to_change(std::string_view text);

/// What `--write-allow` does to a file.
struct AllowChanges {
  /// What each entry of the file becomes, in its order; nothing if it is dropped. An entry only
  /// gains aspects and lines, and gets another reason.
  std::vector<std::optional<AllowEntry>> kept = {};
  std::vector<AllowEntry> added = {};
};

/// The text of an allow file with these changes, which make it one of the newest version. Every
/// other byte stays, so without a change it is the same text. A blank text is a new file.
std::string changed_allow_file(std::string_view text, const AllowChanges& changes);

}  // namespace optype_collector::internal
