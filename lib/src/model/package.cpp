#include "model/package.h"

#include "model/input_limits.h"
#include "util/containers.h"

namespace optype_collector {

std::string path_of(const Location& location) {
  std::string path;
  for (const std::string& container : location.containers) {
    (path += container) += "!/";
  }
  // The root of an archive is shown as the archive.
  if (location.file.empty() && !path.empty()) path.resize(path.size() - 2);
  return path += location.file;
}

namespace internal {
namespace {

std::vector<std::string> names_of(const Package& package, const Socs* folders,
                                  bool (*is_wanted)(Kind)) {
  std::vector<std::string> names;
  for (const DeclaringFile& file : package.files) {
    if (folders != nullptr && !counts_for(file.socs, *folders)) continue;
    for (const FileDeclaration& each : file.content->declarations) {
      if (is_wanted(each.kind)) names.push_back(each.name);
    }
  }
  sort_unique(names);
  return names;
}

template <typename Item>
std::size_t memory_of_items(const std::optional<std::vector<Item>>& items) {
  return items ? items->size() * sizeof(Item) : 0;
}

/// Adds all that another build of the package holds. The one that loads first gives the route.
void absorb(Package& package, const Package& more) {
  if (loads_before(more.activation, package.activation)) {
    package.activation = more.activation;
    package.folder_activation = more.folder_activation;
  }
  if (!package.origin.distribution) package.origin.distribution = more.origin.distribution;
  package.is_read_only = package.is_read_only || more.is_read_only;
  append(package.installed_as, more.installed_as);
  append(package.files, more.files);
  append(package.soc_folders, more.soc_folders);
  append(package.gaps, more.gaps);
  append(package.ignored_lists, more.ignored_lists);
  append(package.stray_lists, more.stray_lists);
  append(package.socs, more.socs);
  sort_unique(package.socs);

  RuntimeFiles& runtime = package.runtime;
  append(runtime.libraries, more.runtime.libraries);
  append(runtime.api_headers, more.runtime.api_headers);
  append(runtime.kernel_indexes, more.runtime.kernel_indexes);
  append(runtime.kernel_objects, more.runtime.kernel_objects);
  append(runtime.impl_folders, more.runtime.impl_folders);
  append(runtime.tiling_folders, more.runtime.tiling_folders);
  append(runtime.opapi_libraries, more.runtime.opapi_libraries);
  append(runtime.hidden_lists, more.runtime.hidden_lists);
  append(runtime.versions, more.runtime.versions);
  append(runtime.gaps, more.runtime.gaps);
}

}  // namespace

Package empty_builtin_package(std::string path) {
  Package package;
  static_cast<PackageInfo&>(package) = {
      kBuiltinName, PackageType::builtin, std::move(path), {Route::builtin, 0}};
  return package;
}

DeclaringFile known_file(Location location, Kind kind, Socs socs, Declarations declarations) {
  return {std::move(location), kind, std::move(socs), Lazy<Content>({std::move(declarations)})};
}

Package proposal_package(std::string name, const std::string& path, Declarations names) {
  Package package;
  package.name = std::move(name);
  package.path = path;
  package.origin.form = Form::proposal;
  for (const Kind kind : {Kind::prototype, Kind::aclnn}) {
    for (FileDeclaration& each : names) each.kind = kind;
    package.files.push_back(known_file({{}, path}, kind, {}, names));
  }
  return package;
}

std::size_t memory_of(const Declarations& declarations) {
  std::size_t bytes = declarations.size() * sizeof(FileDeclaration);
  for (const FileDeclaration& each : declarations) {
    bytes += each.name.size();
    if (each.parameters) bytes += each.parameters->size() * sizeof(std::string);
    if (!each.signature) continue;
    bytes += memory_of_items(each.signature->inputs) + memory_of_items(each.signature->outputs) +
             memory_of_items(each.signature->attributes);
  }
  return bytes;
}

void limit_declarations(Package& package) {
  std::size_t count = 0;
  for (const DeclaringFile& file : package.files) count += file.content->declarations.size();
  if (count <= kMaxDeclarations && package.socs.size() <= kMaxSocs) return;
  const InputError limit = count > kMaxDeclarations ? count_limit("declarations", kMaxDeclarations)
                                                    : count_limit("SoCs", kMaxSocs);
  package.files.clear();
  package.soc_folders.clear();
  package.socs.clear();
  package.gaps = {{limit.to_gap(package.path, unread_in(package))}};
}

Package merge_builds(std::vector<Package> builds) {
  if (builds.size() == 1) return std::move(builds.front());
  Package merged = builds.front();
  // A build that names no SoC is for all of them.
  merged.is_for_every_soc = any(
      builds, [](const Package& build) { return build.is_for_every_soc || build.socs.empty(); });
  for (auto build = builds.begin() + 1; build != builds.end(); ++build) absorb(merged, *build);
  merged.builds = std::move(builds);
  return merged;
}

bool are_under_one_path(const Package& left, const Package& right) {
  return any(left.clues.paths, [&](std::size_t each) { return contains(right.clues.paths, each); });
}

bool counts_for(const Socs& socs, const Socs& folders) {
  return socs.empty() || any(socs, [&](const std::string& soc) { return contains(folders, soc); });
}

bool may_declare(const DeclaringFile& file) {
  return file.content->failure || !file.content->declarations.empty();
}

std::vector<std::string> optypes_of(const Package& package, const Socs* folders) {
  return names_of(package, folders, is_optype);
}

std::vector<std::string> listed_optypes_of(const Package& package, const Socs* folders) {
  return names_of(package, folders, is_implementation);
}

std::vector<std::string> apis_of(const Package& package) {
  return names_of(package, nullptr, [](Kind kind) { return kind == Kind::aclnn; });
}

std::vector<const Package*> builds_of(const Package& package) {
  std::vector<const Package*> builds;
  for (const Package& build : package.builds) builds.push_back(&build);
  if (builds.empty()) builds.push_back(&package);
  return builds;
}

Activation activation_of(const Package& package, Kind kind) {
  if (kind != Kind::aclnn || !is_loaded(package.activation)) return package.activation;
  const std::vector<const Library*> libraries = libraries_of(package, LibraryRole::api);
  // Of a candidate we assume that it will be installed whole, on a machine that it fits.
  const bool is_installed =
      package.type == PackageType::custom && !is_candidate(package.activation);
  const auto may_load = [&](const Library* each) {
    const LibraryContent& content = *each->content;
    // A library that is only too large for us to read may well load.
    if (content.failure) return !is_installed || content.failure->is(code::kLimit);
    return content.unresolved.empty() &&
           (package.install_cpu.empty() || content.cpu == package.install_cpu);
  };
  // An installed package without an API library has nothing to call. CANN's own APIs and a
  // candidate's count even if no library of theirs was seen.
  const bool is_callable = libraries.empty() ? !is_installed : any(libraries, may_load);
  return is_callable ? package.activation : Activation{Route::unloadable_library, 0};
}

std::vector<const Library*> libraries_of(const Package& package, LibraryRole role) {
  std::vector<const Library*> libraries;
  for (const Library& library : package.runtime.libraries) {
    if (library.role == role) libraries.push_back(&library);
  }
  return libraries;
}

std::string label_of(const std::string& name, const Origin& origin) {
  if (!origin.label.empty()) return origin.label;
  if (!origin.distribution) return name;
  const Distribution& pip = *origin.distribution;
  return name + " (" + pip.name + (pip.version.empty() ? "" : " ") + pip.version + ")";
}

}  // namespace internal
}  // namespace optype_collector
