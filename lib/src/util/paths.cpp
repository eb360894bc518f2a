#include "util/paths.h"

#include <filesystem>
#include <system_error>

#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {

PathParts path_parts(std::string_view path) {
  PathParts parts = split(path, '/');
  remove_where(parts, [](std::string_view part) { return part.empty() || part == "."; });
  return parts;
}

std::string tidy_path(std::string_view path) {
  if (path.empty()) return {};
  // `child_path` drops a leading `.`, so it remains only for a path with no other part, such as
  // `./`.
  std::string result = path.front() == '/' ? "/" : ".";
  for (const std::string_view part : path_parts(path)) result = child_path(result, part);
  return result;
}

std::string child_path(std::string_view folder, std::string_view name) {
  if (folder.empty() || folder == ".") return std::string(name);
  std::string result;
  result.reserve(folder.size() + 1 + name.size());
  result = folder;
  if (result.back() != '/') result += '/';
  result += name;
  return result;
}

std::string parent_path(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  if (slash == std::string_view::npos) return ".";
  // The parent of `/a` is `/`, so that slash stays.
  return std::string(path.substr(0, slash == 0 ? 1 : slash));
}

/// `!/` separates an archive from its members, so `a.run!/packages` is within `a.run`.
bool is_within(std::string_view path, std::string_view folder) {
  return !folder.empty() &&
         (path == folder || starts_with(path, child_path(folder, "")) ||
          (starts_with(path, folder) && starts_with(path.substr(folder.size()), "!/")));
}

std::string lower_suffix(std::string_view name) {
  const std::size_t dot = name.rfind('.');
  return dot == std::string_view::npos ? "" : lower_case(name.substr(dot + 1));
}

std::string file_stem(std::string_view path) {
  const std::filesystem::path stem = std::filesystem::path(path).stem();
  return (stem.extension() == ".tar" ? stem.stem() : stem).string();
}

std::string real_path(const std::string& path) {
  std::error_code failure;
  const std::filesystem::path real =
      std::filesystem::weakly_canonical(std::filesystem::absolute(path, failure), failure);
  return failure ? path : tidy_path(real.string());
}

std::string resolved_in(std::string_view folder, std::string_view path) {
  return tidy_path(starts_with(path, "/") ? std::string(path) : child_path(folder, path));
}

std::string absolute_path(const std::string& path) {
  if (path.substr(0, 1) == "/") return path;
  std::error_code failure;
  const std::filesystem::path absolute = std::filesystem::absolute(path, failure);
  return failure ? path : absolute.string();
}

std::string folder_name(const std::string& path) {
  const std::string_view name = file_name(path);
  if (name == "." || name == "..") return std::string(file_name(real_path(path)));
  return std::string(name);
}

}  // namespace optype_collector::internal
