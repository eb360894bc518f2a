#pragma once

#include <string>
#include <vector>

#include "formats/catalog_file.h"

namespace optype_collector::internal {

struct CatalogProject {
  std::string name;  ///< such as `vllm-project/vllm-ascend`
  std::vector<std::string> names;
};

struct Catalog {
  std::vector<std::string> notes;  ///< each becomes a comment
  std::vector<CatalogRelease> releases = {};
  std::vector<Snapshot> contents = {};  ///< one for each release
  std::vector<CatalogProject> projects = {};
};

/// In the format that catalog_file.h describes.
std::string catalog_text(const Catalog& catalog);

}  // namespace optype_collector::internal
