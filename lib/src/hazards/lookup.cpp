#include "hazards/lookup.h"

#include <fmt/format.h>

#include "advice/name_history.h"
#include "cann/catalog.h"
#include "formats/catalog_file.h"
#include "hazards/interface_hazards.h"
#include "hazards/library_hazards.h"
#include "hazards/library_path_order.h"
#include "hazards/package_hazards.h"
#include "hazards/skipped_aicpu.h"
#include "hazards/torch_npu_hazards.h"
#include "model/providers.h"
#include "model/spelling.h"
#include "model/verdict.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

std::optional<Leftover> leftover_named(const Package& package, const std::string& name) {
  for (const Leftover& leftover : find_leftovers(package)) {
    if (loose_spelling(leftover.name) == loose_spelling(name)) return leftover;
  }
  return std::nullopt;
}

std::vector<Provider> providers_among(const std::vector<const Package*>& packages, const View& view,
                                      const std::string& name) {
  const NameFilter filter(name);
  std::vector<Inventory> inventories;
  for (const Package* package : packages) {
    Inventory& inventory = inventories.emplace_back(take_inventory(*package, view, &filter));
    // Installing over a vendor leaves the old operator's headers behind, its prototype among them.
    // That prototype must not make the package a provider of an operator that is gone.
    if (package->type == PackageType::custom && !inventory.declarations.empty() &&
        leftover_named(*package, name))
      inventory.declarations.clear();
  }
  return providers_of(inventories, name);
}

/// Adds what may explain why the name has no kernel here: the package's names that differ from it
/// only in case or underscores, and the other SoCs for which the package has it.
void add_near_misses(const Package& package, const View& view, Lookup& lookup) {
  const NameFilter filter(lookup.name);
  Socs socs;
  for (const DeclarationRef& each : all_declarations(package, &filter)) {
    if (each.name() != lookup.name) {
      lookup.similar_names.push_back(each.name());
    } else if (!counts_for(each.file->socs, view.folders)) {
      append(socs, each.file->socs);
    }
  }
  sort_unique(socs);
  if (!socs.empty()) lookup.other_socs.push_back({package.name, std::move(socs)});
}

void note_leftovers(const Package& package, Lookup& lookup) {
  const std::optional<Leftover> leftover = leftover_named(package, lookup.name);
  if (!leftover) return;
  lookup.notes.push_back(
      fmt::format("{} has it only in a leftover file, since another package of that vendor name "
                  "was installed over it: {}",
                  label_of(package), leftover->path));
}

void note_missing_kernel(const Package& winner, const View& view, Lookup& lookup) {
  const std::optional<CompiledKernels> compiled = compiled_kernels(winner, view.folders);
  // Without a readable index of kernels, it is not known that one is missing.
  if (!compiled || contains_sorted(compiled->names, lookup.name)) return;
  lookup.notes.push_back(fmt::format(
      "{} has no compiled kernel for it, so it runs only where CANN compiles at run time: {}",
      label_of(winner), compiled->index_path));
}

/// The declared name that differs from this one only in case or underscores, as PyTorch's names do.
/// A custom package's comes before CANN's, and an API's before an operator's, since that is what
/// PyTorch calls.
std::optional<std::string> spelled_alike(const std::string& name, const WorkspaceState& workspace) {
  const NameFilter filter(name);
  std::optional<std::string> found;
  const auto take = [&](std::string_view each) {
    if (!found && filter.admits(each)) found = each;
  };
  const auto search = [&](const Package& package) {
    for (const std::string& each : apis_of(package)) take(each);
    for (const std::string& each : optypes_of(package)) take(each);
  };
  for (const Package* package : custom_and_replaced(workspace)) search(*package);
  if (!found) search(workspace.install->builtin);
  visit_catalog_names(compiled_catalog(), filter,
                      [&](std::string_view each, const CatalogGroup& /*group*/) { take(each); });
  if (!found) std::for_each(workspace.built_here->begin(), workspace.built_here->end(), search);
  return found;
}

/// The user may have built the operator, and forgotten to install it. `built` is a package in
/// `./build_out`, and its path is that of its installer.
void note_installer(const Package& built, const View& view, Lookup& lookup) {
  std::string says = built.gaps.empty() ? "" : "could not be read in full, and may have it";
  if (contains_sorted(lookup.lacks_api ? apis_of(built) : optypes_of(built), lookup.name)) {
    says = counts_for(built.socs, view.folders) ? "has it. Run it, unless you did since the build"
                                                : "has it, but only for " + join(built.socs);
  }
  if (!says.empty()) lookup.notes.push_back(fmt::format("The installer {} {}.", built.path, says));
}

void note_later_release(const Install& install, Lookup& lookup) {
  const std::optional<CatalogRelease> release = first_later_release_with(lookup.name, install);
  if (!release) return;
  lookup.notes.push_back(release->is_published() ? "CANN " + release->name + " has it built in."
                                                 : "CANN's development branch has it built in.");
}

/// If the catalog lacks the release that was asked for, another release stands in for it.
void note_stand_in(const Install& install, Lookup& lookup) {
  const auto is_canns = [](const Provider& each) { return is_builtin(each.activation); };
  if (install.stands_in_for.empty() || !any(lookup.resolution.providers, is_canns)) return;
  lookup.notes.push_back(
      fmt::format("CANN {} has it, but only stands in for {}, so the name may be absent there.",
                  install.path, install.stands_in_for));
}

/// Adds the hazards that bear on this name. The packages that win the operator and the API may be
/// null.
void note_hazards(const Package* winner, const Package* api_winner, const WorkspaceState& workspace,
                  Lookup& lookup) {
  Diagnostics& hazards = lookup.hazards;
  hazards = find_interface_hazards(lookup.name, lookup.resolution);
  if (api_winner != nullptr) {
    append(hazards, find_torch_npu_hazards(workspace, &lookup.name));
    add(hazards, find_hidden_api(lookup.name, *api_winner, workspace));
  }
  // The winner of the API gets this check below, as part of `find_library_hazards`.
  if (winner != nullptr && winner != api_winner) add(hazards, find_missing_tiling(*winner));
  for (const Package* package : {winner, api_winner}) {
    if (package != nullptr)
      add(hazards, find_skipped_aicpu(*package, *workspace.install, &lookup.name));
  }
  const auto is_asked_for = [&](const std::string& symbol) {
    return asked_name(symbol).value_or(AskedName()).name == lookup.name;
  };
  for (const Package& package : workspace.custom) {
    const auto lacks_it = [&](const Library* library) {
      return any(library->content->unresolved, is_asked_for);
    };
    const bool loses_it = activation_of(package, Kind::aclnn).route == Route::unloadable_library &&
                          contains_sorted(apis_of(package), lookup.name);
    if (package.origin.form != Form::built) continue;
    // A package's libraries bear on the name if it serves the API, if it has the API in a library
    // that cannot load, or if the name is that of a symbol which its library needs and nothing
    // defines.
    if (&package == api_winner || loses_it ||
        any(libraries_of(package, LibraryRole::api), lacks_it))
      append(hazards, find_library_hazards(package, *workspace.install));
  }
  remove_repeats(hazards);
  for (const Diagnostic& hazard : hazards)
    lookup.notes.push_back(hazard.message + " Fix: " + hazard.fix);
}

}  // namespace

std::optional<Diagnostic> doubt_old_name(const std::string& typed,
                                         const WorkspaceState& workspace) {
  const std::string name = api_asked_for(typed).value_or(typed);
  const std::string known = spelled_alike(name, workspace).value_or(name);
  if (known == name) return std::nullopt;
  return diagnose(
             code::kNameSimilar,
             fmt::format("--renamed searched for {}, and not for the known name {}.", name, known))
      .with_fix("If you meant that one, spell it so.");
}

AskedName name_to_look_up(const std::string& typed, const WorkspaceState& workspace) {
  AskedName asked = asked_name(typed).value_or(AskedName{typed});
  const auto has_that_very_name = [&](const Package& package) {
    return contains_sorted(optypes_of(package), typed);
  };
  // A real OpType may look like a text that `asked_name` shortens, and then it is taken as typed.
  if (asked.name != typed &&
      (has_that_very_name(workspace.install->builtin) || any(workspace.custom, has_that_very_name)))
    return {typed};
  if (asked.style == AskedName::Style::pytorch) {
    std::optional<std::string> name = spelled_alike(asked.name, workspace);
    // `asked_name` took off the `npu_`, but it may be part of the operator's name, as in `NpuFoo`.
    if (!name) name = spelled_alike("npu" + asked.name, workspace);
    asked.name = name.value_or(asked.name);
  } else if (const std::string start = asked.name.substr(0, asked.name.find('_'));
             start != asked.name && asked.style != AskedName::Style::optype &&
             !spelled_alike(asked.name, workspace) &&
             (asked.style == AskedName::Style::api || spelled_alike(start, workspace))) {
    // A profiler appends the kernel, its formats and its dtypes, as in `MatMul_ND_ND_FP16`. But
    // `Add_v2` can be a whole name, so nothing is cut if a message called it the OpType, or if it
    // is known. What is left must be a known name, unless it was given as an API.
    asked.name = start;
  }
  return asked;
}

Lookup look_up(const AskedName& asked, const std::vector<const Package*>& packages,
               const WorkspaceState& workspace, const View& view) {
  Lookup lookup{asked.name, resolve(providers_among(packages, view, asked.name)), {}, {}};
  const Resolution& resolution = lookup.resolution;
  const Provider* winner = winner_of(resolution);
  const Provider* api = first_loaded(resolution, Kind::aclnn);
  const auto package_of = [&](const Provider* provider) {
    return provider == nullptr ? nullptr : packages[provider->package_index];
  };
  const bool has_api = api != nullptr;
  // Only the full scope holds APIs, so in any other it is not known that one is missing.
  lookup.lacks_api = asked.style == AskedName::Style::api && !has_api && view.scope == Scope::full;
  note_hazards(package_of(winner), package_of(api), workspace, lookup);
  note_stand_in(*workspace.install, lookup);
  if (winner != nullptr && winner->kind == Kind::ai_core)
    note_missing_kernel(*package_of(winner), view, lookup);
  if (!has_api) {
    for (const Package& package : workspace.custom) note_leftovers(package, lookup);
  }
  if (lookup.lacks_api && !declares_kind(workspace.install->builtin, view, Kind::aclnn))
    lookup.notes.emplace_back("This CANN has no aclnn headers, so its own APIs are unknown.");
  if (!is_answered(lookup)) {
    for (const Package& built : *workspace.built_here) note_installer(built, view, lookup);
  }
  if (has_loaded_kernel(resolution)) return lookup;
  add_near_misses(workspace.install->builtin, view, lookup);
  for (const Package& package : workspace.custom) add_near_misses(package, view, lookup);
  // A loaded API has this very name, so the user did not misspell it.
  if (has_api) lookup.similar_names.clear();
  sort_unique(lookup.similar_names);
  if (resolution.providers.empty() && lookup.other_socs.empty())
    note_later_release(*workspace.install, lookup);
  return lookup;
}

}  // namespace optype_collector::internal
