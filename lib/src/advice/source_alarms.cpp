#include "advice/source_alarms.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "model/spelling.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

Diagnostic alarm_at(Code code, const Mention& where, std::string_view optype, std::string subject,
                    std::string fix) {
  return diagnose(code, std::move(subject))
      .naming(path_of(where.location))
      .with_fix(std::move(fix))
      .about(optype)
      .on_line(where.location.line);
}

/// The folder above `op_host`, or else the file's. It is empty or ends in a slash.
std::string operator_folder_of(const Location& file) {
  const std::string path = path_of(file);
  // The added slash finds an `op_host` at the start too. It also shifts the index by one, so the
  // result keeps the slash before `op_host`.
  const std::size_t op_host = ("/" + path).rfind("/op_host/");
  return path.substr(0, op_host != std::string::npos ? op_host : path.rfind('/') + 1);
}

std::set<std::string_view> names_in(const std::vector<Mention>& mentions) {
  std::set<std::string_view> names;
  for (const Mention& each : mentions) names.insert(each.name);
  return names;
}

/// The first of these sorted names that starts with `start`; null if none does.
const std::string* first_with_start(const std::vector<std::string>& names,
                                    const std::string& start) {
  const auto found = std::lower_bound(names.begin(), names.end(), start);
  return found != names.end() && starts_with(*found, start) ? &*found : nullptr;
}

std::string reversed(const std::string& text) { return {text.rbegin(), text.rend()}; }

/// Finds each operator that has no tiling, while its folder registers tiling for a name that is no
/// operator. That is what is left if `OP_ADD(Foo)` became `OP_ADD(AcmeFoo)`, and the tiling still
/// says `Foo`.
Diagnostics find_half_renamed(const Package& source) {
  const SourceFacts& facts = source.source_facts;
  if (facts.untiled_classes.empty()) return {};
  // A `REG_OP` alone is no operator that the tiling could be for. It may be left over too.
  const std::vector<std::string> implemented = listed_optypes_of(source);
  std::map<std::string, const Mention*> strays;  // By path, so a folder's are side by side.
  for (const Mention& tiling : facts.tilings) {
    if (!contains_sorted(implemented, tiling.name))
      strays.emplace(path_of(tiling.location), &tiling);
  }
  Diagnostics alarms;
  // These get no alarm: names whose tiling is registered somewhere, and names that have had an
  // alarm already.
  std::set<std::string_view> settled = names_in(facts.tilings);
  for (const Mention& untiled : facts.untiled_classes) {
    const std::string folder = operator_folder_of(untiled.location);
    const auto stray = strays.lower_bound(folder);
    if (stray == strays.end() || !starts_with(stray->first, folder) ||
        !settled.insert(untiled.name).second) {
      continue;
    }
    const std::string& old_name = stray->second->name;
    alarms.push_back(alarm_at(
        code::kHalfRenamed, *stray->second, untiled.name,
        fmt::format("{} has no tiling, while its folder registers tiling for {}, which this source "
                    "does not implement",
                    untiled.name, old_name),
        fmt::format("If {0} became {1}, register its tiling as {1} too.", old_name, untiled.name)));
  }
  return alarms;
}

/// The source calls `aclnnFoo`, which is CANN's, and never its own `aclnnAcmeFoo` or
/// `aclnnFooAcme`.
Diagnostics find_calls_of_old_names(const Package& source, const Package& builtin) {
  const std::vector<Mention>& calls = source.source_facts.api_calls;
  if (calls.empty()) return {};
  // All API names here lack the `aclnn`, so `AcmeFoo` ends with `Foo`. `own` is sorted, and so
  // `uncalled` is too.
  const std::vector<std::string> own = apis_of(source);
  const std::set<std::string_view> called = names_in(calls);
  std::vector<std::string> uncalled;
  // The same names reversed, so that a search by start finds them by their end.
  std::vector<std::string> backwards;
  for (const std::string& api : own) {
    if (called.count(api) != 0) continue;
    uncalled.push_back(api);
    backwards.push_back(reversed(api));
  }
  sort_unique(backwards);
  Diagnostics alarms;
  std::optional<std::vector<std::string>> of_cann;
  for (const Mention& call : calls) {
    if (contains_sorted(own, call.name)) continue;
    const std::string* prefixed = first_with_start(backwards, reversed(call.name));
    const std::string* suffixed = first_with_start(uncalled, call.name);
    if (prefixed == nullptr && suffixed == nullptr) continue;
    if (!of_cann) of_cann = apis_of(builtin);
    if (!contains_sorted(*of_cann, call.name)) continue;
    const std::string renamed = prefixed != nullptr ? reversed(*prefixed) : *suffixed;
    alarms.push_back(alarm_at(
        code::kCallsOldName, call, renamed,
        fmt::format("This calls CANN's aclnn{}, and nothing calls the source's own aclnn{}",
                    call.name, renamed),
        fmt::format("If the operator was renamed, call aclnn{}: the old name still builds, and "
                    "runs CANN's operator.",
                    renamed)));
  }
  return alarms;
}

Diagnostics find_unread_versions(const Package& source) {
  Diagnostics alarms;
  for (const Mention& each : source.source_facts.unread_versions) {
    alarms.push_back(alarm_at(
        code::kApiVersionUnknown, each, each.name,
        fmt::format("A .Version of {0} cannot be read, so its API aclnn{0}V<n> was not checked",
                    each.name),
        "Write the number out, or define the constant in this file."));
  }
  return alarms;
}

}  // namespace

Diagnostics find_possible_api_clashes(const Package& source, const Package& other) {
  if (source.source_facts.partly_seen.empty()) return {};
  const std::vector<std::string> theirs = difference(apis_of(other), apis_of(source));
  Diagnostics alarms;
  for (const Mention& each : source.source_facts.partly_seen) {
    // In sorted order, the names that extend `Foo`, such as `FooV2` and `FooTensor`, come right
    // after `Foo`.
    auto api = std::upper_bound(theirs.begin(), theirs.end(), each.name);
    for (; api != theirs.end() && starts_with(*api, each.name); ++api) {
      if (!is_generated_suffix(std::string_view(*api).substr(each.name.size()))) continue;
      alarms.push_back(alarm_at(
          code::kApiVersionUnknown, each, each.name,
          fmt::format("A part of {}'s definition cannot be seen. If it has a .Version or a "
                      ".ValueDepend, the build may generate aclnn{}, which {} has",
                      each.name, *api, other.type == PackageType::builtin ? "CANN" : other.name),
          "Write the whole class in this file, or check the built package."));
      break;
    }
  }
  return alarms;
}

Diagnostics find_source_alarms(const Package& source, const Package& builtin) {
  Diagnostics alarms = find_half_renamed(source);
  append(alarms, find_calls_of_old_names(source, builtin));
  append(alarms, find_unread_versions(source));
  append(alarms, find_possible_api_clashes(source, builtin));
  return alarms;
}

}  // namespace optype_collector::internal
