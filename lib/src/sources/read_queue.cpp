#include "sources/read_queue.h"

#include <algorithm>
#include <chrono>

#include "archives/archive.h"
#include "sources/git_view.h"
#include "util/threads.h"

namespace optype_collector::internal {

void ReadQueue::add(const Member& member, Job job) {
  if (!is_on_disk(member)) return add_serial(member, std::move(job));
  {
    const std::lock_guard<std::mutex> lock(mutex_);
    parallel_.push_back(std::move(job));
  }
  // Listing a large checkout takes a third of the time, which another core can use to read.
  constexpr std::size_t kWorthAThread = 256;
  ++added_;
  if (added_ % kWorthAThread != 0) return;
  // Only one early reader runs at a time. One that has ended is replaced, after `get` has thrown
  // whatever its jobs threw.
  if (early_reader_.valid()) {
    if (early_reader_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    early_reader_.get();
  }
  early_reader_ = in_background([this] { drain(); });
}

void ReadQueue::drain() {
  std::string buffer;
  for (std::unique_lock<std::mutex> lock(mutex_); !parallel_.empty(); lock.lock()) {
    const Job job = std::move(parallel_.front());
    parallel_.pop_front();
    lock.unlock();
    job(buffer);
  }
}

void ReadQueue::add_serial(const Member& member, Job job) {
  // This lets git fetch the file before the job asks for it.
  if (member.view) member.view->announce(member);
  // Outside an archive all jobs get 0, so the stable sort in `run` keeps them in the order in which
  // they were announced.
  const std::size_t entry = member.archive ? member.archive->node(member.node).entry : 0;
  serial_.push_back({member.archive, {tree_of(member), entry}, std::move(job)});
}

void ReadQueue::run() {
  on_several_threads(std::exchange(added_, 0), [this] { drain(); });
  if (early_reader_.valid()) early_reader_.get();

  std::vector<SerialJob> serial = std::exchange(serial_, {});
  std::stable_sort(serial.begin(), serial.end(), [](const SerialJob& left, const SerialJob& right) {
    return left.order < right.order;
  });
  std::string buffer;
  for (auto each = serial.begin(); each != serial.end(); ++each) {
    // The job is moved out, so that what it holds is freed as soon as it has run.
    std::exchange(each->job, nullptr)(buffer);
    // A thousand open archives would use up the descriptors, so each is closed after its last job.
    if (each->archive && (each + 1 == serial.end() || each[1].archive != each->archive))
      each->archive->release_handles();
  }
}

}  // namespace optype_collector::internal
