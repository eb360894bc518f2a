#include "formats/catalog_file.h"

#include <fmt/format.h>

#include <charconv>
#include <map>
#include <set>
#include <tuple>

#include "optype_collector/names.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

using Releases = std::vector<CatalogRelease>;

std::string_view take_word(std::string_view& line) { return take_until(line, ' '); }

std::vector<std::string> words_of(std::string_view line) {
  std::vector<std::string> words;
  if (!line.empty())
    words.reserve(static_cast<std::size_t>(std::count(line.begin(), line.end(), ' ')) + 1);
  while (!line.empty()) words.emplace_back(take_word(line));
  return words;
}

std::size_t take_number(std::string_view& line) {
  const std::string_view word = take_word(line);
  std::size_t number = 0;
  std::from_chars(word.data(), word.data() + word.size(), number);
  return number;
}

/// The index of the last release if none has the name, which is how an open range ends.
std::size_t release_index(const Releases& releases, std::string_view name) {
  std::size_t index = 0;
  while (index + 1 < releases.size() && releases[index].name != name) ++index;
  return index;
}

/// Everything before the first group.
std::string_view catalog_head(std::string_view text) {
  return text.substr(0, text.find("\n[") + 1);
}

/// Calls `visit` with each group and the lines under it.
template <typename Visit>
void visit_groups(std::string_view text, Visit visit) {
  const Releases releases = read_catalog_releases(text);
  text.remove_prefix(catalog_head(text).size());
  while (!text.empty()) {
    std::string_view title = take_line(text);
    title = title.substr(1, title.size() - 2);
    std::string_view range = take_word(title);
    CatalogGroup group;
    group.first = release_index(releases, take_until(range, '-'));
    group.last = release_index(releases, range);
    group.kind = kind_named(take_word(title)).value();
    group.socs = words_of(title);
    const std::string_view lines = text.substr(0, text.find('['));
    text.remove_prefix(lines.size());
    visit(std::move(group), lines);
  }
}

FileDeclaration read_catalog_line(std::string_view line, Kind kind) {
  FileDeclaration declaration{std::string(take_word(line)), kind};
  if (kind == Kind::prototype) {
    declaration.interface = {0, 0, words_of(line)};
  } else if (!line.empty()) {
    const std::size_t inputs = take_number(line);
    const std::size_t outputs = take_number(line);
    declaration.interface = {inputs, outputs, words_of(line)};
  }
  return declaration;
}

std::string catalog_line(const FileDeclaration& declaration) {
  std::vector<std::string> words = {declaration.name};
  if (const std::optional<Interface>& interface = declaration.interface) {
    if (declaration.kind == Kind::ai_core) {
      append(words, {std::to_string(interface->inputs), std::to_string(interface->outputs)});
    }
    append(words, interface->attributes);
  }
  if (any(words, [](const std::string& word) {
        return !std::all_of(word.begin(), word.end(), is_word_character);
      })) {
    throw InputError(code::kBadFormat, "the catalog takes only plain names: " + join(words));
  }
  return join(words, " ");
}

/// Each SoC folder and public name stands once, under the release that brought it.
std::string soc_lines(const Releases& releases, const std::vector<Snapshot>& contents) {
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

std::string group_lines(const Releases& releases, const std::vector<Snapshot>& contents) {
  // For each line and SoC, the runs of consecutive releases that have it. No SoC is an empty name.
  using Run = std::pair<std::size_t, std::size_t>;
  std::map<std::tuple<Kind, std::string, std::string>, std::vector<Run>> runs;
  for (std::size_t index = 0; index < contents.size(); ++index) {
    for (const SnapshotGroup& group : contents[index].groups) {
      for (const FileDeclaration& declaration : group.declarations) {
        for (const std::string& soc : group.socs.empty() ? Socs{""} : group.socs) {
          std::vector<Run>& own = runs[{group.kind, catalog_line(declaration), soc}];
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

}  // namespace

std::vector<CatalogRelease> read_catalog_releases(std::string_view text) {
  Releases releases;
  for (std::string_view head = catalog_head(text); !head.empty();) {
    std::string_view line = take_line(head);
    if (take_word(line) != "release") continue;
    const std::vector<std::string> words = words_of(line);
    releases.push_back({words.at(0), words.at(1), words.at(2) == "exact"});
  }
  return releases;
}

Snapshot read_catalog(std::string_view text, std::size_t release) {
  const Releases releases = read_catalog_releases(text);
  Snapshot snapshot;
  if (releases.at(release).is_published()) snapshot.cann_version = releases[release].version;
  for (std::string_view head = catalog_head(text); !head.empty();) {
    std::string_view line = take_line(head);
    const std::string_view keyword = take_word(line);
    if (keyword != "soc" && keyword != "names") continue;
    if (release_index(releases, take_word(line)) > release) continue;
    const std::string folder(take_word(line));
    if (keyword == "soc") snapshot.socs.push_back(folder);
    for (std::string& name : words_of(line))
      snapshot.soc_names.push_back({std::move(name), folder});
  }
  sort_unique(snapshot.socs);
  visit_groups(text, [&](CatalogGroup group, std::string_view lines) {
    if (release < group.first || release > group.last) return;
    Declarations declarations;
    declarations.reserve(static_cast<std::size_t>(std::count(lines.begin(), lines.end(), '\n')));
    while (!lines.empty()) declarations.push_back(read_catalog_line(take_line(lines), group.kind));
    snapshot.groups.push_back({group.kind, std::move(group.socs), std::move(declarations)});
  });
  return snapshot;
}

void visit_catalog_names(std::string_view text,
                         const std::function<void(std::string_view, const CatalogGroup&)>& visit) {
  visit_groups(text, [&](const CatalogGroup& group, std::string_view lines) {
    while (!lines.empty()) {
      std::string_view line = take_line(lines);
      visit(take_word(line), group);
    }
  });
}

std::string catalog_text(const std::vector<std::string>& notes, const Releases& releases,
                         const std::vector<Snapshot>& contents) {
  std::string text;
  for (const std::string& note : notes) text += note.empty() ? "#\n" : "# " + note + "\n";
  for (const CatalogRelease& release : releases) {
    text += fmt::format("release {} {} {}\n", release.name, release.version,
                        release.is_exact ? "exact" : "derived");
  }
  return text + soc_lines(releases, contents) + group_lines(releases, contents);
}

}  // namespace optype_collector::internal
