#include "sources/borrowed_macros.h"

#include <array>
#include <mutex>
#include <set>

#include "opdef/cpp_source.h"
#include "sources/read_queue.h"
#include "util/containers.h"
#include "util/parallel.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

bool is_included_file(const Member& file) {
  constexpr std::array<std::string_view, 6> kSuffixes = {"h", "hpp", "hh", "hxx", "inc", "inl"};
  return file.type == FileType::file && contains(kSuffixes, lower_suffix(file.name()));
}

Folder list_if_readable(const Member& folder) {
  try {
    return list(folder);
  } catch (const InputError&) {
    return {};
  }
}

MacroFacts macros_if_readable(const Member& header, std::string& buffer) {
  try {
    return read_cpp_source(read_all(*open(header), buffer)).macros;
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace

MacroFacts wrappers_in_headers(std::vector<Member> folders,
                               const std::function<bool(const Member&)>& excludes) {
  MacroFacts macros;
  std::mutex mutex;
  std::set<FileId> visited;
  ReadQueue reads;
  // A level at a time, so that the thousands of test folders are listed on several threads.
  while (!folders.empty()) {
    std::vector<Folder> level(folders.size());
    parallel_for(level.size(), [&](std::size_t at) { level[at] = list_if_readable(folders[at]); });
    folders.clear();
    for (Folder& folder : level) {
      if (!visited.insert(folder.id).second) continue;
      for (Member& member : folder.members) {
        if (member.is_hidden() || excludes(member)) continue;
        if (is_included_file(member)) {
          reads.add(member, [member, &macros, &mutex](std::string& buffer) {
            const MacroFacts found = macros_if_readable(member, buffer);
            const std::lock_guard<std::mutex> lock(mutex);
            merge(macros, found);
          });
        } else if (member.type == FileType::folder) {
          folders.push_back(std::move(member));
        }
      }
    }
  }
  reads.run();
  macros.operators.clear();  // The project does not ship these.
  return macros;
}

}  // namespace optype_collector::internal
