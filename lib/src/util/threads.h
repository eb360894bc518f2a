#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <utility>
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

/// A value that is read when it is first needed, once, by whichever thread asks. Copies share it.
template <typename T>
class Lazy {
 public:
  /// `buffer` is scratch space for the file's bytes, which a thread reuses from file to file.
  using Read = std::function<T(std::string& buffer)>;

  /// A value that needs no reading.
  explicit Lazy(T value = T()) : state_(std::make_shared<State>()) {
    state_->value = std::move(value);
    state_->is_read = true;
  }

  static Lazy from(Read read) {
    Lazy lazy;
    lazy.state_->read = std::move(read);
    lazy.state_->is_read = false;
    return lazy;
  }

  void load(std::string& buffer) const {
    if (is_read()) return;
    const std::lock_guard<std::mutex> lock(state_->mutex);
    if (is_read()) return;
    state_->value = state_->read(buffer);
    state_->read = nullptr;  // It may be keeping an archive open.
    state_->is_read = true;
  }

  [[nodiscard]] bool is_read() const { return state_->is_read; }

  const T& operator*() const {
    if (!is_read()) {
      std::string buffer;
      load(buffer);
    }
    return state_->value;
  }
  const T* operator->() const { return &**this; }

 private:
  struct State {
    std::atomic<bool> is_read{false};
    std::mutex mutex;
    Read read;
    T value;
  };

  std::shared_ptr<State> state_;
};

}  // namespace optype_collector::internal
