#include "search/search.h"

#include <fmt/format.h>

#include "archives/packing.h"
#include "cann/source_layout.h"
#include "checkout/skipped_headers.h"
#include "checkout/source_files.h"
#include "files/budget.h"
#include "formats/makeself.h"
#include "formats/prototype_file.h"
#include "search/sort_out.h"
#include "search/tree_walk.h"
#include "sources/place.h"
#include "sources/read_queue.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// A prototype file is the last thing that a file is tried as, so the error also names the forms
/// that were ruled out before.
Package prototype_package(const std::string& path, std::string_view text) {
  try {
    return proposal_package(file_stem(path), path, read_prototype_file(text));
  } catch (const InputError& failure) {
    throw InputError(
        code::kBadFormat,
        fmt::format("it is no installer, archive or source file, and as a prototype file: {}",
                    failure.what()));
  }
}

/// The skipped folders whose macros the source may use.
std::vector<Member> skipped_header_folders(const Sightings& sightings) {
  std::vector<Member> folders;
  for (const Sighting<LeftOutFolder>& each : sightings.left_out) {
    if (each.what.reason == SourceUse::in_skipped_folder &&
        may_have_included_headers(each.what.folder.name()))
      folders.push_back(each.what.folder);
  }
  return folders;
}

/// Searches a PATH that is a file: source, an archive or a prototype file. Returns the name for the
/// package of any source in it. Throws InputError.
std::string search_file(const Member& file, TreeWalk& walk, SourceCollector& sources,
                        SearchResult& result) {
  const std::unique_ptr<Bytes> bytes = open(file);
  if (bytes->size() == 0) throw InputError(code::kBadFormat, "the file is empty");
  std::string text;
  bytes->read_into(text, 0, kSniffBytes);
  const std::optional<Packing> packing = sniff(text);
  const Place place = place_in_folder(parent_path(file.path));
  if (!packing) {
    ReadQueue reads;
    const bool is_source = sources.offer(file, place.source_folder, reads);
    if (is_source) {
      reads.run();
      return folder_name(parent_path(file.path));
    }
    // An installer is a makeself script, which `sniff` would have recognised. Any other script is
    // an error.
    refuse_other_script(text);
  }
  // A prototype file is text. So a binary file of no known packing is tried as a tar, which gives
  // the error if it is none.
  if (packing || contains(text, '\0')) {
    // The folders above the archive say nothing of its source, but they do tell whether it belongs
    // to a Python package.
    Place inside;
    inside.is_in_python = place.is_in_python;
    walk.walk_archive(file, packing.value_or(Packing::tar), inside, ArchiveRole::path);
  } else {
    result.proposal = prototype_package(file.path, read_all(*bytes, text));
  }
  return file_stem(file.path);
}

/// Throws InputError if PATH itself cannot be read, or OverBudget.
SearchResult search_whole(const std::string& path, const SearchOptions& options,
                          TakenSources* taken_sources) {
  const auto budget = std::make_shared<Budget>(options.limits);
  SourceCollector sources(budget);
  TreeWalk walk(path, options, budget, sources);
  SearchResult result;
  const Member root = options.open_path(path);
  std::string name;
  if (root.type == FileType::folder) {
    walk.walk_folder(root);
    name = folder_name(path);
  } else {
    name = search_file(root, walk, sources, result);
  }

  if (sources.has_cpp_files()) {
    sources.expand_macros(
        headers_below(skipped_header_folders(walk.sightings), std::ref(walk.excludes)),
        root.type == FileType::file && sources.paths_on_disk() == std::vector{root.path}
            ? SourceCollector::OtherHeaders::beside_the_file
            : SourceCollector::OtherHeaders::in_skipped_folders);
    sources.apply_aclnn_types();
  }
  // With `folders_only`, the disk is treated as a checkout, so that folders such as `build` stay
  // skipped.
  const std::set<TreeNumber> checkouts =
      options.folders_only ? std::set<TreeNumber>{kDiskTree} : sources.find_checkouts();
  // Only a checkout skips folders such as `build`. Elsewhere, the packages in them count.
  if (checkouts.count(kDiskTree) == 0) walk.walk_skipped_folders();
  std::vector<SourceRoot> roots = {{name, path}};
  append(roots, walk.sightings.projects);
  if (!options.folders_only)
    result.nested = sources.finish(roots, checkouts, taken_sources, result.diagnostics);
  // The first package is PATH's own source, and the rest are other projects.
  if (!result.nested.empty()) {
    result.source = std::move(result.nested.front());
    result.nested.erase(result.nested.begin());
  }
  result.files_read = sources.paths_on_disk();
  walk.sightings.used_excludes = walk.excludes.used();
  sort_out(std::move(walk.sightings), checkouts, path, options.real_paths, result);
  return result;
}

}  // namespace

SearchResult search_path(const std::string& path, const SearchOptions& options,
                         TakenSources* taken_sources) {
  SearchResult failed;
  try {
    return search_whole(path, options, taken_sources);
  } catch (const InputError& failure) {
    Diagnostic& error = failed.diagnostics.emplace_back(bad_candidate(failure, path));
    // A missing PATH with a capital or a digit was probably meant as an operator or a SoC.
    if (is_identifier(path) && !is_there(path) && (is_upper(path[0]) || any(path, is_digit)))
      error.fix = "With --check, a SoC goes after --soc, and an operator's name after --name.";
  } catch (const OverBudget& over) {
    failed.diagnostics.push_back(bad_candidate(over.cause, path));
  }
  return failed;
}

}  // namespace optype_collector::internal
