#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <future>
#include <string>
#include <utility>
#include <vector>

#include "sources/member.h"

namespace optype_collector::internal {

/// Reads that a walk has put off, so that they can be done in the cheapest order: files on disk on
/// several threads, and an archive's members from front to back.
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

  std::vector<Job> parallel_;
  std::vector<SerialJob> serial_;
  /// A batch that is read while the walk goes on. Last, so that it ends before the rest is freed.
  std::future<void> early_batch_;
};

}  // namespace optype_collector::internal
