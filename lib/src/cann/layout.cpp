#include "cann/layout.h"

#include <array>

#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// The areas in which a row holds. `any` is any package, and so not CANN's home.
enum class Where { any, custom, builtin, home };

/// A component may hold one `*` or `{soc}`. `**` is any number of folders, and stands only before
/// the last component. A trailing `/` makes the row a folder.
struct Pattern {
  std::string_view text;
  Where where;
  Role role;
  Kind kind;
};

// Most important first: an unreadable folder counts as the first row that could be below it.
// clang-format off
constexpr std::array kPatterns = {
  Pattern{"op_impl/ai_core/tbe/config/{soc}/",                                   Where::any,     Role::soc_folder,        Kind::ai_core},
  Pattern{"op_impl/ai_core/tbe/config/{soc}/.*.json",                            Where::any,     Role::hidden_list,       Kind::ai_core},
  Pattern{"op_impl/ai_core/tbe/config/{soc}/*.json",                             Where::any,     Role::operator_list,     Kind::ai_core},
  Pattern{"op_impl/ai_core/tbe/config/{soc}/*/**/*.json",                        Where::any,     Role::ignored_list,      Kind::ai_core},
  Pattern{"op_impl/vector_core/tbe/config/*.json",                               Where::any,     Role::operator_list,     Kind::vector_core},
  Pattern{"op_impl/dsa_core/config/{soc}/",                                      Where::any,     Role::soc_folder,        Kind::dsa},
  Pattern{"op_impl/dsa_core/config/{soc}/*.json",                                Where::any,     Role::operator_list,     Kind::dsa},
  Pattern{"op_impl/dvpp/dvpp_kernel/config/dvpp_ops_info_{soc}.json",            Where::any,     Role::operator_list,     Kind::dvpp},
  Pattern{"op_impl/aicpu/aicpu_kernel/config/*.json",                            Where::builtin, Role::operator_list,     Kind::aicpu},
  Pattern{"op_impl/aicpu/tf_kernel/config/*.json",                               Where::builtin, Role::operator_list,     Kind::aicpu},
  Pattern{"op_impl/aicpu/config/aicpu_*.json",                                   Where::builtin, Role::operator_list,     Kind::aicpu},
  Pattern{"op_impl/cpu/config/cust_aicpu_kernel.json",                           Where::custom,  Role::operator_list,     Kind::aicpu},
  Pattern{"op_proto/inc/*.h",                                                    Where::any,     Role::prototype_header,  Kind::prototype},
  Pattern{"op_graph/inc/*.h",                                                    Where::any,     Role::prototype_header,  Kind::prototype},
  Pattern{"op_graph/include/*.h",                                                Where::any,     Role::prototype_header,  Kind::prototype},
  Pattern{"op_api/include/**/*.h",                                               Where::custom,  Role::api_header,        Kind::aclnn},
  Pattern{"op_api/include/**/*.hpp",                                             Where::custom,  Role::api_header,        Kind::aclnn},
  Pattern{"op_impl/ai_core/tbe/op_api/include/aclnnop/**/*.h",                   Where::builtin, Role::api_header,        Kind::aclnn},
  Pattern{"*-linux/include/aclnnop/**/*.h",                                      Where::home,    Role::api_header,        Kind::aclnn},
  Pattern{"op_api/lib/libcust_opapi.so",                                         Where::custom,  Role::api_library,       Kind::aclnn},
  Pattern{"libcust_opapi.so",                                                    Where::custom,  Role::api_library,       Kind::aclnn},
  Pattern{"op_api/lib/libopapi.so",                                              Where::custom,  Role::opapi_library,     Kind::aclnn},
  Pattern{"op_api/lib/*.so",                                                     Where::custom,  Role::other_library,     Kind::aclnn},
  Pattern{"op_impl/ai_core/tbe/op_tiling/",                                      Where::custom,  Role::tiling_folder,     Kind::prototype},
  Pattern{"op_impl/ai_core/tbe/op_tiling/**/*.so",                               Where::custom,  Role::tiling_library,    Kind::prototype},
  Pattern{"op_proto/lib/**/*.so",                                                Where::custom,  Role::prototype_library, Kind::prototype},
  Pattern{"op_graph/lib/**/*.so",                                                Where::custom,  Role::prototype_library, Kind::prototype},
  Pattern{"op_proto/custom/*.so",                                                Where::custom,  Role::other_library,     Kind::prototype},
  Pattern{"op_proto/*.so",                                                       Where::custom,  Role::other_library,     Kind::prototype},
  Pattern{"op_impl/cpu/aicpu_kernel/**/*.so",                                    Where::custom,  Role::other_library,     Kind::aicpu},
  Pattern{"op_impl/ai_core/tbe/config/*.json",                                   Where::custom,  Role::stray_list,        Kind::ai_core},
  Pattern{"op_impl/cpu/config/*.json",                                           Where::custom,  Role::stray_list,        Kind::ai_core},
  Pattern{"op_impl/custom/**/*.json",                                            Where::custom,  Role::stray_list,        Kind::ai_core},
  Pattern{"op_impl/ai_core/tbe/*_impl/",                                         Where::custom,  Role::impl_folder,       Kind::ai_core},
  Pattern{"op_impl/ai_core/tbe/kernel/config/{soc}/**/binary_info_config.json",  Where::any,     Role::kernel_index,      Kind::ai_core},
  Pattern{"op_impl/ai_core/tbe/kernel/{soc}/**/*.o",                             Where::custom,  Role::kernel_object,     Kind::ai_core},
  Pattern{"version.info",                                                        Where::custom,  Role::version_info,      Kind::ai_core},
};
// clang-format on

bool holds_in(const Pattern& row, Area area) {
  if (area == Area::cann_home) return row.where == Where::home;
  const Where own = area == Area::custom_package ? Where::custom : Where::builtin;
  return row.where == own || row.where == Where::any;
}

/// The smallest extent that needs this row. It relies on the order of `Role`.
Extent extent_of(const Pattern& row) {
  if (row.role >= Role::hidden_list) return Extent::everything;
  // So even a row that declares nothing has a kind, which decides when it is walked.
  return row.kind == Kind::ai_core ? Extent::ai_core : Extent::every_kind;
}

PatternComponent component_of(std::string_view text) {
  const std::size_t wildcard = std::min(text.find('*'), text.find('{'));
  if (wildcard == std::string_view::npos) return {text, {}, {}};
  const std::size_t end = text.rfind(text[wildcard] == '*' ? '*' : '}') + 1;
  return {text.substr(0, wildcard), text.substr(wildcard, end - wildcard), text.substr(end)};
}

/// If the pattern has `{soc}`, it also sets `soc` to what stands there.
bool component_matches(const PatternComponent& pattern, std::string_view name,
                       std::string_view& soc) {
  const auto& [prefix, wildcard, suffix] = pattern;
  if (wildcard.empty()) return prefix == name;
  // As in a shell, only a pattern that starts with a dot matches a hidden name.
  if (name.front() == '.' && prefix.empty()) return false;
  const std::size_t fixed = prefix.size() + suffix.size();
  if (name.size() < fixed || !starts_with(name, prefix) || !ends_with(name, suffix)) return false;
  if (wildcard == "{soc}") soc = name.substr(prefix.size(), name.size() - fixed);
  return true;
}

/// What a path is matched against.
enum class PatternPart {
  whole,
  start,  ///< any folder on the way to the pattern's last component
};

/// If the pattern has `{soc}`, it also sets `soc` to what stands there.
bool path_matches(const std::vector<PatternComponent>& pattern, const PathParts& path,
                  PatternPart part, std::string_view& soc) {
  const bool whole = part == PatternPart::whole;
  // Most rows fail on the last component, which is cheaper to find out first.
  if (whole && (path.empty() || !component_matches(pattern.back(), path.back(), soc))) return false;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (i == path.size()) return !whole;
    // Only the last component follows `**`, and for a whole path that was matched above. Any folder
    // may be on the way to it, except a hidden one.
    if (pattern[i].wildcard == "**") return whole || path.back().front() != '.';
    if (!component_matches(pattern[i], path[i], soc)) return false;
  }
  return whole && path.size() == pattern.size();
}

/// The SoCs that a file for `soc` counts for. One DVPP list serves two of them.
Socs socs_served(Kind kind, std::string_view soc) {
  if (soc.empty()) return {};
  if (kind == Kind::dvpp && soc == "ascend910b") return {"ascend910b", "ascend910_93"};
  return {std::string(soc)};
}

}  // namespace

const Layout& Layout::of(Area area, Extent extent) {
  constexpr std::size_t kExtents = 3;
  static const std::vector<Layout> kLayouts = [] {
    std::vector<Layout> layouts;
    for (const Area each : {Area::custom_package, Area::builtin_package, Area::cann_home}) {
      for (std::size_t i = 0; i < kExtents; ++i) layouts.push_back({each, static_cast<Extent>(i)});
    }
    return layouts;
  }();
  return kLayouts[static_cast<std::size_t>(area) * kExtents + static_cast<std::size_t>(extent)];
}

Layout::Layout(Area area, Extent extent) {
  for (const Pattern& row : kPatterns) {
    if (!holds_in(row, area) || extent_of(row) > extent) continue;
    rows_.push_back({{}, ends_with(row.text, "/"), row.role, row.kind});
    for (const std::string_view part : path_parts(row.text))
      rows_.back().pattern.push_back(component_of(part));
  }
}

std::optional<Match> Layout::file_at(const PathParts& path) const {
  constexpr std::string_view kJson = ".json";
  const std::string_view name = path.back();
  if (ends_with(name, kJson) || lower_suffix(name) != "json") return find(path, Want::file);

  // A suffix such as `.JSON` is matched as if it were right, so that it can be reported.
  const std::string proper_name = std::string(name.substr(0, name.size() - kJson.size())) += kJson;
  PathParts proper_path = path;
  proper_path.back() = proper_name;
  std::optional<Match> match = find(proper_path, Want::file);
  if (match) match->wrong_case = true;
  return match;
}

std::optional<Match> Layout::folder_at(const PathParts& path) const {
  return find(path, Want::folder);
}

std::optional<Match> Layout::below(const PathParts& path) const {
  if (std::optional<Match> itself = folder_at(path)) return itself;
  return find(path, Want::ancestor);
}

std::optional<Match> Layout::find(const PathParts& path, Want want) const {
  const bool whole = want != Want::ancestor;
  for (const Row& row : rows_) {
    if (whole && row.is_folder != (want == Want::folder)) continue;
    std::string_view soc;
    if (path_matches(row.pattern, path, whole ? PatternPart::whole : PatternPart::start, soc)) {
      // This is the wildcard that the path's last name matched. A path that is longer than the
      // pattern can only have matched through `**`.
      const std::string_view last =
          path.empty() ? "" : row.pattern[std::min(path.size(), row.pattern.size()) - 1].wildcard;
      const bool is_wildcard = contains(last, '*') || path.size() > row.pattern.size();
      return Match{row.role, row.kind, socs_served(row.kind, soc), /*wrong_case=*/false,
                   is_wildcard};
    }
  }
  return std::nullopt;
}

bool is_api_library_folder(std::string_view path) {
  return path == "op_api/lib" || ends_with(path, "/op_api/lib");
}

bool is_graph_library_folder(const std::string& path) {
  // Going up twice drops `<os>/<cpu>`. The added slash lets a path that starts with `op_graph`
  // match.
  return ends_with("/" + parent_path(parent_path(path)), "/op_graph/lib");
}

bool has_graph_library(const Package& package) {
  return any(package.runtime.libraries, [](const Library& each) {
    return is_graph_library_folder(parent_path(each.location.file));
  });
}

bool is_package_marker(std::string_view name) {
  return name == "op_impl" || name == "op_proto" || name == "op_graph" || name == "op_api";
}

}  // namespace optype_collector::internal
