#include "policy/parties.h"

#include <algorithm>
#include <set>

#include "model/providers.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {

Party party_of(const Provider& provider, const Conflict& conflict,
               const WorkspaceState& workspace) {
  const Origin& origin = provider.origin;
  const bool is_source = origin.form == Form::source;
  // A checkout's folder has another name on each machine, and what `--name` proposes is in no
  // named package. A prototype file keeps its own name.
  Party party{printable(provider.package),
              {},
              is_source || (origin.form == Form::proposal && provider.file.empty())};
  // A build beside its source is written as `@candidate` too, so that one entry serves both.
  for (const Provider& other : conflict.resolution.providers) {
    if (other.origin.form == Form::source && is_candidate(provider.activation) &&
        are_one_project(origin, other.origin))
      party.is_nameless = true;
  }
  if (is_source) {
    // What covers a build of the source's project covers the source too.
    for (const Package& package : workspace.custom) {
      if (are_one_project(origin, package.origin))
        party.other_names.push_back(printable(package.name));
    }
    append(party.other_names, mapped(workspace.project.names.vendors, printable));
  }
  if (is_candidate(provider.activation)) party.other_names.emplace_back(kAnyCandidate);
  return party;
}

std::vector<Party> parties_of(const Conflict& conflict, const WorkspaceState& workspace) {
  const std::vector<const Provider*> all = one_provider_per_package(conflict.resolution);
  // A source and its build are one party, under the build's name. A build takes the place of only
  // one source, since two sources are rivals of each other in any case.
  std::set<const Provider*> used_builds;
  std::vector<Party> parties;
  for (const Provider* each : all) {
    // This also uses the build up. `any` stops at the first match, so a source takes only one.
    const auto stands_for_it = [&](const Provider* other) {
      return other != each && are_one_project(each->origin, other->origin) &&
             used_builds.insert(other).second;
    };
    if (each->origin.form != Form::source || !any(all, stands_for_it))
      parties.push_back(party_of(*each, conflict, workspace));
  }
  return parties;
}

std::vector<std::string> names_to_write(const std::vector<Party>& parties) {
  return mapped(parties,
                [](const Party& party) { return party.is_nameless ? kAnyCandidate : party.name; });
}

bool names_every_party(std::vector<std::string> listed, const std::vector<Party>& parties) {
  // Parties that have only one name go first, so that another party's alias cannot use it up.
  for (const Party& party : parties) {
    if (party.other_names.empty() && !take_name(listed, party.name)) return false;
  }
  std::vector<const Party*> unnamed;
  for (const Party& party : parties) {
    if (!party.other_names.empty() && !take_name(listed, party.name)) unnamed.push_back(&party);
  }
  return !any(unnamed, [&](const Party* party) {
    return !any(party->other_names,
                [&](const std::string& name) { return take_name(listed, name); });
  });
}

bool names_some_parties(std::vector<std::string> listed, const std::vector<Party>& parties) {
  if (listed.size() < 2) return false;
  for (const Party& party : parties) {
    const std::string* alias = first_where(
        party.other_names, [&](const std::string& name) { return contains(listed, name); });
    take_name(listed, alias == nullptr || contains(listed, party.name) ? party.name : *alias);
  }
  return listed.empty();
}

bool take_name(std::vector<std::string>& listed, const std::string& name) {
  const auto found = std::find(listed.begin(), listed.end(), name);
  if (found == listed.end()) return false;
  listed.erase(found);
  return true;
}

}  // namespace optype_collector::internal
