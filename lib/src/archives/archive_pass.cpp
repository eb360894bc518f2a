#include "archives/archive_pass.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "archives/unpacker.h"
#include "formats/damaged_archive.h"

namespace optype_collector::internal {
namespace {

constexpr la_int64_t kTarRecordBytes = 512;

bool is_tar(Packing packing) {
  return packing == Packing::tar || packing == Packing::gzip || packing == Packing::compressed;
}

/// Whether the archive must be unpacked as one stream, in which nothing can be skipped.
bool is_stream(Packing packing) {
  return packing == Packing::gzip || packing == Packing::compressed || packing == Packing::rpm;
}

void enable_format(archive* handle, Packing packing) {
  // Only the central directory shows that no member of a zip is missing.
  if (packing == Packing::zip) archive_read_support_format_zip_seekable(handle);
  if (packing == Packing::deb) archive_read_support_format_ar(handle);
  if (packing == Packing::rpm) archive_read_support_format_cpio(handle);
  if (packing == Packing::seven_zip) archive_read_support_format_7zip(handle);
  if (!is_tar(packing)) return;
  archive_read_support_format_tar(handle);
  // Reads on to the very end, which takes in appended archives and the gzip checksum.
  archive_read_set_format_option(handle, "tar", "read_concatenated_archives", "1");
}

/// A name in another encoding is the one warning that leaves the member intact. Its error number
/// is also that of real damage, so only the words tell it apart.
bool is_about_encoding(archive* handle) {
  const char* message = archive_error_string(handle);
  return message != nullptr && std::string_view(message).find("convert") != std::string_view::npos;
}

}  // namespace

ArchivePass::ArchivePass(Bytes& source, Packing packing, Budget& budget)
    : packing_(packing), budget_(budget) {
  enable_format(reader_.handle(), packing);
  if (!is_stream(packing)) {
    if (reader_.open(source) != ARCHIVE_OK) fail();
    return;
  }
  const auto charged = [&budget, pull = unpacked_stream(source, packing)](char* out,
                                                                          std::size_t count) {
    count = pull(out, count);
    budget.add_work(count);
    return count;
  };
  if (reader_.open(charged) != ARCHIVE_OK) fail();
}

archive_entry* ArchivePass::next() {
  archive* handle = reader_.handle();
  // For a 7z, libarchive unpacks skipped data without telling us, so the whole of the previous
  // entry is charged here. Any other packing is charged only a header's worth: a stream pays for
  // skipped data as it is unpacked, and the rest seek past it.
  budget_.add_work(packing_ == Packing::seven_zip ? entry_size_ : kTarRecordBytes);
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(handle, &entry);
  if (status == ARCHIVE_EOF) {
    reader_.throw_if_feed_failed();
    // libarchive accepts a tar that was cut between two members. A whole one ends with records of
    // zeros, so this measures what was read from where the next header would have started.
    const la_int64_t marker =
        archive_filter_bytes(handle, 0) - archive_read_header_position(handle);
    if (is_tar(packing_) && marker < kTarRecordBytes) {
      throw damaged_archive("the tar has no end marker");
    }
    return nullptr;
  }
  if (status != ARCHIVE_OK && !(status == ARCHIVE_WARN && is_about_encoding(handle))) fail();
  position_ = {position_.entry + 1, 0};
  entry_size_ = static_cast<std::uint64_t>(archive_entry_size(entry));
  return entry;
}

void ArchivePass::read(ArchivePosition from, char* out, std::size_t count) {
  while (position_.entry < from.entry) {
    if (next() == nullptr) throw damaged_archive("it changed while it was read");
  }
  constexpr std::size_t kSkipBytes = 16384;
  std::array<char, kSkipBytes> skipped;
  while (position_.offset < from.offset) {
    read_here(skipped.data(),
              std::min<std::uint64_t>(skipped.size(), from.offset - position_.offset));
  }
  read_here(out, count);
  // A zip's checksum is compared only when a read finds the member's end.
  if (position_.offset == entry_size_ &&
      archive_read_data(reader_.handle(), skipped.data(), 1) != 0) {
    fail();
  }
}

void ArchivePass::read_here(char* out, std::size_t count) {
  // A stream's bytes were charged as they were unpacked.
  if (!is_stream(packing_)) budget_.add_work(count);
  for (std::size_t done = 0; done < count;) {
    const la_ssize_t got = archive_read_data(reader_.handle(), out + done, count - done);
    if (got <= 0) fail();
    done += static_cast<std::size_t>(got);
  }
  position_.offset += count;
}

void ArchivePass::fail() const {
  reader_.throw_if_feed_failed();
  // Content is only assumed to be a tar, as in any `.gz`. If not even its first header can be read,
  // it is more likely something else than a damaged tar.
  if (is_tar(packing_) && position_.entry == 0) {
    throw InputError(code::kBadFormat,
                     "its content is not an installer, a tar, a zip or UTF-8 text",
                     "Unpack it and name the folder. Save a prototype file as UTF-8.");
  }
  reader_.fail();
}

}  // namespace optype_collector::internal
