#include "checkout/work_tree.h"

#include <filesystem>
#include <map>
#include <mutex>
#include <system_error>
#include <unordered_set>

#include "cann/source_layout.h"
#include "checkout/git_folder.h"
#include "sources/git_view.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// What git's index has below one folder.
class GitIndex {
 public:
  /// Throws InputError.
  GitIndex(Git& git, const std::string& folder) {
    GitProcess process(git, folder, {"ls-files", "-z", "-t", "--stage"});
    text_ = process.read_to_end();
    if (!text_.empty() && text_.back() != '\0') throw process.unexpected_output();
    constexpr std::size_t kUsualEntryBytes = 64;
    tracked_.reserve(text_.size() / kUsualEntryBytes);
    for (std::string_view rest = text_; !rest.empty();) {
      const bool is_entry = add_entry(take_until(rest, '\0'), folder);
      if (!is_entry) throw process.unexpected_output();
    }
  }

  /// A folder is tracked if anything below it is.
  [[nodiscard]] bool tracks(std::string_view path) const { return tracked_.count(path) != 0; }
  [[nodiscard]] bool is_empty() const { return tracked_.empty(); }
  [[nodiscard]] bool has_cpp_file() const { return has_cpp_file_; }
  [[nodiscard]] const GitFacts& facts() const { return facts_; }

 private:
  /// An entry is `TAG MODE OBJECT STAGE`, a tab, and the path. Returns false for anything else.
  bool add_entry(std::string_view entry, const std::string& folder) {
    constexpr std::string_view kSkipWorkTreeTag = "S";
    const std::string_view tag = take_until(entry, ' ');
    const std::string_view mode = take_until(entry, ' ');
    const std::string_view object = take_until(entry, ' ');
    take_until(entry, '\t');
    const std::string_view path = entry;
    if (tag.size() != 1 || !is_object_name(object) || path.empty()) return false;

    // The tag marks what a sparse checkout leaves out. But users also give it to a file that they
    // keep their own version of, so only the disk can tell.
    if (tag == kSkipWorkTreeTag && !is_there(child_path(folder, path)))
      facts_.sparse.emplace_back(path);
    if (mode == kSubmoduleMode) facts_.submodules.emplace_back(path);
    has_cpp_file_ =
        has_cpp_file_ || SourceFolder().form_of(file_name(path)) == SourceFolder::FileForm::cpp;
    add_with_folders(path);
    return true;
  }

  /// Stops at a folder that is known already, since those above it are known too.
  void add_with_folders(std::string_view path) {
    while (true) {
      const bool is_new = tracked_.insert(path).second;
      if (!is_new || !contains(path, '/')) return;
      path = path.substr(0, path.rfind('/'));
    }
  }

  std::string text_;
  std::unordered_set<std::string_view> tracked_;
  GitFacts facts_;
  bool has_cpp_file_ = false;
};

/// The real path that a link leads to, even if nothing is there.
std::string end_of_link(const std::string& link) {
  constexpr int kMostHops = 40;  // as Linux has it
  std::string path = real_path(link);
  for (int hop = 0; hop < kMostHops; ++hop) {
    std::error_code is_no_link;
    const std::string next = std::filesystem::read_symlink(path, is_no_link).string();
    if (is_no_link) break;
    path = real_path(resolved_in(parent_path(path), next));
  }
  return path;
}

InputError unknown_sparse_checkout(const InputError& failure) {
  return {code::kSparseCheckout,
          std::string("it is in a sparse checkout, and git cannot say what that leaves out: ") +
              failure.what(),
          failure.fix()};
}

/// The part of one repository's work tree that lies in one folder. Listing all that git does not
/// ignore would take git as long as our whole walk takes us. So we walk, and ask git only about
/// what its index lacks, which in a clean checkout is nothing.
class WorkTree final : public GitView, public std::enable_shared_from_this<WorkTree> {
 public:
  WorkTree(std::shared_ptr<Git> git, const std::string& root)
      : git_(std::move(git)),
        root_(root),
        prefix_(child_path(root, "")),
        top_(repository_around(root)),
        is_sparse_(!top_.empty() && is_sparse_checkout(top_)) {
    try {
      if (!top_.empty()) index_.emplace(*git_, root);
    } catch (const InputError& failure) {
      // Without git we read all that is on disk, which can only find more. But a sparse checkout
      // lacks files, and only git knows which.
      if (is_sparse_) {
        refusal_ = unknown_sparse_checkout(failure);
      } else {
        git_->note_failure(failure);
      }
    }
  }

  [[nodiscard]] bool tracks_cpp_file() const { return index_ && index_->has_cpp_file(); }
  void treat_ignored_files_as(IgnoredFiles ignored) { ignored_ = ignored; }

  [[nodiscard]] bool is_on_disk() const override { return true; }
  Member member_at(const std::string& path) override { return disk_member(path); }
  [[nodiscard]] FileId id_of(const Member& member) const override {
    return file_status(member.path).id;
  }
  std::unique_ptr<Bytes> open(const Member& file) override {
    return std::make_unique<InputFile>(file.path, file.type);
  }

  Folder list(const Member& member) override {
    Folder folder = list_folder(member.path);
    const bool is_other_repository = member.path != root_ && folder.find(".git") != nullptr;
    (is_other_repository ? repository_at(member.path) : *this).apply_to(folder, member);
    return folder;
  }

 private:
  /// The work tree of a submodule or another clone, which has its own index and ignore rules.
  WorkTree& repository_at(const std::string& path) {
    const std::lock_guard<std::mutex> lock(mutex_);
    std::shared_ptr<WorkTree>& inner = inner_[path];
    if (!inner) {
      inner = std::make_shared<WorkTree>(git_, path);
      inner->treat_ignored_files_as(ignored_);
    }
    return *inner;
  }

  /// Adds what git knows to the listing of the folder `own`, and removes what git ignores.
  void apply_to(Folder& folder, const Member& own) {
    if (refusal_) throw InputError(*refusal_);
    if (index_) {
      // The root reports for all tracked folders, so those get empty facts. An untracked one, such
      // as an unpacked download, gets none, and the walk then reads its `.gitmodules`.
      if (own.path == root_ && !index_->is_empty())
        folder.git = std::make_shared<GitFacts>(index_->facts());
      if (own.path != root_ && index_->tracks(relative_path(own))) folder.git = no_facts_;
      if (ignored_ == IgnoredFiles::left_out) remove_ignored(folder.members);
      if (is_sparse_ && folder.git) add_sparse_files_behind_links(folder);
    }
    // Git says nothing of what lies behind a link, and a file is read as any other on disk.
    for (Member& member : folder.members) {
      if (member.type == FileType::folder && !member.is_link) member.view = shared_from_this();
    }
  }

  /// A walk follows links, so it also misses what a sparse checkout leaves out where they lead.
  void add_sparse_files_behind_links(Folder& folder) {
    for (const Member& link : folder.members) {
      if (!link.is_link) continue;
      const std::string target = end_of_link(link.path);
      if (!is_within(target, top_)) continue;
      auto facts = std::make_shared<GitFacts>(*folder.git);
      for (const std::string& each : all_sparse_files()) {
        const std::string file = child_path(top_, each);
        if (is_within(file, target))
          facts->sparse.push_back(std::string(link.name()) + file.substr(target.size()));
      }
      folder.git = std::move(facts);
    }
  }

  /// What the sparse checkout leaves out of the whole repository, relative to its top.
  const std::vector<std::string>& all_sparse_files() {
    const std::lock_guard<std::mutex> lock(mutex_);
    if (!all_sparse_files_) all_sparse_files_ = GitIndex(*git_, top_).facts().sparse;
    return *all_sparse_files_;
  }

  [[nodiscard]] std::string_view relative_path(const Member& member) const {
    return std::string_view(member.path)
        .substr(starts_with(member.path, prefix_) ? prefix_.size() : 0);
  }

  void remove_ignored(std::vector<Member>& members) {
    // Each path gets `./` in front, since git takes a leading colon for the start of a pattern.
    std::vector<std::string> untracked;
    for (const Member& member : members) {
      if (!index_->tracks(relative_path(member)) && member.name() != ".git")
        untracked.push_back("./" + std::string(relative_path(member)));
    }
    if (untracked.empty()) return;
    const std::vector<std::string> ignored = ignored_among(untracked);
    remove_where(members, [&](const Member& member) {
      return contains_sorted(ignored, "./" + std::string(relative_path(member)));
    });
  }

  /// The paths that git ignores, in their given order, so sorted paths give a sorted result. Once
  /// git has failed there are none, so that every file is read.
  std::vector<std::string> ignored_among(const std::vector<std::string>& paths) {
    const std::lock_guard<std::mutex> lock(mutex_);
    std::vector<std::string> ignored;
    if (has_check_ignore_failed_) return ignored;
    try {
      // With `--verbose --non-matching`, git answers for every path, so we know how many answers to
      // wait for.
      if (!check_ignore_)
        check_ignore_.emplace(
            *git_, root_,
            std::vector<std::string>{"check-ignore", "-z", "--stdin", "--no-index", "--verbose",
                                     "--non-matching"});
      for (const std::string& path : paths) check_ignore_->send(path + '\0');
      for (const std::string& path : paths) {
        const bool is_ignored = read_answer_for(path);
        if (is_ignored) ignored.push_back(path);
      }
      return ignored;
    } catch (const InputError& failure) {
      git_->note_failure(failure);
      has_check_ignore_failed_ = true;
      return {};
    }
  }

  /// Returns whether git ignores the path. An answer is the file, the line and the text of the last
  /// rule that matches, and then the path.
  bool read_answer_for(const std::string& path) {
    check_ignore_->read_until('\0');
    const bool has_line = !check_ignore_->read_until('\0').empty();
    const std::string rule(check_ignore_->read_until('\0'));
    const std::string_view answered_path = check_ignore_->read_until('\0');
    // A matching rule gives both a line and a text, and no match gives neither. A rule such as
    // `!keep.cpp` matches a file in order to keep it.
    if (answered_path != path || has_line == rule.empty()) throw check_ignore_->unexpected_output();
    return has_line && rule.front() != '!';
  }

  std::shared_ptr<Git> git_;
  std::string root_;
  std::string prefix_;  ///< what the path of each member starts with
  std::string top_;     ///< of the repository, as a real path; empty outside one
  bool is_sparse_;
  std::optional<InputError> refusal_;  ///< why no folder may be listed
  std::optional<GitIndex> index_;      ///< nothing outside a repository, or if git cannot answer
  IgnoredFiles ignored_ = IgnoredFiles::read;
  std::shared_ptr<const GitFacts> no_facts_ = std::make_shared<GitFacts>();

  std::mutex mutex_;  ///< guards the members below
  std::optional<GitProcess> check_ignore_;
  bool has_check_ignore_failed_ = false;
  std::optional<std::vector<std::string>> all_sparse_files_;
  std::map<std::string, std::shared_ptr<WorkTree>> inner_;
};

}  // namespace

Member work_tree_member(const std::string& path, std::shared_ptr<Git> git, IgnoredFiles ignored) {
  Member member = disk_member(path);
  if (member.type != FileType::folder) return member;
  const auto tree = std::make_shared<WorkTree>(std::move(git), path);
  // A PATH with no tracked C++, such as `build_out`, is there for what a build made. Git normally
  // ignores that, so such a PATH is read whole.
  if (tree->tracks_cpp_file()) tree->treat_ignored_files_as(ignored);
  member.view = tree;
  return member;
}

}  // namespace optype_collector::internal
