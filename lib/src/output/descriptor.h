#pragma once

#include <cerrno>
#include <functional>
#include <ostream>
#include <system_error>

namespace optype_collector::internal {

using WriteContent = std::function<void(std::ostream&)>;

inline std::error_code last_error() { return {errno, std::generic_category()}; }

/// Writes the content to an open descriptor as it is made, and returns the first failure.
[[nodiscard]] std::error_code write_all(int descriptor, const WriteContent& content);

/// Closes a descriptor on every way out, since making the content can throw.
class Descriptor {
 public:
  /// Takes what `open` returned.
  explicit Descriptor(int number) : number_(number) {}
  ~Descriptor() { close(); }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  [[nodiscard]] bool is_open() const { return number_ >= 0; }
  [[nodiscard]] int number() const { return number_; }
  /// Some file systems report a failed write only here.
  std::error_code close();

 private:
  int number_;
};

}  // namespace optype_collector::internal
