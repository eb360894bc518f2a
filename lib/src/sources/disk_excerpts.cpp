#include "sources/disk_excerpts.h"

#include "sources/files.h"
#include "util/paths.h"

namespace optype_collector::internal {

Excerpts::Fetch excerpts_on_disk(const std::string& path, const Bytes& file) {
  // Names are asked for in order, and lists are sorted, so the next excerpt often lies close by.
  static constexpr std::size_t kWindowBytes = 16384;
  // A program that links us may change its current folder before it asks.
  return [path = absolute_path(path), size = file.size(), written_at = file.written_at(),
          window = std::string(),
          start = std::size_t{0}](std::size_t offset, std::size_t length) mutable {
    if (offset < start || offset + length > start + window.size()) {
      InputFile again(path, file_status(path).type);
      if (again.size() != size || again.written_at() != written_at)
        throw InputError(code::kBadFormat, "it has changed since its names were read");
      std::string fresh;
      again.read_into(fresh, offset, std::max(length, kWindowBytes));
      window = std::move(fresh);
      start = offset;
    }
    return std::string_view(window).substr(offset - start, length);
  };
}

}  // namespace optype_collector::internal
