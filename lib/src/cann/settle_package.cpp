#include "cann/settle_package.h"

#include "cann/layout.h"
#include "util/containers.h"

namespace optype_collector::internal {
namespace {

Declarations only_kind(Declarations declarations, Kind kind) {
  remove_where(declarations, [&](const FileDeclaration& each) { return each.kind != kind; });
  return declarations;
}

/// Gives each symbol the parameters that the package's headers declare for it.
Declarations with_parameters(Declarations symbols, const std::vector<DeclaringFile>& headers) {
  std::map<std::string_view, const FileDeclaration*> declared;
  for (const DeclaringFile& header : headers) {
    for (const FileDeclaration& each : header.content->declarations)
      declared.emplace(each.name, &each);
  }
  for (FileDeclaration& symbol : symbols) {
    const auto found = declared.find(symbol.name);
    if (found == declared.end()) continue;
    symbol = *found->second;
    // The line was the header's, and the symbol is reported in the library.
    symbol.line = 0;
  }
  return symbols;
}

/// The gap for an API library that could not be read. Its headers stand in for it, but it may
/// export more than they declare.
Gap unread_library(const InputError& failure, const Location& location) {
  // If we were only kept from reading it, CANN may well load it. These two codes say so, and
  // `--detect-conflicts` does not pass with them, while a damaged library only warns.
  if (failure.is(code::kUnreadable) || failure.is(code::kLimit))
    return {failure.to_gap(path_of(location)), Kind::aclnn};
  return {diagnose(code::kLibraryUnreadable, "Failed to read the aclnn names in")
              .naming(path_of(location))
              .because(failure),
          Kind::aclnn};
}

/// Takes the package's APIs from its libraries if any can be read, since CANN calls what those
/// export. Otherwise the headers' APIs stay.
void settle_apis(Package& package) {
  RuntimeFiles& runtime = package.runtime;
  for (const DeclaringFile& file : package.files) {
    if (file.kind != Kind::aclnn) continue;
    Declarations apis = only_kind(file.content->declarations, Kind::aclnn);
    if (!apis.empty())
      runtime.api_headers.push_back(known_file(file.location, file.kind, {}, std::move(apis)));
  }
  std::vector<DeclaringFile> libraries;
  for (const Library& library : runtime.libraries) {
    if (library.role != LibraryRole::api) continue;
    const LibraryContent& content = *library.content;
    if (content.failure) package.gaps.push_back(unread_library(*content.failure, library.location));
    for (const DeclaringFile& file : content.api_files) {
      if (file.content->failure) {
        package.gaps.push_back(unread_library(*file.content->failure, file.location));
      } else {
        libraries.push_back(
            known_file(file.location, Kind::aclnn, {},
                       with_parameters(file.content->declarations, runtime.api_headers)));
      }
    }
  }
  if (libraries.empty()) return;
  for (DeclaringFile& file : package.files) {
    if (file.kind != Kind::aclnn || file.content->failure) continue;
    // The libraries now give the APIs, but a header in `op_api/include` may hold `REG_OP`s too.
    file.content = Lazy<Content>({only_kind(file.content->declarations, Kind::prototype)});
  }
  append(package.files, std::move(libraries));
}

bool lists_operators(const Package& package) {
  return any(package.files,
             [](const DeclaringFile& file) { return is_operator_list(file) && may_declare(file); });
}

/// Adds a gap if the package's only lists are where CANN does not look. They show that it has
/// operators which we would miss.
void note_stray_lists(Package& package) {
  if (package.stray_lists.empty() || lists_operators(package)) return;
  const std::string path = path_of(package.stray_lists.front());
  package.gaps.push_back(
      {diagnose(code::kPackageWithoutNames,
                "A package has operator lists only in the old layout, or where CANN does not look")
           .naming(path)
           .with_fix("Build it with a current CANN, or move the list into a SoC folder.")});
}

/// Adds a gap if the package has only a library for the graph engine. That registers its operators
/// when it is loaded, and exports none of their names.
void note_nameless_graph_library(Package& package) {
  if (!has_graph_library(package) || any(package.files, may_declare)) return;
  package.gaps.push_back(
      {diagnose(code::kPackageWithoutNames,
                "A package has a library for the graph engine, but gives no name to check")
           .naming(package.path)
           .with_fix("Ship its REG_OP header in op_graph/include, or check its source."),
       Kind::prototype});
}

/// A package with no list has only its APIs to show which operators it has.
void imply_prototypes(Package& package) {
  if (lists_operators(package)) return;
  std::vector<DeclaringFile> implied;
  for (const DeclaringFile& file : package.files) {
    Declarations names = only_kind(file.content->declarations, Kind::aclnn);
    for (FileDeclaration& each : names) each = {each.name, Kind::prototype, each.line};
    if (!names.empty())
      implied.push_back(known_file(file.location, Kind::prototype, {}, std::move(names)));
  }
  append(package.files, std::move(implied));
}

}  // namespace

void settle_package(Package& package) {
  settle_apis(package);
  imply_prototypes(package);
  note_stray_lists(package);
  note_nameless_graph_library(package);
  limit_declarations(package);
}

}  // namespace optype_collector::internal
