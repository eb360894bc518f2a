#include "archives/unpacker.h"

#include <fmt/format.h>
#include <zlib.h>

#include <array>
#include <new>

#include "formats/damaged_archive.h"

namespace optype_collector::internal {
namespace {

constexpr std::size_t kPackedBlockBytes = 32768;

/// Tape drives and some tools pad with zeros. Anything else could be a second archive.
void check_only_padding(Bytes& source, std::uint64_t offset) {
  for (std::string block; offset < source.size(); offset += block.size()) {
    source.read_into(block, offset, kPackedBlockBytes);
    if (block.find_first_not_of('\0') != std::string::npos) {
      throw damaged_archive("other data follows the compressed stream");
    }
  }
}

/// libarchive's gzip filter ignores the checksum, so a flipped bit could silently rename an
/// operator. zlib checks it.
class GzipUnpacker {
 public:
  explicit GzipUnpacker(Bytes& source) : source_(source) {
    // Adding 16 tells zlib to expect gzip's header and checksum, and not its own.
    constexpr int kGzipWindowBits = 16 + MAX_WBITS;
    if (::inflateInit2(&stream_, kGzipWindowBits) != Z_OK) throw std::bad_alloc();
  }
  ~GzipUnpacker() { ::inflateEnd(&stream_); }
  GzipUnpacker(const GzipUnpacker&) = delete;
  GzipUnpacker& operator=(const GzipUnpacker&) = delete;

  std::size_t pull(char* out, std::size_t count) {
    stream_.next_out = reinterpret_cast<Bytef*>(out);
    stream_.avail_out = static_cast<uInt>(count);
    while (stream_.avail_out > 0 && !has_ended_) {
      refill();
      const int status = ::inflate(&stream_, Z_NO_FLUSH);
      if (status == Z_STREAM_END) {
        end_member();
      } else if (status == Z_BUF_ERROR) {
        throw damaged_archive("the gzip stream ends early");
      } else if (status != Z_OK) {
        throw damaged_archive(fmt::format("gzip: {}", ::zError(status)));
      }
    }
    return count - stream_.avail_out;
  }

 private:
  void refill() {
    if (stream_.avail_in > 0) return;
    source_.read_into(block_, offset_, kPackedBlockBytes);
    offset_ += block_.size();
    stream_.next_in = reinterpret_cast<Bytef*>(block_.data());
    stream_.avail_in = static_cast<uInt>(block_.size());
  }

  /// A gzip file may be several streams in a row, as `cat` and `makeself --append` make it.
  void end_member() {
    constexpr Bytef kFirstGzipByte = 0x1F;
    refill();
    has_ended_ = stream_.avail_in == 0 || *stream_.next_in != kFirstGzipByte;
    if (has_ended_) check_only_padding(source_, offset_ - stream_.avail_in);
    ::inflateReset(&stream_);
  }

  Bytes& source_;
  z_stream stream_{};
  std::string block_;
  std::uint64_t offset_ = 0;
  bool has_ended_ = false;
};

/// Unpacks the other compressions, and an rpm's payload, with libarchive's filters.
class FilterUnpacker {
 public:
  explicit FilterUnpacker(Bytes& source) : source_(source) {
    struct Filter {
      const char* (*library_version)();
      int (*enable)(archive*);
    };
    // Without its library a filter would start a program, so it stays off.
    const std::array<Filter, 7> filters = {{
        {archive_zlib_version, archive_read_support_filter_gzip},
        {archive_bzlib_version, archive_read_support_filter_bzip2},
        {archive_liblzma_version, archive_read_support_filter_xz},
        {archive_liblzma_version, archive_read_support_filter_lzma},
        {archive_liblzma_version, archive_read_support_filter_lzip},
        {archive_libzstd_version, archive_read_support_filter_zstd},
        {archive_liblz4_version, archive_read_support_filter_lz4},
    }};
    archive* handle = reader_.handle();
    for (const Filter& filter : filters) {
      if (filter.library_version() != nullptr) filter.enable(handle);
    }
    archive_read_support_filter_compress(handle);
    archive_read_support_filter_rpm(handle);
    // The raw format gives the whole unpacked stream as one entry.
    archive_read_support_format_raw(handle);
    archive_entry* entry = nullptr;
    if (reader_.open(source) != ARCHIVE_OK ||
        archive_read_next_header(handle, &entry) != ARCHIVE_OK) {
      reader_.fail();
    }
  }

  std::size_t pull(char* out, std::size_t count) {
    const la_ssize_t got = archive_read_data(reader_.handle(), out, count);
    if (got < 0) reader_.fail();
    if (got == 0) {
      constexpr int kPackedInput = -1;  // libarchive's number for the filter that reads the file
      const la_int64_t consumed = archive_filter_bytes(reader_.handle(), kPackedInput);
      check_only_padding(source_, static_cast<std::uint64_t>(consumed));
    }
    return static_cast<std::size_t>(got);
  }

 private:
  Bytes& source_;
  LibarchiveReader reader_;
};

template <typename Unpacker>
Pull stream_of(Bytes& source) {
  return [unpacker = std::make_shared<Unpacker>(source)](char* out, std::size_t count) {
    return unpacker->pull(out, count);
  };
}

}  // namespace

Pull unpacked_stream(Bytes& source, Packing packing) {
  return packing == Packing::gzip ? stream_of<GzipUnpacker>(source)
                                  : stream_of<FilterUnpacker>(source);
}

}  // namespace optype_collector::internal
