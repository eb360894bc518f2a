#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cann/source_layout.h"
#include "model/package.h"
#include "optype_collector/resolution.h"
#include "sources/member.h"

namespace optype_collector::internal {

/// The trees around something. Whether it counts depends on which of them turn out to be checkouts.
struct EnclosingTrees {
  std::vector<TreeNumber> all = {kDiskTree};  ///< outermost first
  /// Those in which it is under a folder that a checkout skips.
  std::vector<TreeNumber> skipping;
};

/// Whether source counts in a place, or else why it does not.
enum class SourceUse { counts, in_skipped_folder, in_distribution, in_op_impl };

/// What the folders and archives around a member say about it.
struct Place {
  std::size_t depth = 0;  ///< the number of folders between it and the top of its tree
  EnclosingTrees trees;
  std::string identity;  ///< of the innermost archive; empty on disk
  SourceFolder source_folder;
  SourceUse source_use = SourceUse::counts;
  /// In a skipped folder or a distribution, the index of that folder in `Sightings::left_out`.
  std::size_t left_out_index = 0;
  /// It lies directly in PATH or at an archive's top. There a file of any name may be an archive.
  bool is_at_top = false;
  bool is_directly_in_path = false;
  bool is_in_installer = false;
  bool is_in_python = false;  ///< below an `__init__.py`, or in a distribution
  /// The real path of the outermost folder on disk around it that has a `CMakeCache.txt`; may be
  /// null.
  std::shared_ptr<const std::string> build_folder;
  FileId project = {};  ///< the folder of the nearest other project below PATH, if any
  /// The `*.dist-info/RECORD` files of the nearest folder that has any; may be null.
  std::shared_ptr<const std::vector<Member>> records;

  [[nodiscard]] TreeNumber tree() const { return trees.all.back(); }
  [[nodiscard]] std::size_t archive_depth() const { return trees.all.size() - 1; }
  [[nodiscard]] bool is_skipped() const { return !trees.skipping.empty(); }
};

/// The place of what lies directly in this folder on disk, going by the folders above it.
Place place_in_folder(const std::string& folder);

/// A key that is the same for every path to one file or folder. An id inside an archive holds only
/// for one opening of it, so there the key starts with the identity of the archive.
std::string identity_of(FileId id, const Place& place);

/// The `*.dist-info/RECORD` files in a folder, which make it an unpacked wheel or `site-packages`.
std::vector<Member> records_in(const Folder& folder);

/// The distribution that ships the package in this folder, if any.
std::optional<Distribution> distribution_at(const Member& package, const Place& place);

}  // namespace optype_collector::internal
