#include "archives/archive_index.h"

#include <optional>

#include "archives/archive_pass.h"
#include "formats/damaged_archive.h"
#include "formats/zip_directory.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// Throws InputError for a name that libarchive could not decode, or that is too long.
std::string_view checked_name(const char* name) {
  if (name == nullptr) {
    throw InputError(code::kBadFormat, "a member's name cannot be decoded",
                     "Unpack the archive and name the folder.");
  }
  const std::string_view text = name;
  if (text.size() > kMaxMemberNameBytes) {
    throw count_limit("bytes in a member's name", kMaxMemberNameBytes);
  }
  return text;
}

/// Resolves each `..` in a name. A leading one stays, as a folder of that name, so that what lies
/// under it is still read.
PathParts normal_parts(std::string_view name) {
  PathParts parts;
  for (const std::string_view part : path_parts(name)) {
    if (part == ".." && !parts.empty() && parts.back() != "..") {
      parts.pop_back();
    } else {
      parts.push_back(part);
    }
  }
  // The last part is the member's own name, which is not one of its folders.
  if (parts.size() > kMaxFolderDepth + 1) throw count_limit("folders in a path", kMaxFolderDepth);
  return parts;
}

/// Whether a walk is likely to read this file, so that it is worth caching. A wrong guess only
/// costs time.
bool is_likely_read(std::string_view name) {
  const std::string suffix = lower_suffix(name);
  // The JSON files beside compiled kernels declare no name, and would only use up the room.
  if (name.find("/kernel/") != std::string_view::npos) return false;
  return suffix == "json" || suffix == "h" || suffix == "info" || suffix == "sh" ||
         ends_with(name, "opapi.so");
}

/// Builds the tree of an archive from its entries.
class IndexBuilder {
 public:
  explicit IndexBuilder(Budget& budget) : budget_(budget), nodes_(1) {}

  /// A later member of one name replaces the earlier, as it does when unpacked.
  void add(std::string_view name, archive_entry* entry, std::size_t number) {
    const auto size = static_cast<std::uint64_t>(archive_entry_size(entry));
    budget_.add_members(1);
    budget_.add_unpacked(size);
    const std::size_t index = node_at(normal_parts(name));
    TreeNode& node = nodes_[index];
    // The root, and a folder that already has members, stay folders whatever this entry says.
    if (index == kRootNode || !node.children.empty()) return;
    node.link.clear();
    node.entry = number;
    node.size = size;
    const auto type = archive_entry_filetype(entry);
    if (const char* original = archive_entry_hardlink(entry)) {
      add_hard_link(node, checked_name(original));
    } else if (type == AE_IFLNK) {
      const char* target = archive_entry_symlink(entry);
      // A link counts as broken until `finish` finds its target. Its text stays in memory, which is
      // what `add_declarations` charges for.
      node.type = FileType::broken;
      node.link = target == nullptr ? "" : checked_name(target);
      budget_.add_declarations(node.link.size());
    } else if (type == AE_IFDIR) {
      node.type = FileType::folder;
    } else {
      node.type = type == AE_IFREG ? FileType::file : FileType::other;
    }
  }

  FileTree finish() {
    resolve_links(nodes_);
    return std::move(nodes_);
  }

 private:
  /// Finds or adds a node. The folders on the way to it are charged to the budget too, since an
  /// archive need not list them.
  std::size_t node_at(const PathParts& parts) {
    const std::size_t known = nodes_.size();
    const std::size_t index = add_path(nodes_, parts);
    const std::size_t added = nodes_.size() - known;
    // `add` has already counted the member itself.
    if (added > 1) budget_.add_members(added - 1);
    // The new nodes are the last parts of the path, and their names stay in memory.
    for (std::size_t at = parts.size() - added; at < parts.size(); ++at)
      budget_.add_declarations(parts[at].size());
    return index;
  }

  /// Makes `link` share the data of an earlier member. It stays broken if there is no such member,
  /// or if that is a folder.
  void add_hard_link(TreeNode& link, std::string_view original_name) {
    link.type = FileType::broken;
    std::size_t index = kRootNode;
    for (const std::string_view part : normal_parts(original_name)) {
      const auto child = nodes_[index].children.find(part);
      if (child == nodes_[index].children.end()) return;
      index = child->second;
    }
    TreeNode& original = nodes_[index];
    if (original.type == FileType::folder) return;
    // cpio keeps the data with the last of the names, which we would miss under the earlier ones.
    if (link.size > 0) {
      link.type = FileType::file;
      for (const std::size_t earlier : empty_links_[index]) take_data(nodes_[earlier], link);
      empty_links_.erase(index);
      take_data(original, link);
      return;
    }
    // The data may still come with a later name. No link is resolved yet, so `link.target` is the
    // index of `link` itself.
    if (original.size == 0) empty_links_[index].push_back(link.target);
    budget_.add_declarations(original.link.size());
    link.link = original.link;
    take_data(link, original);
  }

  /// A node that has gained members since it was linked stays a folder.
  static void take_data(TreeNode& node, const TreeNode& from) {
    if (!node.children.empty()) return;
    node.type = from.type;
    node.entry = from.entry;
    node.size = from.size;
  }

  Budget& budget_;
  FileTree nodes_;
  /// The hard links whose data may still come, by the node that they link to.
  std::map<std::size_t, std::vector<std::size_t>> empty_links_;
};

}  // namespace

ArchiveIndex index_archive(Bytes& source, Packing packing, Budget& budget) {
  // A zip's names come from its central directory, as raw bytes. libarchive would need a locale to
  // decode them. They are paired with its entries by position, so the two counts must agree.
  std::optional<std::vector<std::string>> zip_names;
  if (packing == Packing::zip) zip_names = read_zip_names(source, budget.limits().members);
  const auto mismatch = [] { return damaged_archive("the zip's members overlap"); };

  // A compressed tar cannot seek, so going back to a file means unpacking it all again.
  constexpr std::uint64_t kCacheBytes = 4 * kMiB;
  std::uint64_t room = packing == Packing::gzip || packing == Packing::compressed ? kCacheBytes : 0;
  std::map<std::size_t, std::string> cached;
  IndexBuilder index(budget);
  ArchivePass pass(source, packing, budget);
  while (archive_entry* entry = pass.next()) {
    const std::size_t number = pass.position().entry;
    if (zip_names && number > zip_names->size()) throw mismatch();
    const char* name = zip_names ? (*zip_names)[number - 1].c_str() : archive_entry_pathname(entry);
    index.add(checked_name(name), entry, number);
    const auto size = static_cast<std::uint64_t>(archive_entry_size(entry));
    if (size == 0 || size > room || archive_entry_filetype(entry) != AE_IFREG ||
        !is_likely_read(name))
      continue;
    room -= size;
    std::string& data = cached.emplace(number, std::string(size, '\0')).first->second;
    pass.read({number, 0}, data.data(), size);
  }
  if (zip_names && pass.position().entry != zip_names->size()) throw mismatch();
  return {index.finish(), std::move(cached)};
}

}  // namespace optype_collector::internal
