#include "cann/folder_walk.h"

#include <set>
#include <tuple>

#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// Newer installs split the AI Core lists as `config/<part>/<soc>`.
bool is_part_folder(const std::vector<FolderItem>& items) {
  return any(items, [](const FolderItem& item) { return may_be_folder(item.type); }) &&
         !any(items,
              [](const FolderItem& item) { return ends_with(lower_case(item.name), ".json"); });
}

class FolderWalk {
 public:
  explicit FolderWalk(Extent extent) : extent_(extent) {}

  void walk(const std::string& root, Area area) {
    area_ = area;
    layout_ = Layout(area, extent_);
    if (const std::optional<Location> location = layout_.below({})) enter(root, *location);
  }

  std::vector<Entry> take_entries() { return std::move(entries_); }

 private:
  void enter(const std::string& folder, const Location& location) {
    // Symlinks can form loops, and can also let two SoCs share one folder.
    const FileId id = file_status(folder).id;
    if (id != FileId() && !entered_.emplace(id, location.kind, location.socs).second) return;
    std::vector<FolderItem> items;
    try {
      items = list_folder(folder);
    } catch (const InputError& failure) {
      add_unreadable(folder, location, failure);
      return;
    }
    if (may_be_part(location) && is_part_folder(items)) {
      visit_part(folder, items);
      return;
    }
    if (layout_.folder_at(relative_)) add(make_entry(location, folder));
    visit(folder, items);
  }

  void visit(const std::string& folder, const std::vector<FolderItem>& items) {
    for (const FolderItem& item : items) {
      relative_.push_back(item.name);
      visit_item(child_path(folder, item.name), item.type);
      relative_.pop_back();
    }
  }

  void visit_item(const std::string& path, FileType type) {
    if (const std::optional<Location> file = layout_.file_at(relative_)) {
      Entry entry = make_entry(*file, path);
      if (entry.unread && type != FileType::file)
        entry = failed_entry(*file, path, why_unreadable(file_status(path)));
      add(std::move(entry));
    } else if (may_be_folder(type)) {
      if (const std::optional<Location> location = layout_.below(relative_)) enter(path, *location);
    }
  }

  /// A part's children stand where the SoC folders of an unsplit install do.
  void visit_part(const std::string& folder, const std::vector<FolderItem>& items) {
    const std::string_view name = relative_.back();
    part_ = name;
    relative_.pop_back();
    visit(folder, items);
    relative_.push_back(name);
    part_.clear();
  }

  [[nodiscard]] bool may_be_part(const Location& location) const {
    return area_ == Area::builtin_package && part_.empty() && location.role == Role::soc_folder &&
           location.kind == Kind::ai_core && !location.socs.empty();
  }

  void add_unreadable(const std::string& folder, Location location, const InputError& failure) {
    // Every SoC name has a digit. Any other folder may be a part, and so concerns every SoC.
    if (may_be_part(location) && !any(location.socs.front(), is_digit)) location.socs.clear();
    add(failed_entry(location, folder, failure));
  }

  void add(Entry entry) {
    entry.part = part_;
    entries_.push_back(std::move(entry));
  }

  Extent extent_;
  Area area_ = Area::custom_package;
  Layout layout_{area_, extent_};
  PathParts relative_;
  std::string part_;
  std::set<std::tuple<FileId, Kind, std::vector<std::string>>> entered_;
  std::vector<Entry> entries_;
};

}  // namespace

Package custom_package_at(const std::string& folder) {
  Package package;
  package.name = folder_name(folder);
  package.path = folder;
  package.id = file_status(folder).id;
  return package;
}

void walk_custom_package(Package& package, Extent extent) {
  FolderWalk walk(extent);
  walk.walk(package.path, Area::custom_package);
  package.entries = walk.take_entries();
}

Package builtin_package_of(const std::string& home, Extent extent) {
  Package package = empty_builtin_package(child_path(home, "opp/built-in"));
  const FileStatus status = file_status(package.path);
  if (status.type == FileType::missing) return package;
  package.id = status.id;
  FolderWalk walk(extent);
  walk.walk(package.path, Area::builtin_package);
  walk.walk(home, Area::cann_home);
  package.entries = walk.take_entries();
  return package;
}

}  // namespace optype_collector::internal
