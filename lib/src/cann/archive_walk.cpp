#include "cann/archive_walk.h"

#include <filesystem>
#include <map>

#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

using MemberType = ArchiveMember::Type;

bool is_link(MemberType type) {
  return type == MemberType::symlink || type == MemberType::hard_link;
}

bool is_hidden(std::string_view part) {
  return part == "__MACOSX" || (starts_with(part, ".") && part != "..");
}

/// A link that stands where a whole package would.
bool is_vendor_link(const std::string& name, MemberType type) {
  return type == MemberType::symlink && file_name(parent_path(name)) == "vendors" &&
         file_name(name) != "config.ini";
}

std::string member_name(std::string_view name) {
  const std::string normal = std::filesystem::path(name).lexically_normal().string();
  std::string result;
  for (const std::string_view part : path_parts(normal)) result = child_path(result, part);
  return result;
}

/// A member's name, split at the folder of the package that it is in.
struct Placement {
  std::string root;
  PathParts relative;
};

/// A member that matters.
struct Kept {
  std::string root;
  MemberType type = MemberType::file;
  std::string link_target;
  std::uint64_t bytes = 0;
  Entry entry;
};

class ArchiveWalk {
 public:
  ArchiveWalk(std::string archive_path, Extent extent, const ArchiveLimits& limits)
      : archive_path_(std::move(archive_path)),
        layout_(Area::custom_package, extent),
        max_bytes_(limits.declaration_bytes) {}

  void read(ArchiveStream& stream) {
    while (const std::optional<ArchiveMember> member = stream.next()) {
      const std::string name = member_name(member->name);
      if (any(path_parts(name), is_hidden)) continue;
      if (member->type == MemberType::file && ends_with(name, ".run")) {
        charge(name.size());
        inner_installers_.push_back(shown_path(name));
      }
      Kept* kept = keep(name, member->type);
      if (kept == nullptr) continue;
      if (member->type == MemberType::symlink) {
        // An absolute target is outside the archive, so it stays unresolved.
        if (starts_with(member->link_target, "/")) continue;
        kept->link_target = member_name(child_path(parent_path(name), member->link_target));
      } else if (member->type == MemberType::hard_link) {
        kept->link_target = member_name(member->link_target);
      } else if (kept->entry.unread) {
        if (member->size > kMaxFileBytes) throw size_limit("its member " + name, kMaxFileBytes);
        kept->bytes = member->size;
        charge(member->size);
        parse_entry(kept->entry, stream.content());
      }
    }
  }

  /// Files first, so that a link to a folder finds the links in it resolved.
  void follow_links() {
    std::vector<std::string> folder_links;
    for (auto& [name, kept] : kept_) {
      if (!kept.link_target.empty() && !follow_file_link(kept)) folder_links.push_back(name);
    }
    for (const std::string& name : folder_links) follow_folder_link(name);
  }

  ArchiveContent take_content() {
    std::map<std::string, Package> by_root;
    for (auto& [name, kept] : kept_) by_root[kept.root].entries.push_back(std::move(kept.entry));
    std::vector<Package> packages;
    for (auto& [root, package] : by_root) {
      const bool is_named = !root.empty() && file_name(root) != "..";
      package.name = is_named ? std::string(file_name(root)) : file_stem(archive_path_);
      package.path = root.empty() ? archive_path_ : shown_path(root);
      mark_simple_project(package);
      packages.push_back(std::move(package));
    }
    return {std::move(packages), std::move(inner_installers_)};
  }

 private:
  /// Two components decide, since an outer folder may happen to be called `op_api`.
  [[nodiscard]] std::optional<Placement> place(std::string_view name) const {
    const PathParts parts = path_parts(name);
    std::string root;
    for (auto first = parts.begin(); first != parts.end(); ++first) {
      const PathParts start(first, first + 1 == parts.end() ? parts.end() : first + 2);
      if (layout_.below(start) || layout_.file_at(start)) {
        return Placement{root, PathParts(first, parts.end())};
      }
      root = child_path(root, *first);
    }
    return std::nullopt;
  }

  /// Null if the member itself does not matter. A later member of one name replaces the earlier.
  Kept* keep(const std::string& name, MemberType type) {
    const std::optional<Placement> placement = place(name);
    if (!placement) {
      return is_vendor_link(name, type) ? &store(name, name, *layout_.below({}), type) : nullptr;
    }
    keep_folders(*placement, type == MemberType::folder);

    std::optional<Location> location = layout_.file_at(placement->relative);
    if (!location && is_link(type)) location = layout_.below(placement->relative);
    return location ? &store(name, placement->root, *location, type) : nullptr;
  }

  Kept& store(const std::string& name, const std::string& root, const Location& location,
              MemberType type) {
    charge(name.size() + sizeof(Kept));
    return kept_[name] = {root, type, {}, 0, entry_for(location, name, type)};
  }

  /// Archives need not list the folders on the way to a member.
  void keep_folders(const Placement& placement, bool last_is_folder) {
    PathParts folder;
    std::string name = placement.root;
    for (std::size_t i = 0; i + (last_is_folder ? 0 : 1) < placement.relative.size(); ++i) {
      folder.push_back(placement.relative[i]);
      name = child_path(name, folder.back());
      const std::optional<Location> location = layout_.folder_at(folder);
      if (!location || kept_.count(name) != 0) continue;
      charge(name.size() + sizeof(Kept));
      kept_[name] = {
          placement.root, MemberType::folder, {}, 0, make_entry(*location, shown_path(name))};
    }
  }

  [[nodiscard]] Entry entry_for(const Location& location, const std::string& name,
                                MemberType type) const {
    if (type == MemberType::file || location.wrong_case)
      return make_entry(location, shown_path(name));
    if (!is_link(type)) return failed_entry(location, shown_path(name), why_unreadable({}));
    return failed_entry(location, shown_path(name),
                        {"dangling-link", "it is a link that cannot be followed inside the archive",
                         "Pack with tar --dereference --hard-dereference, or pass the folder."});
  }

  bool follow_file_link(Kept& link) {
    const auto target = kept_.find(link.link_target);
    if (target == kept_.end() || target->second.type != MemberType::file) return false;
    const Entry& entry = target->second.entry;
    if (entry.role != link.entry.role || entry.kind != link.entry.kind) return false;
    link.type = MemberType::file;
    copy_content(target->second, link);
    return true;
  }

  void follow_folder_link(const std::string& name) {
    const std::string target = kept_.at(name).link_target;
    const bool is_vendor = kept_.at(name).root == name;
    if (!is_vendor && !are_alike(name, target)) return;
    std::vector<std::pair<std::string, Kept>> children;
    for (auto child = kept_.lower_bound(target + "/");
         child != kept_.end() && starts_with(child->first, target + "/"); ++child) {
      children.emplace_back(name + child->first.substr(target.size()), child->second);
    }
    if (children.empty() || name == target) return;
    kept_.erase(name);
    if (is_vendor) return;  // The package is already kept under its other name.
    for (const auto& [child_name, child] : children) {
      if (Kept* copy = keep(child_name, child.type)) copy_content(child, *copy);
    }
  }

  /// Only then was everything kept under the target that would matter under the link.
  [[nodiscard]] bool are_alike(const std::string& link, const std::string& target) const {
    const std::optional<Placement> from = place(link);
    const std::optional<Placement> to = place(target);
    if (!from || !to || from->relative.size() != to->relative.size()) return false;
    const std::optional<Location> wanted = layout_.below(from->relative);
    const std::optional<Location> found = layout_.below(to->relative);
    return wanted && found && wanted->role == found->role && wanted->kind == found->kind;
  }

  void copy_content(const Kept& from, Kept& to) {
    charge(from.bytes);
    to.bytes = from.bytes;
    to.entry.unread = false;
    to.entry.content = from.entry.content;
  }

  void charge(std::uint64_t bytes) {
    kept_bytes_ += bytes;
    if (kept_bytes_ > max_bytes_) throw size_limit("the size of its declarations", max_bytes_);
  }

  [[nodiscard]] std::string shown_path(const std::string& name) const {
    return archive_path_ + "!/" + name;
  }

  std::string archive_path_;
  Layout layout_;
  std::uint64_t max_bytes_;
  std::uint64_t kept_bytes_ = 0;
  std::map<std::string, Kept> kept_;
  std::vector<std::string> inner_installers_;
};

}  // namespace

ArchiveContent walk_archive(ArchiveStream& stream, const std::string& archive_path, Extent extent,
                            const ArchiveLimits& limits) {
  ArchiveWalk walk(archive_path, extent, limits);
  walk.read(stream);
  walk.follow_links();
  return walk.take_content();
}

}  // namespace optype_collector::internal
