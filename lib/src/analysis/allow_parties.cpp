#include "analysis/allow_parties.h"

#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {

Party party_of(const Provider& provider, const WorkspaceState& workspace) {
  const Origin& origin = provider.origin;
  const bool is_source = origin.form == Form::source;
  // A checkout's folder has another name on each machine, and proposed names have none.
  Party party{printable(provider.package),
              {},
              is_source || (origin.form == Form::proposal && provider.file.empty())};
  for (const Package& package : workspace.custom) {
    if (!are_one_project(origin, package.origin)) continue;
    // What covers a build of the source's project covers the source too.
    if (is_source) party.other_names.push_back(printable(package.name));
    if (package.origin.form == Form::source && is_candidate(provider.activation))
      party.is_nameless = true;
  }
  if (is_source) {
    for (const std::string& vendor : workspace.project.vendors)
      party.other_names.push_back(printable(vendor));
  }
  if (is_candidate(provider.activation)) party.other_names.emplace_back(kAnyCandidate);
  return party;
}

std::vector<Party> parties_of(const Conflict& conflict, const WorkspaceState& workspace) {
  const std::vector<const Provider*> all = one_provider_per_package(conflict.resolution);
  std::vector<Party> parties;
  for (const Provider* each : all) {
    const auto is_its_build = [&](const Provider* other) {
      return other != each && are_one_project(each->origin, other->origin);
    };
    if (each->origin.form != Form::source || !any(all, is_its_build))
      parties.push_back(party_of(*each, workspace));
  }
  return parties;
}

std::vector<std::string> names_to_write(const std::vector<Party>& parties) {
  std::vector<std::string> names;
  names.reserve(parties.size());
  for (const Party& party : parties)
    names.push_back(party.is_nameless ? kAnyCandidate : party.name);
  return names;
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

bool take_name(std::vector<std::string>& listed, const std::string& name) {
  const auto found = std::find(listed.begin(), listed.end(), name);
  if (found == listed.end()) return false;
  listed.erase(found);
  return true;
}

}  // namespace optype_collector::internal
