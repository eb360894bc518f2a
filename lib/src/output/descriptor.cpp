#include "output/descriptor.h"

#include <unistd.h>

#include <streambuf>
#include <utility>
#include <vector>

namespace optype_collector::internal {
namespace {

/// The standard library has no stream for a descriptor.
class DescriptorBuffer : public std::streambuf {
 public:
  explicit DescriptorBuffer(int descriptor) : descriptor_(descriptor) { start_again(); }

  std::error_code drain() {
    for (const char* next = pbase(); next != pptr() && !failure_;) {
      const ssize_t written = ::write(descriptor_, next, static_cast<std::size_t>(pptr() - next));
      if (written < 0 && errno != EINTR) failure_ = last_error();
      if (written > 0) next += written;
    }
    start_again();
    return failure_;
  }

 protected:
  int_type overflow(int_type next) override {
    return drain() ? traits_type::eof() : sputc(traits_type::to_char_type(next));
  }

 private:
  void start_again() { setp(bytes_.data(), bytes_.data() + bytes_.size()); }

  int descriptor_;
  std::vector<char> bytes_ = std::vector<char>(1U << 16U);
  std::error_code failure_;
};

}  // namespace

std::error_code write_all(int descriptor, const WriteContent& content) {
  DescriptorBuffer buffer(descriptor);
  std::ostream stream(&buffer);
  content(stream);
  return buffer.drain();
}

std::error_code Descriptor::close() {
  return is_open() && ::close(std::exchange(number_, -1)) != 0 ? last_error() : std::error_code();
}

}  // namespace optype_collector::internal
