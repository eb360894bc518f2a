#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "util/diagnostics.h"

namespace optype_collector::internal {

/// Device and inode: the same for every path to one file.
using FileId = std::pair<std::uint64_t, std::uint64_t>;

/// What a path leads to. `broken` is a dangling link or a path that may not be examined.
enum class FileType { missing, file, folder, other, broken };

/// Whether something may lie below it.
inline bool may_be_folder(FileType type) {
  return type == FileType::folder || type == FileType::broken;
}

struct FileStatus {
  FileType type = FileType::missing;
  FileId id;
  int error_number = 0;
};

FileStatus file_status(const std::string& path);

/// Why something with this status cannot be read as a regular file.
InputError why_unreadable(const FileStatus& status);

struct FolderItem {
  std::string name;
  FileType type = FileType::missing;
};

/// The items that are not hidden, by name. Throws InputError.
std::vector<FolderItem> list_folder(const std::string& path);

/// An open regular file. Anything else is refused unopened, since opening a FIFO can block.
/// Every member throws InputError.
class InputFile {
 public:
  explicit InputFile(const std::string& path) : InputFile(path, file_status(path).type) {}
  /// `type` is what a listing said of it, which saves a lookup for each of a thousand headers.
  InputFile(const std::string& path, FileType type);
  ~InputFile();
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;

  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] std::uint64_t size() const { return size_; }

  /// Replaces `buffer` with the file's first bytes, at most `count` of them.
  void read_start(std::uint64_t count, std::string& buffer) const;
  /// Replaces `buffer` with the whole file, if it is within the limit.
  void read_all(std::string& buffer) const;

 private:
  int descriptor_ = -1;
  std::uint64_t size_ = 0;
};

/// Throws InputError.
std::string read_file(const std::string& path);

}  // namespace optype_collector::internal
