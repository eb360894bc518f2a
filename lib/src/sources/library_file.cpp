#include "sources/package_walk.h"

#include "formats/elf_library.h"
#include "sources/archive.h"
#include "util/containers.h"

namespace optype_collector::internal {
namespace {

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
  std::vector<std::string> needed;
  std::vector<std::string> defined;
  bool is_resolved_elsewhere = false;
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
          is_resolved_elsewhere = content.links_cann_apis = true;
        }
      }
    } catch (const InputError& failure) {
      if (index == 0) return {{}, failure};
      apis.failure = failure;
      is_resolved_elsewhere = true;
    }
    content.api_files.push_back(
        {location_of(linked[index]), Kind::aclnn, {}, Lazy<Content>(std::move(apis))});
  }
  sort_unique(needed);
  sort_unique(defined);
  if (!is_resolved_elsewhere)
    content.unresolved = undefined_among(difference(needed, defined), neighbours);
  return content;
}

}  // namespace optype_collector::internal
