#include <fmt/format.h>

#include <charconv>

#include "check/hazards.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

using Release = std::pair<unsigned, unsigned>;

/// The major and minor numbers of `7.7.0.1.238` or `9.0.0-beta.2`.
std::optional<Release> release_of(std::string_view version) {
  const char* end = version.data() + version.size();
  Release release;
  const std::from_chars_result major = std::from_chars(version.data(), end, release.first);
  if (major.ec != std::errc() || major.ptr == end || *major.ptr != '.') return std::nullopt;
  if (std::from_chars(major.ptr + 1, end, release.second).ec != std::errc()) return std::nullopt;
  return release;
}

std::optional<Diagnostic> check_version(const Entry& file, const Package& package,
                                        const Install& install) {
  const std::optional<Release> built_with = release_of(file.content.version);
  const std::optional<Release> installed = release_of(install.version);
  if (!built_with) return std::nullopt;
  if (!installed) {
    return warning(
        "cann-version-unknown",
        "Package versions were not compared: no version in opp/version.info of " + install.path,
        install.path);
  }
  if (*built_with <= *installed) return std::nullopt;
  return finding(
      "built-with-newer-cann",
      fmt::format(
          "{} was built with version {}, but CANN's opp/version.info has {}; its kernels may "
          "give wrong results.",
          package.name, file.content.version, install.version),
      file.path,
      fmt::format("Rebuild {} with this CANN, or upgrade CANN until its opp/version.info says "
                  "{}.{} or later.",
                  package.name, built_with->first, built_with->second));
}

std::optional<Diagnostic> check_kernels(const Entry& index, const Inventory& inventory) {
  std::vector<std::string> compiled;
  for (const Declaration& each : index.content.declarations) compiled.push_back(each.name);
  const std::string& soc = index.socs.front();
  std::vector<std::string> listed;
  for (const Declared& each : inventory.declared) {
    if (each.kind == Kind::ai_core && contains(each.entry->socs, soc))
      listed.emplace_back(each.name);
  }
  const std::vector<std::string> missing = difference(listed, compiled);
  if (missing.empty()) return std::nullopt;
  return finding("kernel-missing",
                 fmt::format("{} has no compiled kernel on {} for: {}", inventory.package->name,
                             soc, join(missing)),
                 index.path,
                 "Rebuild the package and look for a kernel that failed to compile, or remove the "
                 "operator from it.");
}

std::optional<Diagnostic> check_impl_folder(const Inventory& inventory) {
  const Package& package = *inventory.package;
  if (!has_ai_core_operator(inventory)) return std::nullopt;
  const std::string wanted = package.name + "_impl";
  // Behind a symlink, the loader may see either name.
  const std::string wanted_by_real_name =
      package.id ? std::string(file_name(real_path(package.path))) + "_impl" : wanted;
  std::string fix = fmt::format("Rebuild the package with vendor_name {}.", package.name);
  for (const Entry& entry : package.entries) {
    if (entry.role != Role::impl_folder) continue;
    const std::string_view name = file_name(entry.path);
    if (name == wanted || name == wanted_by_real_name) return std::nullopt;
    fix = fmt::format("Rename the package folder back to {}, or rebuild it with vendor_name {}.",
                      name.substr(0, name.rfind('_')), package.name);
  }
  return finding("impl-folder-missing",
                 fmt::format("The graph engine skips {}: it has AI Core operators but no "
                             "op_impl/ai_core/tbe/{}.",
                             package.name, wanted),
                 package.path, fix);
}

std::optional<Diagnostic> check_entry(const Entry& entry, const Inventory& inventory,
                                      const Install& install) {
  const Package& package = *inventory.package;
  if (entry.role == Role::opapi_library && file_name(entry.path) == "libopapi.so") {
    return finding(
        "shadows-libopapi",
        fmt::format("{} ships its own libopapi.so, which can hide CANN's library of that "
                    "name and every built-in aclnn API in it.",
                    package.name),
        entry.path, "Remove the file; a custom package's APIs belong in libcust_opapi.so.");
  }
  if (entry.content.failure) return entry.content.failure->to_gap(entry.path);
  if (entry.role == Role::kernel_index) return check_kernels(entry, inventory);
  if (entry.role == Role::version_info) return check_version(entry, package, install);
  return std::nullopt;
}

}  // namespace

Diagnostics find_package_hazards(const Inventory& inventory, const SocView& view,
                                 const Install& install) {
  Diagnostics hazards;
  if (auto hazard = check_impl_folder(inventory)) hazards.push_back(*hazard);
  for (const Entry& entry : inventory.package->entries) {
    if (!serves_doctor(entry.role) || !counts_for(entry, view.folders)) continue;
    if (auto hazard = check_entry(entry, inventory, install)) hazards.push_back(*hazard);
  }
  return hazards;
}

}  // namespace optype_collector::internal
