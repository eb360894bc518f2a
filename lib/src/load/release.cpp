#include "load/release.h"

#include <fmt/format.h>

#include "cann/catalog.h"
#include "formats/catalog_file.h"
#include "load/install.h"
#include "model/version.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

using CatalogReleases = std::vector<CatalogRelease>;

/// Earlier releases had operators that the catalog's first one has lost.
constexpr MajorMinor kOldestWithStandIn = {8, 0};

/// The first two numbers, if CANN could spell a release so: `9.1`, `8.1.RC1` or `9.0.0-beta.2`.
std::optional<MajorMinor> release_numbers(std::string_view name) {
  std::string_view rest = name;
  take_until(rest, '.');
  const std::size_t end = rest.find_first_not_of("0123456789");
  if (end != std::string_view::npos && rest[end] != '.' && rest[end] != '-') return std::nullopt;
  return major_minor(name);
}

/// The release of that name or those numbers, or else the next newer one.
std::optional<std::size_t> choose_release(const CatalogReleases& releases, std::string_view name) {
  const std::optional<MajorMinor> numbers = release_numbers(name);
  std::optional<std::size_t> chosen;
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
  return diagnostic(code::kUnknownRelease, "The catalog has no release " + typed, {},
                    "It has " + join(known) + " and @latest.");
}

}  // namespace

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
  if (release_numbers(name) && release_numbers(name) != major_minor(release.name)) {
    diagnostics.push_back(
        diagnostic(code::kCatalogNearest,
                   fmt::format("The catalog has no {}, so @{} stands in, which can only find more.",
                               typed, release.name),
                   {}, kBetterGate));
  }
  if (!release.is_exact) {
    diagnostics.push_back(diagnostic(
        code::kCatalogDerived,
        fmt::format("CANN @{} is derived from published source, and may lack closed operators "
                    "added since {}.",
                    release.name, releases.front().name),
        {}, kBetterGate));
  }
  return install_of(read_catalog(compiled_catalog(), *chosen), "@" + release.name,
                    InstallForm::catalog);
}

}  // namespace optype_collector::internal
