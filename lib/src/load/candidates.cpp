#include "load/candidates.h"

#include <variant>

#include "formats/cpp_header.h"
#include "load/builds.h"
#include "model/supplied_declaration.h"
#include "sources/files.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

Diagnostic nothing_in(const std::string& path) {
  return diagnostic(
      code::kCandidateEmpty, "No package or source that declares an operator was found: " + path,
      path,
      "Name a checkout with OP_ADD in its C++ files, an installer, a wheel, or a "
      "folder that holds op_impl. Folders such as tests and examples must be named themselves.");
}

Package proposed_names(std::vector<std::string> names) {
  for (std::string& name : names) name = api_asked_for(name).value_or(name);
  sort_unique(names);
  Declarations declarations;
  for (std::string& name : names) declarations.push_back({std::move(name), Kind::prototype});
  return proposal_package("proposed", {}, std::move(declarations));
}

Package supplied_package(const SuppliedPackage& supplied) {
  Package package = proposal_package(supplied.name, {}, {});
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

/// Joins a build to its source when each has its own PATH, as in `--check . build_out`. A folder
/// that the checkout skips may hold another team's package too, so most of the names must agree.
void join_builds_to_checkouts(std::vector<Package>& packages,
                              const std::vector<std::string>& paths) {
  for (const Package& source : packages) {
    if (source.origin.form != Form::source) continue;
    const std::string root = child_path(real_path(source.path), "");
    const std::vector<std::string> names = optypes_of(source);
    for (std::size_t index = 0; index < packages.size(); ++index) {
      Package& built = packages[index];
      if (built.origin.form == Form::built && !built.origin.checkout &&
          starts_with(real_path(paths[index]), root) && is_mostly_among(built, names))
        built.origin.checkout = source.origin.checkout;
    }
  }
}

class CandidateLoader {
 public:
  explicit CandidateLoader(SearchOptions options) : options_(std::move(options)) {}

  void load(const std::string& path, std::size_t path_index) {
    SearchResult result = search_path(path, options_, taken_sources_);
    if (result.built.empty() && !result.source && !result.proposal &&
        !has_error(result.diagnostics)) {
      result.diagnostics.push_back(nothing_in(path));
    }
    append(candidates_.diagnostics, std::move(result.diagnostics));
    append(candidates_.archives, std::move(result.archives));
    if (result.proposal && taken_sources_.insert(file_status(path).id).second)
      add(std::move(*result.proposal));
    const std::optional<std::size_t> checkout =
        result.source ? std::optional(path_index) : std::nullopt;
    if (result.source && !(result.source->files.empty() && result.source->gaps.empty())) {
      result.source->origin.checkout = checkout;
      add(std::move(*result.source));
    }
    for (Found& found : result.built) {
      // One more than the limit is enough to refuse the run.
      if (groups_.size() > kMaxPackages) break;
      if (!identities_.insert(found.identity).second) continue;
      if (found.is_built_from_source) found.package.origin.checkout = checkout;
      const std::size_t known = groups_.size();
      if (groups_.add(std::move(found), path_index, candidates_.diagnostics) == known) {
        order_.emplace_back(known);
        paths_.push_back(path);
      }
    }
  }

  void add(Package package) {
    paths_.push_back(package.path);
    order_.emplace_back(std::move(package));
  }

  Candidates finish() {
    for (auto& each : order_) {
      const std::size_t* group = std::get_if<std::size_t>(&each);
      Package package =
          group != nullptr ? groups_.take(*group) : std::get<Package>(std::move(each));
      package.activation = {Route::candidate, candidates_.packages.size()};
      candidates_.packages.push_back(std::move(package));
    }
    join_builds_to_checkouts(candidates_.packages, paths_);
    return std::move(candidates_);
  }

 private:
  SearchOptions options_;
  std::set<FileId> taken_sources_;
  std::set<std::string> identities_;
  BuildGroups groups_;
  std::vector<std::variant<std::size_t, Package>> order_;  ///< a group's number, or a package
  std::vector<std::string> paths_;  ///< the PATH that each of those came from
  Candidates candidates_;
};

}  // namespace

Candidates load_candidates(const Inputs& inputs, Extent extent) {
  // Even a list of AI Core names must see the other kinds, to tell a package from a source folder.
  CandidateLoader loader({std::max(extent, Extent::every_kind), inputs.excludes});
  for (std::size_t index = 0; index < inputs.packages.size(); ++index) {
    loader.load(tidy_path(inputs.packages[index]), index);
  }
  if (!inputs.names.empty()) loader.add(proposed_names(inputs.names));
  for (const SuppliedPackage& supplied : inputs.supplied) loader.add(supplied_package(supplied));
  return loader.finish();
}

}  // namespace optype_collector::internal
