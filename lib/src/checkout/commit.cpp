#include "checkout/commit.h"

#include <fmt/format.h>

#include <charconv>
#include <deque>
#include <map>
#include <mutex>
#include <set>

#include "checkout/git_folder.h"
#include "model/input_limits.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// A file's content. Of a file over the size limit only the start is kept, which is enough to tell
/// whether it is an archive.
class BlobBytes : public Bytes {
 public:
  BlobBytes(std::string kept, std::uint64_t size) : kept_(std::move(kept)), size_(size) {}

  [[nodiscard]] std::uint64_t size() const override { return size_; }
  void read(std::uint64_t offset, char* out, std::size_t count) override {
    if (offset + count > kept_.size()) throw size_limit("a file of a commit", kMaxFileBytes);
    kept_.copy(out, count, offset);
  }

 private:
  std::string kept_;
  std::uint64_t size_;
};

/// Has git send the contents of files, in the order in which they were asked for.
class BlobStream {
 public:
  BlobStream(Git& git, const std::string& repository)
      : process_(git, repository, {"cat-file", "--batch"}) {}

  /// Requests are told apart by the address of `object`, since two files may have one content. So
  /// the string must outlive the stream.
  void request(const std::string& object) {
    process_.send(object + '\n');
    requested_.push_back(&object);
  }

  [[nodiscard]] bool has_request_for(const std::string& object) const {
    return contains(requested_, &object);
  }

  /// The content of a requested file. Those that were requested before it are dropped. Throws
  /// InputError.
  std::unique_ptr<Bytes> take(const std::string& object) {
    while (requested_.front() != &object) take_next();
    return take_next();
  }

 private:
  /// Git answers `OBJECT blob SIZE`, the content and a line break, or else `OBJECT missing`.
  std::unique_ptr<Bytes> take_next() {
    const std::string& object = *requested_.front();
    requested_.pop_front();
    std::string_view header = process_.read_until('\n');
    const std::string_view answered_object = take_until(header, ' ');
    if (answered_object != object) throw process_.unexpected_output();
    if (header == "missing") throw InputError(code::kUnreadable, "git lacks the object " + object);
    std::uint64_t size = 0;
    const std::string_view type = take_until(header, ' ');
    const std::errc parsed = std::from_chars(header.data(), header.data() + header.size(), size).ec;
    if (type != "blob" || parsed != std::errc()) throw process_.unexpected_output();

    constexpr std::uint64_t kKeptOfLargeFile = 65536;
    const std::uint64_t wanted = size > kMaxFileBytes ? kKeptOfLargeFile : size;
    std::string kept;
    kept.reserve(wanted);
    for (std::uint64_t left = size; left > 0;) {
      const std::string_view some = process_.read_some(left);
      kept += some.substr(0, wanted - kept.size());
      left -= some.size();
    }
    const std::string_view end = process_.read_some(1);
    if (end != "\n") throw process_.unexpected_output();
    return std::make_unique<BlobBytes>(std::move(kept), size);
  }

  GitProcess process_;
  std::deque<const std::string*> requested_;
};

/// The repository of the commit, or that of one of its submodules.
struct Repository {
  std::string folder;
  std::string commit;
  std::optional<BlobStream> announced = {};  ///< for the files that a walk said it would open
  std::optional<BlobStream> on_demand = {};  ///< for a file that is needed out of turn
};

/// The error for a commit that git could not give in full, with the command that fetches the rest.
InputError files_not_at_hand(const Repository& repository, const InputError& failure) {
  constexpr std::string_view kEmptySha1Tree = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";
  constexpr std::string_view kEmptySha256Tree =
      "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321";
  const std::string_view empty_tree =
      repository.commit.size() == kEmptySha1Tree.size() ? kEmptySha1Tree : kEmptySha256Tree;
  // To compare a commit with the empty tree, git fetches all of its files in one request.
  const std::string diff = fmt::format("diff --shortstat {} {}", empty_tree, repository.commit);
  return {
      code::kBadBase,
      fmt::format("not all of its files are at hand, as in a partial clone ({})", failure.what()),
      Fix{{}, git_command(repository.folder, diff)}};
}

/// The commit of each submodule, by its path in its repository.
using SubmoduleCommits = std::map<std::string, std::string>;

/// The folders that may have the commit of the submodule that was at `path` in the repository at
/// `top`. That path comes first. The submodule may have been moved since, so the folders of today's
/// submodules follow, except those that the commit had too, which are `earlier`.
std::vector<std::string> checkouts_to_ask(const std::string& top, const std::string& path,
                                          const SubmoduleCommits& earlier) {
  std::vector<std::string> folders = {child_path(top, path)};
  for (const std::string& each : registered_submodules(top)) {
    if (earlier.count(each) == 0) folders.push_back(child_path(top, each));
  }
  remove_where(folders,
               [](const std::string& each) { return !is_there(child_path(each, ".git")); });
  return folders;
}

/// A file's content, and the repository that has it.
struct Blob {
  std::string object;
  Repository* repository;
};

/// Lists the whole commit at once, and reads a file's content only when it is asked for.
class CommitFiles final : public Commit, public std::enable_shared_from_this<CommitFiles> {
 public:
  CommitFiles(std::shared_ptr<Git> git, std::string top, const std::string& commit)
      : git_(std::move(git)), top_(std::move(top)), tree_(1) {
    try {
      add_commit("", top_, commit);
    } catch (const InputError& failure) {
      throw files_not_at_hand(repositories_.front(), failure);
    }
  }

  [[nodiscard]] std::optional<InputError> failure() const override { return failure_; }
  [[nodiscard]] bool is_on_disk() const override { return false; }

  Member member_at(const std::string& path) override {
    const std::string real = real_path(path);
    if (!is_within(real, top_)) return {path};
    const std::lock_guard<std::mutex> lock(mutex_);
    std::size_t node = 0;
    for (const std::string_view name : path_parts(std::string_view(real).substr(top_.size()))) {
      const auto child = tree_[node].children.find(name);
      if (child == tree_[node].children.end()) return {path};
      node = follow(child->second);
    }
    Member member{path, tree_[node].type};
    member.node = node;
    member.view = shared_from_this();
    return member;
  }

  [[nodiscard]] FileId id_of(const Member& member) const override {
    // A commit's files have no inode, so the node stands in for one. The made-up device keeps them
    // apart from files on disk.
    constexpr std::uint64_t kNoDevice = ~std::uint64_t{0};
    return {kNoDevice, member.node};
  }

  Folder list(const Member& folder) override {
    if (folder.type != FileType::folder) throw link_out_of_commit();
    const std::lock_guard<std::mutex> lock(mutex_);
    auto facts = std::make_shared<GitFacts>();
    for (const auto& [name, node] : tree_[folder.node].children) {
      follow(node);
      if (submodules_.count(node) != 0) facts->submodules.push_back(name);
    }
    return {id_of(folder), members_in_tree(folder, tree_), std::move(facts)};
  }

  std::unique_ptr<Bytes> open(const Member& file) override {
    if (file.type == FileType::broken) throw link_out_of_commit();
    if (file.type != FileType::file) throw why_unreadable({});
    const std::lock_guard<std::mutex> lock(mutex_);
    return content_of(tree_[file.node]);
  }

  void announce(const Member& file) override {
    const std::lock_guard<std::mutex> lock(mutex_);
    if (file.type != FileType::file || failure_) return;
    const Blob& blob = blob_of(tree_[file.node]);
    try {
      stream(blob.repository->announced, blob).request(blob.object);
    } catch (const InputError& failure) {
      failure_ = files_not_at_hand(*blob.repository, failure);
    }
  }

 private:
  static InputError link_out_of_commit() {
    return {code::kDanglingLink, "it is a link that leads to nothing inside the commit"};
  }

  /// The node that this one leads to. A link is read only when a walk comes to it, since a partial
  /// clone may lack those that lie elsewhere.
  std::size_t follow(std::size_t node) {
    return resolve_link(tree_, node, [this](std::size_t each) { return read_link_once(each); });
  }

  /// The text of a link. It is empty for any other node, and for a link that was asked for before.
  std::string read_link_once(std::size_t node) {
    if (tree_[node].type != FileType::broken) return {};
    const bool is_unread = read_links_.insert(node).second;
    if (!is_unread) return {};
    try {
      std::string buffer;
      return std::string(read_all(*content_of(tree_[node]), buffer));
    } catch (const InputError&) {
      return {};  // The link dangles. If git is the cause, failure() says so.
    }
  }

  /// Adds the files of a commit at `place`, which is relative to the top. `folder` is today's
  /// checkout of its repository. Throws InputError.
  void add_commit(const std::string& place, const std::string& folder, const std::string& commit) {
    constexpr std::string_view kLinkMode = "120000";
    Repository& repository = repositories_.emplace_back();
    repository.folder = folder;
    repository.commit = commit;
    GitProcess process(*git_, folder, {"ls-tree", "-z", "-r", "--full-tree", commit});
    SubmoduleCommits submodules;
    const std::string listing = process.read_to_end();
    if (!listing.empty() && listing.back() != '\0') throw process.unexpected_output();
    // An entry is `MODE TYPE OBJECT`, a tab, and the path.
    for (std::string_view rest = listing; !rest.empty();) {
      std::string_view entry = take_until(rest, '\0');
      const std::string_view mode = take_until(entry, ' ');
      // The type is dropped, since the mode tells a file, a link and a submodule apart.
      take_until(entry, ' ');
      const std::string object(take_until(entry, '\t'));
      if (!is_object_name(object) || entry.empty()) throw process.unexpected_output();
      const std::string path = child_path(place, entry);
      const std::size_t node = add_path(tree_, path_parts(path));
      if (mode == kSubmoduleMode) {
        submodules_.insert(node);
        submodules.emplace(entry, object);
        continue;
      }
      blobs_.push_back({object, &repository});
      // A tree gives every link the type `broken`. `follow` finds its target when that is needed.
      tree_[node].type = mode == kLinkMode ? FileType::broken : FileType::file;
      tree_[node].entry = blobs_.size();
    }
    for (const auto& [path, object] : submodules)
      add_submodule(child_path(place, path), checkouts_to_ask(folder, path, submodules), object);
  }

  /// Reads the commit from the first of `checkouts` that has it. If none has, the submodule stays
  /// empty, and the walk reports that.
  void add_submodule(const std::string& place, const std::vector<std::string>& checkouts,
                     const std::string& commit) {
    for (const std::string& folder : checkouts) {
      try {
        return add_commit(place, folder, commit);
      } catch (const InputError&) {
        continue;
      }
    }
  }

  /// A node's `entry` counts from 1.
  [[nodiscard]] const Blob& blob_of(const TreeNode& file) const { return blobs_[file.entry - 1]; }

  /// The stream in `slot`, which is started on first use.
  BlobStream& stream(std::optional<BlobStream>& slot, const Blob& blob) {
    return slot ? *slot : slot.emplace(*git_, blob.repository->folder);
  }

  std::unique_ptr<Bytes> content_of(const TreeNode& file) {
    // After a failure git is asked nothing more, and every file gives that error.
    if (failure_) throw InputError(*failure_);
    const Blob& blob = blob_of(file);
    std::optional<BlobStream>& announced = blob.repository->announced;
    try {
      if (announced && announced->has_request_for(blob.object)) return announced->take(blob.object);
      BlobStream& on_demand = stream(blob.repository->on_demand, blob);
      on_demand.request(blob.object);
      return on_demand.take(blob.object);
    } catch (const InputError& failure) {
      failure_ = files_not_at_hand(*blob.repository, failure);
      throw;
    }
  }

  std::shared_ptr<Git> git_;
  std::string top_;
  std::mutex mutex_;  ///< guards the members below, since any thread may list a folder
  FileTree tree_;
  std::set<std::size_t> read_links_;
  std::deque<Blob> blobs_;  ///< by the `entry` of their nodes
  std::deque<Repository> repositories_;
  std::set<std::size_t> submodules_;  ///< their nodes
  std::optional<InputError> failure_;
};

}  // namespace

std::shared_ptr<Commit> open_commit(std::shared_ptr<Git> git, const std::string& top,
                                    const std::string& commit) {
  return std::make_shared<CommitFiles>(std::move(git), top, commit);
}

}  // namespace optype_collector::internal
