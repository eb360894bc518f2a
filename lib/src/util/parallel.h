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

/// Calls `work(index)` for each index below `count`, on several threads. Each thread has its own
/// copy of `work`, so a mutable lambda can keep a buffer.
template <typename Work>
void parallel_for(std::size_t count, const Work& work) {
  // Each thread holds a file in memory, and servers have hundreds of cores.
  constexpr std::size_t kMaxThreads = 4;
  const std::size_t threads =
      std::min({count, kMaxThreads, std::size_t{std::thread::hardware_concurrency()}});

  std::atomic<std::size_t> next{0};
  const auto drain = [&] {
    Work own = work;
    for (std::size_t index = next++; index < count; index = next++) own(index);
  };
  std::vector<std::future<void>> helpers;
  for (std::size_t i = 1; i < threads; ++i) helpers.push_back(in_background(drain));
  drain();
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace optype_collector::internal
