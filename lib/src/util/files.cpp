#include "util/files.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <memory>

#include "util/input_limits.h"
#include "util/paths.h"

namespace optype_collector::internal {
namespace {

FileType item_type(const std::string& folder, const dirent& item) {
  if (item.d_type == DT_REG) return FileType::file;
  if (item.d_type == DT_DIR) return FileType::folder;
  return file_status(child_path(folder, item.d_name)).type;
}

struct FolderCloser {
  void operator()(DIR* folder) const { ::closedir(folder); }
};

}  // namespace

FileStatus file_status(const std::string& path) {
  struct stat info {};
  if (::stat(path.c_str(), &info) != 0) {
    const int error_number = errno;
    const bool absent =
        (error_number == ENOENT || error_number == ENOTDIR) && ::lstat(path.c_str(), &info) != 0;
    return {absent ? FileType::missing : FileType::broken, {}, error_number};
  }
  FileType type = FileType::other;
  if (S_ISREG(info.st_mode)) type = FileType::file;
  if (S_ISDIR(info.st_mode)) type = FileType::folder;
  return {type, {info.st_dev, info.st_ino}, 0};
}

InputError why_unreadable(const FileStatus& status) {
  if (status.type == FileType::broken && status.error_number == ENOENT) {
    return {"dangling-link", "it is a dangling link", "Restore the target, or remove the link."};
  }
  if (status.error_number != 0) return system_failure(status.error_number);
  return {"not-regular-file", "it is not a regular file"};
}

std::vector<FolderItem> list_folder(const std::string& path) {
  const std::unique_ptr<DIR, FolderCloser> folder(::opendir(path.c_str()));
  if (!folder) {
    const int error_number = errno;
    throw error_number == ENOENT ? why_unreadable(file_status(path)) : system_failure(error_number);
  }
  std::vector<FolderItem> items;
  for (;;) {
    errno = 0;
    const dirent* item = ::readdir(folder.get());
    if (item == nullptr) break;
    if (item->d_name[0] != '.') items.push_back({item->d_name, item_type(path, *item)});
  }
  if (errno != 0) throw system_failure(errno);
  std::sort(items.begin(), items.end(),
            [](const FolderItem& left, const FolderItem& right) { return left.name < right.name; });
  return items;
}

InputFile::InputFile(const std::string& path, FileType type) {
  if (type != FileType::file) throw why_unreadable(file_status(path));
  descriptor_ = ::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor_ < 0) throw system_failure(errno);
  struct stat info {};
  if (::fstat(descriptor_, &info) != 0) {
    const int error_number = errno;
    ::close(descriptor_);
    throw system_failure(error_number);
  }
  size_ = static_cast<std::uint64_t>(info.st_size);
}

InputFile::~InputFile() { ::close(descriptor_); }

void InputFile::read_start(std::uint64_t count, std::string& buffer) const {
  buffer.resize(std::min(count, size_));
  for (std::size_t done = 0; done < buffer.size();) {
    const ssize_t got =
        ::pread(descriptor_, &buffer[done], buffer.size() - done, static_cast<off_t>(done));
    if (got == 0) throw InputError("unreadable", "it shrank while it was read");
    if (got < 0 && errno != EINTR) throw system_failure(errno);
    if (got > 0) done += static_cast<std::size_t>(got);
  }
}

void InputFile::read_all(std::string& buffer) const {
  if (size_ > kMaxFileBytes) throw size_limit("the file", kMaxFileBytes);
  read_start(size_, buffer);
}

std::string read_file(const std::string& path) {
  std::string content;
  InputFile(path).read_all(content);
  return content;
}

}  // namespace optype_collector::internal
