#include "conflicts/listing.h"

#include <fmt/format.h>

#include <map>
#include <set>
#include <string_view>
#include <tuple>
#include <unordered_map>

#include "cann/soc_names.h"
#include "conflicts/profile.h"
#include "formats/details_line.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

using Views = std::vector<std::string_view>;

struct SourceSoFar {
  Source source;
  Views ai_core_names;
  std::vector<const Location*> files;
};

/// A source file is listed once for each kind that it declares.
std::size_t count_distinct(std::vector<const Location*> files) {
  const auto is_before = [](const Location* left, const Location* right) {
    return std::tie(left->file, left->containers) < std::tie(right->file, right->containers);
  };
  sort_runs(files, is_before);
  return static_cast<std::size_t>(std::unique(files.begin(), files.end(), std::not_fn(is_before)) -
                                  files.begin());
}

/// One source for each part that has an AI Core folder. What is in no such folder is the first's.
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

/// Only one build gets installed, so each must keep the operators of its own SoCs. On a SoC that no
/// build has, any of them wipes what was there.
std::vector<const Package*> builds_that_may_be_installed(const Package& candidate,
                                                         const View& view) {
  if (candidate.builds.empty()) return {&candidate};
  std::vector<const Package*> all;
  std::vector<const Package*> for_this_soc;
  for (const Package& build : candidate.builds) {
    if (!replaces_namesake(build)) continue;
    all.push_back(&build);
    if (counts_for(build.socs, view.folders)) for_this_soc.push_back(&build);
  }
  return for_this_soc.empty() ? all : for_this_soc;
}

std::vector<std::string> lost_optypes(const Package& installed, const Package& build,
                                      const View& view) {
  std::vector<std::string> lost =
      difference(list_package(installed, view, {}).optypes, list_package(build, view, {}).optypes);
  // A prototype counts on every SoC, but keeps no kernel on this one. A package without any list
  // has its kernels in its library.
  if (view.scope == Scope::full && any(build.files, is_operator_list)) {
    append(lost, difference(listed_optypes_of(installed, &view.folders),
                            listed_optypes_of(build, &view.folders)));
    sort_unique(lost);
  }
  return lost;
}

/// Declarations that say the same, and the SoCs on which one of them counts.
struct Variant {
  const FileDeclaration* declaration = nullptr;
  Socs socs;
};

using Variants = std::map<std::tuple<Kind, std::string_view, std::optional<std::string>>, Variant>;

Variants variants_of(const Package& builtin, const Socs& socs) {
  Variants variants;
  std::unordered_map<const FileDeclaration*, Variant*> seen;
  for (const std::string& soc : socs) {
    for (const DeclarationRef& ref : take_inventory(builtin, {{soc}, Scope::full}).declarations) {
      Variant*& variant = seen[ref.declaration];
      if (variant == nullptr)
        variant = &variants[{ref.kind(), ref.name(), details_line(*ref.declaration)}];
      variant->declaration = ref.declaration;
      variant->socs.push_back(soc);
    }
  }
  return variants;
}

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
    if (!file.location.file.empty()) source.files.push_back(&file.location);
    for (const FileDeclaration& each : file.content->declarations) {
      if (is_optype(each.kind)) optypes.push_back(each.name);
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

std::vector<Overwrite> find_overwrites(const WorkspaceState& workspace, const View& view) {
  std::vector<Overwrite> overwrites;
  for (const Replaced& replaced : workspace.replaced) {
    if (!has_something(replaced.package, view)) continue;
    for (const std::size_t index : replaced.by) {
      std::set<std::vector<std::string>> reported;
      for (const Package* build : builds_that_may_be_installed(workspace.custom[index], view)) {
        const auto [lost, is_new] = reported.insert(lost_optypes(replaced.package, *build, view));
        if (!is_new) continue;
        Overwrite& overwrite =
            overwrites.emplace_back(Overwrite{build->name, replaced.package.path, build->path, {}});
        for (const std::string& optype : *lost) overwrite.losses.push_back({optype, {}});
      }
    }
  }
  return overwrites;
}

Diagnostics unchecked_overwrites(const WorkspaceState& workspace, const Socs& scanned) {
  Diagnostics warnings;
  for (const Replaced& replaced : workspace.replaced) {
    const Socs socs = difference(replaced.package.socs, scanned);
    if (socs.empty()) continue;
    const std::string& path = replaced.package.path;
    warnings.push_back(
        diagnose(code::kOverwriteOtherSocs,
                 fmt::format("A candidate would also replace the operators for {} in", join(socs)))
            .naming(path));
  }
  return warnings;
}

Snapshot take_snapshot(const Install& install, const Socs& folders) {
  Snapshot snapshot{install.version, folders, soc_names_of(install), {}};
  remove_where(snapshot.socs,
               [&](const std::string& soc) { return !contains(install.builtin.socs, soc); });

  snapshot.socs_left_out = difference(install.builtin.socs, snapshot.socs);
  append(snapshot.socs_left_out, install.socs_left_out);
  sort_unique(snapshot.socs_left_out);
  std::map<std::pair<Kind, Socs>, Declarations> groups;
  for (auto& [content, variant] : variants_of(install.builtin, snapshot.socs)) {
    const Kind kind = variant.declaration->kind;
    if (kind != Kind::ai_core && variant.socs == snapshot.socs) variant.socs.clear();
    groups[{kind, variant.socs}].emplace_back(*variant.declaration).line = 0;
  }
  for (auto& [key, declarations] : groups)
    snapshot.groups.push_back({key.first, key.second, std::move(declarations)});
  return snapshot;
}

}  // namespace optype_collector::internal
