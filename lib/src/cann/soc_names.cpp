#include "cann/soc_names.h"

#include <map>

#include "util/containers.h"
#include "util/files.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

constexpr const char* kAscend950 = "ascend950";
constexpr const char* kAscend950OldName = "ascend910_95";

std::vector<std::string> paths_ending_with(const std::string& folder, std::string_view suffix,
                                           Diagnostics& unread) {
  std::vector<std::string> paths;
  if (file_status(folder).type == FileType::missing) return paths;
  try {
    for (const FolderItem& item : list_folder(folder)) {
      if (ends_with(item.name, suffix)) paths.push_back(child_path(folder, item.name));
    }
  } catch (const InputError& failure) {
    unread.push_back(failure.to_gap(folder));
  }
  return paths;
}

}  // namespace

SocCatalog read_platform_configs(const std::string& home) {
  SocCatalog catalog;
  std::map<std::string, std::string> folders;
  std::string text;
  for (const std::string& platform : paths_ending_with(home, "-linux", catalog.unread_files)) {
    const std::string configs = child_path(platform, "data/platform_config");
    for (const std::string& file : paths_ending_with(configs, ".ini", catalog.unread_files)) {
      try {
        InputFile(file).read_all(text);
        SocName soc = read_platform_config(text);
        folders.emplace(std::move(soc.name), std::move(soc.folder));
      } catch (const InputError& failure) {
        catalog.unread_files.push_back(failure.to_gap(file));
      }
    }
  }
  for (Diagnostic& unread : catalog.unread_files) unread.impact = Impact::none;
  for (const auto& [name, folder] : folders) catalog.names.push_back({name, folder});
  return catalog;
}

std::string resolve_soc(const SocCatalog& catalog, const std::string& typed) {
  std::string lower = lower_case(typed);
  const bool is_folder_name =
      contains(catalog.builtin_folders, typed) || typed == "ascend910b" ||
      any(catalog.names, [&](const SocName& soc) { return soc.folder == typed; });
  if (typed == lower && is_folder_name) return lower;
  for (const SocName& soc : catalog.names) {
    if (lower_case(soc.name) == lower) return soc.folder;
  }
  return is_first_generation_name(typed) ? "ascend910" : lower;
}

bool is_first_generation_name(const std::string& typed) {
  return typed != "ascend910b" && lower_case(typed) == "ascend910b";
}

std::string installed_name(const SocCatalog& catalog, const std::string& folder) {
  const std::vector<std::string>& builtin = catalog.builtin_folders;
  const bool renamed =
      folder == kAscend950OldName && !contains(builtin, folder) && contains(builtin, kAscend950);
  return renamed ? kAscend950 : folder;
}

std::vector<std::string> folders_read_for(const std::string& folder) {
  if (folder == kAscend950) return {kAscend950, kAscend950OldName};
  return {folder};
}

bool has_soc(const std::vector<std::string>& available, const std::string& folder) {
  return any(folders_read_for(folder),
             [&](const std::string& each) { return contains(available, each); });
}

}  // namespace optype_collector::internal
