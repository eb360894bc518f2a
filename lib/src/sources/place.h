#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sources/member.h"
#include "sources/source_files.h"

namespace optype_collector::internal {

/// What decides whether something counts, once it is known which trees are checkouts.
struct Standing {
  std::vector<TreeNumber> trees = {0};  ///< those around it, outermost first
  std::vector<TreeNumber>
      skipped_in;  ///< those in which it is under a folder that a checkout skips
};

/// What the folders and archives around a member say about it.
struct Place {
  std::size_t folders = 0;  ///< between it and the root of its tree
  Standing standing;
  std::string identity;                    ///< of the innermost archive; empty on disk
  std::optional<FileId> installer_folder;  ///< where that archive lies, if it is an installer
  SourceFolder source_folder;
  bool may_hold_source = true;
  bool is_at_top = false;     ///< directly in PATH or at an archive's top, so judged by content
  bool is_in_path = false;    ///< directly in PATH
  bool is_in_python = false;  ///< belongs to a Python distribution
  std::optional<Distribution> distribution;

  [[nodiscard]] TreeNumber tree() const { return standing.trees.back(); }
  [[nodiscard]] std::size_t archives() const { return standing.trees.size() - 1; }
  [[nodiscard]] bool is_skipped() const { return !standing.skipped_in.empty(); }
};

/// Notes in `place` what a folder's listing says of all that is in it.
void note_python_markers(const Folder& folder, Place& place);

/// Whether a folder above this path on disk makes it part of a Python distribution.
bool is_below_python_marker(const std::string& path);

/// The place of what lies directly in this folder on disk, going by the names in its real path.
Place place_in_folder(const std::string& folder);

}  // namespace optype_collector::internal
