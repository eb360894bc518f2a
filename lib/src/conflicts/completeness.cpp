#include "conflicts/completeness.h"

#include <fmt/format.h>

#include <map>

#include "cann/soc_names.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

std::string folder_of(const Location& location) { return parent_path(path_of(location)); }

/// Newer releases split a SoC's list into several files, of which `-legacy.json` is the largest. If
/// another SoC has that file and this one does not, most built-in names would go unseen.
std::optional<Gap> missing_legacy_list(const Package& builtin, const Socs& folders) {
  const auto is_ai_core_legacy = [](const DeclaringFile& file) {
    return file.kind == Kind::ai_core && is_legacy_list(file);
  };
  if (!any(builtin.files, is_ai_core_legacy)) return std::nullopt;
  const DeclaringFile* split_list = nullptr;
  for (const DeclaringFile& file : builtin.files) {
    if (file.kind != Kind::ai_core || !counts_for(file.socs, folders)) continue;
    const std::string& path = file.location.file;
    // A list that is not split is called `aic-<soc>-ops-info.json`, and needs no legacy part.
    if (is_legacy_list(file) || ends_with(path, "-ops-info.json")) return std::nullopt;
    if (file_name(path).find("-ops-info-") != std::string_view::npos) split_list = &file;
  }
  // Without a split list, nothing shows that a part is missing. An AI Core list lies in the folder
  // of one SoC, which is the `socs.front()` below.
  if (split_list == nullptr) return std::nullopt;
  const std::string path =
      child_path(folder_of(split_list->location),
                 fmt::format("aic-{}-ops-info-legacy.json", split_list->socs.front()));
  return Gap{diagnose(code::kBuiltinPartial, "The built-in operator list is partial; missing")
                 .naming(path),
             Kind::ai_core,
             {},
             split_list->part};
}

void add_ignored_lists(const Package& package, const View& view, std::vector<Gap>& gaps) {
  for (const SocFolder& list : package.ignored_lists) {
    const std::string folder = folder_of(list.location);
    if (contains(view.folders, list.soc)) {
      gaps.push_back({diagnose(code::kSubfolderIgnored,
                               "JSON in a subfolder of a SoC folder is not read, by CANN or here")
                          .naming(folder),
                      Kind::ai_core,
                      {},
                      list.part});
    } else if (package.type == PackageType::builtin && contains(view.folders, file_name(folder))) {
      // A stray `config/nn/x.json` makes the part `nn` look like a SoC folder. The real SoC folder
      // `config/nn/ascend910b` then counts as its subfolder, and is ignored.
      gaps.push_back(
          {diagnose(code::kBuiltinPartial,
                    "Built-in operator lists were not read, since JSON lies beside their folder")
               .naming(folder)
               .with_fix("Remove the JSON files directly in " + parent_path(folder))});
    }
  }
}

/// What to say of a SoC folder whose lists declare nothing: one diagnostic for the folder if that
/// holds for all of them, or else one for each empty list.
Diagnostics empty_lists_in(const std::string& folder,
                           const std::vector<const DeclaringFile*>& files) {
  const auto no_optypes = [](const std::string& path) {
    return diagnose(code::kNoOptypes, "No OpTypes parsed from").naming(path);
  };
  if (files.empty())
    return {diagnose(code::kNoConfigFiles, "No JSON config files found").naming(folder)};
  if (!any(files, [](const DeclaringFile* file) { return !file->content->declarations.empty(); })) {
    return {no_optypes(folder)};
  }
  Diagnostics empty_files;
  for (const DeclaringFile* file : files) {
    if (!may_declare(*file)) empty_files.push_back(no_optypes(path_of(file->location)));
  }
  return empty_files;
}

void add_empty_lists(const Package& package, const View& view, std::vector<Gap>& gaps) {
  // Only a folder that was listed can be found empty. A snapshot has none, so its files are spared
  // the search below.
  if (!any(package.soc_folders, [](const SocFolder& folder) { return folder.is_listed; })) return;
  std::map<std::string, std::vector<const DeclaringFile*>> files_by_folder;
  for (const DeclaringFile& file : package.files) {
    if (!file.socs.empty() && view.includes(file.kind, file.socs))
      files_by_folder[folder_of(file.location)].push_back(&file);
  }
  for (const SocFolder& folder : package.soc_folders) {
    if (!folder.is_listed || !view.includes(folder.kind, {folder.soc})) continue;
    const std::string path = path_of(folder.location);
    for (Diagnostic& empty : empty_lists_in(path, files_by_folder[path])) {
      gaps.push_back({std::move(empty), folder.kind, {}, folder.part});
    }
  }
}

/// What could not be read, among the gaps and files for which `counts(kind, socs)` holds.
template <typename Counts>
std::vector<Gap> failures_in(const Package& package, Counts counts) {
  std::vector<Gap> gaps;
  for (const Gap& gap : package.gaps) {
    if (counts(gap.kind, gap.socs)) gaps.push_back(gap);
  }
  for (const DeclaringFile& file : package.files) {
    if (!counts(file.kind, file.socs) || !file.content->failure) continue;
    gaps.push_back({file.content->failure->to_gap(path_of(file.location), unread_in(package)),
                    file.kind, file.socs, file.part});
  }
  return gaps;
}

}  // namespace

std::vector<Gap> find_gaps(const Package& package, const View& view) {
  std::vector<Gap> gaps =
      failures_in(package, [&](Kind kind, const Socs& socs) { return view.includes(kind, socs); });
  add_empty_lists(package, view, gaps);
  add_ignored_lists(package, view, gaps);
  if (package.type == PackageType::builtin) {
    if (auto missing = missing_legacy_list(package, view.folders))
      gaps.push_back(std::move(*missing));
  }
  return gaps;
}

bool hides_what_cann_may_load(const Diagnostic& diagnostic) {
  return diagnostic.impact == Impact::incomplete &&
         (has_code(diagnostic, code::kUnreadable) || has_code(diagnostic, code::kLimit) ||
          has_code(diagnostic, code::kBuiltinPartial));
}

Diagnostics candidate_failures(const Package& candidate, Scope scope) {
  Diagnostics failures;
  for (Gap& gap : failures_in(
           candidate, [&](Kind kind, const Socs& /*socs*/) { return is_in_scope(kind, scope); })) {
    failures.push_back(std::move(gap.diagnostic));
  }
  return failures;
}

bool is_placeholder_soc(const Package& builtin, const Socs& folders) {
  const View view{folders, Scope::aicore};
  const auto has_operators = [&](const DeclaringFile& file) {
    return view.includes(file.kind, file.socs) && may_declare(file);
  };
  const auto hides_operators = [&](const Gap& gap) { return view.includes(gap.kind, gap.socs); };
  return !(any(builtin.files, has_operators) || any(builtin.gaps, hides_operators)) ||
         missing_legacy_list(builtin, folders);
}

std::optional<Diagnostic> check_candidate_socs(const Package& package, const Socs& folders) {
  if (!is_candidate(package.activation) || package.socs.empty() || package.is_for_every_soc ||
      folders.empty()) {
    return std::nullopt;
  }
  // What names no SoC, such as a prototype, counts everywhere, and so shows no operator for these.
  const auto is_for_these = [&](const Socs& socs) {
    return !socs.empty() && counts_for(socs, folders);
  };
  // A file or a gap that failed to read for these SoCs has its own error, so it gets no second one.
  if (any(package.files,
          [&](const DeclaringFile& file) {
            return is_for_these(file.socs) && may_declare(file);
          }) ||
      any(package.gaps, [&](const Gap& gap) { return is_for_these(gap.socs); })) {
    return std::nullopt;
  }
  return diagnose(code::kCandidateOtherSoc,
                  fmt::format("Package {} has no operators for {}; its SoCs are {}", package.name,
                              join(socs_read_in(folders)), join(package.socs)))
      .naming(package.path);
}

Diagnostic nothing_for_soc(const Package& package, const View& view) {
  const std::string has =
      package.socs.empty() ? "it has no SoC folder" : "it has " + join(package.socs);
  const bool other_kinds_may_count = package.socs.empty() && view.scope == Scope::aicore;
  return diagnose(code::kPackageOtherSoc, fmt::format("Package {} has nothing for {}; {}",
                                                      label_of(package), view.soc(), has))
      .naming(package.path)
      .with_fix(other_kinds_may_count ? "--scope full reads more than AI Core operators." : "");
}

std::optional<Diagnostic> check_builtin_has_names(const Package& builtin, const View& view) {
  if (declares_kind(builtin, view, Kind::ai_core)) return std::nullopt;
  return diagnose(code::kBuiltinEmpty,
                  fmt::format("The built-in package has no AI Core OpType for {}", view.soc()))
      .naming(builtin.path)
      .with_fix("Install CANN's operator package for this SoC, or use a snapshot of one.");
}

Diagnostics check_builtin_has_kinds(const Package& builtin, const std::vector<Package>& custom,
                                    const View& view) {
  struct Needed {
    Kind kind;
    Code code;
    const char* message;
  };
  Diagnostics gaps;
  for (const Needed& needed :
       {Needed{Kind::prototype, code::kBuiltinPrototypesMissing,
               "Prototypes were not checked against CANN, which has no prototype headers"},
        Needed{Kind::aclnn, code::kBuiltinApisMissing,
               "aclnn names were not checked against CANN, which has no aclnn headers"}}) {
    const auto declares = [&](const Package& package) {
      return declares_kind(package, view, needed.kind);
    };
    if (!any(custom, declares) || declares(builtin)) continue;
    gaps.push_back(diagnose(needed.code, needed.message)
                       .naming(builtin.path)
                       .with_fix("Use a toolkit install, a snapshot of one, or --cann @latest."));
  }
  return gaps;
}

}  // namespace optype_collector::internal
