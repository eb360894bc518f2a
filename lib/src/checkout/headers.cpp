#include "checkout/headers.h"

#include <filesystem>
#include <set>
#include <utility>

#include "cann/source_layout.h"
#include "cpp/tokens.h"
#include "cpp/words.h"
#include "opdef/forms.h"
#include "sources/git_view.h"
#include "sources/read_queue.h"
#include "util/containers.h"
#include "util/text.h"
#include "util/threads.h"

namespace optype_collector::internal {
namespace {

std::string without_dots(const std::string& path) {
  return std::filesystem::path(path).lexically_normal().string();
}

bool is_header(const Member& file) {
  return file.type == FileType::file && !is_compiled_alone(file.name()) &&
         SourceFolder().form_of(file.name()) == SourceFolder::FileForm::cpp;
}

/// Throws InputError.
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

std::vector<Member> headers_below(std::vector<Member> folders,
                                  const std::function<bool(const Member&)>& excludes) {
  std::vector<Member> headers;
  std::set<FileId> visited;
  // A level at a time, so that the thousands of test folders are listed on several threads.
  while (!folders.empty()) {
    std::vector<Folder> level(folders.size());
    parallel_for(level.size(), [&](std::size_t at) {
      try {
        level[at] = list(folders[at]);
      } catch (const InputError&) {
        return;
      }
    });
    folders.clear();
    for (Folder& folder : level) {
      if (!visited.insert(folder.id).second) continue;
      for (Member& member : folder.members) {
        const bool is_folder = member.type == FileType::folder;
        if (member.is_hidden() || excludes(member)) continue;
        if (is_folder || is_header(member))
          (is_folder ? folders : headers).push_back(std::move(member));
      }
    }
  }
  return headers;
}

HeaderFinder::HeaderFinder(std::vector<const Member*> files, bool looks_on_disk, Budget& budget)
    : unindexed_(std::move(files)), looks_on_disk_(looks_on_disk), budget_(budget) {}

void HeaderFinder::read(std::vector<const Member*> files, bool keeps_text) {
  while (!files.empty()) {
    ReadQueue reads;
    remove_where(files,
                 [&](const Member* file) { return std::exchange(entries_[file].is_read, true); });
    for (const Member* file : files) {
      reads.add(*file, [file, keeps_text, &entry = entries_[file]](std::string& buffer) {
        try {
          std::string joined;
          const std::string_view text = join_split_words(read_all(*open(*file), buffer), joined);
          entry.includes = includes_in(text);
          if (keeps_text) entry.file.text = text;
          entry.file.text_hash = std::hash<std::string_view>()(text);
        } catch (const InputError& failure) {
          entry.failure = failure;
          entry.file.text = kUnreadInclude;
        }
      });
    }
    reads.run();
    for (const Member* file : std::exchange(files, {})) {
      budget_.add_declarations(entries_[file].file.text.size());
      for (const std::string& name : entries_[file].includes) {
        const Member* header = header_of(*file, std::string_view(name).substr(1, name.size() - 2));
        if (header == nullptr) entries_[file].file.lacks_header = true;
        if (header == nullptr) continue;
        files.push_back(header);
        entries_[file].file.headers[name] = &entries_[header].file;
      }
    }
  }
}

const Member* HeaderFinder::header_of(const Member& file, std::string_view name) {
  for (const Member* each : std::exchange(unindexed_, {})) by_name_.emplace(each->name(), each);
  const std::string beside = without_dots(child_path(parent_path(file.path), name));
  std::string ending = "/" + without_dots(std::string(name));
  while (starts_with(ending, "/../")) ending.erase(0, 3);
  std::vector<const Member*> matches;
  for (auto [each, last] = by_name_.equal_range(file_name(name)); each != last; ++each) {
    const Member* header = each->second;
    if (header->archive != file.archive || !ends_with("/" + header->path, ending)) continue;
    if (without_dots(header->path) == beside) return header;
    matches.push_back(header);
  }
  if (looks_on_disk_) {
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
