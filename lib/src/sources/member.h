#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "sources/files.h"
#include "util/paths.h"

namespace optype_collector::internal {

class Archive;

/// A tree is the folders on disk, which have the number 0, or the content of one archive.
using TreeNumber = std::uint64_t;

/// A file or folder, on disk or in an archive. Whatever walks members cannot tell the two apart,
/// which is why a folder and an archive of it give the same result.
struct Member {
  std::string path;                   ///< on disk, or inside the archive
  FileType type = FileType::missing;  ///< of what it leads to, if it is a link
  bool is_link = false;
  std::shared_ptr<Archive> archive = {};  ///< null on disk
  std::size_t node = 0;

  [[nodiscard]] std::string_view name() const { return file_name(path); }
  [[nodiscard]] bool is_hidden() const;
};

struct Folder {
  FileId id;
  std::vector<Member> members;  ///< by name, hidden ones too

  /// Null if it has no member of this name.
  [[nodiscard]] const Member* find(std::string_view name) const;
};

Member disk_member(const std::string& path);
Member root_of(std::shared_ptr<Archive> archive);

Location location_of(const Member& member);
FileId id_of(const Member& member);
TreeNumber tree_of(const Member& member);

/// For a folder on disk that need not be there; nothing if it cannot be listed.
std::vector<Member> try_list_folder(const std::string& path);

// These throw InputError, and in an archive also OverBudget.

Folder list_folder(const std::string& path);
Folder list(const Member& folder);
std::unique_ptr<Bytes> open(const Member& file);
std::string read_text(const Member& file);

}  // namespace optype_collector::internal
