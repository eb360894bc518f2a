#include "conflicts/listing.h"

#include <map>
#include <string_view>
#include <tuple>

#include "util/containers.h"

namespace optype_collector::internal {
namespace {

using Views = std::vector<std::string_view>;

struct SourceSoFar {
  Source source;
  Views ai_core_names;
  std::vector<const Location*> files;
};

/// A package has a source file once for each kind that it declares, but that is one file to a user.
std::size_t count_distinct(std::vector<const Location*> files) {
  const auto is_before = [](const Location* left, const Location* right) {
    return std::tie(left->file, left->containers) < std::tie(right->file, right->containers);
  };
  sort_runs(files, is_before);
  // The files are sorted, so one that is not before its neighbour is equal to it.
  return static_cast<std::size_t>(std::unique(files.begin(), files.end(), std::not_fn(is_before)) -
                                  files.begin());
}

/// The rows of `[Sources]` for one package: one for each part that has an AI Core folder. A name
/// that stands in no such folder is counted in the first row.
class Sources {
 public:
  Sources(const Package& package, const View& view) {
    // A SoC's own folder comes before the one with its old name.
    for (const std::string& soc : view.folders) {
      for (const SocFolder& folder : package.soc_folders) {
        if (folder.kind != Kind::ai_core || folder.soc != soc || by_part_.count(folder.part) != 0)
          continue;
        by_part_[folder.part].source.path = path_of(folder.location);
      }
    }
    if (by_part_.empty()) by_part_[""].source.path = package.path;
  }

  SourceSoFar& of(const std::string& part) {
    const auto own = by_part_.find(part);
    return (own == by_part_.end() ? by_part_.begin() : own)->second;
  }

  [[nodiscard]] bool is_split() const { return by_part_.size() > 1; }

  /// `optypes` are all of the package's, sorted. The first row gets its own AI Core names, and
  /// every OpType that no later row has.
  std::vector<Source> finish(const Views& optypes) {
    SourceSoFar& first = by_part_.begin()->second;
    Views of_later_parts;
    for (auto& [part, each] : by_part_) {
      if (&each != &first) append(of_later_parts, each.ai_core_names);
    }
    sort_unique(of_later_parts);
    append(first.ai_core_names, difference(optypes, of_later_parts));
    std::vector<Source> sources;
    for (auto& [part, each] : by_part_) {
      sort_unique(each.ai_core_names);
      each.source.optypes.assign(each.ai_core_names.begin(), each.ai_core_names.end());
      each.source.file_count = count_distinct(std::move(each.files));
      sources.push_back(std::move(each.source));
    }
    return sources;
  }

 private:
  std::map<std::string, SourceSoFar> by_part_;
};

}  // namespace

bool has_something(const Package& package, const View& view) {
  return any(package.soc_folders,
             [&](const SocFolder& folder) { return view.includes(folder.kind, {folder.soc}); }) ||
         any(package.files, [&](const DeclaringFile& file) {
           return view.includes(file.kind, file.socs) && !file.content->declarations.empty();
         });
}

PackageReport list_package(const Package& package, const View& view, const std::vector<Gap>& gaps) {
  Sources sources(package, view);
  Views optypes;
  for (const DeclaringFile& file : package.files) {
    if (!view.includes(file.kind, file.socs)) continue;
    SourceSoFar& source = sources.of(file.part);
    // The declarations of a snapshot, of the catalog and of a proposal have no file to count.
    if (!file.location.file.empty()) source.files.push_back(&file.location);
    for (const FileDeclaration& each : file.content->declarations) {
      if (is_optype(each.kind)) optypes.push_back(each.name);
      // A single row gets all of `optypes` in `finish`, and so needs no list of its own.
      if (each.kind == Kind::ai_core && sources.is_split())
        source.ai_core_names.push_back(each.name);
    }
  }
  for (const Gap& gap : gaps) {
    Source& source = sources.of(gap.part).source;
    const bool is_error = gap.diagnostic.severity == Severity::error;
    source.status = std::max(source.status, is_error ? SourceStatus::error : SourceStatus::warning);
    source.complete = source.complete && gap.diagnostic.impact != Impact::incomplete;
  }
  sort_unique(optypes);
  return {package, {optypes.begin(), optypes.end()}, sources.finish(optypes)};
}

}  // namespace optype_collector::internal
