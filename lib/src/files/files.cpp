#include "files/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {

FileStatus file_status(const std::string& path) {
  struct stat info {};
  if (::stat(path.c_str(), &info) != 0) {
    const int error_number = errno;
    // `stat` also says ENOENT for a dangling link. `lstat` finds the link itself, and so tells the
    // two apart.
    const bool absent =
        (error_number == ENOENT || error_number == ENOTDIR) && ::lstat(path.c_str(), &info) != 0;
    return {absent ? FileType::missing : FileType::broken, {}, error_number};
  }
  FileType type = FileType::other;
  if (S_ISREG(info.st_mode)) type = FileType::file;
  if (S_ISDIR(info.st_mode)) type = FileType::folder;
  return {type, {info.st_dev, info.st_ino}, 0, info.st_uid};
}

std::string nearest_with(const std::string& folder, std::string_view name) {
  for (std::string top = real_path(folder);; top = parent_path(top)) {
    if (is_there(child_path(top, name))) return top;
    if (top == parent_path(top)) return {};
  }
}

std::string git_command(const std::string& folder, std::string_view arguments) {
  const bool is_here = repository_around(folder) == repository_around(".");
  return "git " + (is_here ? "" : "-C " + shell_word(folder) + " ") + std::string(arguments);
}

InputError why_unreadable(const FileStatus& status) {
  if (status.type == FileType::broken && status.error_number == ENOENT) {
    return {code::kDanglingLink, "it is a dangling link",
            "Restore the target, or remove the link."};
  }
  if (status.error_number != 0) return system_failure(status.error_number);
  return {code::kNotRegularFile, "it is not a regular file"};
}

bool Descriptor::close() { return !is_open() || ::close(std::exchange(number_, -1)) == 0; }

InputFile::InputFile(const std::string& path, FileType type) : path_(path) {
  if (type != FileType::file) throw why_unreadable(file_status(path));
  struct stat info {};
  if (::fstat(descriptor(), &info) != 0) throw system_failure(errno);
  size_ = static_cast<std::uint64_t>(info.st_size);
  written_at_ = {info.st_mtim.tv_sec, info.st_mtim.tv_nsec};
}

int InputFile::descriptor() {
  if (descriptor_) return descriptor_->number();
  // O_NONBLOCK keeps this from hanging if a FIFO has taken the file's place since it was listed.
  const int number = ::open(path_.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (number < 0) throw system_failure(errno);
  return descriptor_.emplace(number).number();
}

void InputFile::read(std::uint64_t offset, char* out, std::size_t count) {
  const int file = descriptor();
  for (std::size_t done = 0; done < count;) {
    const ssize_t got = ::pread(file, out + done, count - done, static_cast<off_t>(offset + done));
    if (got == 0) throw InputError(code::kUnreadable, "it shrank while it was read");
    if (got < 0 && errno != EINTR) throw system_failure(errno);
    if (got > 0) done += static_cast<std::size_t>(got);
  }
}

Excerpts::Fetch excerpts_on_disk(const std::string& path, const Bytes& file) {
  // Names are asked for in sorted order, and CANN's JSON lists are sorted too, so the next excerpt
  // often lies in the window that was read for the last one.
  static constexpr std::size_t kWindowBytes = 16384;
  // The path is made absolute, since a program that links us may change its current folder before
  // it asks for an excerpt.
  return [path = absolute_path(path), size = file.size(), written_at = file.written_at(),
          window = std::string(),
          start = std::size_t{0}](std::size_t offset, std::size_t length) mutable {
    if (offset < start || offset + length > start + window.size()) {
      InputFile again(path, file_status(path).type);
      if (again.size() != size || again.written_at() != written_at)
        throw InputError(code::kBadFormat, "it has changed since its names were read");
      std::string fresh;
      again.read_into(fresh, offset, std::max(length, kWindowBytes));
      window = std::move(fresh);
      start = offset;
    }
    return std::string_view(window).substr(offset - start, length);
  };
}

std::string read_file(const std::string& path) {
  std::string content;
  InputFile file(path, file_status(path).type);
  read_all(file, content);
  return content;
}

std::optional<std::string> try_read_file(const std::string& path) {
  try {
    return is_file(path) ? std::optional(read_file(path)) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace optype_collector::internal
