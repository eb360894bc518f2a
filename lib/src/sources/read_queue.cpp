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
  Order order;
  if (member.archive) order = {member.archive->number(), member.archive->node(member.node).entry};
  serial_.emplace_back(order, std::move(job));
}

void ReadQueue::run() {
  const std::vector<Job> parallel = std::exchange(parallel_, {});
  parallel_for(parallel.size(), [&parallel, buffer = std::string()](std::size_t index) mutable {
    parallel[index](buffer);
  });
  if (early_batch_.valid()) early_batch_.get();

  std::vector<std::pair<Order, Job>> serial = std::exchange(serial_, {});
  std::stable_sort(serial.begin(), serial.end(),
                   [](const auto& left, const auto& right) { return left.first < right.first; });
  std::string buffer;
  for (auto& [order, job] : serial) std::exchange(job, nullptr)(buffer);
}

}  // namespace optype_collector::internal
