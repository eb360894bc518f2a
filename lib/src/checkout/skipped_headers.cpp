#include "checkout/skipped_headers.h"

#include <set>
#include <utility>

#include "cann/source_layout.h"
#include "model/diagnostics.h"
#include "util/threads.h"

namespace optype_collector::internal {
namespace {

bool is_header(const Member& file) {
  return file.type == FileType::file && !is_compiled_alone(file.name()) &&
         SourceFolder().form_of(file.name()) == SourceFolder::FileForm::cpp;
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
        return;  // The folder counts as empty.
      }
    });
    folders.clear();
    for (Folder& folder : level) {
      // Links can lead to a folder twice.
      const bool is_new = visited.insert(folder.id).second;
      if (!is_new) continue;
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

}  // namespace optype_collector::internal
