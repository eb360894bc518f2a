#include "analysis/kernels.h"

#include "model/api_names.h"
#include "model/spelling.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// A kernel is `kernel/<soc>/nll_loss/NLLLoss_<hash>.o`, but a project may name the folder
/// otherwise.
std::string operator_of_kernel(const std::string& path, const std::string& folder_spelling) {
  const std::string stem = file_stem(path);
  for (std::size_t end = 0; (end = stem.find('_', end + 1)) != std::string::npos;) {
    if (loose_spelling(stem.substr(0, end)) == folder_spelling) return stem.substr(0, end);
  }
  return stem.substr(0, stem.find('_'));
}

}  // namespace

std::optional<CompiledKernels> compiled_kernels(const Package& package, const Socs& folders) {
  std::optional<CompiledKernels> compiled;
  for (const DeclaringFile& index : package.runtime.kernel_indexes) {
    if (!counts_for(index.socs, folders)) continue;
    if (index.content->failure) return std::nullopt;
    if (!compiled) compiled = {{}, path_of(index.location)};
    for (const FileDeclaration& each : index.content->declarations)
      compiled->names.push_back(each.name);
  }
  if (compiled) sort_unique(compiled->names);
  return compiled;
}

std::vector<Leftover> find_leftovers(const Package& package) {
  // What could not be read may well have the names.
  const auto has_failed = [](const DeclaringFile& file) {
    return file.content->failure.has_value();
  };
  if (!package.gaps.empty() || any(package.files, has_failed)) return {};

  std::vector<std::string> current = listed_optypes_of(package);
  append(current, apis_of(package));
  for (std::string& name : current) name = loose_spelling(name);
  sort_unique(current);

  std::vector<Leftover> leftovers;
  for (const auto* files : {&package.runtime.api_headers, &package.runtime.kernel_indexes}) {
    for (const DeclaringFile& file : *files) {
      for (const FileDeclaration& each : file.content->declarations) {
        if (is_inner_api(each.name) || contains_sorted(current, loose_spelling(each.name)))
          continue;
        leftovers.push_back({each.name, path_of(file.location)});
      }
    }
  }
  for (const Location& kernel : package.runtime.kernel_objects) {
    const std::string folder = loose_spelling(file_name(parent_path(kernel.file)));
    const std::string name = operator_of_kernel(kernel.file, folder);
    if (!contains_sorted(current, folder) && !contains_sorted(current, loose_spelling(name))) {
      leftovers.push_back({name, path_of(kernel)});
    }
  }
  return leftovers;
}

}  // namespace optype_collector::internal
