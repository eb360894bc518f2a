#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "files/file_tree.h"
#include "files/files.h"
#include "formats/bytes.h"
#include "model/package.h"
#include "optype_collector/declaration.h"
#include "util/paths.h"

namespace optype_collector::internal {

class Archive;
class GitView;

/// A tree is the folders on disk, which have the number 0, or the content of one archive.
using TreeNumber = std::uint64_t;

/// A file or folder: on disk, in an archive or in a commit. Whatever walks members cannot tell
/// those apart, which is why a folder, an archive of it and a commit of it give the same result.
struct Member {
  std::string path;                   ///< on disk, or inside the archive
  FileType type = FileType::missing;  ///< of what it leads to, if it is a link
  bool is_link = false;
  std::shared_ptr<Archive> archive = {};  ///< null on disk
  std::size_t node = 0;                   ///< in its archive or its commit
  /// Null unless it is seen through git. Its path is then still that of the file on disk.
  std::shared_ptr<GitView> view = {};

  [[nodiscard]] std::string_view name() const { return file_name(path); }
  [[nodiscard]] bool is_hidden() const;
};

/// What git knows of the paths below a folder, and a listing does not show. They are relative to
/// that folder. Each path is told of by only one of the folders above it.
struct GitFacts {
  std::vector<std::string> submodules = {};
  std::vector<std::string> sparse = {};  ///< the files that a sparse checkout leaves out
};

struct Folder {
  FileId id;
  std::vector<Member> members;               ///< by name, hidden ones too
  std::shared_ptr<const GitFacts> git = {};  ///< null unless git answers for this folder

  /// Null if it has no member of this name.
  [[nodiscard]] const Member* find(std::string_view name) const;
};

/// The files of a checkout as git has them: those on disk that it does not ignore, or those of a
/// commit. The functions below ask a member's view, if it has one, in place of the disk.
class GitView {
 public:
  GitView() = default;
  virtual ~GitView() = default;
  GitView(const GitView&) = delete;
  GitView& operator=(const GitView&) = delete;

  [[nodiscard]] virtual bool is_on_disk() const = 0;
  /// What stands for this path on disk.
  virtual Member member_at(const std::string& path) = 0;
  [[nodiscard]] virtual FileId id_of(const Member& member) const = 0;
  /// Any thread may call it. Throws InputError.
  virtual Folder list(const Member& folder) = 0;
  /// Throws InputError.
  virtual std::unique_ptr<Bytes> open(const Member& file) = 0;
  /// Says that the file will be opened, after those that were announced before it.
  virtual void announce(const Member& /*file*/) {}
};

inline bool is_on_disk(const Member& member) {
  return !member.archive && (!member.view || member.view->is_on_disk());
}

/// The members of a folder that is a node of a tree, each like `folder` in all else.
std::vector<Member> members_in_tree(const Member& folder, const FileTree& tree);

Member disk_member(const std::string& path);
Member root_of(std::shared_ptr<Archive> archive);

Location location_of(const Member& member);
using optype_collector::path_of;
inline std::string path_of(const Member& member) { return path_of(location_of(member)); }
FileId id_of(const Member& member);
TreeNumber tree_of(const Member& member);

/// For a folder on disk that need not be there; nothing if it cannot be listed.
std::vector<Member> try_list_folder(const std::string& path);

// These throw InputError, and in an archive also OverBudget.

Folder list_folder(const std::string& path);
Folder list(const Member& folder);
std::unique_ptr<Bytes> open(const Member& file);
std::string read_text(const Member& file);

/// Nothing if it cannot be read.
std::optional<std::string> try_read_text(const Member& file);

/// Reads that a walk has put off, so that they can be done in the cheapest order: files on disk on
/// several threads, and those of an archive or a commit from front to back.
class ReadQueue {
 public:
  /// `buffer` is scratch space that its thread reuses.
  using Job = std::function<void(std::string& buffer)>;

  /// The job may start at once on another thread, so it must write only to a slot of its own.
  void add(const Member& member, Job job);

  /// The job runs on the thread that calls `run`.
  void add_serial(const Member& member, Job job);

  /// Returns when every job is done, and throws what a job threw.
  void run();

 private:
  struct SerialJob {
    std::shared_ptr<Archive> archive;  ///< null on disk
    std::pair<TreeNumber, std::size_t> order;
    Job job;
  };

  /// Takes parallel jobs until none is waiting.
  void drain();

  std::mutex mutex_;
  std::deque<Job> parallel_;
  std::size_t added_ = 0;
  std::vector<SerialJob> serial_;
  /// Reads while the walk goes on. Last, so that it ends before the rest is freed.
  std::future<void> early_reader_;
};

}  // namespace optype_collector::internal
