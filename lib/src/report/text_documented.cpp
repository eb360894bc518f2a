#include "report/text_documented.h"

#include <fmt/format.h>

#include <algorithm>

#include "optype_collector/names.h"
#include "util/containers.h"

namespace optype_collector::internal {
namespace {

std::string_view or_unset(const std::string& value) {
  return value.empty() ? "<unset>" : std::string_view(value);
}

void write_names(TextWriter& out, const std::vector<std::string>& names, std::size_t indent) {
  if (names.empty()) return out.line("<empty>", indent);
  out.line("OpType", indent);
  out.line("------", indent);
  for (const std::string& name : names) out.line(name, indent);
}

/// One package's row in a conflict group. A package can have several sources and the row has one
/// path, so it shows the source that holds the group's first OpType.
Row party_row(const char* letter, const PackageReport& package, const std::string& first_optype) {
  const auto holder = std::find_if(
      package.sources.begin(), package.sources.end(),
      [&](const Source& source) { return contains_sorted(source.optypes, first_optype); });
  std::string path = package.sources.empty() ? package.path : package.sources.front().path;
  if (holder != package.sources.end()) path = holder->path;
  return {letter, name_of(package.type), package.type == PackageType::builtin ? "-" : package.name,
          path};
}

/// Only `second` can be the built-in package, since `first` is always a custom one.
bool is_against_builtin(const SocReport& soc, const ConflictGroup& group) {
  return soc.packages[group.second].type == PackageType::builtin;
}

void write_group(TextWriter& out, const SocReport& soc, const ConflictGroup& group,
                 std::size_t number) {
  out.section(fmt::format("Conflict {}", number),
              is_against_builtin(soc, group)
                  ? "Custom package conflicts with built-in OpTypes"
                  : "Custom package conflicts with another custom package");
  // A group is made from conflicts, so it has at least one OpType.
  out.table({{"Pkg", "Type", "Vendor", "Path"},
             {party_row("A", soc.packages[group.first], group.optypes.front()),
              party_row("B", soc.packages[group.second], group.optypes.front())}});
  out.count("Conflict count", group.optypes.size());
  out.line("Conflict OpTypes:");
  out.bullets(group.optypes);
}

}  // namespace

void write_scan_info(TextWriter& out, const Report& report, const SocReport& soc) {
  out.section("Scan Info");
  out.field("SoC", soc.soc);
  out.field("ASCEND_HOME_PATH", or_unset(report.cann));
  out.field("ASCEND_CUSTOM_OPP_PATH", or_unset(report.custom_opp_path));
}

void write_sources(TextWriter& out, const SocReport& soc) {
  out.section("Sources");
  Table table{{"Type", "Status", "OpTypes", "ConfigFiles", "SoC", "Path"}, {}};
  for (const PackageReport& package : soc.packages) {
    for (const Source& source : package.sources) {
      table.rows.push_back({name_of(package.type), name_of(source.status),
                            std::to_string(source.optypes.size()),
                            std::to_string(source.file_count), soc.soc, source.path});
    }
  }
  if (table.rows.empty()) return out.line("<no matching sources>");
  out.table(table);
}

void write_optype_list(TextWriter& out, const Report& report, const SocReport& soc) {
  std::vector<std::string> names;
  std::size_t sources = 0;
  for (const PackageReport& package : soc.packages) {
    append(names, package.optypes);
    sources += package.sources.size();
  }
  sort_unique(names);
  out.section("OpType List");
  out.field("SoC", soc.soc);
  out.field("Mode", name_of(report.mode));
  out.count("Total OpTypes", names.size());
  // A single list needs no heading that names its source.
  if (sources <= 1) {
    out.blank_line();
    write_names(out, names, TextWriter::kIndent);
    return;
  }
  constexpr std::size_t kNarrowLabel = 16;
  for (const PackageReport& package : soc.packages) {
    for (const Source& source : package.sources) {
      out.blank_line();
      out.line(fmt::format("[{}] {}", name_of(package.type), source.path));
      out.field("OpTypes", std::to_string(source.optypes.size()), kNarrowLabel);
      out.field("SoC", soc.soc, kNarrowLabel);
      write_names(out, source.optypes, TextWriter::kItemIndent);
    }
  }
}

void write_conflicts(TextWriter& out, const Report& report, const SocReport& soc) {
  std::size_t builtin_optypes = 0;
  std::size_t custom_packages = 0;
  for (const PackageReport& package : soc.packages) {
    if (package.type == PackageType::builtin) {
      builtin_optypes = package.optypes.size();
    } else if (!package.sources.empty()) {
      // A package without sources has nothing in the report's scope, and is not counted.
      ++custom_packages;
    }
  }
  const std::vector<ConflictGroup> groups = conflict_groups(soc);
  const auto against_builtin = static_cast<std::size_t>(
      std::count_if(groups.begin(), groups.end(),
                    [&](const ConflictGroup& group) { return is_against_builtin(soc, group); }));

  out.section("Conflict Summary");
  out.field("SoC", soc.soc);
  out.count("Built-in OpTypes", builtin_optypes);
  out.count("Custom packages", custom_packages);
  out.field("Custom vs Built-in", fmt::format("{} group(s)", against_builtin));
  out.field("Custom vs Custom", fmt::format("{} group(s)", groups.size() - against_builtin));
  if (groups.empty()) {
    out.field("Result", result_text(report, report.mode == Mode::diff
                                                ? "No new conflicts."
                                                : "No duplicate OpType conflicts found."));
  }
  for (std::size_t index = 0; index < groups.size(); ++index)
    write_group(out, soc, groups[index], index + 1);
}

}  // namespace optype_collector::internal
