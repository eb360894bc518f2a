#include "policy/unlisted_builds.h"

#include <fmt/format.h>

#include <map>

#include "conflicts/rivals.h"
#include "model/verdict.h"
#include "util/containers.h"
#include "util/json_line.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// The failing conflicts between a source and one built rival.
struct Contest {
  std::vector<std::string> names;
  std::vector<std::string> names_with_others;  ///< those that a third party has too
};

/// By the numbers of the source and of its rival.
using Contests = std::map<std::pair<std::size_t, std::size_t>, Contest>;

void add_contests(const Conflict& conflict, Contests& contests) {
  const std::vector<Provider>& providers = conflict.resolution.providers;
  for (const Provider& source : providers) {
    if (source.origin.form != Form::source) continue;
    for (const Provider& built : providers) {
      if (built.origin.form != Form::built || is_builtin(built.activation) ||
          !are_rivals(source, built))
        continue;
      const auto is_third_party = [&](const Provider& each) {
        return each.package_index != source.package_index &&
               each.package_index != built.package_index;
      };
      Contest& contest = contests[{source.origin.number, built.origin.number}];
      contest.names.push_back(conflict.optype);
      if (any(providers, is_third_party)) contest.names_with_others.push_back(conflict.optype);
    }
  }
}

const Package& package_numbered(std::size_t number, const WorkspaceState& workspace) {
  return *first_where(workspace.custom,
                      [&](const Package& each) { return each.origin.number == number; });
}

/// Gives the source the name of the built package, and returns the setting that would do so.
std::string adopt_name(const Profile& built, Profile& source) {
  source.named_by = NamedBy::project_file;
  if (!built.distribution.empty() && source.distribution.empty()) {
    source.distribution = built.distribution;
    return R"("distribution": )" + json_line(built.package.origin.distribution->name);
  }
  // A `vendors` list takes the place of the vendor names in `CMakePresets.json`, so it must keep
  // those that the source has so far.
  source.are_vendors_listed = true;
  source.vendors.push_back(built.package.name);
  sort_unique(source.vendors);
  const auto quoted = [](const std::string& name) { return json_line(name); };
  return fmt::format(R"("vendors": [{}])", join(mapped(source.vendors, quoted)));
}

/// The fix that puts `setting` into the project file. Its "If it is" follows a message which says
/// that the package may be a build of the source.
Fix how_to_say(const std::string& setting, const WorkspaceState& workspace) {
  const std::string& file = workspace.project_file.path;
  // The line has the earlier names too, and a key must not stand twice.
  const char* instead = workspace.project_file.settings.names.vendors.empty()
                            ? ""
                            : ", in place of any line with that key";
  if (!file.empty())
    return {fmt::format("If it is, put this line in {}{}:", file, instead), setting + ","};
  return {fmt::format("If it is, create {} with this line:", kProjectFileName),
          fmt::format(R"({{"version": 3, {}}})", setting)};
}

}  // namespace

Diagnostics find_unlisted_builds(const Report& report, const WorkspaceState& workspace) {
  const auto is_built = [](const Package& each) { return each.origin.form == Form::built; };
  if (!any(workspace.custom, is_built)) return {};
  Contests contests;
  for (const SocReport& soc : report.socs) {
    for (const Conflict& each : soc.conflicts) {
      if (!each.allowed_reason) add_contests(original_of(report, each), contests);
    }
  }
  Containment containment(workspace.project.renamed);
  Diagnostics warnings;
  for (auto& [numbers, contest] : contests) {
    Profile source = profile_of(package_numbered(numbers.first, workspace), workspace.project);
    const Profile built =
        profile_of(package_numbered(numbers.second, workspace), workspace.project);
    // A line in the project file does not name source from outside its project. This must be asked
    // before `adopt_name`, which changes `source` so that `relate` can try the line out.
    const bool is_out_of_reach =
        !workspace.project_file.path.empty() && source.named_by != NamedBy::project_file;
    const Fix fix = how_to_say(adopt_name(built, source), workspace);
    // Nor does the line name a nested project. It is also useless if the two would still be rivals.
    if (is_out_of_reach || source.package.clues.source.is_nested ||
        relate(source, built, workspace.project, containment).tie == Tie::rivals)
      continue;

    sort_unique(contest.names);
    sort_unique(contest.names_with_others);
    std::vector<std::string> settled = difference(contest.names, contest.names_with_others);
    const std::string label = label_of(built.package);
    // One shared name may be chance. Several, and no other operator, most likely mean an own build.
    if (settled.size() < 2 || !containment.has_every_operator(source.package, built.package)) {
      warnings.push_back(diagnose(code::kUnlistedBuild, label + " may be a build of this source.")
                             .about(contest.names.front())
                             .with_fix(fix));
      continue;
    }
    const std::string subject = fmt::format(
        "{} has {} of the operators of {}, and no other, so it is most likely your own build ({})",
        label, contest.names.size(), label_of(source.package), join_some(contest.names));
    warnings.push_back(diagnose(code::kUnlistedBuild, subject)
                           .naming(built.package.path)
                           .listing(std::move(settled))
                           .with_fix(fix));
  }
  return warnings;
}

}  // namespace optype_collector::internal
