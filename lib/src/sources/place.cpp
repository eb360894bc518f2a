#include "sources/place.h"

#include "formats/python_metadata.h"
#include "util/text.h"

namespace optype_collector::internal {

void note_python_markers(const Folder& folder, Place& place) {
  std::size_t distributions = 0;
  for (const Member& member : folder.members) {
    if (member.name() == "__init__.py") place.is_in_python = true;
    if (member.type != FileType::folder || !ends_with(member.name(), ".dist-info")) continue;
    place.is_in_python = true;
    const std::vector<Member> files = list(member).members;
    if (std::any_of(files.begin(), files.end(),
                    [](const Member& each) { return each.name() == "RECORD"; }))
      place.may_hold_source = false;
    // With several, as in site-packages, only their RECORDs could tell whose a package is.
    place.distribution.reset();
    if (++distributions == 1) place.distribution = distribution_of_folder(member.name());
  }
}

bool is_below_python_marker(const std::string& path) {
  Place place;
  for (std::string folder = real_path(path); folder.size() > 1 && !place.is_in_python;) {
    folder = parent_path(folder);
    try {
      note_python_markers(list(disk_member(folder)), place);
    } catch (const InputError&) {
      // A home folder can often be passed through but not listed.
      place.is_in_python = file_status(child_path(folder, "__init__.py")).type == FileType::file;
    }
  }
  return place.is_in_python;
}

Place place_in_folder(const std::string& folder) {
  Place place;
  const std::string real = real_path(folder);
  for (const std::string_view name : path_parts(real)) {
    place.source_folder = place.source_folder.child(name);
  }
  return place;
}

}  // namespace optype_collector::internal
