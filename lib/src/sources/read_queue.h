#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "sources/member.h"

namespace optype_collector::internal {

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
    std::shared_ptr<Archive> archive;          ///< null on disk
    std::pair<TreeNumber, std::size_t> order;  ///< the tree, and the entry in it
    Job job;
  };

  /// Takes parallel jobs until none is waiting.
  void drain();

  std::mutex mutex_;
  std::deque<Job> parallel_;
  std::size_t added_ = 0;  ///< parallel jobs since the last `run`
  std::vector<SerialJob> serial_;
  /// Reads while the walk goes on. Last, so that it ends before the rest is freed.
  std::future<void> early_reader_;
};

}  // namespace optype_collector::internal
