#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <future>
#include <thread>
#include <vector>

namespace optype_collector::internal {

/// Starts `work` on another thread. A container at its thread limit runs it on `get()` instead.
template <typename Work>
auto in_background(Work work) {
  return std::async(std::launch::async | std::launch::deferred, std::move(work));
}

/// Calls `work` on this thread and on a few others, no more in all than there are `jobs`.
template <typename Work>
void on_several_threads(std::size_t jobs, const Work& work) {
  // Each thread holds a file in memory, and servers have hundreds of cores.
  constexpr std::size_t kMaxThreads = 4;
  const std::size_t threads =
      std::min({jobs, kMaxThreads, std::size_t{std::thread::hardware_concurrency()}});
  std::vector<std::future<void>> helpers;
  for (std::size_t i = 1; i < threads; ++i) helpers.push_back(in_background(work));
  work();
  for (std::future<void>& helper : helpers) helper.get();
}

/// Calls `work(index)` for each index below `count`, on several threads. Each thread has its own
/// copy of `work`, so a mutable lambda can keep a buffer. Below `worth_a_thread` calls, none is
/// started.
template <typename Work>
void parallel_for(std::size_t count, const Work& work, std::size_t worth_a_thread = 1) {
  std::atomic<std::size_t> next{0};
  on_several_threads(count / worth_a_thread, [&] {
    Work own = work;
    for (std::size_t index = next++; index < count; index = next++) own(index);
  });
}

}  // namespace optype_collector::internal
