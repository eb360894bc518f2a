#include "formats/archive_stream.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "formats/tar_source.h"
#include "util/utf8_locale.h"

namespace optype_collector::internal {
namespace {

constexpr la_int64_t kTarRecordBytes = 512;

ArchiveMember describe_member(archive_entry* entry) {
  const char* name = archive_entry_pathname(entry);
  if (name == nullptr) {
    throw InputError("bad-format", "a member's name cannot be decoded",
                     "Install the C.UTF-8 locale, or unpack the archive and pass the folder.");
  }
  ArchiveMember member{
      name, ArchiveMember::Type::other, {}, static_cast<std::uint64_t>(archive_entry_size(entry))};
  if (const char* target = archive_entry_hardlink(entry)) {
    member.type = ArchiveMember::Type::hard_link;
    member.link_target = target;
  } else if (archive_entry_filetype(entry) == AE_IFLNK) {
    member.type = ArchiveMember::Type::symlink;
    if (const char* link = archive_entry_symlink(entry)) member.link_target = link;
  } else if (archive_entry_filetype(entry) == AE_IFDIR) {
    member.type = ArchiveMember::Type::folder;
  } else if (archive_entry_filetype(entry) == AE_IFREG) {
    member.type = ArchiveMember::Type::file;
  }
  if (std::max(member.name.size(), member.link_target.size()) > kMaxMemberNameBytes) {
    throw InputError(
        "limit", fmt::format("a member's name is over the limit of {} bytes", kMaxMemberNameBytes));
  }
  return member;
}

}  // namespace

struct ArchiveStream::State {
  Utf8Locale locale;  ///< libarchive drops a member's name that does not fit the locale
  std::optional<TarSource> tar;
  std::unique_ptr<archive, int (*)(archive*)> reader{archive_read_new(), archive_read_free};
  ArchiveLimits limits;
  std::uint64_t members = 0;
  std::uint64_t unpacked_bytes = 0;

  [[noreturn]] void fail() const {
    if (tar) tar->throw_if_failed();
    if (tar && members == 0) {
      throw InputError("bad-format", "its content is not a tar, a gzip tar, a zip or UTF-8 text",
                       "Repack an installer or tar that uses xz, bzip2 or zstd with gzip. Save a "
                       "prototype file as UTF-8.");
    }
    const char* cause = archive_error_string(reader.get());
    throw damaged_archive(cause == nullptr ? "it ends early" : cause);
  }

  void check_end() const {
    if (!tar) return;
    tar->throw_if_failed();
    // libarchive accepts a tar that was cut between two members.
    const la_int64_t marker_bytes =
        archive_filter_bytes(reader.get(), 0) - archive_read_header_position(reader.get());
    if (marker_bytes < kTarRecordBytes) throw damaged_archive("the tar has no end marker");
  }
};

ArchiveStream::ArchiveStream(const InputFile& file, Container container, Payload payload,
                             ArchiveLimits limits)
    : state_(std::make_unique<State>()) {
  state_->limits = limits;
  archive* reader = state_->reader.get();
  int status = ARCHIVE_OK;
  if (container == Container::zip) {
    // Only the central directory shows that no member is missing.
    archive_read_support_format_zip_seekable(reader);
    status = archive_read_open_fd(reader, file.descriptor(), kArchiveBlockBytes);
  } else {
    TarSource& source = state_->tar.emplace(file, payload, limits.unpacked_bytes);
    archive_read_support_format_tar(reader);
    // Reads on to the very end, which takes in appended archives and the gzip checksum.
    archive_read_set_format_option(reader, "tar", "read_concatenated_archives", "1");
    status = archive_read_open(reader, &source, nullptr, TarSource::read, nullptr);
  }
  if (status != ARCHIVE_OK) state_->fail();
}

ArchiveStream::~ArchiveStream() = default;

std::optional<ArchiveMember> ArchiveStream::next() {
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(state_->reader.get(), &entry);
  if (status == ARCHIVE_EOF) {
    state_->check_end();
    return std::nullopt;
  }
  // A name in another encoding is the one warning that leaves the member intact.
  const bool odd_name = status == ARCHIVE_WARN && archive_errno(state_->reader.get()) == EILSEQ;
  if (status != ARCHIVE_OK && !odd_name) state_->fail();

  ArchiveMember member = describe_member(entry);
  const ArchiveLimits& limits = state_->limits;
  if (++state_->members > limits.members) {
    throw InputError("limit", fmt::format("it is over the limit of {} members", limits.members));
  }
  if (member.size > limits.unpacked_bytes - state_->unpacked_bytes) {
    throw size_limit("its unpacked size", limits.unpacked_bytes);
  }
  state_->unpacked_bytes += member.size;
  return member;
}

std::string ArchiveStream::content() {
  std::string text;
  std::array<char, kArchiveBlockBytes> block;
  for (;;) {
    const la_ssize_t got = archive_read_data(state_->reader.get(), block.data(), block.size());
    if (got == 0) return text;
    if (got < 0) state_->fail();
    text.append(block.data(), static_cast<std::size_t>(got));
    if (text.size() > kMaxFileBytes) throw size_limit("a member", kMaxFileBytes);
  }
}

}  // namespace optype_collector::internal
