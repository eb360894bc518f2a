#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

namespace optype_collector::internal {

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
