#include "formats/zip_directory.h"

#include "formats/damaged_archive.h"

#include <algorithm>

#include "formats/byte_window.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

using std::uint16_t;
using std::uint32_t;
using std::uint64_t;

// The records of a zip, with the offsets of their fields, as in PKWARE's APPNOTE.TXT, section 4.3.

/// Says where the central directory is. Only the zip's comment may follow it.
struct EndRecord {
  static constexpr std::string_view kSignature = "PK\x05\x06";
  static constexpr uint64_t kDirectorySize = 12;
  static constexpr uint64_t kDirectoryOffset = 16;
  static constexpr uint64_t kBytes = 22;
  static constexpr uint64_t kLongestComment = 0xFFFF;
};

/// Stands right before the `EndRecord` of a zip64 file, and says where the `Zip64EndRecord` is.
struct Zip64Locator {
  static constexpr std::string_view kSignature = "PK\x06\x07";
  static constexpr uint64_t kEndRecordOffset = 8;
  static constexpr uint64_t kBytes = 20;
};

/// Follows the central directory of a zip64 file, and gives its size and offset in 64 bits.
struct Zip64EndRecord {
  static constexpr uint64_t kDirectorySize = 40;
  static constexpr uint64_t kDirectoryOffset = 48;
};

/// One member in the central directory. Its name, extra fields and comment follow.
struct DirectoryRecord {
  static constexpr std::string_view kSignature = "PK\x01\x02";
  static constexpr uint64_t kMethod = 10;
  static constexpr uint64_t kPackedSize = 20;
  static constexpr uint64_t kUnpackedSize = 24;
  static constexpr uint64_t kNameLength = 28;
  static constexpr uint64_t kExtraLength = 30;
  static constexpr uint64_t kCommentLength = 32;
  static constexpr uint64_t kHeaderOffset = 42;
  static constexpr uint64_t kBytes = 46;
};

/// The head of an extra field. It starts with an id, and its data follows.
struct ExtraField {
  static constexpr uint16_t kZip64Id = 1;
  static constexpr uint64_t kDataLength = 2;
  static constexpr uint64_t kBytes = 4;
};

/// Precedes a member's data. Its name follows.
struct LocalHeader {
  static constexpr std::string_view kSignature = "PK\x03\x04";
  static constexpr uint64_t kMethod = 8;
  static constexpr uint64_t kNameLength = 26;
  static constexpr uint64_t kBytes = 30;
};

/// A field with this value has its real one in a zip64 record.
constexpr uint32_t kInZip64 = 0xFFFFFFFF;

struct Directory {
  uint64_t offset = 0;
  uint64_t size = 0;
};

struct ZipEntry {
  uint64_t header_offset = 0;
  uint16_t method = 0;
  std::string name;
};

Directory find_directory(ByteWindow& zip) {
  // The comment's length is not known yet, so the end record is searched for from the back.
  const uint64_t tail =
      std::min(zip.size(), Zip64Locator::kBytes + EndRecord::kBytes + EndRecord::kLongestComment);
  const std::size_t found = zip.view(zip.size() - tail, tail).rfind(EndRecord::kSignature);
  if (found == std::string_view::npos) throw damaged_archive("the zip has no directory");
  uint64_t end = zip.size() - tail + found;
  Directory directory{zip.get<uint32_t>(end + EndRecord::kDirectoryOffset),
                      zip.get<uint32_t>(end + EndRecord::kDirectorySize)};
  if (end >= Zip64Locator::kBytes &&
      zip.view(end - Zip64Locator::kBytes, Zip64Locator::kSignature.size()) ==
          Zip64Locator::kSignature) {
    end = zip.get<uint64_t>(end - Zip64Locator::kBytes + Zip64Locator::kEndRecordOffset);
    directory.size = zip.get<uint64_t>(end + Zip64EndRecord::kDirectorySize);
    directory.offset = zip.get<uint64_t>(end + Zip64EndRecord::kDirectoryOffset);
  }
  // The directory must end where the end record starts. Offsets count from the zip's own start, so
  // data in front of the zip makes them fall short.
  if (directory.offset > end || directory.size != end - directory.offset) {
    throw damaged_archive("other data precedes the zip, or its directory is misplaced");
  }
  return directory;
}

/// Finds where a member's local header is, in the zip64 one of its extra fields. That field holds
/// only the values that overflowed 32 bits: first the sizes, and then this offset.
/// `overflowed_sizes` is how many sizes it holds, from 0 to 2.
uint64_t zip64_header_offset(ByteWindow& zip, uint64_t extra, uint64_t extra_end,
                             uint64_t overflowed_sizes) {
  while (extra + ExtraField::kBytes <= extra_end) {
    if (zip.get<uint16_t>(extra) == ExtraField::kZip64Id)
      return zip.get<uint64_t>(extra + ExtraField::kBytes + sizeof(uint64_t) * overflowed_sizes);
    extra += ExtraField::kBytes + zip.get<uint16_t>(extra + ExtraField::kDataLength);
  }
  throw damaged_archive("a zip64 field is missing");
}

std::vector<ZipEntry> read_entries(ByteWindow& zip, Directory directory, uint64_t max_members) {
  std::vector<ZipEntry> entries;
  for (uint64_t at = directory.offset; at < directory.offset + directory.size;) {
    if (entries.size() == max_members) throw count_limit("members", max_members);
    if (!starts_with(zip.view(at, DirectoryRecord::kBytes), DirectoryRecord::kSignature)) {
      throw damaged_archive("the zip's directory is damaged");
    }
    ZipEntry entry{zip.get<uint32_t>(at + DirectoryRecord::kHeaderOffset),
                   zip.get<uint16_t>(at + DirectoryRecord::kMethod),
                   {}};
    const uint64_t overflowed_sizes =
        (zip.get<uint32_t>(at + DirectoryRecord::kPackedSize) == kInZip64 ? 1U : 0U) +
        (zip.get<uint32_t>(at + DirectoryRecord::kUnpackedSize) == kInZip64 ? 1U : 0U);
    const uint16_t name_bytes = zip.get<uint16_t>(at + DirectoryRecord::kNameLength);
    const uint64_t extra = at + DirectoryRecord::kBytes + name_bytes;
    const uint64_t comment = extra + zip.get<uint16_t>(at + DirectoryRecord::kExtraLength);
    const uint64_t next = comment + zip.get<uint16_t>(at + DirectoryRecord::kCommentLength);
    entry.name = zip.view(at + DirectoryRecord::kBytes, name_bytes);
    if (entry.header_offset == kInZip64) {
      entry.header_offset = zip64_header_offset(zip, extra, comment, overflowed_sizes);
    }
    entries.push_back(std::move(entry));
    at = next;
  }
  return entries;
}

bool header_agrees(ByteWindow& zip, const ZipEntry& entry) {
  const uint64_t at = entry.header_offset;
  return starts_with(zip.view(at, LocalHeader::kBytes), LocalHeader::kSignature) &&
         zip.get<uint16_t>(at + LocalHeader::kMethod) == entry.method &&
         zip.view(at + LocalHeader::kBytes, zip.get<uint16_t>(at + LocalHeader::kNameLength)) ==
             entry.name;
}

}  // namespace

std::vector<std::string> read_zip_names(Bytes& zip, uint64_t max_members) {
  ByteWindow window(zip, damaged_archive("it ends early"));
  std::vector<ZipEntry> entries = read_entries(window, find_directory(window), max_members);
  std::stable_sort(entries.begin(), entries.end(), [](const ZipEntry& left, const ZipEntry& right) {
    return left.header_offset < right.header_offset;
  });
  std::vector<std::string> names;
  for (ZipEntry& entry : entries) {
    if (!header_agrees(window, entry)) {
      throw damaged_archive("the zip's directory and its header disagree on " + entry.name);
    }
    // Some Windows tools write `a\b` for `a/b`. In a name that has a slash, a backslash is taken to
    // be part of a file's name.
    if (entry.name.find('/') == std::string::npos) {
      std::replace(entry.name.begin(), entry.name.end(), '\\', '/');
    }
    names.push_back(std::move(entry.name));
  }
  return names;
}

}  // namespace optype_collector::internal
