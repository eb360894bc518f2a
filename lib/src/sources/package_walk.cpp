#include "sources/package_walk.h"

#include <unistd.h>

#include <set>
#include <tuple>

#include "formats/ini.h"
#include "sources/package_files.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// Newer installs split the AI Core lists into parts, as `config/<part>/<soc>`. Unlike the folder
/// of a SoC, that of a part has subfolders and no list.
bool is_part_folder(const Folder& folder) {
  bool has_folder = false;
  for (const Member& member : folder.members) {
    if (member.is_hidden()) continue;
    if (lower_suffix(member.name()) == "json") return false;
    has_folder = has_folder || may_be_folder(member.type);
  }
  return has_folder;
}

/// Every SoC name has a digit.
bool may_be_soc(std::string_view name) { return any(name, is_digit); }

/// Goes down only those folders of a package in which CANN's layout expects something.
class PackageWalk {
 public:
  PackageWalk(Area area, const WalkOptions& options, Package& package)
      : area_(area),
        layout_(Layout::of(area, options.extent)),
        options_(options),
        package_(package),
        part_(options.root_key) {}

  void walk(const Member& root) {
    if (const std::optional<Match> match = layout_.below({})) enter(root, *match);
    sort_unique(package_.socs);
  }

 private:
  /// Whether a folder could be listed.
  enum class Listing { read, failed };

  void enter(const Member& member, const Match& match) {
    Folder folder;
    try {
      if (relative_.size() > kMaxFolderDepth)
        throw count_limit("folders in a path", kMaxFolderDepth);
      folder = listing_of(member);
    } catch (const InputError& failure) {
      return add_gap(member, match, failure);
    }
    // Symlinks can form loops, and can also let two SoCs share one folder.
    const bool is_new = entered_.emplace(folder.id, match.role, match.kind, match.socs).second;
    if (!is_new) return;
    if (options_.budget) options_.budget->add_work(kListingCost * folder.members.size());
    if (may_be_part(match) && is_part_folder(folder)) return visit_part(folder);
    if (layout_.folder_at(relative_)) add_folder(member, match, Listing::read);
    visit(folder);
  }

  [[nodiscard]] Folder listing_of(const Member& member) const {
    if (options_.listings == nullptr || relative_.size() > 1) return list(member);
    const auto known = options_.listings->find(member.path);
    if (known != options_.listings->end()) return known->second;
    return (*options_.listings)[member.path] = list(member);
  }

  void visit(const Folder& folder) {
    for (const Member& member : folder.members) {
      if (options_.excludes && options_.excludes(member)) continue;
      relative_.push_back(member.name());
      visit_member(member, folder);
      relative_.pop_back();
    }
  }

  void visit_member(const Member& member, const Folder& parent) {
    if (const std::optional<Match> file = layout_.file_at(relative_))
      return add_file(member, *file, parent);
    // The layout's folders have no dot in their names, so most files need no second look.
    if (!may_be_folder(member.type) && contains(member.name(), '.')) return;
    const std::optional<Match> match = layout_.below(relative_);
    if (!match) return;
    if (may_be_folder(member.type)) return enter(member, *match);
    // A file is reported only if it has the name of an expected folder. Among the folders of SoCs,
    // that goes for a file `ascend910b`, but not for a `README`.
    const bool is_soc = layout_.folder_at(relative_) && match->role == Role::soc_folder;
    if (!match->is_wildcard && (!is_soc || may_be_soc(member.name()))) {
      add_gap(member, *match,
              {code::kNotFolder, "it is a file where a folder should be",
               "If git left a symlink as a text file, check out again with core.symlinks on."});
    }
  }

  /// Visits a part's members as if they lay directly in `config`, which is where the layout expects
  /// the folders of SoCs.
  void visit_part(const Folder& folder) {
    const std::string_view name = relative_.back();
    (part_ += '/') += name;
    relative_.pop_back();
    visit(folder);
    relative_.push_back(name);
    part_ = options_.root_key;
  }

  /// Whether the folder stands where a part could: directly in the built-in AI Core `config`. Parts
  /// do not nest, so it is false inside one.
  [[nodiscard]] bool may_be_part(const Match& match) const {
    return area_ == Area::builtin_package && part_ == options_.root_key &&
           match.role == Role::soc_folder && match.kind == Kind::ai_core && !match.socs.empty();
  }

  void add_gap(const Member& member, Match match, const InputError& failure) {
    if (match.role == Role::ignored_list || match.role == Role::stray_list) return;
    // A folder that is no SoC's may be a part, and so concerns every SoC.
    if (may_be_part(match) && !may_be_soc(match.socs.front())) match.socs.clear();
    if (match.role == Role::soc_folder && !match.socs.empty())
      add_folder(member, match, Listing::failed);
    // Only a place that declares names makes a candidate unfit. Any other gives an ordinary gap.
    const Unread what = declares_names(match.role) ? unread_in(package_) : Unread::declarations;
    Gap gap{failure.to_gap(path_of(member), what), match.kind, match.socs, part_};
    (declares_names(match.role) ? package_.gaps : package_.runtime.gaps).push_back(std::move(gap));
  }

  void add_folder(const Member& member, const Match& match, Listing listing) {
    if (match.role == Role::impl_folder)
      package_.runtime.impl_folders.push_back(location_of(member));
    if (match.role == Role::tiling_folder)
      package_.runtime.tiling_folders.push_back(location_of(member));
    if (match.role != Role::soc_folder) return;
    package_.soc_folders.push_back(
        {location_of(member), match.kind, match.socs.front(), part_, listing == Listing::read});
    name_soc(match);
  }

  /// Adds the match's own SoC to the package. The SoCs of an install are only those with AI Core
  /// lists.
  void name_soc(const Match& match) {
    const bool counts = area_ == Area::custom_package || match.kind == Kind::ai_core;
    if (counts && !match.socs.empty()) package_.socs.push_back(match.socs.front());
  }

  void add_file(const Member& member, const Match& match, const Folder& parent) {
    // The path stays in memory several times: in the location, and in the read that waits.
    constexpr std::size_t kPathCopies = 3;
    if (options_.budget)
      options_.budget->add_declarations(kFileCost + kPathCopies * member.path.size());
    RuntimeFiles& runtime = package_.runtime;
    switch (match.role) {
      case Role::operator_list:
      case Role::prototype_header:
      case Role::api_header:
        package_.files.push_back(declaring_file(member, match));
        return name_soc(match);
      case Role::kernel_index:
        return runtime.kernel_indexes.push_back(declaring_file(member, match));
      case Role::api_library:
        return add_api_library(member, parent);
      case Role::tiling_library:
        add_library(member, LibraryRole::tiling);
        return;
      case Role::prototype_library:
        add_library(member, LibraryRole::prototype);
        return;
      case Role::opapi_library:
        runtime.opapi_libraries.push_back(location_of(member));
        [[fallthrough]];
      case Role::other_library:
        add_library(member, LibraryRole::other);
        return;
      case Role::ignored_list:
        return package_.ignored_lists.push_back(
            {location_of(member), match.kind, match.socs.front(), part_});
      case Role::stray_list:
        return package_.stray_lists.push_back(location_of(member));
      case Role::hidden_list:
        return runtime.hidden_lists.push_back(
            {location_of(member), match.kind, match.socs.front()});
      case Role::kernel_object:
        return runtime.kernel_objects.push_back(location_of(member));
      case Role::version_info:
        return add_version(member);
      default:
        return;
    }
  }

  DeclaringFile declaring_file(const Member& member, const Match& match) {
    const auto read = [member, match, area = area_, budget = options_.budget,
                       pool = pool_](std::string& buffer) {
      return read_declaring_file(member, match, area, budget.get(), pool, buffer);
    };
    return {location_of(member), match.kind, match.socs, queued<Content>(member, read), part_};
  }

  Library& add_library(const Member& member, LibraryRole role) {
    Library library{location_of(member), role, Lazy<LibraryContent>(),
                    member.type == FileType::broken};
    if (options_.extent == Extent::everything &&
        (role == LibraryRole::tiling || role == LibraryRole::prototype)) {
      library.content = queued<LibraryContent>(
          member, [member](std::string& /*buffer*/) { return read_library(member); });
    }
    if (options_.extent == Extent::everything &&
        (role == LibraryRole::api || role == LibraryRole::tiling))
      library.visit_exports = export_reader(member);
    return package_.runtime.libraries.emplace_back(std::move(library));
  }

  void add_api_library(const Member& member, const Folder& parent) {
    std::vector<Member> neighbours;
    for (const Member& each : parent.members) {
      if (&each != &member && each.type != FileType::folder &&
          each.name().find(".so") != std::string_view::npos)
        neighbours.push_back(each);
    }
    Library& library = add_library(member, LibraryRole::api);
    library.content = queued<LibraryContent>(
        member, [member, neighbours, budget = options_.budget](std::string& /*buffer*/) {
          LibraryContent content = read_api_library(member, neighbours);
          for (const DeclaringFile& file : content.api_files) {
            if (budget) budget->add_declarations(memory_of(file.content->declarations));
          }
          return content;
        });
    if (options_.extent != Extent::everything || member.archive) return;
    const unsigned owner = file_status(member.path).owner;
    constexpr unsigned kRootUser = 0;
    if (owner != kRootUser && owner != ::geteuid()) library.foreign_owner = owner;
  }

  void add_version(const Member& member) {
    const auto read = [member](std::string& buffer) -> VersionFile {
      try {
        return {read_version_info(read_all(*open(member), buffer))};
      } catch (const InputError& failure) {
        return {{}, failure};
      }
    };
    package_.runtime.versions.emplace_back(location_of(member), queued<VersionFile>(member, read));
  }

  /// A value that is read when the queue runs, or at its first use if there is no queue.
  template <typename T>
  Lazy<T> queued(const Member& member, typename Lazy<T>::Read read) {
    Lazy<T> value = Lazy<T>::from(std::move(read));
    if (options_.reads != nullptr) {
      options_.reads->add(member, [value](std::string& buffer) { value.load(buffer); });
    }
    return value;
  }

  /// Links can make many packages share one large folder, so each listed member is charged to the
  /// budget as if this many bytes had been unpacked.
  static constexpr std::uint64_t kListingCost = 4096;
  /// About the bytes of memory that the record of one file takes, besides its path.
  static constexpr std::uint64_t kFileCost = 1024;

  Area area_;
  const Layout& layout_;
  const WalkOptions& options_;
  Package& package_;
  std::shared_ptr<DetailPool> pool_ = std::make_shared<DetailPool>();
  PathParts relative_;  ///< the path from the package's root to the current member
  std::string part_;    ///< the root key, and the name of the current part, if any
  std::set<std::tuple<FileId, Role, Kind, Socs>>
      entered_;  ///< each folder, with what it was read as
};

}  // namespace

bool holds_package(const Folder& folder) {
  return any(folder.members, [](const Member& each) {
    return may_be_folder(each.type) && is_package_marker(each.name());
  });
}

bool is_in_vendors(const Member& member) {
  return file_name(parent_path(member.path)) == "vendors";
}

std::string package_name_of(const Member& folder) {
  if (!folder.archive) return folder_name(folder.path);
  const bool is_named = !folder.path.empty() && folder.name() != "..";
  return is_named ? std::string(folder.name()) : file_stem(location_of(folder).containers.back());
}

void identify_package(const Member& folder, FileId id, Package& package) {
  package.name = package_name_of(folder);
  package.path = path_of(folder);
  const Location location = location_of(folder);
  package.clues.real_path = real_path(folder.archive ? location.containers.front() : folder.path);
  if (folder.archive) return;
  package.id = id;
  package.real_name = file_name(package.clues.real_path);
}

void walk_package(const Member& root, Area area, const WalkOptions& options, Package& package) {
  PackageWalk(area, options, package).walk(root);
}

}  // namespace optype_collector::internal
