#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "formats/cpp_source.h"
#include "model/package.h"
#include "sources/budget.h"
#include "sources/read_queue.h"

namespace optype_collector::internal {

/// Whether a checkout's folder of this name holds what the project does not ship.
bool is_skipped_in_checkout(std::string_view name);

/// What the names of a folder and of those above it say about the source files in it.
class SourceFolder {
 public:
  enum class FileForm { none, cpp, ai_core_ini, aicpu_ini, aicpu_json };

  [[nodiscard]] SourceFolder child(std::string_view name) const;
  [[nodiscard]] FileForm form_of(std::string_view file_name) const;
  [[nodiscard]] bool is_for_aicpu() const { return is_for_aicpu_; }
  [[nodiscard]] const std::string& soc() const { return soc_; }

 private:
  enum class Step { none, op_kernel_aicpu, op_info_cfg, ai_core, soc, aicpu_kernel };

  Step step_ = Step::none;
  bool is_for_aicpu_ = false;
  std::string soc_;
};

/// Gathers the source files under one PATH into one package.
class SourceCollector {
 public:
  explicit SourceCollector(std::shared_ptr<Budget> budget) : budget_(std::move(budget)) {}

  /// Queues the file if its name makes it source, and says whether it does.
  bool offer(const Member& file, const SourceFolder& folder, ReadQueue& reads);

  /// Once the queue has run: the source as a package, or nothing if it declares no operator.
  /// `taken` has the files that an earlier PATH gave; they are left out, and this one's are added.
  std::optional<Package> finish(std::set<FileId>& taken, Diagnostics& diagnostics);

 private:
  struct File {
    Member member;
    SourceFolder::FileForm form;
    bool is_for_aicpu;
    std::string soc;
    std::unique_ptr<CppSource> source = {};  ///< null for the many files that say nothing
    std::unique_ptr<Diagnostic> gap = {};
  };

  void read(File& file, std::string& buffer) const;
  void find_wrapped_definitions();

  std::shared_ptr<Budget> budget_;
  std::deque<File> files_;  ///< a deque, since queued jobs point into it while it grows
};

}  // namespace optype_collector::internal
