#include "formats/catalog_file.h"

#include <charconv>

#include "formats/details_line.h"
#include "optype_collector/names.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

using Releases = std::vector<CatalogRelease>;

constexpr std::string_view kDetailsTitle = "[details]\n";

/// Removes the first line and returns it. Every line of the catalog ends in `\n`, so this needs
/// fewer checks than `take_line`.
std::string_view take_row(std::string_view& text) {
  const std::string_view row(text.data(), text.find('\n'));
  text.remove_prefix(row.size() + 1);
  return row;
}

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

/// Removes a section from `text`, and returns its title without the brackets, and its lines.
std::pair<std::string_view, std::string_view> take_section(std::string_view& text) {
  const std::string_view title = take_row(text);
  // Before `[details]`, only a title has a `[`.
  const std::string_view lines = text.substr(0, text.find('['));
  text.remove_prefix(lines.size());
  return {title.substr(1, title.size() - 2), lines};
}

/// Calls `visit` with the title and the lines of each group.
template <typename Visit>
void visit_groups(std::string_view text, Visit visit) {
  text.remove_prefix(catalog_head(text).size());
  while (!starts_with(text, "[project ") && !starts_with(text, kDetailsTitle)) {
    const auto [title, lines] = take_section(text);
    visit(title, lines);
  }
}

CatalogGroup group_titled(std::string_view title, const Releases& releases) {
  std::string_view range = take_word(title);
  CatalogGroup group;
  group.first = release_index(releases, take_until(range, '-'));
  group.last = release_index(releases, range);
  group.kind = kind_named(take_word(title)).value();
  group.socs = title;
  return group;
}

/// The name in a group's line: `Gelu` for `Gelu 2`, but all of `GeluV2`, whose digit follows no
/// space. A name is long and its number short, so this looks from the end.
std::string_view name_in_row(std::string_view row) {
  std::size_t end = row.size();
  while (end > 0 && is_digit(row[end - 1])) --end;
  return end > 0 && row[end - 1] == ' ' ? row.substr(0, end - 1) : row;
}

/// The line of `table` that a reference means, without the name. `Gelu 2` means the second of the
/// lines that start with `Gelu`.
std::string_view details_in(std::string_view table, std::string_view reference) {
  const std::string_view name = take_word(reference);
  // Halves the table until it starts with the name's first line. `low` is always a line's start.
  std::size_t low = 0;
  for (std::size_t high = table.size(); low < high;) {
    const std::size_t middle = table.substr(0, low + (high - low) / 2).rfind('\n') + 1;
    std::string_view rest = table.substr(middle);
    if (take_word(rest) < name) {
      low = table.find('\n', middle) + 1;
    } else {
      high = middle;
    }
  }
  table.remove_prefix(low);
  std::string_view line;
  for (std::size_t left = take_number(reference); left > 0; --left) line = take_row(table);
  return line.substr(name.size() + 1);
}

/// The names in a group's lines. The excerpt of each is its line, or empty if it has no details.
Declarations declarations_in(std::string_view text, std::string_view lines, Kind kind) {
  Declarations declarations;
  declarations.reserve(static_cast<std::size_t>(std::count(lines.begin(), lines.end(), '\n')));
  while (!lines.empty()) {
    const std::string_view row = take_row(lines);
    FileDeclaration& each =
        declarations.emplace_back(FileDeclaration{std::string(name_in_row(row)), kind});
    each.offset = static_cast<std::uint32_t>(row.data() - text.data());
    each.length = row.size() == each.name.size() ? 0 : static_cast<std::uint32_t>(row.size());
  }
  return declarations;
}

}  // namespace

Socs socs_of(const CatalogGroup& group) { return words_of(group.socs); }

std::vector<CatalogRelease> read_catalog_releases(std::string_view text) {
  Releases releases;
  for (std::string_view head = catalog_head(text); !head.empty();) {
    std::string_view line = take_row(head);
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
    std::string_view line = take_row(head);
    const std::string_view keyword = take_word(line);
    if (keyword != "soc" && keyword != "names") continue;
    // The line starts with the release that brought it, and holds for every later one too.
    if (release_index(releases, take_word(line)) > release) continue;
    const std::string folder(take_word(line));
    if (keyword == "soc") snapshot.socs.push_back(folder);
    // Only a `names` line has words left, which are the public names of the folder.
    for (std::string& name : words_of(line))
      snapshot.soc_names.push_back({std::move(name), folder});
  }
  sort_unique(snapshot.socs);
  const std::string_view table = text.substr(find_text(text, kDetailsTitle) + kDetailsTitle.size());
  const Excerpts::Fetch fetch = [text, table](std::size_t offset, std::size_t length) {
    return details_in(table, text.substr(offset, length));
  };
  const auto pool = std::make_shared<DetailPool>();
  visit_groups(text, [&](std::string_view title, std::string_view lines) {
    const CatalogGroup group = group_titled(title, releases);
    if (release < group.first || release > group.last) return;
    Declarations declarations = declarations_in(text, lines, group.kind);
    read_later(declarations, group.kind == Kind::aclnn ? read_parameters_line : read_signature_line,
               fetch, pool);
    snapshot.groups.push_back({group.kind, socs_of(group), std::move(declarations)});
  });
  return snapshot;
}

void visit_catalog_names(std::string_view text, const NameFilter& filter,
                         const std::function<void(std::string_view, const CatalogGroup&)>& visit) {
  if (filter.empty()) return;
  const Releases releases = read_catalog_releases(text);
  visit_groups(text, [&](std::string_view title, std::string_view lines) {
    while (!lines.empty()) {
      const std::string_view name = name_in_row(take_row(lines));
      if (filter.admits(name)) visit(name, group_titled(title, releases));
    }
  });
}

void visit_project_names(std::string_view text,
                         const std::function<void(std::string_view, std::string_view)>& visit) {
  // Moves to the first project's title, or to the end if there is none.
  text.remove_prefix(std::min(find_text(text, "\n[project "), text.size() - 1) + 1);
  while (starts_with(text, "[project ")) {
    auto [title, lines] = take_section(text);
    take_word(title);
    // The word `project` is gone, so the title is now `owner/repository`.
    while (!lines.empty()) visit(take_row(lines), title);
  }
}

}  // namespace optype_collector::internal
