#include "advice/suggestions.h"

#include <fmt/format.h>

#include <array>
#include <map>
#include <set>

#include "cann/catalog.h"
#include "conflicts/inventory.h"
#include "formats/catalog_file.h"
#include "model/providers.h"
#include "model/spelling.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

bool is_letter(char c) { return is_alphanumeric(c) && !is_digit(c); }

/// A download or a worktree is often named `project-182b75e`.
std::string_view without_commit(std::string_view label) {
  constexpr std::size_t kShortestCommit = 7;
  const std::size_t separator = label.find_last_not_of("0123456789abcdef");
  const bool has_commit = separator != std::string_view::npos && !is_letter(label[separator]) &&
                          label.size() - separator > kShortestCommit;
  return has_commit ? label.substr(0, separator) : label;
}

/// The letters of a folder's or a package's name, or nothing if they would tell no team apart.
std::string prefix_from(std::string_view label, const std::string& name) {
  constexpr std::size_t kLongestPrefix = 16;
  constexpr std::array kCommonNames = {"custom", "customize", "csrc",  "src",
                                       "source", "ops",       "ophost"};
  std::string prefix = camel_case(without_commit(label), is_letter);
  // Whole words are dropped from the end, so that none is cut in half. The prefix starts with a
  // capital, so the search always finds one.
  while (prefix.size() > kLongestPrefix)
    prefix.resize(prefix.find_last_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ"));
  const std::string loose = loose_spelling(prefix);
  // A folder that is named after the operator says nothing of the team, and would give `GeluGelu`.
  const bool is_in_name = loose_spelling(name).find(loose) != std::string::npos;
  return contains(kCommonNames, loose) || is_in_name ? "" : prefix;
}

/// The suggestion before it is numbered. The first of these that gives a prefix wins: the project's
/// setting, the name of the git checkout, that of the Python distribution or the package, and that
/// of the current folder.
std::string prefixed_name(const std::string& optype, const Provider& candidate,
                          const WorkspaceState& workspace) {
  const std::string name = is_identifier(optype) ? optype : "Op" + camel_case(optype);
  const Origin& origin = candidate.origin;
  std::string prefix = workspace.project.names.prefix;
  for (const Package& package : workspace.custom) {
    if (prefix.empty() && package.origin.number == origin.number)
      prefix = prefix_from(package.clues.source.repository, name);
  }
  if (prefix.empty() && origin.form != Form::proposal)
    prefix = prefix_from(origin.distribution ? origin.distribution->name : candidate.package, name);
  if (prefix.empty()) prefix = prefix_from(workspace.current_folder, name);
  return (prefix.empty() ? "My" : prefix) + name;
}

/// Adds the loose spellings, among those that the filter admits, that are in use anywhere.
void add_spellings_in_use(const NameFilter& filter, const WorkspaceState& workspace,
                          std::string_view catalog, std::set<std::string>& used) {
  const auto add_name = [&](std::string_view name, const auto& /*where*/) {
    if (filter.admits(name)) used.insert(loose_spelling(name));
  };
  visit_catalog_names(catalog, filter, add_name);
  visit_project_names(catalog, add_name);
  std::vector<const Package*> packages = custom_and_replaced(workspace);
  packages.push_back(&workspace.install->builtin);
  if (workspace.other) packages.push_back(&workspace.other->builtin);
  for (const Package* package : packages) {
    for (const DeclarationRef& each : all_declarations(*package, &filter))
      used.insert(loose_spelling(each.name()));
  }
}

/// Conflicts, by what their candidate is advised to call the operator.
using ConflictsByNewName = std::map<std::string, std::vector<Conflict*>>;

/// Sets `renamed_to` and `generated_from` on the conflicts of this source, and of its builds.
void trace_renames(const Package& source, const ConflictsByNewName& open) {
  const std::vector<std::string> implemented = listed_optypes_of(source);
  // The prototype that the build generates has the operator's name, and the same file and line as
  // the APIs generated with it. So an API's place leads to its operator.
  std::multimap<std::pair<std::string, std::size_t>, std::string_view> generating;
  for (const DeclarationRef& each : all_declarations(source)) {
    if (each.file->is_generated && each.kind() == Kind::prototype)
      generating.emplace(std::pair(path_of(each.file->location), each.declaration->line),
                         each.name());
  }
  for (const auto& [new_name, conflicts] : open) {
    for (Conflict* conflict : conflicts) {
      const Provider& candidate = *first_candidate(conflict->resolution);
      const bool is_its_own = source.origin.number == candidate.origin.number ||
                              are_one_project(source.origin, candidate.origin);
      // While the source still implements the old name, no rename has begun.
      if (!is_its_own || contains_sorted(implemented, conflict->optype)) continue;
      if (contains_sorted(implemented, new_name)) conflict->renamed_to = new_name;
      for (auto [each, last] = generating.equal_range({candidate.file, candidate.line});
           each != last; ++each) {
        // An API such as `FooV2` that is generated from `Foo` can only be renamed through `Foo`.
        if (each->second != conflict->optype && starts_with(conflict->optype, each->second))
          conflict->generated_from = each->second;
      }
    }
  }
}

/// The sorted OpTypes of the candidates that have this form.
std::vector<std::string> candidate_optypes(const WorkspaceState& workspace, Form form) {
  std::vector<std::string> names;
  for (const Package& package : workspace.custom) {
    if (is_candidate(package.activation) && package.origin.form == form)
      append(names, optypes_of(package));
  }
  sort_unique(names);
  return names;
}

}  // namespace

void suggest_names(std::vector<SocReport>& socs, const WorkspaceState& workspace,
                   std::string_view catalog) {
  // The conflicts that have no free suggestion yet.
  ConflictsByNewName open;
  for (SocReport& soc : socs) {
    for (Conflict& conflict : soc.conflicts) {
      if (const Provider* candidate = first_candidate(conflict.resolution))
        open[prefixed_name(conflict.optype, *candidate, workspace)].push_back(&conflict);
    }
  }
  for (const Package& source : workspace.custom) {
    if (!open.empty() && source.origin.form == Form::source) trace_renames(source, open);
  }
  std::set<std::string> used;
  // Each round searches all names once, and so is costly. The number grows by an eighth, rounded
  // up, so that even thousands of taken numbers need few rounds.
  constexpr std::size_t kGrowthDivisor = 8;
  for (std::size_t attempt = 1; !open.empty();
       attempt += (attempt + kGrowthDivisor - 1) / kGrowthDivisor) {
    const std::string number = attempt == 1 ? "" : std::to_string(attempt);
    NameFilter proposed;
    for (const auto& each : open) proposed.add(each.first + number);
    add_spellings_in_use(proposed, workspace, catalog, used);
    for (auto each = open.begin(); each != open.end();) {
      for (Conflict* conflict : each->second) conflict->suggestion = each->first + number;
      // Inserting also reserves the spelling, so that two operators are not given the same one.
      const bool is_free = used.insert(loose_spelling(each->first + number)).second;
      each = is_free ? open.erase(each) : std::next(each);
    }
  }
}

Diagnostics find_names_in_use(const WorkspaceState& workspace) {
  std::vector<std::string> proposed = candidate_optypes(workspace, Form::proposal);
  if (workspace.base && workspace.base->workspace->is_open) {
    for (const Form form : {Form::source, Form::built})
      append(proposed, difference(candidate_optypes(workspace, form),
                                  candidate_optypes(*workspace.base->workspace, form)));
  }
  if (proposed.empty()) return {};
  sort_unique(proposed);
  std::map<std::string_view, std::vector<std::string>> projects_by_name;
  visit_project_names(compiled_catalog(), [&](std::string_view name, std::string_view project) {
    if (contains_sorted(proposed, name)) projects_by_name[name].emplace_back(project);
  });
  Diagnostics warnings;
  for (const auto& [name, projects] : projects_by_name) {
    warnings.push_back(diagnose(code::kNameInUse,
                                fmt::format("{} is already shipped by {}.", name, join(projects))));
    warnings.back().optype = name;
  }
  return warnings;
}

}  // namespace optype_collector::internal
