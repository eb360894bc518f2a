#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "model/declarations.h"
#include "model/diagnostics.h"
#include "model/providers.h"
#include "optype_collector/declaration.h"
#include "optype_collector/report.h"
#include "util/threads.h"

namespace optype_collector::internal {

/// A name, and where the source has it.
struct Mention {
  std::string name;
  Location location;
};

/// What a checkout's source holds besides declarations.
struct SourceFacts {
  /// The `OP_ADD` operators for AI Core whose class sets no tiling.
  std::vector<Mention> untiled_classes;
  /// Each `IMPL_OP_OPTILING` and `IMPL_OP`.
  std::vector<Mention> tilings;
  /// Each API that is the first argument of a macro, without `aclnn`; once for each file.
  std::vector<Mention> api_calls;
  /// The operators that have a `.Version` which cannot be read.
  std::vector<Mention> unread_versions;
  /// The other operators of which a part is not seen. That part may have a `.Version`.
  std::vector<Mention> partly_seen;
  /// For each name, a hash of the files that declare it and of their headers.
  std::unordered_map<std::string, std::size_t> text_hashes;
};

constexpr const char* kBuiltinName = "builtin";

/// SoC folder names. On a file or a gap, an empty list means every SoC.
using Socs = std::vector<std::string>;

/// The same for every path to one file or folder: device and inode, or archive and member.
using FileId = std::pair<std::uint64_t, std::uint64_t>;

/// What reading a declaring file gave.
struct Content {
  Declarations declarations;
  std::optional<InputError> failure = {};
};

/// The declarations of one file for one set of SoCs.
struct DeclaringFile {
  Location location;
  Kind kind = Kind::ai_core;  ///< what it is there to declare; decides if it is in scope
  Socs socs;
  Lazy<Content> content;
  std::string part = {};      ///< the `<part>` of `config/<part>/<soc>`, if it has one
  bool is_generated = false;  ///< stands for what the build will make of this source file
};

struct SocFolder {
  Location location;
  Kind kind = Kind::ai_core;
  std::string soc;
  std::string part = {};
  /// False if it could not be listed, or stands only for a SoC of a snapshot.
  bool is_listed = true;
};

/// Something in a package that was not read, with the kind and SoCs that it may have declared.
struct Gap {
  Diagnostic diagnostic;
  Kind kind = Kind::ai_core;
  Socs socs = {};
  std::string part = {};
};

/// What reading a shared library gave.
struct LibraryContent {
  std::string cpu;  ///< such as `aarch64`; empty if it was not read
  std::optional<InputError> failure = {};
  // The rest is only for LibraryRole::api, and covers the libraries beside it that it needs.
  std::vector<DeclaringFile> api_files = {};  ///< one for each of them, its own first
  std::vector<std::string> unresolved = {};   ///< `aclnnInner…` symbols that keep it from loading
  bool links_cann_apis = false;               ///< whether it needs CANN's `libopapi.so`
};

enum class LibraryRole { api, tiling, prototype, other };

using SymbolVisitor = std::function<void(std::string_view symbol)>;

struct Library {
  Location location;
  LibraryRole role = LibraryRole::other;
  Lazy<LibraryContent> content;
  bool is_dangling = false;
  std::optional<unsigned> foreign_owner = {};  ///< set if neither root nor this user owns it
  /// Reads its strong exports anew, since they are too many to keep. Throws InputError. It is null
  /// unless it is an API or tiling library, and all of the package was walked.
  std::function<void(const SymbolVisitor&)> visit_exports = {};
};

struct VersionFile {
  std::string version;
  std::optional<InputError> failure = {};
};

/// What a package holds besides declarations. `--doctor` and `--which` look at these.
struct RuntimeFiles {
  std::vector<Library> libraries;
  /// The aclnn headers. They are here even if the package's APIs were read from its library.
  std::vector<DeclaringFile> api_headers;
  /// Each `binary_info_config.json`. Its names are the operators that have a compiled kernel.
  std::vector<DeclaringFile> kernel_indexes;
  std::vector<Location> kernel_objects;
  std::vector<Location> impl_folders;
  std::vector<Location> tiling_folders;
  std::vector<Location> opapi_libraries;  ///< files named as CANN's own `libopapi.so`
  std::vector<SocFolder> hidden_lists;    ///< `location` is the hidden file
  std::vector<std::pair<Location, Lazy<VersionFile>>> versions;
  std::vector<Gap> gaps;  ///< folders of the above that could not be listed
};

/// Where a built package was found.
struct BuildClues {
  bool is_in_installer = false;
  bool is_in_python = false;          ///< below an `__init__.py`, or in an unpacked distribution
  bool is_python_code = false;        ///< it stands for the Python operators of a distribution
  bool is_where_cmake_links = false;  ///< its folder is an `op_host`, or has `CMakeFiles`
  /// The real path of the outermost CMake build folder around it, if any.
  std::string build_folder;
  bool is_by_product = false;  ///< it lies in that folder, outside any archive or `vendors` folder
};

/// What the folders in and around a source say of its project.
struct SourceClues {
  std::string project_folder;  ///< the nearest real path around it that has a project file, if any
  std::vector<std::string> preset_vendors;  ///< the `vendor_name`s of its `CMakePresets.json` files
  std::vector<std::string> other_projects;  ///< the real paths of the nested ones below it
  bool is_nested = false;  ///< it lies below its PATH, and has its own project file or repository
  std::string repository;  ///< the name of the git checkout that it lies in, if any
};

/// How Python imports an installed package. Both are empty if it does not.
struct ImportClues {
  std::string site_folder;  ///< of `sys.path`
  std::string import_name;
};

/// Clues to the project that a custom package belongs to. Only the rule for rivals draws
/// conclusions.
struct ProjectClues {
  std::string real_path;           ///< of its folder, or of the archive on disk that holds it
  std::vector<std::size_t> paths;  ///< the PATHs that it lies under, by index; for source, its own
  BuildClues build;
  SourceClues source;
  ImportClues python;
};

/// All that was read of one package: its declarations, what could not be read, and where it lies.
struct Package : PackageInfo {
  std::vector<DeclaringFile> files;
  std::vector<SocFolder> soc_folders;
  std::vector<Gap> gaps;
  std::vector<SocFolder> ignored_lists;  ///< JSON in a subfolder of a SoC folder, as `location`
  std::vector<Location>
      stray_lists;  ///< JSON in the old layout, or near a SoC folder but not in it
  RuntimeFiles runtime;
  SourceFacts source_facts;
  /// The SoCs that it has a folder, a file or a declaration for, sorted. For the built-in package
  /// only AI Core folders count.
  Socs socs;
  /// It also has an AI Core operator that names no SoC, so `socs` are not all that it is for.
  bool is_for_every_soc = false;
  std::optional<FileId> id;  ///< of its folder, if that is on disk
  std::string real_name;     ///< of its folder behind symlinks, if that is on disk
  /// Its names in the `vendors/` that a default install writes to; symlinks can make several.
  std::vector<std::string> installed_as;
  std::string install_cpu;    ///< of the CANN that it is installed for; may be empty
  bool is_read_only = false;  ///< it is installed, and this user cannot write to its folder
  ProjectClues clues;
  /// An entry of ASCEND_CUSTOM_OPP_PATH may name a package's `op_api/lib`, which CANN loads first
  /// and torch_npu ignores. This is how the package is reached if such entries are left out.
  Activation folder_activation;
  /// If several builds were merged into this package, each of them.
  std::vector<Package> builds;
};

Package empty_builtin_package(std::string path);

/// A file whose declarations are already known.
DeclaringFile known_file(Location location, Kind kind, Socs socs, Declarations declarations);

/// A candidate that declares each name as a prototype and as an aclnn API, as its build would.
Package proposal_package(std::string name, const std::string& path, Declarations names);

/// Roughly how many bytes they take in memory.
std::size_t memory_of(const Declarations& declarations);

/// Puts a gap in place of the declarations of a package that has too many of them, or of SoCs.
void limit_declarations(Package& package);

/// One package that declares what any of its builds does: an installer for each CPU, a wheel, and
/// the folder that they were made from.
Package merge_builds(std::vector<Package> builds);

/// Whether something with these SoCs counts when `folders` are scanned.
bool counts_for(const Socs& socs, const Socs& folders);

/// Whether it declares a name, or could for all that we know. Reads the file.
bool may_declare(const DeclaringFile& file);

inline bool is_operator_list(const DeclaringFile& file) { return is_implementation(file.kind); }

inline bool is_in_scope(Kind kind, Scope scope) {
  return scope == Scope::full || kind == Kind::ai_core;
}

inline bool is_candidate(const Activation& activation) {
  return activation.route == Route::candidate;
}

inline bool is_builtin(const Activation& activation) { return activation.route == Route::builtin; }

/// Whether one PATH holds both.
bool are_under_one_path(const Package& left, const Package& right);

/// What it means if a declaring file of this package cannot be read.
inline Unread unread_in(const PackageInfo& package) {
  return is_candidate(package.activation) ? Unread::candidate : Unread::declarations;
}

/// Its OpTypes on these SoCs, or on any SoC if `folders` is null, sorted.
std::vector<std::string> optypes_of(const Package& package, const Socs* folders = nullptr);

/// The same without those that have only a prototype.
std::vector<std::string> listed_optypes_of(const Package& package, const Socs* folders = nullptr);

/// The names of its aclnn APIs, sorted.
std::vector<std::string> apis_of(const Package& package);

/// Its builds, or itself if it is not merged from several.
std::vector<const Package*> builds_of(const Package& package);

/// How CANN reaches its declarations of this kind. Its APIs count as not loaded if their library
/// cannot load.
Activation activation_of(const Package& package, Kind kind);

std::vector<const Library*> libraries_of(const Package& package, LibraryRole role);

/// The vendor name, and the pip name if it has one: `customize (fast-infer 1.2.0)`.
std::string label_of(const std::string& name, const Origin& origin);
inline std::string label_of(const PackageInfo& package) {
  return label_of(package.name, package.origin);
}
inline std::string label_of(const Provider& provider) {
  return label_of(provider.package, provider.origin);
}

}  // namespace optype_collector::internal
