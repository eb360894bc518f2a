#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "cann/layout.h"
#include "cpp/macros.h"
#include "model/package.h"
#include "opdef/project_macros.h"
#include "sources/member.h"
#include "sources/sightings.h"

namespace optype_collector::internal {

/// The headers below these skipped folders. What cannot be listed there is passed over, since the
/// report says that the folder was skipped.
std::vector<Member> headers_below(std::vector<Member> folders,
                                  const std::function<bool(const Member&)>& excludes);

/// Reads C++ files with the headers that they include in quotes.
class HeaderFinder {
 public:
  /// A header is the one beside the file, or else the only one of `files` whose path ends that
  /// way. If `looks_on_disk`, one beside the file need not be among them.
  HeaderFinder(std::vector<const Member*> files, bool looks_on_disk, Budget& budget);

  /// Reads each with all that it includes, a level at a time, so that an archive is read from
  /// front to back. A header that cannot be read is not found. Throws OverBudget.
  void read(std::vector<const Member*> files, bool keeps_text = true);

  /// For one of those files. Throws InputError if it could not be read.
  [[nodiscard]] const CppFile& text_of(const Member& file) const;
  [[nodiscard]] bool has_read(const Member& file) const { return entries_.count(&file) != 0; }
  /// The file that `file` means by `#include "name"`; null if there is none, or there are several.
  const Member* header_of(const Member& file, std::string_view name);
  /// The headers that were found only on disk.
  [[nodiscard]] const std::deque<Member>& found_on_disk() const { return on_disk_; }

 private:
  struct Entry {
    CppFile file;
    std::vector<std::string> includes;
    std::optional<InputError> failure;
    bool is_read = false;
  };

  std::vector<const Member*> unindexed_;  ///< many projects need no header
  std::unordered_multimap<std::string_view, const Member*> by_name_;
  bool looks_on_disk_;
  Budget& budget_;
  std::deque<Member> on_disk_;
  std::map<const Member*, Entry> entries_;
};

/// Gathers the source files under one PATH into one package.
class SourceCollector {
 public:
  explicit SourceCollector(std::shared_ptr<Budget> budget) : budget_(std::move(budget)) {}

  /// Says whether its name makes the file source, which is then read. Any other is only noted.
  bool offer(const Member& file, const SourceFolder& folder, ReadQueue& reads);

  /// The files on disk that were taken, which no report may replace.
  [[nodiscard]] std::vector<std::string> paths_on_disk() const;

  [[nodiscard]] bool has_cpp_files() const;

  /// Once the queues have run: reads again, with macros and headers, the files that need them.
  /// `lent` are the headers of skipped folders. A PATH that is a file has its headers on disk.
  void expand_macros(std::vector<Member> lent, bool is_path_a_file);

  /// After that: takes the public APIs from each operator whose CMake file rules them out.
  void apply_aclnn_types();

  /// After that: the trees that hold source which declares an operator.
  [[nodiscard]] std::set<TreeNumber> find_checkouts() const;

  /// After those: a package for each root, or none if there is no checkout. The first root is
  /// PATH, and a file belongs to the nearest one above it. `taken` may be null, or has the files
  /// that another PATH gave. They are left out, and this PATH's are added.
  std::vector<Package> finish(const std::vector<SourceRoot>& roots,
                              const std::set<TreeNumber>& checkouts, TakenSources* taken,
                              Diagnostics& diagnostics);

 private:
  struct File {
    Member member;
    SourceFolder::FileForm form;
    SourceFolder folder;
    WordSketch words = 0;
    std::unique_ptr<CppSource> source = {};  ///< null for the many files that say nothing
    std::unique_ptr<Diagnostic> gap = {};
  };

  void read(File& file, std::string& buffer) const;
  void adopt_included_lists();
  void lend(std::vector<Member> headers);
  void adopt_included_operators();
  void find_kept_wrappers();
  static bool take(File& file, const std::string& path, TakenSources& taken);
  std::vector<File*> files_to_expand(const ProjectMacros& macros);
  void report_hidden_names();
  [[nodiscard]] std::vector<const CppSource*> sources() const;
  /// The C++ files that count, and then those that are lent, if asked.
  [[nodiscard]] std::vector<const Member*> cpp_members(bool with_lent) const;

  std::shared_ptr<Budget> budget_;
  std::deque<File> files_;  ///< a deque, since queued jobs point into it while it grows
  std::vector<Member> cmake_files_;
  std::vector<Member> other_files_;  ///< a C++ file may include any of these as a list
  std::deque<File> lent_;            ///< these declare nothing
};

}  // namespace optype_collector::internal
