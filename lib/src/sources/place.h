#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "sources/checkout.h"
#include "sources/member.h"

namespace optype_collector::internal {

/// What the folders and archives around a member say about it.
struct Place {
  std::size_t folders = 0;   ///< between it and the root of its folder tree or archive
  std::size_t archives = 0;  ///< around it
  std::string identity;      ///< of the innermost archive; empty on disk
  std::optional<FileId> installer_folder;  ///< where that archive lies, if it is an installer
  SourceFolder source_folder;
  bool is_at_top = false;     ///< directly in PATH or at an archive's top, so judged by content
  bool is_in_path = false;    ///< directly in PATH
  bool is_skipped = false;    ///< under a folder that a checkout skips
  bool hides_source = false;  ///< in a built package or an unpacked wheel
  bool is_in_python = false;  ///< belongs to a Python distribution
  std::optional<Distribution> distribution;
};

/// Notes in `place` what a folder's listing says of all that is in it.
void note_python_markers(const Folder& folder, Place& place);

/// Whether a folder above this path on disk makes it part of a Python distribution.
bool is_below_python_marker(const std::string& path);

/// The place of what lies directly in this folder on disk, going by the names in its real path.
Place place_in_folder(const std::string& folder);

}  // namespace optype_collector::internal
