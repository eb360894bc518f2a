#include "output/write_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <random>

#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code write_all(int descriptor, std::string_view content) {
  while (!content.empty()) {
    const ssize_t written = ::write(descriptor, content.data(), content.size());
    if (written < 0 && errno != EINTR) return last_error();
    if (written > 0) content.remove_prefix(static_cast<std::size_t>(written));
  }
  return {};
}

bool is_open_as(int descriptor, const struct stat& file) {
  struct stat opened {};
  return ::fstat(descriptor, &opened) == 0 && opened.st_dev == file.st_dev &&
         opened.st_ino == file.st_ino;
}

std::error_code write_in_place(const std::string& path, std::string_view content) {
  // Opened without blocking, so that a pipe with no reader fails at once.
  const int descriptor = ::open(path.c_str(), O_WRONLY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) return last_error();
  ::fcntl(descriptor, F_SETFL, 0);
  const std::error_code failure = write_all(descriptor, content);
  ::close(descriptor);
  return failure;
}

/// N for `/dev/fd/N` or `/proc/self/fd/N`, however the folder is spelled.
std::optional<int> descriptor_named(const std::string& path) {
  const std::string_view name = file_name(path);
  int descriptor = 0;
  if (name.empty() || std::from_chars(name.data(), name.data() + name.size(), descriptor).ptr !=
                          name.data() + name.size()) {
    return std::nullopt;
  }
  const std::string folder = real_path(parent_path(path));
  const bool is_ours = folder == "/dev/fd" || (starts_with(folder, real_path("/proc/self") + "/") &&
                                               ends_with(folder, "/fd"));
  return is_ours ? std::optional(descriptor) : std::nullopt;
}

/// Follows links by hand, since the last may dangle, and one may name a descriptor.
std::string link_target(std::string path) {
  constexpr int kMaxHops = 40;
  for (int hop = 0; hop < kMaxHops && !descriptor_named(path); ++hop) {
    std::error_code not_a_link;
    const std::string target = std::filesystem::read_symlink(path, not_a_link).string();
    if (not_a_link) break;
    path = starts_with(target, "/") ? target : child_path(parent_path(path), target);
  }
  return path;
}

}  // namespace

bool is_stream(const std::string& path) {
  struct stat info {};
  return descriptor_named(link_target(path)) ||
         (::stat(path.c_str(), &info) == 0 && !S_ISREG(info.st_mode) && !S_ISDIR(info.st_mode));
}

std::error_code write_file(const std::string& path, std::string_view content) {
  const std::string target = link_target(path);
  // Opening the name again would start at the top of the log behind it.
  if (const std::optional<int> descriptor = descriptor_named(target))
    return write_all(*descriptor, content);
  struct stat earlier {};
  const bool exists = ::stat(path.c_str(), &earlier) == 0;
  if (!exists && errno != ENOENT) return last_error();
  // Replacing the file that our output is redirected to would throw that log away.
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    if (exists && is_open_as(stream, earlier)) return write_all(stream, content);
  }
  if (exists && !S_ISREG(earlier.st_mode)) return write_in_place(path, content);
  if (exists && ::access(path.c_str(), W_OK) != 0) return last_error();

  const std::string draft = child_path(
      parent_path(target), fmt::format(".optype_collector.{:x}", std::random_device()()));
  const int descriptor = ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor < 0) return last_error();
  if (exists) ::fchmod(descriptor, earlier.st_mode & 0777U);

  std::error_code failure = write_all(descriptor, content);
  if (!failure && ::fsync(descriptor) != 0) failure = last_error();
  if (::close(descriptor) != 0 && !failure) failure = last_error();
  if (!failure && std::rename(draft.c_str(), target.c_str()) != 0) failure = last_error();
  if (failure) ::unlink(draft.c_str());
  return failure;
}

}  // namespace optype_collector::internal
