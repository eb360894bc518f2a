#include "check/inventory.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "check/completeness.h"
#include "util/containers.h"

namespace optype_collector::internal {
namespace {

using Entries = std::vector<const Entry*>;

/// In the order of precedence: the SoC's own folder before its old name, and `legacy` last.
Entries entries_for(const Package& package, const std::vector<std::string>& folders, Scope scope) {
  Entries entries;
  for (const Entry& entry : package.entries) {
    if (!serves_doctor(entry.role) && is_in_scope(entry.kind, scope) &&
        counts_for(entry, folders)) {
      entries.push_back(&entry);
    }
  }
  const auto rank = [&](const Entry* entry) {
    return std::pair(!entry->socs.empty() && !contains(entry->socs, folders.front()),
                     is_legacy_list(*entry));
  };
  std::stable_sort(entries.begin(), entries.end(),
                   [&](const Entry* left, const Entry* right) { return rank(left) < rank(right); });
  return entries;
}

template <typename IsWanted>
std::vector<Declared> declared_in(const Entries& entries, IsWanted is_wanted) {
  std::vector<Declared> declared;
  for (const Entry* entry : entries) {
    for (const Declaration& each : entry->content.declarations) {
      if (!is_wanted(each.name)) continue;
      declared.push_back({each.name, entry->kind, &each, entry});
      if (entry->implies_prototypes) {
        declared.push_back({each.name, Kind::prototype, &each, entry});
      }
    }
  }
  const auto before = [](const Declared& left, const Declared& right) {
    const int order = left.name.compare(right.name);
    return order != 0 ? order < 0 : left.kind < right.kind;
  };
  const auto same = [](const Declared& left, const Declared& right) {
    return left.kind == right.kind && left.name == right.name;
  };
  std::stable_sort(declared.begin(), declared.end(), before);
  declared.erase(std::unique(declared.begin(), declared.end(), same), declared.end());
  return declared;
}

/// One source per part that has an AI Core folder, keyed by part.
std::map<std::string, Source> sources_by_part(const Inventory& inventory, const Entries& entries) {
  std::map<std::string, Source> sources;
  bool has_something = !inventory.declared.empty();
  for (const Entry* entry : entries) {
    if (entry->role != Role::soc_folder || entry->socs.empty()) continue;
    has_something = true;
    if (entry->kind == Kind::ai_core)
      sources.try_emplace(entry->part, Source{entry->path, {}, 0, {}});
  }
  if (sources.empty() && has_something) sources[""].path = inventory.package->path;
  return sources;
}

/// What is in no AI Core folder belongs to the first source.
void fill_sources(std::map<std::string, Source>& sources, const Inventory& inventory,
                  const Entries& entries) {
  Source& first = sources.begin()->second;
  std::vector<std::string> of_later_parts;
  std::map<Source*, std::vector<std::string_view>> files;
  for (const Entry* entry : entries) {
    if (entry->role != Role::operator_list && entry->role != Role::header) continue;
    const auto own = sources.find(entry->part);
    Source& source = own == sources.end() ? first : own->second;
    files[&source].push_back(entry->path);
    if (sources.size() == 1 || entry->kind != Kind::ai_core) continue;
    for (const Declaration& each : entry->content.declarations) {
      source.optypes.push_back(each.name);
      if (&source != &first) of_later_parts.push_back(each.name);
    }
  }
  sort_unique(of_later_parts);
  append(first.optypes, difference(optypes_of(inventory), of_later_parts));
  for (auto& [part, source] : sources) {
    sort_unique(source.optypes);
    sort_unique(files[&source]);
    source.file_count = files[&source].size();
  }
}

}  // namespace

Inventory take_inventory(const Package& package, const SocView& view) {
  const Entries entries = entries_for(package, view.folders, view.scope);
  const auto every_name = [](std::string_view /*name*/) { return true; };
  Inventory inventory{&package, declared_in(entries, every_name), {}, {}};
  std::map<std::string, Source> sources = sources_by_part(inventory, entries);
  if (!sources.empty()) fill_sources(sources, inventory, entries);

  for (Trouble& trouble : find_troubles(package, entries, view.folders)) {
    if (view.strict) make_strict(trouble.diagnostic);
    if (!sources.empty()) {
      const auto own = sources.find(trouble.part);
      SourceStatus& status = (own == sources.end() ? sources.begin() : own)->second.status;
      status =
          std::max(status, trouble.diagnostic.severity == Severity::error ? SourceStatus::error
                                                                          : SourceStatus::warning);
    }
    inventory.diagnostics.push_back(std::move(trouble.diagnostic));
  }
  for (auto& [part, source] : sources) inventory.sources.push_back(std::move(source));
  return inventory;
}

Inventory take_partial_inventory(const Package& package, const SocView& view,
                                 const std::unordered_set<std::string_view>& names) {
  const auto is_named = [&](std::string_view name) { return names.count(name) != 0; };
  return {&package, declared_in(entries_for(package, view.folders, view.scope), is_named), {}, {}};
}

std::vector<std::string> optypes_of(const Inventory& inventory) {
  std::vector<std::string> names;
  for (const Declared& each : inventory.declared) {
    if (each.kind != Kind::aclnn && (names.empty() || names.back() != each.name)) {
      names.emplace_back(each.name);
    }
  }
  return names;
}

bool has_ai_core_operator(const Inventory& inventory) {
  return any(inventory.declared, [](const Declared& each) { return each.kind == Kind::ai_core; });
}

std::vector<Declared> declarations_of(const Inventory& inventory, std::string_view name) {
  const auto [first, last] = std::equal_range(
      inventory.declared.begin(), inventory.declared.end(), Declared{name},
      [](const Declared& left, const Declared& right) { return left.name < right.name; });
  return {first, last};
}

Provider provider_of(const Inventory& inventory, std::size_t package_index,
                     const Declared& declared) {
  const Package& package = *inventory.package;
  return {package.name,
          package_index,
          package.activation,
          declared.kind,
          declared.entry->path,
          declared.kind == Kind::ai_core ? declared.declaration->interface : std::nullopt};
}

}  // namespace optype_collector::internal
