#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace optype_collector::internal {

using PathParts = std::vector<std::string_view>;

/// The components of a path, without empty ones and `.`.
PathParts path_parts(std::string_view path);

/// The path without `//`, `./` or a trailing `/`. `..` stays, since it may follow a symlink.
std::string tidy_path(std::string_view path);

std::string child_path(std::string_view folder, std::string_view name);
inline std::string_view file_name(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}
std::string parent_path(std::string_view path);

/// Whether `path` is `folder` or lies below it, or in that archive, going by their text.
bool is_within(std::string_view path, std::string_view folder);

/// What follows the last dot of a name, in lower case; empty if it has none.
std::string lower_suffix(std::string_view name);

/// The file name without its suffix, counting `.tar.gz` as one.
std::string file_stem(std::string_view path);

/// Absolute and without symlinks as far as it exists; unchanged if the system cannot tell.
std::string real_path(const std::string& path);

/// `path` if it is absolute, or else that path below `folder`, tidied.
std::string resolved_in(std::string_view folder, std::string_view path);

/// With the current folder in front if it is relative. Symlinks stay.
std::string absolute_path(const std::string& path);

/// The last component, or the folder's real name if that is `.` or `..`.
std::string folder_name(const std::string& path);

}  // namespace optype_collector::internal
