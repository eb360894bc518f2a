#include "sources/package_files.h"

#include "archives/archive.h"
#include "formats/elf_library.h"
#include "formats/listed_signature.h"
#include "formats/operator_list.h"
#include "opdef/api_declarations.h"
#include "opdef/prototypes.h"
#include "util/containers.h"

namespace optype_collector::internal {
namespace {

Details read_prototype_excerpt(std::string_view excerpt) {
  return {shared(read_prototype_signature(excerpt))};
}

Details read_api_excerpt(std::string_view excerpt) {
  return {nullptr, shared(read_api_parameters(excerpt))};
}

/// Sets the length of each declaration's excerpt. A declaration in a header ends before the next
/// one at the latest, so its excerpt runs to there, or to the end of the text.
Declarations with_lengths(Declarations declarations, std::string_view text) {
  auto end = static_cast<std::uint32_t>(text.size());
  for (auto each = declarations.rbegin(); each != declarations.rend(); ++each)
    each->length = std::exchange(end, each->offset) - each->offset;
  return declarations;
}

/// Reads the names now, and arranges for each one's details to be read through `fetch` on demand.
Declarations read_by_role(Bytes& file, const Excerpts::Fetch& fetch, const Match& match, Area area,
                          const std::shared_ptr<DetailPool>& pool, std::string& buffer) {
  if (match.role != Role::prototype_header && match.role != Role::api_header) {
    Declarations found = read_operator_list(file, match.kind, buffer);
    // Signatures are read only from AI Core lists. Any other list gives just its names.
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

/// Removes the library of this name from `neighbours` and returns it, so that each is read once.
std::optional<Member> take_neighbour(std::vector<Member>& neighbours, std::string_view needed) {
  const auto found = std::find_if(neighbours.begin(), neighbours.end(), [&](const Member& each) {
    return each.name() == file_name(needed);
  });
  if (found == neighbours.end()) return std::nullopt;
  Member taken = *found;
  neighbours.erase(found);
  return taken;
}

/// The symbols that none of the libraries defines. One that cannot be read may define them all.
std::vector<std::string> undefined_among(std::vector<std::string> symbols,
                                         const std::vector<Member>& libraries) {
  try {
    for (const Member& library : libraries) {
      if (!symbols.empty())
        symbols = difference(symbols, read_library_links(*open(library)).inner_defined);
    }
  } catch (const InputError&) {
    return {};
  }
  return symbols;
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
    if (!is_on_disk(member)) {
      // Going back to a member can mean unpacking the archive again, so its text is kept.
      fetch = Excerpts::from_text(std::string(read_all(*file, buffer)));
      file = std::make_unique<MemoryBytes>(fetch(0, file->size()));
    }
    Content content{read_by_role(*file, fetch, match, area, pool, buffer)};
    // The budget bounds memory, and tiny declarations can take more of it than their text did.
    if (budget != nullptr)
      budget->add_declarations(
          std::max<std::uint64_t>(file->size(), memory_of(content.declarations)));
    return content;
  } catch (const InputError& failure) {
    return {{}, failure};
  }
}

LibraryContent read_library(const Member& library) {
  try {
    return {read_library_cpu(*open(library))};
  } catch (const InputError& failure) {
    return {{}, failure};
  }
}

std::function<void(const SymbolVisitor&)> export_reader(const Member& library) {
  return [library](const SymbolVisitor& visit) {
    try {
      visit_strong_exports(*open(library), visit);
    } catch (const OverBudget& over) {
      throw InputError(over.cause);
    }
    if (library.archive) library.archive->release_handles();
  };
}

LibraryContent read_api_library(const Member& library, std::vector<Member> neighbours) {
  LibraryContent content = read_library(library);
  if (content.failure) return content;
  std::vector<Member> linked = {library};
  // These are the `aclnnInner…` symbols that the linked libraries use, and those that they define.
  std::vector<std::string> needed;
  std::vector<std::string> defined;
  // Set if a library that was not read may define the symbols that are still missing.
  bool is_resolved_elsewhere = false;
  // `linked` grows in the loop, as each library names those that it needs.
  for (std::size_t index = 0; index < linked.size(); ++index) {
    Content apis;
    try {
      LibraryLinks links = read_library_links(*open(linked[index]));
      apis.declarations = std::move(links.apis);
      append(needed, std::move(links.inner_needed));
      append(defined, std::move(links.inner_defined));
      for (const std::string& name : links.needed) {
        const auto is_it = [&](const Member& each) { return each.name() == name; };
        if (std::optional<Member> neighbour = take_neighbour(neighbours, name)) {
          linked.push_back(std::move(*neighbour));
        } else if (name == "libopapi.so" && !any(linked, is_it)) {
          // This is CANN's API library, since the package has no file of that name. It is not read
          // here, and may define any missing symbol.
          is_resolved_elsewhere = content.links_cann_apis = true;
        }
      }
    } catch (const InputError& failure) {
      // The first is the API library itself, without which nothing is known.
      if (index == 0) return {{}, failure};
      apis.failure = failure;
      is_resolved_elsewhere = true;
    }
    content.api_files.push_back(
        {location_of(linked[index]), Kind::aclnn, {}, Lazy<Content>(std::move(apis))});
  }
  sort_unique(needed);
  sort_unique(defined);
  // `neighbours` now holds only the libraries that are not linked. A symbol that one of them
  // defines is not reported either.
  if (!is_resolved_elsewhere)
    content.unresolved = undefined_among(difference(needed, defined), neighbours);
  return content;
}

}  // namespace optype_collector::internal
