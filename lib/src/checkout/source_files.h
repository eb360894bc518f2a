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
#include "opdef/project_macros.h"
#include "opdef/words_of_interest.h"
#include "optype_collector/diagnostic.h"
#include "sources/member.h"
#include "sources/read_queue.h"
#include "sources/sightings.h"

namespace optype_collector::internal {

/// Gathers the source files under one PATH, and makes packages of them. A walk offers it each file.
/// Then call `expand_macros`, `apply_aclnn_types`, `find_checkouts` and `finish`, in that order.
class SourceCollector {
 public:
  explicit SourceCollector(std::shared_ptr<Budget> budget) : budget_(std::move(budget)) {}

  /// Returns whether the file's name makes it source. If so, it is queued to be read. Any other
  /// file is only remembered, since it may be a CMake file or be included by C++.
  bool offer(const Member& file, const SourceFolder& folder, ReadQueue& reads);

  /// The source and CMake files on disk, which no report may overwrite.
  [[nodiscard]] std::vector<std::string> paths_on_disk() const;

  [[nodiscard]] bool has_cpp_files() const;

  /// Where the headers are that are not among the offered files.
  enum class OtherHeaders {
    in_skipped_folders,  ///< PATH is a folder or an archive
    beside_the_file,     ///< PATH is one source file, so they are looked for on disk
  };

  /// Reads again, with macros and headers, the files that need them. The queues must have run.
  /// `skipped_headers` are those of skipped folders, which give their macros and declare nothing.
  void expand_macros(std::vector<Member> skipped_headers, OtherHeaders other_headers);

  /// Marks each operator whose CMake file turns off its public APIs.
  void apply_aclnn_types();

  /// The trees that hold source which declares an operator.
  [[nodiscard]] std::set<TreeNumber> find_checkouts() const;

  /// A package for each root, or none if there is no checkout. The first root is PATH, and a file
  /// belongs to the nearest one above it. `taken` may be null, or has the files that another PATH
  /// gave. They are left out, and this PATH's are added.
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
    std::unique_ptr<Diagnostic> gap = {};    ///< why it may declare more than `source` has
  };

  void read(File& file, std::string& buffer) const;
  void adopt_included_lists();
  void read_other_headers(std::vector<Member> headers);
  void adopt_included_operators();
  void mark_files_never_included();
  static bool take(File& file, const std::string& path, TakenSources& taken);
  std::vector<File*> files_to_expand(const ProjectMacros& macros);
  void report_hidden_names();
  [[nodiscard]] std::vector<const CppSource*> sources() const;
  /// The C++ files among `files_`.
  [[nodiscard]] std::vector<const Member*> cpp_members() const;
  /// Those, and then `other_headers_`.
  [[nodiscard]] std::vector<const Member*> includable_members() const;

  std::shared_ptr<Budget> budget_;
  std::deque<File> files_;  ///< a deque, since queued jobs point into it while it grows
  std::vector<Member> cmake_files_;
  std::vector<Member> other_files_;  ///< a C++ file may include any of these as a list
  std::deque<File> other_headers_;   ///< these give their macros, and declare nothing
};

}  // namespace optype_collector::internal
