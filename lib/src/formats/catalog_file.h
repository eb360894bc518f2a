#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/snapshot_file.h"

namespace optype_collector::internal {

// The catalog holds the built-in names of several releases; docs/catalog.md has the format. Its one
// instance is compiled in and tested, so these readers take the text to be well-formed.

struct CatalogRelease {
  std::string name;     ///< such as `9.1` or `next`
  std::string version;  ///< on the scale of `opp/version.info`; `-` for a development branch
  bool is_exact = false;

  [[nodiscard]] bool is_published() const { return version != "-"; }
};

/// Declarations of one kind that the same releases and SoCs share.
struct CatalogGroup {
  std::size_t first = 0;  ///< into the releases
  std::size_t last = 0;
  Kind kind = Kind::ai_core;
  Socs socs;
};

/// Oldest first.
std::vector<CatalogRelease> read_catalog_releases(std::string_view text);

/// One release, by its index.
Snapshot read_catalog(std::string_view text, std::size_t release);

/// Visits every name in every release without building any of them.
void visit_catalog_names(std::string_view text,
                         const std::function<void(std::string_view, const CatalogGroup&)>& visit);

/// `contents` has a snapshot for each release. Each line of `notes` becomes a comment.
std::string catalog_text(const std::vector<std::string>& notes,
                         const std::vector<CatalogRelease>& releases,
                         const std::vector<Snapshot>& contents);

}  // namespace optype_collector::internal
