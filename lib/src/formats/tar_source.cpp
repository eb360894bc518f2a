#include "formats/tar_source.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

namespace optype_collector::internal {

InputError damaged_archive(std::string_view cause) {
  return {"bad-format", fmt::format("the archive is truncated or corrupt ({})", cause),
          "Build or download it again."};
}

TarSource::TarSource(const InputFile& file, Payload payload, std::uint64_t max_bytes)
    : max_bytes_(max_bytes) {
  const int descriptor = ::fcntl(file.descriptor(), F_DUPFD_CLOEXEC, 0);
  if (descriptor < 0) throw system_failure(errno);
  ::lseek(descriptor, static_cast<off_t>(payload.offset), SEEK_SET);
  stream_ = ::gzdopen(descriptor, "rb");
  if (stream_ == nullptr) {
    ::close(descriptor);
    throw system_failure(ENOMEM);
  }
  ::gzbuffer(stream_, kArchiveBlockBytes / 2);
  // A signature may follow an installer's payload. Only a gzip stream knows its own end.
  if (::gzdirect(stream_) != 0) end_ = payload.size;
}

TarSource::~TarSource() { ::gzclose_r(stream_); }

la_ssize_t TarSource::read(archive* /*reader*/, void* self, const void** block) {
  auto& source = *static_cast<TarSource*>(self);
  *block = source.block_.data();
  const auto wanted = std::min<std::uint64_t>(kArchiveBlockBytes, source.end_ - source.delivered_);
  const int got = ::gzread(source.stream_, source.block_.data(), static_cast<unsigned>(wanted));
  // zlib 1.3.2 forgets a truncation at the next read, so the first failure is kept.
  if (source.status_ == Z_OK) ::gzerror(source.stream_, &source.status_);
  if (got > 0) source.delivered_ += static_cast<std::uint64_t>(got);
  return source.delivered_ > source.max_bytes_ ? -1 : got;
}

void TarSource::throw_if_failed() const {
  if (delivered_ > max_bytes_) throw size_limit("its unpacked size", max_bytes_);
  if (status_ == Z_BUF_ERROR) throw damaged_archive("the gzip stream ends early");
  if (status_ != Z_OK) throw damaged_archive(fmt::format("gzip: {}", ::zError(status_)));
}

}  // namespace optype_collector::internal
