#include "load/candidates.h"

#include "archives/packing.h"
#include "cann/soc_names.h"
#include "model/declarations.h"
#include "model/spelling.h"
#include "search/search.h"
#include "sources/sightings.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

Diagnostic empty_path_error(const std::string& path) {
  return diagnose(code::kCandidateEmpty, "No package or source that declares an operator was found")
      .naming(path);
}

/// The package that stands for the values of `--name`.
Package proposed_names(std::vector<std::string> names) {
  for (std::string& name : names) name = api_asked_for(name).value_or(name);
  sort_unique(names);
  Declarations declarations;
  for (std::string& name : names) declarations.push_back({std::move(name), Kind::prototype});
  return proposal_package("proposed", {}, std::move(declarations));
}

/// The package for declarations that a caller of the library made itself.
Package supplied_package(const SuppliedPackage& supplied) {
  Package package = proposal_package(supplied.name, {}, {});
  // A proposal comes with files for bare names, but here each declaration has its own place, kind
  // and SoCs.
  package.files.clear();
  for (const Declaration& each : supplied.declarations) {
    package.files.push_back(
        known_file(each.location, each.kind, each.socs, {supplied_declaration(each)}));
    append(package.socs, each.socs);
    if (each.kind == Kind::ai_core && each.socs.empty()) package.is_for_every_soc = true;
  }
  sort_unique(package.socs);
  return package;
}

/// Tells of a CANN install that lies in a PATH, unless it is the one that is checked against.
std::optional<Diagnostic> install_in_path(const Location& home, const Install& checked) {
  const bool is_on_disk = home.containers.empty();
  if (is_on_disk && file_status(home.file).id == file_status(checked.path).id) return std::nullopt;
  return diagnose(code::kInstallInPath,
                  "PATH holds a CANN install, which is not the one checked against")
      .naming(path_of(home))
      .with_fix(is_on_disk ? Fix{"To check against it, use", "--cann " + shell_word(home.file)}
                           : Fix{"To check against it, unpack it and name it with --cann."});
}

/// Source may name a chip, such as `ascend910b1`, in place of its folder.
void resolve_socs_of(Package& source, const Install& install) {
  std::map<std::string, std::string> folders;
  const auto resolve = [&](Socs& socs) {
    for (std::string& soc : socs) {
      const auto [known, is_new] = folders.try_emplace(soc);
      if (is_new) known->second = resolve_soc(install, soc);
      soc = known->second;
    }
    sort_unique(socs);
  };
  resolve(source.socs);
  for (DeclaringFile& file : source.files) resolve(file.socs);
}

/// Gathers the packages of all PATHs. One that lies under several of them is added once.
class CandidateLoader {
 public:
  CandidateLoader(SearchOptions options, const Install& install)
      : options_(std::move(options)),
        install_(install),
        next_checkout_(options_.real_paths.size()) {}

  /// Source that lies under two folders is the deeper one's, in whichever order they are given.
  void load(const std::vector<std::string>& paths) {
    // The first search to meet a source file takes it. A folder inside another has the longer real
    // path, so the longest is searched first, and a PATH that is a file last. This maps each length
    // to the index of its PATH.
    std::multimap<std::size_t, std::size_t, std::greater<>> by_depth;
    for (const std::string& path : options_.real_paths)
      by_depth.emplace(is_folder(path) ? path.size() : 0, by_depth.size());
    std::vector<SearchResult> results(paths.size());
    for (const auto& [depth, index] : by_depth)
      results[index] = search_path(tidy_path(paths[index]), options_,
                                   paths.size() > 1 ? &taken_sources_ : nullptr);
    for (std::size_t index = 0; index < paths.size(); ++index)
      add_result(std::move(results[index]), tidy_path(paths[index]), index);
    // A package also lies under a PATH that skipped its folder, as in `--check . build_out`.
    for (Package& package : candidates.packages) {
      for (std::size_t index = 0; package.origin.form == Form::built && index < paths.size();
           ++index) {
        if (is_within(package.clues.real_path, options_.real_paths[index]))
          package.clues.paths.push_back(index);
      }
    }
  }

  /// Adds what the search of one PATH found.
  void add_result(SearchResult result, const std::string& path, std::size_t path_index) {
    if (result.built.empty() && !result.source && !result.proposal &&
        !has_error(result.diagnostics))
      result.diagnostics.push_back(empty_path_error(path));
    for (const Location& home : result.installs)
      internal::add(result.diagnostics, install_in_path(home, install_));
    append(candidates.diagnostics, std::move(result.diagnostics));
    append(candidates.files_read, std::move(result.files_read));
    if (result.proposal) {
      const bool is_new = taken_sources_.try_emplace(real_path(path)).second;
      result.proposal->clues.paths = {path_index};
      if (is_new) add(std::move(*result.proposal));
    }
    // PATH's own source goes in front of the nested projects, so that the loop below adds them all.
    if (result.source && !(result.source->files.empty() && result.source->gaps.empty())) {
      result.source->clues.source.repository = file_name(repository_around(path));
      result.source->clues.source.project_folder = nearest_with(path, kProjectFileName);
      result.nested.insert(result.nested.begin(), std::move(*result.source));
    }
    for (Package& source : result.nested) {
      resolve_socs_of(source, install_);
      // Each source needs a number of its own, by which its builds are later tied to it.
      // That of a PATH is its
      // index, and nested projects count on from the last PATH.
      source.origin.checkout = source.clues.source.is_nested ? next_checkout_++ : path_index;
      source.clues.paths = {path_index};
      add(std::move(source));
    }
    for (FoundPackage& found : result.built) {
      // One more than the limit is enough to refuse the run.
      if (candidates.packages.size() > kMaxBuilds) break;
      const auto [known, is_new] =
          indexes_by_identity_.emplace(found.identity, candidates.packages.size());
      if (is_new) add(std::move(found.package));
      candidates.packages[known->second].clues.paths.push_back(path_index);
    }
  }

  void add(Package package) {
    package.activation = {Route::candidate, candidates.packages.size()};
    candidates.packages.push_back(std::move(package));
  }

  Candidates candidates;

 private:
  SearchOptions options_;
  const Install& install_;
  std::size_t next_checkout_;  ///< the number for the next nested project
  TakenSources taken_sources_;
  std::map<std::string, std::size_t> indexes_by_identity_;
};

}  // namespace

Candidates load_candidates(const Inputs& inputs, SearchOptions options, const Install& install) {
  for (const std::string& path : inputs.packages) options.real_paths.push_back(real_path(path));

  CandidateLoader loader(std::move(options), install);
  loader.load(inputs.packages);
  if (!inputs.names.empty()) loader.add(proposed_names(inputs.names));
  for (const SuppliedPackage& supplied : inputs.supplied) loader.add(supplied_package(supplied));
  return std::move(loader.candidates);
}

std::vector<Package> packages_of_installers_in(const std::string& folder) {
  std::vector<Package> packages;
  for (const Member& item : try_list_folder(folder)) {
    if (item.type != FileType::file || suffix_of(item.name()) != Suffix::installer) continue;
    SearchResult result = search_path(item.path, {});
    remove_where(result.diagnostics,
                 [](const Diagnostic& each) { return each.severity != Severity::error; });
    if (!result.diagnostics.empty())
      result.built.emplace_back().package.gaps = {{result.diagnostics.front()}};
    for (FoundPackage& found : result.built)
      packages.emplace_back(std::move(found.package)).path = item.path;
  }
  return packages;
}

}  // namespace optype_collector::internal
