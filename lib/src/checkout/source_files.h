#pragma once

#include <deque>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "cann/source_layout.h"
#include "files/budget.h"
#include "model/diagnostics.h"
#include "model/package.h"
#include "opdef/cpp_source.h"
#include "opdef/forms.h"
#include "opdef/project_macros.h"
#include "optype_collector/diagnostic.h"
#include "sources/member.h"
#include "sources/read_queue.h"
#include "sources/sightings.h"

namespace optype_collector::internal {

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
