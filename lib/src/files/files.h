#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "formats/bytes.h"
#include "model/declarations.h"
#include "model/diagnostics.h"
#include "model/package.h"

namespace optype_collector::internal {

/// What a path leads to. `broken` is a dangling link or a path that may not be examined.
enum class FileType { missing, file, folder, other, broken };

/// Whether something may lie below it.
inline bool may_be_folder(FileType type) {
  return type == FileType::folder || type == FileType::broken;
}

struct FileStatus {
  FileType type = FileType::missing;
  FileId id;
  int error_number = 0;  ///< the `errno` of a failed `stat`
  unsigned owner = 0;
};

/// Follows links, and never throws.
FileStatus file_status(const std::string& path);

/// Whether anything is at the path, even a dangling link. It also counts a path that may not be
/// examined.
inline bool is_there(const std::string& path) {
  return file_status(path).type != FileType::missing;
}
inline bool is_file(const std::string& path) { return file_status(path).type == FileType::file; }
inline bool is_folder(const std::string& path) {
  return file_status(path).type == FileType::folder;
}

/// The real path of the nearest folder at or above this one that holds the name; empty if none
/// does.
std::string nearest_with(const std::string& folder, std::string_view name);

/// The real path of the top of the git checkout that holds the folder; empty if none does.
inline std::string repository_around(const std::string& folder) {
  return nearest_with(folder, ".git");
}

/// A git command for people to type, which acts on the repository around `folder` from wherever the
/// tool was run.
std::string git_command(const std::string& folder, std::string_view arguments);

/// Why something with this status cannot be read as a regular file.
InputError why_unreadable(const FileStatus& status);

/// Closes a descriptor on every way out.
class Descriptor {
 public:
  /// Takes what `open` returned.
  explicit Descriptor(int number) : number_(number) {}
  ~Descriptor() { close(); }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  [[nodiscard]] bool is_open() const { return number_ >= 0; }
  [[nodiscard]] int number() const { return number_; }
  /// If it returns false, `errno` says why.
  bool close();

 private:
  int number_;
};

/// An open regular file. Anything else is refused unopened, since opening a FIFO can block.
class InputFile : public Bytes {
 public:
  /// `type` is what a listing said of it, which saves a lookup for each of a thousand headers.
  InputFile(const std::string& path, FileType type);

  [[nodiscard]] std::uint64_t size() const override { return size_; }
  void read(std::uint64_t offset, char* out, std::size_t count) override;
  [[nodiscard]] FileTime written_at() const override { return written_at_; }
  void release_handles() override { descriptor_.reset(); }

 private:
  /// Opens the file if need be.
  int descriptor();

  std::string path_;
  std::optional<Descriptor> descriptor_;
  std::uint64_t size_ = 0;
  FileTime written_at_;
};

/// A function that reads excerpts from the file at `path` later on. It throws InputError if the
/// file no longer has the size and the time that `file` has now.
Excerpts::Fetch excerpts_on_disk(const std::string& path, const Bytes& file);

/// Reads a whole regular file. Throws InputError.
std::string read_file(const std::string& path);

/// Reads a file that need not be there; nothing if it cannot be read. A missing file throws nothing
/// inside, since the first exception takes a static program as long as a whole run.
std::optional<std::string> try_read_file(const std::string& path);

}  // namespace optype_collector::internal
