#include "cann/package_search.h"

#include <fmt/format.h>

#include "util/files.h"
#include "util/input_limits.h"
#include "util/paths.h"

namespace optype_collector::internal {
namespace {

/// Throws InputError if it cannot tell.
bool is_package(const std::string& folder) {
  const FileStatus inside = file_status(folder + "/.");
  if (inside.type != FileType::folder) {
    const FileStatus itself = file_status(folder);
    throw why_unreadable(itself.type == FileType::broken ? itself : inside);
  }
  for (const char* marker : {"op_impl", "op_proto", "op_api"}) {
    if (may_be_folder(file_status(child_path(folder, marker)).type)) return true;
  }
  return false;
}

/// By name, so that a second install on the path, or the one behind a snapshot, is known too.
bool is_builtin(const std::string& folder) {
  const std::string real = real_path(folder);
  return file_name(real) == "built-in" && file_name(parent_path(real)) == "opp";
}

bool examine(const std::string& folder, PackageSearch& search) {
  try {
    if (!is_package(folder)) return false;
  } catch (const InputError& failure) {
    search.gaps.push_back(failure.to_gap(folder));
    return false;
  }
  if (is_builtin(folder)) {
    search.saw_builtin = true;
  } else {
    search.folders.push_back(folder);
  }
  return true;
}

void examine_children(const std::string& parent, PackageSearch& search) {
  try {
    for (const FolderItem& item : list_folder(parent)) {
      if (may_be_folder(item.type)) {
        examine(child_path(parent, item.name), search);
      }
    }
  } catch (const InputError& failure) {
    search.gaps.push_back(failure.to_gap(parent));
  }
}

}  // namespace

bool is_custom_package(const std::string& folder) {
  PackageSearch search;
  return examine(folder, search) && !search.saw_builtin;
}

PackageSearch search_children(const std::string& parent) {
  PackageSearch search;
  examine_children(parent, search);
  return search;
}

PackageSearch search_around(const std::string& root,
                            std::initializer_list<const char*> subfolders) {
  PackageSearch search;
  search.root_is_package = examine(root, search);
  if (!search.gaps.empty()) return search;
  examine_children(root, search);
  // A package's own subfolders, such as `scripts`, may be private. Its walk reports the rest.
  if (search.root_is_package) search.gaps.clear();
  for (const char* name : subfolders) {
    const std::string subfolder = child_path(root, name);
    if (may_be_folder(file_status(subfolder).type)) examine_children(subfolder, search);
  }
  return search;
}

Diagnostic too_many_packages() {
  return error("limit",
               fmt::format("The number of custom packages is over the limit of {}.", kMaxPackages),
               {}, "Name the packages in use, not a folder of many.");
}

}  // namespace optype_collector::internal
