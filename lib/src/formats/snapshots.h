#pragma once

// The two stored forms of CANN's declarations: a snapshot, and the catalog.

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/bytes.h"
#include "model/declarations.h"
#include "model/spelling.h"
#include "model/workspace_state.h"

namespace optype_collector::internal {

// How snapshots and the catalog keep a declaration's details: as one line of plain ASCII.
//
//   x:f16,f32 bias?:^ rest* -> y:bf16 ; k:int eps:float=1e-06 axes:listInt=[0,1]
//
// That is the inputs, the outputs and, if there are any, the attributes. `?` stands for any of the
// three that is unknown, and `;~` starts attributes that are in no order.
//
// After an operand's name, `?` is optional, `*` dynamic and `~` unknown. `-` is a name that is
// unknown. Its dtypes follow if they are known, and `^` repeats the last ones. After an attribute's
// type, `=?` is a default that is unknown, and `~` says that it may or may not have one.
//
// An API's line is its parameter types, with commas between. In both, `%20` is the byte 0x20.

/// Nothing if the details are unknown.
std::optional<std::string> details_line(const FileDeclaration& declaration);

// These throw InputError.

Details read_signature_line(std::string_view line);
Details read_parameters_line(std::string_view line);

/// Declarations of one kind that the same SoCs share.
struct SnapshotGroup {
  Kind kind = Kind::ai_core;
  std::vector<std::string> socs;  ///< empty means every SoC
  Declarations declarations;
};

struct Snapshot {
  std::string cann_version;  ///< may be empty
  std::vector<std::string> socs;
  std::vector<SocName> soc_names;
  std::vector<SnapshotGroup> groups;
  std::vector<std::string> socs_left_out = {};  ///< the other SoCs that the install had
};

/// Reads the names, and leaves their details to be fetched from the same file. Throws InputError.
Snapshot read_snapshot(Bytes& file, const Excerpts::Fetch& fetch);

/// One name a line, so that it diffs well.
std::string snapshot_text(const Snapshot& snapshot);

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
//   [details]                        a name, and a line of details, as above. They are sorted by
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

/// Empty means every SoC.
Socs socs_of(const CatalogGroup& group);

/// Oldest first.
std::vector<CatalogRelease> read_catalog_releases(std::string_view text);

/// One release, by its index. Its details stay in `text`, which must outlive it.
Snapshot read_catalog(std::string_view text, std::size_t release);

/// Visits each place of the names that the filter admits, without building any release.
void visit_catalog_names(std::string_view text, const NameFilter& filter,
                         const std::function<void(std::string_view, const CatalogGroup&)>& visit);

/// Visits each name that a public project ships, with the project.
void visit_project_names(std::string_view text,
                         const std::function<void(std::string_view, std::string_view)>& visit);

}  // namespace optype_collector::internal
