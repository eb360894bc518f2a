#include "cann/layout.h"

#include <array>

#include "util/text.h"

namespace optype_collector::internal {
namespace {

enum class Where { any_package, custom, builtin, home };

/// A component may hold one `*` or `{soc}`. `**` is any number of folders, and stands only before
/// the last component. A trailing `/` makes the row a folder.
struct Rule {
  std::string_view pattern;
  Where where;
  Role role;
  Kind kind;
};

// Most important first: an unreadable folder counts as the first row that could be below it.
// clang-format off
constexpr std::array kRules = {
  Rule{"op_impl/ai_core/tbe/config/{soc}/",                      Where::any_package, Role::soc_folder,    Kind::ai_core},
  Rule{"op_impl/ai_core/tbe/config/{soc}/*.json",                Where::any_package, Role::operator_list, Kind::ai_core},
  Rule{"op_impl/ai_core/tbe/config/{soc}/*/**/*.json",           Where::any_package, Role::ignored_list,  Kind::ai_core},
  Rule{"op_impl/vector_core/tbe/config/*.json",                  Where::any_package, Role::operator_list, Kind::vector_core},
  Rule{"op_impl/dsa_core/config/{soc}/",                         Where::any_package, Role::soc_folder,    Kind::dsa},
  Rule{"op_impl/dsa_core/config/{soc}/*.json",                   Where::any_package, Role::operator_list, Kind::dsa},
  Rule{"op_impl/dvpp/dvpp_kernel/config/dvpp_ops_info_{soc}.json", Where::any_package, Role::operator_list, Kind::dvpp},
  Rule{"op_impl/aicpu/aicpu_kernel/config/*.json",               Where::builtin,     Role::operator_list, Kind::aicpu},
  Rule{"op_impl/aicpu/tf_kernel/config/*.json",                  Where::builtin,     Role::operator_list, Kind::aicpu},
  Rule{"op_impl/aicpu/config/aicpu_*.json",                      Where::builtin,     Role::operator_list, Kind::aicpu},
  Rule{"op_impl/cpu/config/cust_aicpu_kernel.json",              Where::custom,      Role::operator_list, Kind::aicpu},
  Rule{"op_proto/inc/*.h",                                       Where::any_package, Role::header,        Kind::prototype},
  Rule{"op_graph/inc/*.h",                                       Where::any_package, Role::header,        Kind::prototype},
  Rule{"op_api/include/**/*.h",                                  Where::custom,      Role::header,        Kind::aclnn},
  Rule{"op_api/include/**/*.hpp",                                Where::custom,      Role::header,        Kind::aclnn},
  Rule{"op_impl/ai_core/tbe/op_api/include/aclnnop/**/*.h",      Where::builtin,     Role::header,        Kind::aclnn},
  Rule{"*-linux/include/aclnnop/**/*.h",                         Where::home,        Role::header,        Kind::aclnn},
  Rule{"op_impl/ai_core/tbe/*_impl/",                            Where::custom,      Role::impl_folder,   Kind::ai_core},
  Rule{"op_impl/ai_core/tbe/kernel/config/{soc}/binary_info_config.json", Where::custom, Role::kernel_index, Kind::ai_core},
  Rule{"op_api/lib/libopapi.so",                                 Where::custom,      Role::opapi_library, Kind::aclnn},
  Rule{"version.info",                                           Where::custom,      Role::version_info,  Kind::ai_core},
};
// clang-format on

bool holds_in(const Rule& rule, Area area) {
  if (area == Area::cann_home) return rule.where == Where::home;
  const Where own = area == Area::custom_package ? Where::custom : Where::builtin;
  return rule.where == own || rule.where == Where::any_package;
}

Extent extent_of(const Rule& rule) {
  if (serves_doctor(rule.role)) return Extent::doctor;
  return rule.kind == Kind::ai_core ? Extent::ai_core : Extent::every_kind;
}

bool component_matches(std::string_view pattern, std::string_view name, std::string_view& soc) {
  const std::size_t wildcard = std::min(pattern.find('*'), pattern.find('{'));
  if (wildcard == std::string_view::npos) return pattern == name;
  const bool is_soc = pattern[wildcard] == '{';
  const std::string_view suffix = pattern.substr((is_soc ? pattern.find('}') : wildcard) + 1);
  if (name.size() < wildcard + suffix.size() || !starts_with(name, pattern.substr(0, wildcard)) ||
      !ends_with(name, suffix)) {
    return false;
  }
  if (is_soc) soc = name.substr(wildcard, name.size() - wildcard - suffix.size());
  return true;
}

/// With `whole` false, the path may be any folder on the way to the pattern's last component.
bool path_matches(const PathParts& pattern, const PathParts& path, bool whole,
                  std::string_view& soc) {
  // Most rows fail on the last component, which is cheaper to find out first.
  if (whole && (path.empty() || !component_matches(pattern.back(), path.back(), soc))) return false;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (i == path.size()) return !whole;
    if (pattern[i] == "**") return true;
    if (!component_matches(pattern[i], path[i], soc)) return false;
  }
  return whole && path.size() == pattern.size();
}

std::vector<std::string> socs_served(Kind kind, std::string_view soc) {
  if (soc.empty()) return {};
  if (kind == Kind::dvpp && soc == "ascend910b") return {"ascend910b", "ascend910_93"};
  return {std::string(soc)};
}

}  // namespace

Layout::Layout(Area area, Extent extent) {
  for (const Rule& rule : kRules) {
    if (!holds_in(rule, area) || extent_of(rule) > extent) continue;
    rows_.push_back({path_parts(rule.pattern), ends_with(rule.pattern, "/"), rule.role, rule.kind});
  }
}

std::optional<Location> Layout::file_at(const PathParts& path) const {
  constexpr std::string_view kJson = ".json";
  const std::string_view name = path.back();
  if (ends_with(name, kJson) || !ends_with(lower_case(name), kJson)) return find(path, Match::file);

  const std::string proper_name = std::string(name.substr(0, name.size() - kJson.size())) += kJson;
  PathParts proper_path = path;
  proper_path.back() = proper_name;
  std::optional<Location> location = find(proper_path, Match::file);
  if (location) location->wrong_case = true;
  return location;
}

std::optional<Location> Layout::folder_at(const PathParts& path) const {
  return find(path, Match::folder);
}

std::optional<Location> Layout::below(const PathParts& path) const {
  if (std::optional<Location> itself = folder_at(path)) return itself;
  return find(path, Match::ancestor);
}

std::optional<Location> Layout::find(const PathParts& path, Match match) const {
  const bool whole = match != Match::ancestor;
  for (const Row& row : rows_) {
    if (whole && row.is_folder != (match == Match::folder)) continue;
    std::string_view soc;
    if (path_matches(row.pattern, path, whole, soc)) {
      return Location{row.role, row.kind, socs_served(row.kind, soc), false};
    }
  }
  return std::nullopt;
}

}  // namespace optype_collector::internal
