#include "formats/zip_directory.h"

#include "formats/damaged_archive.h"

#include <algorithm>

namespace optype_collector::internal {
namespace {

// The offsets within records are those of PKWARE's APPNOTE.TXT, section 4.3.

using std::uint16_t;
using std::uint32_t;
using std::uint64_t;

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
  constexpr uint64_t kEndBytes = 22;
  constexpr uint64_t kLocatorBytes = 20;
  const uint64_t tail = std::min(zip.size(), kLocatorBytes + kEndBytes + 0xFFFF);
  const std::size_t found = zip.view(zip.size() - tail, tail).rfind("PK\x05\x06");
  if (found == std::string_view::npos) throw damaged_archive("the zip has no directory");
  uint64_t end = zip.size() - tail + found;
  Directory directory{zip.get<uint32_t>(end + 16), zip.get<uint32_t>(end + 12)};
  if (end >= kLocatorBytes && zip.view(end - kLocatorBytes, 4) == "PK\x06\x07") {
    end = zip.get<uint64_t>(end - kLocatorBytes + 8);
    directory.size = zip.get<uint64_t>(end + 40);
    directory.offset = zip.get<uint64_t>(end + 48);
  }
  if (directory.offset > end || directory.size != end - directory.offset) {
    throw damaged_archive("other data precedes the zip, or its directory is misplaced");
  }
  return directory;
}

/// The header's offset follows whichever of the two sizes also overflowed.
uint64_t zip64_header_offset(ByteWindow& zip, uint64_t extra, uint64_t extra_end,
                             uint64_t overflowed_sizes) {
  while (extra + 4 <= extra_end) {
    if (zip.get<uint16_t>(extra) == 1) return zip.get<uint64_t>(extra + 4 + 8 * overflowed_sizes);
    extra += 4U + zip.get<uint16_t>(extra + 2);
  }
  throw damaged_archive("a zip64 field is missing");
}

std::vector<ZipEntry> read_entries(ByteWindow& zip, Directory directory, uint64_t max_members) {
  constexpr std::size_t kEntryBytes = 46;
  std::vector<ZipEntry> entries;
  for (uint64_t at = directory.offset; at < directory.offset + directory.size;) {
    if (entries.size() == max_members) throw count_limit("members", max_members);
    if (zip.view(at, kEntryBytes).substr(0, 4) != "PK\x01\x02") {
      throw damaged_archive("the zip's directory is damaged");
    }
    ZipEntry entry{zip.get<uint32_t>(at + 42), zip.get<uint16_t>(at + 10), {}};
    const uint64_t overflowed_sizes = (zip.get<uint32_t>(at + 20) == kInZip64 ? 1U : 0U) +
                                      (zip.get<uint32_t>(at + 24) == kInZip64 ? 1U : 0U);
    const uint16_t name_bytes = zip.get<uint16_t>(at + 28);
    const uint64_t extra = at + kEntryBytes + name_bytes;
    const uint64_t comment = extra + zip.get<uint16_t>(at + 30);
    const uint64_t next = comment + zip.get<uint16_t>(at + 32);
    entry.name = zip.view(at + kEntryBytes, name_bytes);
    if (entry.header_offset == kInZip64) {
      entry.header_offset = zip64_header_offset(zip, extra, comment, overflowed_sizes);
    }
    entries.push_back(std::move(entry));
    at = next;
  }
  return entries;
}

bool header_agrees(ByteWindow& zip, const ZipEntry& entry) {
  constexpr std::size_t kHeaderBytes = 30;
  const uint64_t at = entry.header_offset;
  return zip.view(at, kHeaderBytes).substr(0, 4) == "PK\x03\x04" &&
         zip.get<uint16_t>(at + 8) == entry.method &&
         zip.view(at + kHeaderBytes, zip.get<uint16_t>(at + 26)) == entry.name;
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
    // Some Windows tools write their own separator.
    if (entry.name.find('/') == std::string::npos) {
      std::replace(entry.name.begin(), entry.name.end(), '\\', '/');
    }
    names.push_back(std::move(entry.name));
  }
  return names;
}

}  // namespace optype_collector::internal
