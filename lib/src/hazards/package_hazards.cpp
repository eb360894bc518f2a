#include "hazards/package_hazards.h"

#include <fmt/format.h>

#include "cann/soc_names.h"
#include "conflicts/inventory.h"
#include "model/spelling.h"
#include "model/workspace_state.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

std::optional<Diagnostic> check_version(const Location& location, const VersionFile& file,
                                        const std::string& label, const Install& install) {
  if (file.failure) return file.failure->to_gap(path_of(location));
  const std::optional<MajorMinor> built_with = major_minor(file.version);
  const std::optional<MajorMinor> installed = major_minor(install.version);
  if (!built_with) return std::nullopt;
  if (!installed) {
    return diagnose(code::kCannVersionUnknown,
                    "Package versions were not compared, since opp/version.info has no version in")
        .naming(install.path);
  }
  // Both files use one scale, on which 7.7 is CANN 8.1.RC1, so the numbers can be compared.
  if (*built_with <= *installed) return std::nullopt;
  return diagnose(
             code::kBuiltWithNewerCann,
             fmt::format(
                 "{} was built with version {}, but CANN's opp/version.info has {}. CANN skips the "
                 "prototypes and tiling of a package that is newer than itself.",
                 label, file.version, install.version))
      .in(path_of(location))
      .with_fix(fmt::format(
          "Rebuild the package with this CANN, or upgrade CANN until its opp/version.info "
          "says {}.{} or later.",
          built_with->first, built_with->second));
}

std::optional<Diagnostic> check_kernels(const Package& package, const std::string& label,
                                        const std::string& soc) {
  const std::optional<CompiledKernels> compiled = compiled_kernels(package, {soc});
  if (!compiled) return std::nullopt;
  std::vector<std::string> listed;
  for (const DeclarationRef& ref : take_inventory(package, {{soc}, Scope::aicore}).declarations)
    listed.push_back(ref.name());
  const std::vector<std::string> missing = difference(listed, compiled->names);
  if (missing.empty()) return std::nullopt;
  return diagnose(code::kKernelMissing,
                  fmt::format("{} has no compiled kernel on {} for: {}", label, soc, join(missing)))
      .in(compiled->index_path);
}

std::optional<Diagnostic> check_socs(const Package& package, const std::string& label,
                                     const Socs& folders) {
  Socs socs;
  for (const DeclaringFile& file : package.files) {
    if (file.kind != Kind::ai_core || !may_declare(file)) continue;
    // One list for these SoCs is enough. Otherwise `socs` gathers those that the package does
    // serve.
    if (counts_for(file.socs, folders)) return std::nullopt;
    append(socs, file.socs);
  }
  sort_unique(socs);
  if (socs.empty() || !is_loaded(package.activation)) return std::nullopt;
  return diagnose(code::kNoKernelsForSoc,
                  fmt::format("{} is loaded, but has AI Core operators only for {}, not for {}.",
                              label, join(socs), join_some(socs_read_in(folders))))
      .in(package.path)
      .with_fix(fmt::format("Rebuild it with ASCEND_COMPUTE_UNIT set to your SoC, such as {}, "
                            "or install the build for that chip.",
                            socs_read_in(folders).front()));
}

std::optional<Diagnostic> check_impl_folder(const Package& package, const std::string& label,
                                            const Socs& folders) {
  if (!declares_kind(package, {folders, Scope::aicore}, Kind::ai_core)) return std::nullopt;
  const std::string wanted = package.name + "_impl";
  std::string fix = fmt::format("Rebuild the package with vendor_name {}.", package.name);
  for (const Location& folder : package.runtime.impl_folders) {
    const std::string_view name = file_name(folder.file);
    // Behind a symlink, the loader may see either name.
    if (name == wanted || name == package.real_name + "_impl") return std::nullopt;
    // The folder is named `<vendor>_impl`, so it tells which vendor name the package was built
    // with.
    fix = fmt::format("Rename the package folder back to {}, or rebuild it with vendor_name {}.",
                      name.substr(0, name.rfind('_')), package.name);
  }
  return diagnose(code::kImplFolderMissing, fmt::format("The graph engine skips {}: it has AI Core "
                                                        "operators but no op_impl/ai_core/tbe/{}.",
                                                        label, wanted))
      .in(package.path)
      .with_fix(fix);
}

std::optional<Diagnostic> check_leftovers(const Package& package, const std::string& label) {
  const std::vector<Leftover> leftovers = find_leftovers(package);
  if (leftovers.empty()) return std::nullopt;
  std::vector<std::string> names = mapped(leftovers, &Leftover::name);
  sort_unique(names);
  return diagnose(
             code::kLeftoverFiles,
             fmt::format(
                 "Another package was installed over {}. These operators no longer work, and only "
                 "their headers or kernels are left: {}",
                 label, join_some(names, kMostOperatorsNamed)))
      .in(leftovers.front().path)
      .with_fix(fmt::format(
          "Rebuild each project with its own vendor_name, delete {}, and install them all again.",
          shell_word(package.path)));
}

/// The operator's name in the file name of a kernel, such as
/// `kernel/<soc>/nll_loss/NLLLoss_<hash>.o`. The name may have underscores itself, so the folder's
/// name tells where it ends. `folder_spelling` is the `loose_spelling` of that. If a project names
/// the folder otherwise, the name ends at the first underscore.
std::string operator_of_kernel(const std::string& path, const std::string& folder_spelling) {
  const std::string stem = file_stem(path);
  for (std::size_t end = 0; (end = stem.find('_', end + 1)) != std::string::npos;) {
    if (loose_spelling(stem.substr(0, end)) == folder_spelling) return stem.substr(0, end);
  }
  return stem.substr(0, stem.find('_'));
}

}  // namespace

Diagnostics find_package_hazards(const Package& package, const Socs& folders,
                                 const Install& install) {
  const std::string label = label_of(package);
  Diagnostics hazards;
  for (const Gap& gap : package.runtime.gaps) {
    if (counts_for(gap.socs, folders)) hazards.push_back(gap.diagnostic);
  }
  for (const DeclaringFile& index : package.runtime.kernel_indexes) {
    if (counts_for(index.socs, folders) && index.content->failure) {
      hazards.push_back(index.content->failure->to_gap(path_of(index.location)));
    }
  }
  add(hazards, check_impl_folder(package, label, folders));
  add(hazards, check_socs(package, label, folders));
  for (const std::string& soc : folders) add(hazards, check_kernels(package, label, soc));
  add(hazards, check_leftovers(package, label));
  for (const auto& [location, file] : package.runtime.versions)
    add(hazards, check_version(location, *file, label, install));
  return hazards;
}

Diagnostics find_hidden_lists(const Package& package, const Socs& folders) {
  Diagnostics hazards;
  for (const SocFolder& list : package.runtime.hidden_lists) {
    if (!contains(folders, list.soc)) continue;
    const std::string path = path_of(list.location);
    hazards.push_back(
        diagnose(code::kHiddenJson,
                 fmt::format("{} has a hidden JSON file in a SoC folder. The aclnn loader reads "
                             "it, and fails if it is one of macOS's ._ files.",
                             label_of(package)))
            .in(path)
            // `rm` cannot reach a file that lies inside an archive.
            .with_fix(list.location.containers.empty()
                          ? Fix{{}, "rm " + shell_word(path)}
                          : Fix{"Pack the archive again without that file."}));
  }
  return hazards;
}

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
  // A list or library that could not be read may have the names, so nothing is called a leftover.
  const auto has_failed = [](const DeclaringFile& file) {
    return file.content->failure.has_value();
  };
  if (!package.gaps.empty() || any(package.files, has_failed)) return {};

  // Prototypes do not count as current, since an old package's are left behind with its headers.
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
