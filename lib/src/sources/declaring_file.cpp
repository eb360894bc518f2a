#include "sources/declaring_file.h"

#include "formats/cpp_header.h"
#include "formats/operator_list.h"
#include "util/containers.h"

namespace optype_collector::internal {
namespace {

Declarations read_by_role(Bytes& file, Role role, Kind kind, Area area, std::string& buffer) {
  if (role != Role::prototype_header && role != Role::api_header)
    return read_operator_list(file, kind, buffer);
  const std::string_view text = read_all(file, buffer);
  if (role == Role::prototype_header) return read_prototype_header(text);
  Declarations found = read_aclnn_header(text);
  // A shared-library package keeps its prototypes with its API headers.
  if (area == Area::custom_package) append(found, read_prototype_header(text));
  return found;
}

}  // namespace

Content read_declaring_file(const Member& member, const Match& match, Area area, Budget* budget,
                            std::string& buffer) {
  try {
    if (match.wrong_case) {
      throw InputError(code::kWrongCase, "CANN reads only the suffix .json in lower case",
                       "Rename the file.");
    }
    const std::unique_ptr<Bytes> file = open(member);
    Content content{read_by_role(*file, match.role, match.kind, area, buffer)};
    if (budget != nullptr)
      budget->add_declarations(
          std::max<std::uint64_t>(file->size(), memory_of(content.declarations)));
    return content;
  } catch (const InputError& failure) {
    return {{}, failure};
  }
}

}  // namespace optype_collector::internal
