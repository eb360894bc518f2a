#include "sources/package_walk.h"

#include "formats/operator_files.h"
#include "opdef/cpp_header.h"
#include "util/containers.h"

namespace optype_collector::internal {
namespace {

Details read_prototype_excerpt(std::string_view excerpt) {
  return {shared(read_prototype_signature(excerpt))};
}

Details read_api_excerpt(std::string_view excerpt) {
  return {nullptr, shared(read_api_parameters(excerpt))};
}

/// A declaration in a header ends before the next one, at the latest.
Declarations with_lengths(Declarations declarations, std::string_view text) {
  auto end = static_cast<std::uint32_t>(text.size());
  for (auto each = declarations.rbegin(); each != declarations.rend(); ++each)
    each->length = std::exchange(end, each->offset) - each->offset;
  return declarations;
}

Declarations read_by_role(Bytes& file, const Excerpts::Fetch& fetch, const Match& match, Area area,
                          const std::shared_ptr<DetailPool>& pool, std::string& buffer) {
  if (match.role != Role::prototype_header && match.role != Role::api_header) {
    Declarations found = read_operator_list(file, match.kind, buffer);
    if (match.role == Role::operator_list && match.kind == Kind::ai_core)
      read_later(found, read_list_entry, fetch, pool);
    return found;
  }
  const std::string_view text = read_all(file, buffer);
  Declarations found;
  if (match.role == Role::api_header) {
    found = with_lengths(read_aclnn_header(text), text);
    read_later(found, read_api_excerpt, fetch, pool);
  }
  // A shared-library package keeps its prototypes with its API headers.
  if (match.role == Role::prototype_header || area == Area::custom_package) {
    Declarations prototypes = with_lengths(read_prototype_header(text), text);
    read_later(prototypes, read_prototype_excerpt, fetch, pool);
    append(found, std::move(prototypes));
  }
  return found;
}

}  // namespace

Content read_declaring_file(const Member& member, const Match& match, Area area, Budget* budget,
                            const std::shared_ptr<DetailPool>& pool, std::string& buffer) {
  try {
    if (match.wrong_case) {
      throw InputError(code::kWrongCase, "CANN reads only the suffix .json in lower case",
                       "Rename the file.");
    }
    std::unique_ptr<Bytes> file = open(member);
    Excerpts::Fetch fetch = excerpts_on_disk(member.path, *file);
    if (member.archive) {
      // Going back to a member can mean unpacking the archive again, so its text is kept.
      fetch = Excerpts::from_text(std::string(read_all(*file, buffer)));
      file = std::make_unique<MemoryBytes>(fetch(0, file->size()));
    }
    Content content{read_by_role(*file, fetch, match, area, pool, buffer)};
    if (budget != nullptr)
      budget->add_declarations(
          std::max<std::uint64_t>(file->size(), memory_of(content.declarations)));
    return content;
  } catch (const InputError& failure) {
    return {{}, failure};
  }
}

}  // namespace optype_collector::internal
