#include "check/completeness.h"

#include <fmt/format.h>

#include <algorithm>

#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

bool is_ai_core_list(const Entry& entry) {
  return entry.role == Role::operator_list && entry.kind == Kind::ai_core;
}

/// A split list that lacks its largest part, which another SoC shows this CANN to have.
std::optional<Trouble> missing_legacy_list(const Package& builtin,
                                           const std::vector<std::string>& folders) {
  const Entry* split_list = nullptr;
  bool others_have_legacy = false;
  for (const Entry& entry : builtin.entries) {
    if (!is_ai_core_list(entry)) continue;
    if (!counts_for(entry, folders)) {
      others_have_legacy = others_have_legacy || is_legacy_list(entry);
    } else if (is_legacy_list(entry) || ends_with(entry.path, "-ops-info.json")) {
      return std::nullopt;
    } else if (file_name(entry.path).find("-ops-info-") != std::string_view::npos) {
      split_list = &entry;
    }
  }
  if (split_list == nullptr || !others_have_legacy) return std::nullopt;
  const std::string path =
      child_path(parent_path(split_list->path),
                 fmt::format("aic-{}-ops-info-legacy.json", split_list->socs.front()));
  return Trouble{
      split_list->part,
      gap("builtin-partial", "The built-in operator list is partial; missing: " + path, path,
          "Install CANN's operator package for this SoC, or use a snapshot of one.")};
}

/// One stray JSON file makes a part look like a SoC folder, and hides the SoC folders in it.
std::optional<Trouble> hidden_part(const Package& builtin,
                                   const std::vector<std::string>& folders) {
  for (const Entry& entry : builtin.entries) {
    if (entry.role != Role::ignored_list || counts_for(entry, folders)) continue;
    const std::string folder = parent_path(entry.path);
    if (!contains(folders, file_name(folder))) continue;
    return Trouble{
        {},
        gap("builtin-partial",
            "Built-in operator lists were not read, since JSON lies beside their folder: " + folder,
            folder, "Remove the JSON files directly in " + parent_path(folder))};
  }
  return std::nullopt;
}

Diagnostics empty_lists_in(const Entry& folder, const std::vector<const Entry*>& entries) {
  Diagnostics empty_files;
  bool has_file = false;
  bool has_name = false;
  for (const Entry* file : entries) {
    if (file->role != Role::operator_list || file->kind != folder.kind ||
        !contains(file->socs, folder.socs.front()) || !starts_with(file->path, folder.path)) {
      continue;
    }
    has_file = true;
    has_name = has_name || !file->content.declarations.empty();
    if (file->content.declarations.empty() && !file->content.failure) {
      empty_files.push_back(gap("no-optypes", "No OpTypes parsed from: " + file->path, file->path));
    }
  }
  if (has_name) return empty_files;
  if (has_file) return {gap("no-optypes", "No OpTypes parsed from: " + folder.path, folder.path)};
  return {gap("no-config-files", "No JSON config files found: " + folder.path, folder.path)};
}

Diagnostics troubles_of(const Entry& entry, const Package& package,
                        const std::vector<const Entry*>& entries) {
  const std::optional<InputError>& failure = entry.content.failure;
  if (entry.role == Role::ignored_list) {
    if (failure) return {};
    const std::string folder = parent_path(entry.path);
    return {warning("subfolder-ignored",
                    "JSON in a subfolder of a SoC folder is not read, by CANN or here: " + folder,
                    folder)};
  }
  if (failure) {
    const Diagnostic unread = failure->to_gap(entry.path);
    return {is_candidate(package) ? as_error(unread) : unread};
  }
  return entry.role == Role::soc_folder ? empty_lists_in(entry, entries) : Diagnostics();
}

}  // namespace

std::vector<Trouble> find_troubles(const Package& package, const std::vector<const Entry*>& entries,
                                   const std::vector<std::string>& folders) {
  std::vector<Trouble> troubles;
  for (const Entry* entry : entries) {
    for (Diagnostic& diagnostic : troubles_of(*entry, package, entries)) {
      troubles.push_back({entry->part, std::move(diagnostic)});
    }
  }
  // A file's failure comes before the empty folder that follows from it.
  std::stable_partition(troubles.begin(), troubles.end(),
                        [](const Trouble& each) { return each.diagnostic.code != "no-optypes"; });
  if (package.type == PackageType::builtin) {
    if (auto missing = missing_legacy_list(package, folders)) troubles.push_back(*missing);
    if (auto hidden = hidden_part(package, folders)) troubles.push_back(*hidden);
  }
  return troubles;
}

bool is_placeholder_soc(const Package& builtin, const std::vector<std::string>& folders) {
  const auto has_operators = [&](const Entry& entry) {
    return entry.kind == Kind::ai_core && counts_for(entry, folders) && may_declare(entry);
  };
  return !any(builtin.entries, has_operators) || missing_legacy_list(builtin, folders);
}

bool is_legacy_list(const Entry& entry) { return ends_with(entry.path, "-legacy.json"); }

}  // namespace optype_collector::internal
