#include "hazards/interface_hazards.h"

#include <fmt/format.h>

#include "model/package.h"
#include "model/verdict.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// The worst differences as one phrase; empty unless one is breaking.
std::string breaking_phrase(const std::vector<Provider>& providers) {
  const InterfaceComparison interfaces = compare_interfaces(providers);
  if (!any(interfaces.differing, is_breaking)) return {};
  constexpr std::size_t kMostTold = 3;
  std::vector<std::string> told = interfaces.differences;
  told.resize(std::min(told.size(), kMostTold));
  return join(told, "; ");
}

Diagnostic hazard_at(const Provider& provider, const std::string& name, Code code,
                     std::string message, std::string fix) {
  return diagnose(code, std::move(message))
      .in(provider.file)
      .with_fix(std::move(fix))
      .about(name)
      .on_line(provider.origin.form == Form::source ? provider.line : 0);
}

/// The fix for a package that overrides CANN's operator.
std::string how_to_keep_apart(const Provider& provider, const std::string& breaking_differences) {
  const std::string start =
      "Ask its project to rename the operator. Until then, where CANN's is needed, ";
  switch (provider.activation.route) {
    case Route::candidate:
      return breaking_differences.empty()
                 ? "Rename the operator."
                 : "Rename the operator, or give it the interface of CANN's.";
    case Route::python:
      return start + "use a Python environment without " +
             (provider.origin.distribution ? provider.origin.distribution->name
                                           : provider.package) +
             ".";
    case Route::load_priority:
      return start + "move " + provider.package +
             " out of opp/vendors and take it off load_priority in config.ini.";
    default:
      return start + "take " + provider.package + " off ASCEND_CUSTOM_OPP_PATH.";
  }
}

/// Whether the provider is the one that runs, or would be after some order of Python imports.
bool may_win(const Provider& provider, const Resolution& resolution) {
  if (!is_loaded(provider.activation) || provider.kind == Kind::registration) return false;
  // An API is won apart from the operator, by any provider that no other loads before.
  // `first_loaded` is not null, since this provider is itself a loaded API.
  if (provider.kind == Kind::aclnn)
    return !loads_before(first_loaded(resolution, Kind::aclnn)->activation, provider.activation);
  // Without a fixed winner, any Python package that has the operator for this SoC can come first.
  if (!resolution.winner)
    return provider.activation.route == Route::python && provider.only_for_socs.empty();
  return winner_of(resolution)->package_index == provider.package_index;
}

/// The hazard or warning if the package of `custom` takes the place of CANN's operator or API.
std::optional<Diagnostic> find_override(const std::string& name, const Resolution& resolution,
                                        const Provider& custom) {
  // Only two sides are compared: CANN's providers, and those of this package that may win.
  std::vector<Provider> pair = resolution.providers;
  remove_where(pair, [&](const Provider& each) {
    return !is_builtin(each.activation) &&
           !(each.package_index == custom.package_index && may_win(each, resolution));
  });
  // No rivals are left if this package cannot win, or if its kinds do not clash with those of CANN.
  const auto overrides = [&](const Provider& own) {
    return any(pair, [&](const Provider& other) { return are_rivals(own, other); });
  };
  if (!any(pair, overrides)) return std::nullopt;
  const std::string differences = breaking_phrase(pair);
  const bool breaks = !differences.empty();
  const std::string message =
      breaks ? fmt::format(
                   "{} takes the place of CANN's {} with another interface, so callers of CANN's "
                   "pass wrong arguments ({}).",
                   label_of(custom), name, differences)
             : fmt::format(
                   "{} overrides CANN's {}. The kernel, the tiling and the API can each come from "
                   "either side, so the winner is not certain.",
                   label_of(custom), name);
  // Providers are in load order, and CANN loads last, so the first is the custom package's.
  return hazard_at(pair.front(), name, breaks ? code::kBuiltinOverridden : code::kBuiltinShared,
                   message, how_to_keep_apart(custom, differences));
}

std::optional<Diagnostic> find_interface_clash(const std::string& name,
                                               std::vector<Provider> providers) {
  remove_where(providers, [](const Provider& each) {
    return !is_loaded(each.activation) || is_builtin(each.activation);
  });
  const std::string differences = breaking_phrase(providers);
  if (differences.empty()) return std::nullopt;
  // A difference takes two providers, so there is a first one.
  return hazard_at(providers.front(), name, code::kInterfaceClash,
                   fmt::format("Loaded packages give {} different interfaces, so callers of the "
                               "one that loses pass wrong arguments ({}).",
                               name, differences),
                   "Use the packages in separate processes or environments, and ask one project to "
                   "rename its operator.");
}

}  // namespace

std::optional<Diagnostic> find_shared_name(const std::string& name, const Resolution& resolution) {
  Resolution loaded = resolution;
  remove_where(loaded.providers, [](const Provider& each) {
    return !can_serve(each) || is_builtin(each.activation);
  });
  const auto has_rival = [&](const Provider& one) {
    return any(loaded.providers, [&](const Provider& other) { return are_rivals(one, other); });
  };
  if (!any(loaded.providers, has_rival)) return std::nullopt;
  const auto labels = mapped(one_provider_per_package(loaded),
                             [](const Provider* each) { return label_of(*each); });
  return hazard_at(
      loaded.providers.front(), name, code::kNameShared,
      fmt::format("{} each declare {}, and only one of them runs.", join(labels, " and "), name),
      code::kNameShared.fix);
}

Diagnostics find_interface_hazards(const std::string& name, const Resolution& resolution) {
  Diagnostics hazards;
  add(hazards, find_interface_clash(name, resolution.providers));
  for (const Provider* custom : one_provider_per_package(resolution)) {
    if (!is_builtin(custom->activation)) add(hazards, find_override(name, resolution, *custom));
  }
  return hazards;
}

}  // namespace optype_collector::internal
