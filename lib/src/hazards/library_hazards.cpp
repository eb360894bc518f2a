#include "hazards/library_hazards.h"

#include <fmt/format.h>

#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

std::optional<Diagnostic> check_api_library(const Package& package, const std::string& label) {
  constexpr const char* kFix =
      "Install the package again from a whole build. If it came from git, run git lfs pull first.";
  const std::vector<const Library*> libraries = libraries_of(package, LibraryRole::api);
  // As in `activation_of`, one library that may load is enough. A library that is only too large
  // for us to read may well load.
  const auto may_load = [](const Library* each) {
    return !each->content->failure || each->content->failure->is(code::kLimit);
  };
  if (any(libraries, may_load)) return std::nullopt;
  if (!libraries.empty()) {
    const Library* library = libraries.front();
    return diagnose(code::kApiLibraryMissing,
                    fmt::format("None of the aclnn APIs of {} can be called, since its "
                                "libcust_opapi.so cannot be read: {}.",
                                label, library->content->failure->what()))
        .in(path_of(library->location))
        .with_fix(kFix);
  }
  // A package without aclnn headers promises no API, so it needs no API library.
  if (package.runtime.api_headers.empty()) return std::nullopt;
  return diagnose(code::kApiLibraryMissing,
                  fmt::format("{} has aclnn headers but no op_api/lib/libcust_opapi.so, so none "
                              "of its APIs can be called.",
                              label))
      .in(package.path)
      .with_fix(kFix);
}

/// A package may carry one library for each CPU, so it is enough that one of each role fits. `cpu`
/// is the install's. An empty CPU is an unknown one, of which nothing is claimed.
std::optional<Diagnostic> check_cpu(const Package& package, const std::string& label,
                                    const std::string& cpu) {
  for (const LibraryRole role : {LibraryRole::api, LibraryRole::tiling, LibraryRole::prototype}) {
    std::vector<const Library*> known = libraries_of(package, role);
    remove_where(known, [](const Library* each) { return each->content->cpu.empty(); });
    if (cpu.empty() || known.empty() ||
        any(known, [&](const Library* each) { return each->content->cpu == cpu; }))
      continue;
    return diagnose(code::kWrongArchitecture,
                    fmt::format("A library of {} is built for {}, but this CANN is for {}, so it "
                                "cannot be loaded.",
                                label, known.front()->content->cpu, cpu))
        .in(path_of(known.front()->location))
        .with_fix(
            fmt::format("Install the package's build for {}, or rebuild it on this machine.", cpu));
  }
  return std::nullopt;
}

std::optional<Diagnostic> find_unresolved_api(const Package& package) {
  for (const Library* library : libraries_of(package, LibraryRole::api)) {
    if (library->content->unresolved.empty()) continue;
    return diagnose(code::kUnresolvedApi,
                    fmt::format("The API library of {} cannot load, so none of its APIs can be "
                                "called. It needs {}, which nothing defines.",
                                label_of(package),
                                join_some(library->content->unresolved, kMostSymbolsNamed)))
        .in(path_of(library->location))
        .with_fix(
            "The build generates an aclnnInner API only for the operators in its list. "
            "Delete the build folder, "
            "and build again with that operator, or without the source that calls it.");
  }
  return std::nullopt;
}

}  // namespace

std::optional<Diagnostic> find_missing_tiling(const Package& package) {
  constexpr const char* kCopyWhole =
      "Install the package again, and copy it with cp -a, which keeps libraries and links "
      "together.";
  const auto hazard = [&](const char* fault, const std::string& path, const char* fix) {
    return diagnose(
               code::kTilingLibraryMissing,
               fmt::format("{} has {}, so its operators fail at tiling.", label_of(package), fault))
        .in(path)
        .with_fix(fix);
  };
  const std::vector<const Library*> libraries = libraries_of(package, LibraryRole::tiling);
  for (const Library* each : libraries) {
    if (each->is_dangling)
      return hazard("a link to its tiling library that leads nowhere", path_of(each->location),
                    kCopyWhole);
  }
  if (any(libraries, [](const Library* each) { return !each->content->failure; }))
    return std::nullopt;
  if (!libraries.empty()) {
    const Library& first = *libraries.front();
    return diagnose(code::kLibraryUnreadable, "Failed to read the tiling library")
        .naming(path_of(first.location))
        .because(*first.content->failure);
  }
  const RuntimeFiles& runtime = package.runtime;
  if (!runtime.tiling_folders.empty())
    return hazard("an op_tiling folder without a library", path_of(runtime.tiling_folders.front()),
                  kCopyWhole);
  // A folder that could not be listed may hold the tiling library, so with a gap nothing is
  // claimed.
  const bool has_kernels = !runtime.kernel_indexes.empty() || !runtime.kernel_objects.empty();
  if (!has_kernels || libraries_of(package, LibraryRole::api).empty() || !runtime.gaps.empty())
    return std::nullopt;
  return hazard("compiled kernels but no op_impl/ai_core/tbe/op_tiling folder", package.path,
                "Install it again from a whole build. If the build has no such folder either, add "
                "the tiling source to its op_host.");
}

Diagnostics find_library_hazards(const Package& package, const Install& install) {
  const std::string label = label_of(package);
  Diagnostics hazards;
  for (const Location& location : package.runtime.opapi_libraries) {
    hazards.push_back(
        diagnose(code::kShadowsLibopapi,
                 fmt::format(
                     "{} ships its own libopapi.so, which can hide CANN's library of that name and "
                     "every built-in aclnn API in it.",
                     label))
            .in(path_of(location)));
  }
  add(hazards, check_api_library(package, label));
  add(hazards, find_unresolved_api(package));
  add(hazards, find_missing_tiling(package));
  add(hazards, check_cpu(package, label, install.cpu));
  // Installing a candidate gives its files a new owner.
  if (is_candidate(package.activation)) return hazards;
  for (const Library& library : package.runtime.libraries) {
    // Only an API library on disk ever has `foreign_owner` set.
    if (!library.foreign_owner) continue;
    const std::string path = path_of(library.location);
    hazards.push_back(diagnose(code::kLibraryOwner,
                               fmt::format("torch_npu skips the API library of {}, because user "
                                           "{} owns it, who is neither root nor you.",
                                           label, *library.foreign_owner))
                          .in(path)
                          .with_fix(Fix{"As root:", "chown root " + shell_word(path)}));
  }
  return hazards;
}

}  // namespace optype_collector::internal
