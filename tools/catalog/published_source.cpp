#include <filesystem>
#include <iostream>
#include <set>

#include "cann/source_layout.h"
#include "files/files.h"
#include "formats/aclnn_types.h"
#include "model/declarations.h"
#include "opdef/prototypes.h"
#include "published_source.h"
#include "search/search.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

constexpr const char* kUnshippedFolder = "experimental";

SearchResult search_source(const std::string& path, std::vector<std::string> excludes) {
  SearchOptions options;
  options.excludes.globs = std::move(excludes);
  return search_path(path, options);
}

/// A check takes an API that may be generated, but the catalog only one that surely is. The
/// operator's CMake file lies beside its definition, or in the folder above.
bool has_generated_apis(const DeclaringFile& file) {
  const std::string& definition = file.location.file;
  const std::string folder = parent_path(definition);
  std::string cmake;
  for (const std::string& each : {folder, parent_path(folder)})
    (cmake += try_read_file(child_path(each, "CMakeLists.txt")).value_or("")) += '\n';
  return contains(
      read_aclnn_types(cmake, file.content->declarations.front().name, file_name(definition)),
      "aclnn");
}

std::vector<DeclaringFile> read_operators(const std::string& path) {
  SearchResult found = search_source(path, {kUnshippedFolder});
  // CANN's own operators are in the first release or in another input, if a macro defines them.
  const auto is_wrapped = [](const Diagnostic& each) {
    return has_code(each, code::kWrappedOpAdd);
  };
  for (const Diagnostic& each : found.diagnostics) {
    if (is_wrapped(each)) std::cerr << each.message << '\n';
  }
  remove_where(found.diagnostics, is_wrapped);
  require_whole(found.diagnostics);
  if (!found.source) throw std::runtime_error("no operator source in " + path);
  remove_where(found.source->files, [](const DeclaringFile& file) {
    return file.kind == Kind::registration ||
           (file.is_generated && file.kind == Kind::aclnn && !has_generated_apis(file));
  });
  return std::move(found.source->files);
}

/// What CANN's build takes and the check of a checkout does not.
struct Extras {
  std::set<std::string> borrowed_folders;   ///< each `3rd`
  std::set<std::string> prototype_headers;  ///< for operators whose source is closed
};

Extras find_extras(const std::string& path) {
  Extras extras;
  for (std::filesystem::recursive_directory_iterator each(path), end; each != end; ++each) {
    const std::string name = each->path().filename();
    if (name == "3rd") extras.borrowed_folders.insert(each->path());
    if (ends_with(name, "_proto_extend.h")) extras.prototype_headers.insert(each->path());
    if (name == kUnshippedFolder || is_skipped_in_checkout(name)) each.disable_recursion_pending();
  }
  return extras;
}

}  // namespace

void require_whole(const Diagnostics& diagnostics) {
  for (const Diagnostic& each : diagnostics) {
    if (each.severity == Severity::error || each.impact == Impact::incomplete)
      throw std::runtime_error(each.message);
  }
}

std::vector<DeclaringFile> read_cann_source(const std::string& path) {
  std::vector<DeclaringFile> files = read_operators(path);
  const Extras extras = find_extras(path);
  for (const std::string& folder : extras.borrowed_folders) append(files, read_operators(folder));
  for (const std::string& header : extras.prototype_headers)
    files.push_back(read_prototypes(header));
  // CANN ships what is written by hand in place of what it could generate.
  std::stable_partition(files.begin(), files.end(),
                        [](const DeclaringFile& file) { return !file.is_generated; });
  return files;
}

DeclaringFile read_prototypes(const std::string& path) {
  const std::string text = read_file(path);
  Declarations prototypes = read_prototype_header(text);
  for (FileDeclaration& each : prototypes)
    each.signature = shared(read_prototype_signature(std::string_view(text).substr(each.offset)));
  return known_file({{}, path}, Kind::prototype, {}, std::move(prototypes));
}

std::vector<std::string> read_project_names(const std::string& path) {
  const SearchResult found = search_source(path, {});
  if (!found.source) throw std::runtime_error("no operator source in " + path);
  std::vector<std::string> names = optypes_of(*found.source);
  append(names, apis_of(*found.source));
  sort_unique(names);
  return names;
}

}  // namespace optype_collector::internal
