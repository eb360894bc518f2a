#include "sources/read_queue.h"

#include <algorithm>
#include <chrono>

#include "sources/archive.h"
#include "util/parallel.h"

namespace optype_collector::internal {

void ReadQueue::add(const Member& member, Job job) {
  if (member.archive) return add_serial(member, std::move(job));
  parallel_.push_back(std::move(job));

  // Listing a large checkout takes a third of the time, which another core can use to read.
  constexpr std::size_t kBatchJobs = 256;
  if (parallel_.size() % kBatchJobs != 0) return;
  if (early_batch_.valid()) {
    if (early_batch_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    early_batch_.get();
  }
  early_batch_ = in_background([batch = std::exchange(parallel_, {})] {
    std::string buffer;
    for (const Job& each : batch) each(buffer);
  });
}

void ReadQueue::add_serial(const Member& member, Job job) {
  const std::size_t entry = member.archive ? member.archive->node(member.node).entry : 0;
  serial_.push_back({member.archive, {tree_of(member), entry}, std::move(job)});
}

void ReadQueue::run() {
  const std::vector<Job> parallel = std::exchange(parallel_, {});
  parallel_for(parallel.size(), [&parallel, buffer = std::string()](std::size_t index) mutable {
    parallel[index](buffer);
  });
  if (early_batch_.valid()) early_batch_.get();

  std::vector<SerialJob> serial = std::exchange(serial_, {});
  std::stable_sort(serial.begin(), serial.end(), [](const SerialJob& left, const SerialJob& right) {
    return left.order < right.order;
  });
  std::string buffer;
  for (auto each = serial.begin(); each != serial.end(); ++each) {
    std::exchange(each->job, nullptr)(buffer);
    // A thousand open archives would use up the descriptors.
    if (each->archive && (each + 1 == serial.end() || each[1].archive != each->archive))
      each->archive->release_handles();
  }
}

}  // namespace optype_collector::internal
