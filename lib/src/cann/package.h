#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cann/layout.h"
#include "formats/declaration.h"
#include "optype_collector/report.h"
#include "util/files.h"

namespace optype_collector::internal {

constexpr const char* kBuiltinName = "builtin";

/// What reading an entry gave.
struct Content {
  Declarations declarations;
  std::string version;  ///< for Role::version_info
  std::optional<InputError> failure;
};

/// A file or folder that the layout knows, or an unreadable folder that may have held some.
struct Entry {
  Role role = Role::operator_list;
  Kind kind = Kind::ai_core;
  std::vector<std::string> socs;  ///< empty means every SoC
  std::string path;
  std::string part;     ///< the `nn` of a built-in `config/nn/<soc>`; usually empty
  bool unread = false;  ///< a regular file on disk that no SoC has needed yet
  Content content;
  bool implies_prototypes = false;  ///< an aclnn header of a simple project
};

struct Package : PackageInfo {
  std::optional<FileId> id;  ///< of its folder, if it is one
  /// Its names in the `vendors/` that a default install writes to; symlinks can make several.
  std::vector<std::string> installed_as;
  std::vector<Entry> entries;
};

Package empty_builtin_package(std::string path);

Entry make_entry(const Location& location, std::string path);
Entry failed_entry(const Location& location, std::string path, const InputError& failure);
/// For declarations that come from outside the layout: a snapshot or a prototype file.
Entry declaring_entry(Kind kind, std::vector<std::string> socs, std::string path,
                      Declarations declarations);

/// Fills the entry's content with the reader of its role, or records why that failed.
void parse_entry(Entry& entry, std::string_view text);

/// Reads the unread entries that count for one of these SoC folders, in parallel.
void read_entries(const std::vector<Package*>& packages, const std::vector<std::string>& socs);

/// A simple project ships aclnn headers and no operator list, so its APIs stand for its operators.
void mark_simple_project(Package& package);

/// Whether it declares a name, or could for all that we know.
bool may_declare(const Entry& entry);
bool counts_for(const Entry& entry, const std::vector<std::string>& socs);
inline bool is_in_scope(Kind kind, Scope scope) {
  return scope == Scope::full || kind == Kind::ai_core;
}
bool is_candidate(const PackageInfo& package);

/// The names of its SoC folders, sorted. For the built-in package only AI Core ones count.
std::vector<std::string> soc_folders(const Package& package);

/// Every SoC that one of its entries names, sorted.
std::vector<std::string> mentioned_socs(const Package& package);

}  // namespace optype_collector::internal
