#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "files/file_tree.h"
#include "files/files.h"
#include "formats/bytes.h"
#include "model/package.h"
#include "optype_collector/declaration.h"
#include "util/paths.h"

namespace optype_collector::internal {

class Archive;
class GitView;

/// A tree is either all the folders on disk, or the content of one archive. Archives are numbered
/// from 1.
using TreeNumber = std::uint64_t;
constexpr TreeNumber kDiskTree = 0;

/// A file or folder: on disk, in an archive or in a commit. Whatever walks members cannot tell
/// those apart, which is why a folder, an archive of it and a commit of it give the same result.
struct Member {
  std::string path;                   ///< on disk, or inside the archive
  FileType type = FileType::missing;  ///< of what it leads to, if it is a link
  bool is_link = false;
  std::shared_ptr<Archive> archive = {};  ///< null on disk
  std::size_t node = 0;                   ///< in its archive or its commit
  /// Null unless it is seen through git. Its path is then still that of the file on disk.
  std::shared_ptr<GitView> view = {};

  [[nodiscard]] std::string_view name() const { return file_name(path); }
  /// Whether its name starts with a dot, or it is the `__MACOSX` that macOS adds to a zip.
  [[nodiscard]] bool is_hidden() const;
};

/// What git knows of the paths below a folder that a listing does not show. The paths are relative
/// to that folder, and each is in the facts of only one folder.
struct GitFacts {
  std::vector<std::string> submodules = {};
  std::vector<std::string> sparse = {};  ///< the files that a sparse checkout leaves out
};

/// The listing of a folder.
struct Folder {
  FileId id;
  std::vector<Member> members;               ///< sorted by name, hidden ones too
  std::shared_ptr<const GitFacts> git = {};  ///< null unless git answers for this folder

  /// Null if it has no member of this name.
  [[nodiscard]] const Member* find(std::string_view name) const;
};

/// False for a member of an archive or of a commit.
bool is_on_disk(const Member& member);

/// Lists a folder that is a node of `tree`. The members get the archive and the view of `folder`.
std::vector<Member> members_in_tree(const Member& folder, const FileTree& tree);

/// The member at a path on disk. Its type is `missing` if nothing is there.
Member disk_member(const std::string& path);
/// The top folder of an archive.
Member root_of(std::shared_ptr<Archive> archive);

/// Where a report says that it is, with the archives around it.
Location location_of(const Member& member);
using optype_collector::path_of;
inline std::string path_of(const Member& member) { return path_of(location_of(member)); }
/// Equal for all links to one file or folder.
FileId id_of(const Member& member);
/// The number of its archive, or `kDiskTree`.
TreeNumber tree_of(const Member& member);

/// For a folder on disk that need not be there; nothing if it cannot be listed.
std::vector<Member> try_list_folder(const std::string& path);

// These throw InputError, and in an archive also OverBudget.

Folder list_folder(const std::string& path);
Folder list(const Member& folder);
std::unique_ptr<Bytes> open(const Member& file);
std::string read_text(const Member& file);

/// Nothing if it cannot be read.
std::optional<std::string> try_read_text(const Member& file);

}  // namespace optype_collector::internal
