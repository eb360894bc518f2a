#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "formats/makeself.h"
#include "util/files.h"
#include "util/input_limits.h"

namespace optype_collector::internal {

struct ArchiveMember {
  enum class Type { file, folder, symlink, hard_link, other };

  std::string name;
  Type type = Type::file;
  std::string link_target;
  std::uint64_t size = 0;
};

/// Reads a zip, tar or gzip tar from front to back in constant memory, and writes nothing.
/// Every member throws InputError.
class ArchiveStream {
 public:
  enum class Container { tar, zip };

  /// A zip must be the whole file.
  ArchiveStream(const InputFile& file, Container container, Payload payload, ArchiveLimits limits);
  ~ArchiveStream();
  ArchiveStream(const ArchiveStream&) = delete;
  ArchiveStream& operator=(const ArchiveStream&) = delete;

  /// Nothing once the archive has ended, and has proved whole.
  std::optional<ArchiveMember> next();

  /// The content of the member that `next` returned last.
  std::string content();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace optype_collector::internal
