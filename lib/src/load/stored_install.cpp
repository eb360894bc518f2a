#include "load/stored_install.h"

#include <fmt/format.h>

#include "cann/catalog.h"
#include "formats/catalog_file.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

using CatalogReleases = std::vector<CatalogRelease>;

/// No release of the catalog may stand in for one older than this, since those had operators that
/// were removed later.
constexpr MajorMinor kOldestWithStandIn = {8, 0};

/// The first two numbers, if CANN could spell a release so: `9.1`, `8.1.RC1` or `9.0.0-beta.2`.
std::optional<MajorMinor> release_numbers(std::string_view name) {
  std::string_view rest = name;
  // Only a dot, a dash or the end may follow the second number, so `9.1x` is refused.
  take_until(rest, '.');
  const std::size_t end = rest.find_first_not_of("0123456789");
  if (end != std::string_view::npos && rest[end] != '.' && rest[end] != '-') return std::nullopt;
  return major_minor(name);
}

/// The release of that name or those numbers, or else the next newer one.
std::optional<std::size_t> choose_release(const CatalogReleases& releases, std::string_view name) {
  const std::optional<MajorMinor> numbers = release_numbers(name);
  std::optional<std::size_t> chosen;
  // The releases go from old to new, so the first that is new enough is the nearest, and the last
  // published one is `latest`. One that is not published yet counts as newer than any number.
  for (std::size_t index = 0; index < releases.size(); ++index) {
    const CatalogRelease& release = releases[index];
    if (name == release.name) return index;
    if (name == "latest" && release.is_published()) chosen = index;
    if (numbers >= kOldestWithStandIn &&
        (!release.is_published() || major_minor(release.name) >= numbers))
      return index;
  }
  return chosen;
}

Diagnostic unknown_release(const CatalogReleases& releases, const std::string& typed) {
  std::vector<std::string> known;
  for (const CatalogRelease& release : releases) known.push_back("@" + release.name);
  return diagnose(code::kUnknownRelease, "The catalog has no release " + typed)
      .with_fix("It has " + join(known) + " and @latest.");
}

}  // namespace

Install install_of(Snapshot snapshot, const std::string& path, InstallForm form) {
  Install install{path, form, std::move(snapshot.cann_version),
                  {},   {},   empty_builtin_package(path)};
  for (SocName& name : snapshot.soc_names)
    install.platforms.push_back({{}, Lazy<PlatformContent>({std::move(name)})});
  Package& builtin = install.builtin;
  // A snapshot has no folders, so each of its SoCs gets a folder that only stands for that SoC.
  for (const std::string& soc : snapshot.socs)
    builtin.soc_folders.push_back(
        {{{}, path}, Kind::ai_core, soc, /*part=*/{}, /*is_listed=*/false});
  builtin.socs = std::move(snapshot.socs);
  install.socs_left_out = std::move(snapshot.socs_left_out);
  for (SnapshotGroup& group : snapshot.groups) {
    builtin.files.push_back(
        known_file({{}, path}, group.kind, std::move(group.socs), std::move(group.declarations)));
  }
  return install;
}

std::optional<Install> open_release(const std::string& typed, Diagnostics& diagnostics) {
  constexpr const char* kBetterGate =
      "An install, or its snapshot, is the better gate: pass it with --cann.";
  const CatalogReleases releases = read_catalog_releases(compiled_catalog());
  const std::string name = typed.substr(1);
  const std::optional<std::size_t> chosen = choose_release(releases, name);
  if (!chosen) {
    diagnostics.push_back(unknown_release(releases, typed));
    return std::nullopt;
  }
  const CatalogRelease& release = releases[*chosen];
  Install install = install_of(read_catalog(compiled_catalog(), *chosen), "@" + release.name,
                               InstallForm::catalog);
  if (release_numbers(name) && release_numbers(name) != major_minor(release.name)) {
    install.stands_in_for = typed;
    diagnostics.push_back(
        diagnose(code::kCatalogNearest,
                 fmt::format("The catalog has no {}, so @{} stands in, which can only find more.",
                             typed, release.name))
            .with_fix(kBetterGate));
  }
  // A closed operator is one whose source is not published. The catalog knows those only from its
  // first release, which is the only exact one.
  if (!release.is_exact) {
    diagnostics.push_back(
        diagnose(
            code::kCatalogDerived,
            fmt::format("CANN @{} is derived from published source, and may lack closed operators "
                        "added since {}.",
                        release.name, releases.front().name))
            .with_fix(kBetterGate));
  }
  return install;
}

}  // namespace optype_collector::internal
