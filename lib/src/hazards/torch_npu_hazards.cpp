// torch_npu calls `dlsym` on `op_api/lib/libcust_opapi.so` of each entry of the path, and of each
// listed vendor, in that order, and then on CANN's `libopapi.so`.

#include "hazards/torch_npu_hazards.h"

#include <fmt/format.h>

#include <map>

#include "conflicts/profile.h"
#include "hazards/settings_hazards.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// A built package whose API library loads.
struct ApiOwner {
  const Package* package;
  std::vector<std::string> apis;
  /// Its place in torch_npu's search, which can differ from its place in CANN's load order.
  Activation in_torch_npu;
  /// Its library is linked with CANN's `libopapi.so`.
  bool links_cann_apis;
};

bool is_imported(const ApiOwner& owner) { return owner.package->activation.route == Route::python; }

/// In CANN's load order.
std::vector<ApiOwner> api_owners(const WorkspaceState& workspace) {
  std::vector<ApiOwner> owners;
  for (const Package& package : workspace.custom) {
    std::vector<const Library*> libraries = libraries_of(package, LibraryRole::api);
    remove_where(libraries, [](const Library* each) { return each->content->failure.has_value(); });
    if (libraries.empty() || !is_loaded(activation_of(package, Kind::aclnn))) continue;
    // torch_npu appends `op_api/lib` to each entry of the path, so an entry that names that folder
    // itself gives it nothing. `folder_activation` is how the package is reached without such
    // entries.
    Activation activation = package.activation.route == Route::library_entry
                                ? package.folder_activation
                                : package.activation;
    // torch_npu skips a library that another user owns, unless that is root. Installing a candidate
    // gives its files a new owner.
    if (libraries.front()->foreign_owner && !is_candidate(activation))
      continue;  // That is a hazard of its own.
    // torch_npu never finds a library outside `op_api/lib`, so for it the package is not loaded.
    if (is_lone_library(package) && !is_candidate(activation)) activation = {};
    owners.push_back(
        {&package, apis_of(package), activation, libraries.front()->content->links_cann_apis});
  }
  std::stable_sort(owners.begin(), owners.end(), [](const ApiOwner& left, const ApiOwner& right) {
    return loads_before(left.package->activation, right.package->activation);
  });
  return owners;
}

/// Where torch_npu finds an API before it comes to the winner's library.
struct Detour {
  const ApiOwner* owner = nullptr;  ///< null if it never comes to a custom library that answers
  bool gives_canns = true;          ///< the API that it finds there is CANN's, and not the owner's

  bool operator<(const Detour& other) const {
    return std::pair(owner, gives_canns) < std::pair(other.owner, other.gives_canns);
  }
};

/// Where torch_npu takes the API from, or nothing if it gets the winner's. An earlier library
/// answers if it has the API. It also answers if CANN has the API and it links `libopapi.so`, since
/// `dlsym` searches the libraries that it needs too.
std::optional<Detour> detour_of(const std::string& api, bool cann_has_it, const ApiOwner& winner,
                                const std::vector<ApiOwner>& owners) {
  std::optional<Detour> first;
  for (const ApiOwner& other : owners) {
    const bool has_it = contains_sorted(other.apis, api);
    // The order of imports decides which of two Python packages is the earlier, so either may be.
    // But if both have the API, there is no fixed winner that torch_npu could miss.
    const bool may_be_earlier = is_imported(other) && is_imported(winner)
                                    ? !has_it
                                    : loads_before(other.in_torch_npu, winner.in_torch_npu);
    if (&other == &winner || !may_be_earlier || !(has_it || (cann_has_it && other.links_cann_apis)))
      continue;
    if (!first || loads_before(other.in_torch_npu, first->owner->in_torch_npu))
      first = {&other, !has_it};
  }
  // If torch_npu never loads the winner and no other library answers, it ends at CANN's.
  return !first && cann_has_it && !is_loaded(winner.in_torch_npu) ? Detour() : first;
}

Fix detour_fix(const ApiOwner& winner, const Detour& detour) {
  const std::string own = label_of(*winner.package);
  if (is_lone_library(*winner.package))
    return {
        "Move the library into op_api/lib of a folder, and put that folder first on "
        "ASCEND_CUSTOM_OPP_PATH."};
  if (detour.owner != nullptr && is_imported(*detour.owner)) {
    const std::string other = label_of(*detour.owner->package);
    return {
        is_imported(winner)
            ? fmt::format("Import {} first, then {}, and only then torch_npu, which reads the path "
                          "once.",
                          other, own)
            : fmt::format(
                  "Use a Python environment without {}, whose import puts it first on the path.",
                  other)};
  }
  if (detour.owner != nullptr && is_candidate(detour.owner->in_torch_npu))
    return {"Link its libcust_opapi.so without libopapi.so."};
  return prepend_to_path(winner.package->path);
}

Diagnostic api_winner_differs(const ApiOwner& winner, const Detour& detour,
                              const std::vector<std::string>& symbols) {
  std::string cause =
      "CANN's libopapi.so, since it looks only in op_api/lib below each entry of the path";
  if (detour.owner != nullptr) {
    cause = fmt::format(
        detour.gives_canns
            ? "CANN, since {} can come earlier on the path, and its library links libopapi.so"
            : "{}, since it goes by the order of the path alone",
        label_of(*detour.owner->package));
  }
  return diagnose(code::kApiWinnerDiffers,
                  fmt::format("{} wins {}, but torch_npu would take {} from {}.",
                              label_of(*winner.package), join_some(symbols, kMostSymbolsNamed),
                              symbols.size() == 1 ? "it" : "them", cause))
      .in(winner.package->path)
      .with_fix(detour_fix(winner, detour));
}

}  // namespace

Diagnostics find_torch_npu_hazards(const WorkspaceState& workspace, const std::string* only) {
  const std::vector<ApiOwner> owners = api_owners(workspace);
  if (owners.empty()) return {};
  const std::vector<std::string> canns = apis_of(workspace.install->builtin);
  Diagnostics hazards;
  for (const ApiOwner& owner : owners) {
    std::map<Detour, std::vector<std::string>> symbols_by_detour;
    for (const std::string& api : owner.apis) {
      const bool loses = any(owners, [&](const ApiOwner& other) {
        return loads_before(other.package->activation, owner.package->activation) &&
               contains_sorted(other.apis, api);
      });
      if (loses || (only != nullptr && api != *only)) continue;
      if (const std::optional<Detour> detour =
              detour_of(api, contains_sorted(canns, api), owner, owners))
        symbols_by_detour[*detour].push_back("aclnn" + api);
    }
    for (const auto& [detour, symbols] : symbols_by_detour)
      hazards.push_back(api_winner_differs(owner, detour, symbols));
  }
  return hazards;
}

}  // namespace optype_collector::internal
