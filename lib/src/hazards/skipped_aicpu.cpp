#include "hazards/skipped_aicpu.h"

#include <fmt/format.h>

#include "cann/layout.h"
#include "conflicts/inventory.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// Whether this CANN takes AI CPU operators only from vendor folders of certain names. The releases
/// from 8.5.0 to 9.1.0-beta.1 do.
bool picks_aicpu_vendors_by_name(std::string_view version) {
  constexpr MajorMinor kFirst = {8, 5};
  constexpr MajorMinor kMended = {9, 1};
  constexpr std::string_view kLastBeta = "9.1.0-beta.1";
  const std::optional<MajorMinor> numbers = major_minor(version);
  if (!numbers || *numbers < kFirst) return false;
  // The text must not go on with a digit, since `9.1.0-beta.10` is a later beta.
  const bool is_last_beta = starts_with(version, kLastBeta) &&
                            (version == kLastBeta || !is_digit(version[kLastBeta.size()]));
  return *numbers < kMended || is_last_beta || starts_with(version, "9.1.0-alpha");
}

/// Whether the folder has one of the names that the loader of those releases accepts.
bool is_picked_aicpu_vendor(std::string_view folder) {
  return folder == "omni_custom_ops" ||
         any(kScaffoldSuffixes, [&](std::string_view suffix) { return ends_with(folder, suffix); });
}

}  // namespace

std::optional<Diagnostic> find_skipped_aicpu(const Package& package, const Install& install,
                                             const std::string* only) {
  // Behind a symlink, the loader may see either name.
  if (!picks_aicpu_vendors_by_name(install.version) || is_picked_aicpu_vendor(package.name) ||
      is_picked_aicpu_vendor(package.real_name))
    return std::nullopt;
  // Only the aclnn loader skips them, so a package without an API library is not reported.
  if (package.type == PackageType::builtin || !is_loaded(package.activation) ||
      libraries_of(package, LibraryRole::api).empty())
    return std::nullopt;
  std::vector<std::string> names;
  for (const DeclarationRef& each : all_declarations(package)) {
    if (each.kind() == Kind::aicpu && (only == nullptr || each.name() == *only))
      names.push_back(each.name());
  }
  if (names.empty()) return std::nullopt;
  sort_unique(names);
  return diagnose(code::kAicpuVendorSkipped,
                  fmt::format("The aclnn loader of CANN {} skips the AI CPU operators of {} "
                              "because of its folder's name, so no API can run these: {}",
                              install.version, label_of(package), join_some(names)))
      .in(package.path);
}

}  // namespace optype_collector::internal
