#include "sources/place.h"

#include <fmt/format.h>

#include "formats/python_metadata.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// Whether a `RECORD` lists a file below the folder.
bool lists_folder(const Member& record, const Member& folder) {
  // Its paths are relative to the folder above the `.dist-info`. For `site/a.dist-info/RECORD` and
  // the folder `site/a/ops`, the prefix to look for is `a/ops/`.
  const std::size_t root_size = record.path.rfind('/', parent_path(record.path).size() - 1) + 1;
  const std::string prefix = folder.path.substr(std::min(root_size, folder.path.size())) + "/";
  try {
    return any(read_record(read_text(record)).paths,
               [&](const std::string& path) { return starts_with(path, prefix); });
  } catch (const InputError&) {
    return false;  // The package is still checked, only without its pip name.
  }
}

}  // namespace

Place place_in_folder(const std::string& folder) {
  Place place;
  std::string path = "/";
  const std::string real = real_path(folder);
  for (const std::string_view name : path_parts(real)) {
    path = child_path(path, name);
    place.source_folder = place.source_folder.child(name);
    place.is_in_python = place.is_in_python || name == "site-packages" || name == "dist-packages" ||
                         file_status(child_path(path, "__init__.py")).type == FileType::file;
  }
  // A folder called `aicpu…` above PATH must not make the source in PATH count as AI CPU source.
  place.source_folder.start_path();
  return place;
}

std::string identity_of(FileId id, const Place& place) {
  // A `FileId` is a device and an inode, or in an archive, its inverted number and a node.
  return fmt::format(
      "{}/{}", place.archive_depth() == 0 ? std::to_string(id.first) : place.identity, id.second);
}

std::vector<Member> records_in(const Folder& folder) {
  std::vector<Member> records;
  for (const Member& member : folder.members) {
    if (member.type != FileType::folder || !ends_with(member.name(), ".dist-info")) continue;
    try {
      const Folder info = list(member);
      if (const Member* record = info.find("RECORD")) records.push_back(*record);
    } catch (const InputError&) {
      continue;  // The walk reports the folder when it comes to it.
    }
  }
  return records;
}

std::optional<Distribution> distribution_at(const Member& package, const Place& place) {
  if (!place.records) return std::nullopt;
  for (const Member& record : *place.records) {
    // A sole distribution, as in a wheel, owns all that is there. Among several, the file lists
    // decide, and a list says nothing of what lies inside a further archive.
    if (place.records->size() == 1 ||
        (record.archive == package.archive && lists_folder(record, package)))
      return distribution_of_folder(file_name(parent_path(record.path)));
  }
  return std::nullopt;
}

}  // namespace optype_collector::internal
