#include "cann/soc_names.h"

#include <map>

#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

constexpr const char* kAscend950 = "ascend950";
constexpr const char* kAscend950OldName = "ascend910_95";

/// The SoC whose public name is `lower` in any letter case; null if the install has none.
const SocName* public_name(const Install& install, const std::string& lower) {
  const auto matches = [&](const Platform& each) {
    return !each.content->failure && lower_case(each.content->soc.name) == lower;
  };
  // A file is named after its SoC, which saves reading sixty others.
  for (const Platform& each : install.platforms) {
    if (lower_case(file_name(each.path)) == lower + ".ini" && matches(each))
      return &each.content->soc;
  }
  for (const Platform& each : install.platforms) {
    if (matches(each)) return &each.content->soc;
  }
  return nullptr;
}

}  // namespace

std::vector<SocName> soc_names_of(const Install& install) {
  std::map<std::string, std::string> folders;
  for (const Platform& each : install.platforms) {
    if (!each.content->failure) folders.emplace(each.content->soc.name, each.content->soc.folder);
  }
  std::vector<SocName> names;
  for (const auto& [name, folder] : folders) names.push_back({name, folder});
  return names;
}

Diagnostics unread_platforms(const Install& install) {
  Diagnostics unread;
  for (const Platform& each : install.platforms) {
    if (each.content->failure)
      unread.push_back(each.content->failure->to_gap(each.path, Unread::side_file));
  }
  return unread;
}

std::string resolve_soc(const Install& install, const std::string& typed) {
  std::string lower = lower_case(typed);
  // A folder's exact name wins, since a public name may differ from it only in case.
  const auto is_its_folder = [&](const Platform& each) {
    return each.content->soc.folder == typed;
  };
  // `ascend910b` means that folder even if the install lacks it. Otherwise it would match the
  // public name `Ascend910B`, which is another chip, with the folder `ascend910`.
  if (typed == lower && (typed == "ascend910b" || contains(install.builtin.socs, typed) ||
                         any(install.platforms, is_its_folder))) {
    return lower;
  }
  if (const SocName* soc = public_name(install, lower)) return soc->folder;
  return is_first_generation_name(typed) ? "ascend910" : lower;
}

bool is_first_generation_name(const std::string& typed) {
  return typed != "ascend910b" && lower_case(typed) == "ascend910b";
}

std::string installed_name(const Install& install, const std::string& folder) {
  const std::vector<std::string>& builtin = install.builtin.socs;
  const bool renamed =
      folder == kAscend950OldName && !contains(builtin, folder) && contains(builtin, kAscend950);
  return renamed ? kAscend950 : folder;
}

std::vector<std::string> folders_read_for(const std::string& folder) {
  // CANN renamed this SoC, and a package may still have its folder under the old name.
  if (folder == kAscend950) return {kAscend950, kAscend950OldName};
  return {folder};
}

std::vector<std::string> socs_read_in(const std::vector<std::string>& folders) {
  return contains(folders, kAscend950) ? difference(folders, {kAscend950OldName}) : folders;
}

bool has_soc(const std::vector<std::string>& available, const std::string& folder) {
  return any(folders_read_for(folder),
             [&](const std::string& each) { return contains(available, each); });
}

}  // namespace optype_collector::internal
