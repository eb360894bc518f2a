#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/snapshot_file.h"
#include "model/package.h"
#include "model/spelling.h"
#include "optype_collector/resolution.h"

namespace optype_collector::internal {

// The catalog holds the built-in declarations of several releases, as lines of text in this order:
//
//   # a comment                      where the facts were read
//   release 9.1 9.1 derived          name, version, and `exact` or `derived`; oldest first
//   soc 9.0 ascend950                the release that brought a SoC folder
//   names 9.0 ascend950 Ascend950DT  the same for public names of a folder
//   [8.5-9.0 ai_core ascend910b]     a group: releases, kind and SoCs. `8.5-` runs to the last
//   Gelu 2                             release, and no SoC means all. Each line is a name, and
//                                      which of that name's details it has, if they are known
//   [project owner/repository]       the names that a public project ships, one a line
//   [details]                        a name, and a line as in `details_line.h`. They are sorted by
//   Gelu x:f16 -> y:^                  name, so that a run touches only those that it needs
//
// Its one instance is compiled in and tested, so these readers take the text to be well-formed.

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
  std::string_view socs;  ///< as the text has them
};

/// The group's SoCs. Empty means every SoC.
Socs socs_of(const CatalogGroup& group);

/// The catalog's releases, oldest first.
std::vector<CatalogRelease> read_catalog_releases(std::string_view text);

/// One release, by its index. Its details stay in `text`, which must outlive it.
Snapshot read_catalog(std::string_view text, std::size_t release);

/// Visits each name that the filter admits, once for each group that has it. That is much quicker
/// than reading every release.
void visit_catalog_names(std::string_view text, const NameFilter& filter,
                         const std::function<void(std::string_view, const CatalogGroup&)>& visit);

/// Visits each name that a public project ships, with the project.
void visit_project_names(std::string_view text,
                         const std::function<void(std::string_view, std::string_view)>& visit);

}  // namespace optype_collector::internal
