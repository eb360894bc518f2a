#include "sources/member.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "archives/archive.h"
#include "sources/git_view.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

class MemberBytes : public Bytes {
 public:
  explicit MemberBytes(const Member& file)
      : archive_(file.archive), node_(archive_->node(file.node)) {}

  [[nodiscard]] std::uint64_t size() const override { return node_.size; }

  void read(std::uint64_t offset, char* out, std::size_t count) override {
    archive_->read(node_, offset, out, count);
  }

 private:
  std::shared_ptr<Archive> archive_;
  const TreeNode& node_;
};

Member member_listed_in(const std::string& folder, const dirent64& item) {
  std::string path = child_path(folder, item.d_name);
  if (item.d_type == DT_REG) return {std::move(path), FileType::file};
  if (item.d_type == DT_DIR) return {std::move(path), FileType::folder};
  // Some file systems give no type, so the link has to be asked about.
  struct stat info {};
  const bool is_link = ::lstat(path.c_str(), &info) == 0 && S_ISLNK(info.st_mode);
  return {path, file_status(path).type, is_link};
}

InputError link_out_of_archive() {
  return {code::kDanglingLink, "it is a link that leads to nothing inside the archive",
          "Pack with tar --dereference, or name the folder."};
}

}  // namespace

bool Member::is_hidden() const {
  const std::string_view own = name();
  return own == "__MACOSX" || (starts_with(own, ".") && own != "..");
}

const Member* Folder::find(std::string_view name) const {
  // All paths start with that of the folder, so the start of the name is looked for only once. At
  // an archive's root there is no `/`, and `npos + 1` is 0.
  const std::size_t start = members.empty() ? 0 : members[0].path.rfind('/') + 1;
  return first_where(members, [&](const Member& each) {
    return std::string_view(each.path).substr(start) == name;
  });
}

bool is_on_disk(const Member& member) {
  return !member.archive && (!member.view || member.view->is_on_disk());
}

std::vector<Member> members_in_tree(const Member& folder, const FileTree& tree) {
  std::vector<Member> members;
  for (const auto& [name, index] : tree[folder.node].children) {
    const TreeNode& node = tree[index];
    // A tree gives every link the type `broken`, and keeps what it leads to in `target`.
    members.push_back({child_path(folder.path, name), tree[node.target].type,
                       node.type == FileType::broken, folder.archive, node.target, folder.view});
  }
  return members;
}

Member disk_member(const std::string& path) { return {path, file_status(path).type}; }

Member root_of(std::shared_ptr<Archive> archive) {
  return {"", FileType::folder, /*is_link=*/false, std::move(archive), kRootNode};
}

Location location_of(const Member& member) {
  if (!member.archive) return {{}, member.path};
  return {member.archive->containers(), member.path};
}

FileId id_of(const Member& member) {
  if (member.view) return member.view->id_of(member);
  // The archive's number is inverted, so that it cannot equal a real device number.
  return member.archive ? FileId(~member.archive->number(), member.node)
                        : file_status(member.path).id;
}

TreeNumber tree_of(const Member& member) {
  return member.archive ? member.archive->number() : kDiskTree;
}

Folder list_folder(const std::string& path) {
  // Through `/.`, so that a folder which may be listed but not entered fails here, as a whole.
  const Descriptor folder(::open((path + "/.").c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!folder.is_open()) {
    const int error_number = errno;
    // ENOENT may come from a dangling link, which gets an error of its own.
    throw error_number == ENOENT ? why_unreadable(file_status(path)) : system_failure(error_number);
  }
  struct stat info {};
  if (::fstat(folder.number(), &info) != 0) throw system_failure(errno);
  Folder result{{info.st_dev, info.st_ino}, {}};
  // `opendir` would ask for the status once more, and allocate for each of 10,000 folders.
  constexpr std::size_t kListingBytes = 32768;
  alignas(dirent64) std::array<char, kListingBytes> items;
  while (const long size = ::syscall(SYS_getdents64, folder.number(), items.data(), items.size())) {
    if (size < 0) throw system_failure(errno);
    for (const char* at = items.data(); at < items.data() + size;) {
      const auto& item = *reinterpret_cast<const dirent64*>(at);
      const std::string_view name = item.d_name;
      if (name != "." && name != "..") result.members.push_back(member_listed_in(path, item));
      at += item.d_reclen;
    }
  }
  std::sort(result.members.begin(), result.members.end(),
            [](const Member& left, const Member& right) { return left.path < right.path; });
  return result;
}

std::vector<Member> try_list_folder(const std::string& path) {
  try {
    return is_folder(path) ? list_folder(path).members : std::vector<Member>();
  } catch (const InputError&) {
    return {};
  }
}

Folder list(const Member& folder) {
  if (folder.view) return folder.view->list(folder);
  if (!folder.archive) return list_folder(folder.path);
  if (folder.type != FileType::folder) throw link_out_of_archive();
  return {id_of(folder), members_in_tree(folder, folder.archive->tree())};
}

std::unique_ptr<Bytes> open(const Member& file) {
  if (file.view) return file.view->open(file);
  if (!file.archive) return std::make_unique<InputFile>(file.path, file.type);
  if (file.type == FileType::broken) throw link_out_of_archive();
  // An empty status gives the error "it is not a regular file".
  if (file.type != FileType::file) throw why_unreadable({});
  return std::make_unique<MemberBytes>(file);
}

std::string read_text(const Member& file) {
  std::string text;
  read_all(*open(file), text);
  return text;
}

std::optional<std::string> try_read_text(const Member& file) {
  try {
    return file.type == FileType::file ? std::optional(read_text(file)) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace optype_collector::internal
