#pragma once

// All inline, since a test also holds the compiled catalog to it.

#include <fmt/format.h>

#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

#include "formats/catalog_file.h"
#include "formats/details_line.h"
#include "formats/snapshot_file.h"
#include "optype_collector/names.h"
#include "util/text.h"

namespace optype_collector::internal {

struct CatalogProject {
  std::string name;  ///< such as `vllm-project/vllm-ascend`
  std::vector<std::string> names;
};

struct Catalog {
  std::vector<std::string> notes;  ///< each becomes a comment
  std::vector<CatalogRelease> releases = {};
  std::vector<Snapshot> contents = {};  ///< one for each release
  std::vector<CatalogProject> projects = {};
};

inline const std::string& plain_name(const std::string& name) {
  if (name.empty() || !std::all_of(name.begin(), name.end(), is_word_character))
    throw std::runtime_error("the catalog takes only plain names: " + name);
  return name;
}

/// A name's details are numbered as they first appear, so a new release renumbers few of them.
class DetailTable {
 public:
  /// Returns the line that stands for the declaration in its group.
  std::string add(const FileDeclaration& declaration) {
    const std::optional<std::string> details = details_line(declaration);
    if (!details) return plain_name(declaration.name);
    std::vector<std::string>& known = lines_[plain_name(declaration.name)];
    auto place = std::find(known.begin(), known.end(), *details);
    if (place == known.end()) place = known.insert(place, *details);
    return fmt::format("{} {}", declaration.name, place - known.begin() + 1);
  }

  [[nodiscard]] std::string text() const {
    std::string text = "[details]\n";
    for (const auto& [name, lines] : lines_) {
      for (const std::string& line : lines) text += fmt::format("{} {}\n", name, line);
    }
    return text;
  }

 private:
  std::map<std::string, std::vector<std::string>> lines_;
};

/// Each SoC folder and public name stands once, under the release that brought it.
inline std::string soc_lines(const std::vector<CatalogRelease>& releases,
                             const std::vector<Snapshot>& contents) {
  std::string text;
  std::set<std::string> known_folders;
  std::set<std::string> known_names;
  for (std::size_t index = 0; index < releases.size(); ++index) {
    const std::string& release = releases[index].name;
    for (const std::string& soc : contents[index].socs) {
      if (known_folders.insert(soc).second) text += fmt::format("soc {} {}\n", release, soc);
    }
    std::map<std::string, std::vector<std::string>> names;
    for (const SocName& each : contents[index].soc_names) {
      if (known_names.insert(each.name).second) names[each.folder].push_back(each.name);
    }
    for (const auto& [folder, list] : names) {
      text += fmt::format("names {} {} {}\n", release, folder, join(list, " "));
    }
  }
  return text;
}

inline std::string group_lines(const std::vector<CatalogRelease>& releases,
                               const std::vector<Snapshot>& contents, DetailTable& table) {
  // For each line and SoC, the runs of consecutive releases that have it. No SoC is an empty name.
  using Run = std::pair<std::size_t, std::size_t>;
  std::map<std::tuple<Kind, std::string, std::string>, std::vector<Run>> runs;
  for (std::size_t index = 0; index < contents.size(); ++index) {
    for (const SnapshotGroup& group : contents[index].groups) {
      for (const FileDeclaration& declaration : group.declarations) {
        const std::string line = table.add(declaration);
        for (const std::string& soc : group.socs.empty() ? Socs{""} : group.socs) {
          std::vector<Run>& own = runs[{group.kind, line, soc}];
          if (own.empty() || own.back().second + 1 < index) own.emplace_back(index, index);
          own.back().second = index;
        }
      }
    }
  }
  std::map<std::tuple<Run, Kind, std::string>, std::string> socs_by_line;
  for (const auto& [key, own] : runs) {
    const auto& [kind, line, soc] = key;
    for (const Run& run : own) socs_by_line[{run, kind, line}] += soc.empty() ? "" : " " + soc;
  }
  std::map<std::tuple<Run, Kind, std::string>, std::string> lines_by_group;
  for (const auto& [key, socs] : socs_by_line) {
    const auto& [run, kind, line] = key;
    lines_by_group[{run, kind, socs}] += line + "\n";
  }
  std::string text;
  for (const auto& [key, lines] : lines_by_group) {
    const auto& [run, kind, socs] = key;
    const std::string last = run.second + 1 == releases.size() ? "" : releases[run.second].name;
    text +=
        fmt::format("[{}-{} {}{}]\n{}", releases[run.first].name, last, name_of(kind), socs, lines);
  }
  return text;
}

/// In the format that formats/catalog_file.h describes.
inline std::string catalog_text(const Catalog& catalog) {
  std::string text;
  for (const std::string& note : catalog.notes) text += note.empty() ? "#\n" : "# " + note + "\n";
  for (const CatalogRelease& release : catalog.releases) {
    text += fmt::format("release {} {} {}\n", release.name, release.version,
                        release.is_exact ? "exact" : "derived");
  }
  DetailTable table;
  text += soc_lines(catalog.releases, catalog.contents);
  text += group_lines(catalog.releases, catalog.contents, table);
  for (const CatalogProject& project : catalog.projects) {
    text += fmt::format("[project {}]\n", project.name);
    for (const std::string& name : project.names) text += plain_name(name) + "\n";
  }
  return text + table.text();
}

}  // namespace optype_collector::internal
