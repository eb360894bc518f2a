#include "checkout/headers.h"

#include <filesystem>
#include <utility>

#include "cpp/tokens.h"
#include "cpp/words.h"
#include "opdef/forms.h"
#include "sources/git_view.h"
#include "sources/read_queue.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

std::string without_dots(const std::string& path) {
  return std::filesystem::path(path).lexically_normal().string();
}

/// The project's headers that the text includes, each with its quotes. Throws InputError.
std::vector<std::string> includes_in(std::string_view text) {
  std::vector<Directive> directives;
  CppTokens tokens(text, &directives);
  tokens.skip_to(text.size());
  tokens.check_dead_code_ends();
  std::vector<std::string> names;
  for (const Directive& each : directives) {
    if (is_own_include(each)) names.emplace_back(each.name);
  }
  return names;
}

}  // namespace

HeaderFinder::HeaderFinder(std::vector<const Member*> files, Search search, Budget& budget)
    : unindexed_(std::move(files)), search_(search), budget_(budget) {}

void HeaderFinder::read(std::vector<const Member*> files, Store store) {
  while (!files.empty()) {
    ReadQueue reads;
    std::vector<const Member*> unread;
    for (const Member* file : std::exchange(files, {})) {
      const bool was_read = std::exchange(entries_[file].is_read, true);
      if (!was_read) unread.push_back(file);
    }
    for (const Member* file : unread) {
      reads.add(*file, [file, store, &entry = entries_[file]](std::string& buffer) {
        try {
          std::string joined;
          const std::string_view text = join_split_words(read_all(*open(*file), buffer), joined);
          entry.includes = includes_in(text);
          if (store == Store::text_and_includes) entry.file.text = text;
          entry.file.text_hash = std::hash<std::string_view>()(text);
        } catch (const InputError& failure) {
          entry.failure = failure;
          entry.file.text = kUnreadInclude;
        }
      });
    }
    reads.run();
    for (const Member* file : unread) {
      budget_.add_declarations(entries_[file].file.text.size());
      for (const std::string& name : entries_[file].includes) {
        // The name still has its quotes.
        const Member* header = header_of(*file, std::string_view(name).substr(1, name.size() - 2));
        if (header == nullptr) {
          entries_[file].file.lacks_header = true;
          continue;
        }
        files.push_back(header);
        entries_[file].file.headers[name] = &entries_[header].file;
      }
    }
  }
}

const Member* HeaderFinder::header_of(const Member& file, std::string_view name) {
  for (const Member* each : std::exchange(unindexed_, {})) by_name_.emplace(each->name(), each);
  const std::string beside = without_dots(child_path(parent_path(file.path), name));
  // `../inc/a.h` may be meant from any include folder, so any path that ends in `/inc/a.h` fits.
  std::string ending = "/" + without_dots(std::string(name));
  while (starts_with(ending, "/../")) ending.erase(0, std::string_view("/..").size());
  std::vector<const Member*> matches;
  for (auto [each, last] = by_name_.equal_range(file_name(name)); each != last; ++each) {
    const Member* header = each->second;
    if (header->archive != file.archive || !ends_with("/" + header->path, ending)) continue;
    if (without_dots(header->path) == beside) return header;
    matches.push_back(header);
  }
  if (search_ == Search::also_on_disk) {
    Member found = file.view ? file.view->member_at(beside) : disk_member(beside);
    if (found.type == FileType::file) {
      const Member& header = on_disk_.emplace_back(std::move(found));
      return by_name_.emplace(header.name(), &header)->second;
    }
  }
  return matches.size() == 1 ? matches[0] : nullptr;
}

const CppFile& HeaderFinder::text_of(const Member& file) const {
  const Entry& entry = entries_.at(&file);
  if (entry.failure) throw InputError(*entry.failure);
  return entry.file;
}

}  // namespace optype_collector::internal
