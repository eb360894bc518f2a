#pragma once

// The layers of reading an archive, from libarchive's handle up to a tree of files.

#include <archive.h>
#include <archive_entry.h>

#include <clocale>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "formats/bytes.h"
#include "sources/file_tree.h"
#include "sources/files.h"
#include "sources/member.h"
#include "sources/packing.h"

namespace optype_collector::internal {

/// Puts this thread, and no other, in a UTF-8 locale while it lives.
class Utf8Locale {
 public:
  Utf8Locale() : locale_(::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)) {
    if (locale_ != nullptr) previous_ = ::uselocale(locale_);
  }
  ~Utf8Locale() {
    if (locale_ == nullptr) return;
    ::uselocale(previous_);
    ::freelocale(locale_);
  }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;

 private:
  locale_t locale_;
  locale_t previous_ = nullptr;
};

/// Fills a buffer with up to `count` bytes, and returns how many; 0 at the end.
using Pull = std::function<std::size_t(char* out, std::size_t count)>;

/// A libarchive handle that is fed from C++. An exception must not cross libarchive, so one from
/// the feed is kept, and thrown when libarchive has returned.
class LibarchiveReader {
 public:
  LibarchiveReader();

  [[nodiscard]] archive* handle() const { return handle_.get(); }

  // Both return libarchive's status.
  int open(Bytes& source);
  int open(Pull stream);

  void throw_if_feed_failed() const;
  /// Throws what the feed threw, or else an InputError with libarchive's message.
  [[noreturn]] void fail() const;

 private:
  static la_ssize_t read(archive* handle, void* self, const void** block);
  static la_int64_t skip(archive* handle, void* self, la_int64_t count);
  static la_int64_t seek(archive* handle, void* self, la_int64_t offset, int whence);

  Pull pull_;
  std::uint64_t position_ = 0;
  std::uint64_t size_ = 0;
  std::vector<char> block_;
  std::exception_ptr feed_failure_;
  std::unique_ptr<archive, int (*)(archive*)> handle_;
};

/// The unpacked stream of a gzip, compressed or rpm file. `source` must outlive it. It throws
/// InputError for a bad checksum, an early end, and anything but padding after the end.
Pull unpacked_stream(Bytes& source, Packing packing);

/// An entry's number from 1, and an offset in its data.
using ArchivePosition = std::pair<std::size_t, std::uint64_t>;

/// One pass over an archive, from front to back and in constant memory. It writes nothing.
/// Every member throws InputError or OverBudget.
class ArchivePass {
 public:
  /// `source` and `budget` must outlive it. For an installer, pass its payload.
  ArchivePass(Bytes& source, Packing packing, Budget& budget);

  /// Null once the archive has ended, and has proved whole.
  archive_entry* next();

  [[nodiscard]] ArchivePosition position() const { return position_; }

  /// Moves on to `from`, which must not be behind, and reads exactly `count` bytes there.
  void read(ArchivePosition from, char* out, std::size_t count);

 private:
  void read_here(char* out, std::size_t count);
  [[noreturn]] void fail() const;

  Packing packing_;
  Budget& budget_;
  LibarchiveReader reader_;
  ArchivePosition position_;
  std::uint64_t entry_size_ = 0;
};

struct ArchiveIndex {
  FileTree nodes;  ///< the tree that unpacking would give, with its root first
  /// Small files that are likely to be asked for, by entry. They save most installers a second
  /// pass.
  std::map<std::size_t, std::string> kept;
};

/// It reads the archive to its end, so it throws InputError unless that is whole. It may also
/// throw OverBudget.
ArchiveIndex index_archive(Bytes& source, Packing packing, Budget& budget);

/// An archive as a tree whose files can be read in any order, with nothing extracted. Reading them
/// in the order of their entries takes one pass. It is for one thread at a time.
class Archive {
 public:
  /// `containers` ends with this archive's own path. Throws InputError or OverBudget.
  Archive(std::unique_ptr<Bytes> source, Packing packing, std::vector<std::string> containers,
          std::shared_ptr<Budget> budget);

  [[nodiscard]] const std::vector<std::string>& containers() const { return containers_; }
  [[nodiscard]] const FileTree& tree() const { return index_.nodes; }
  [[nodiscard]] const TreeNode& node(std::size_t index) const { return index_.nodes[index]; }
  [[nodiscard]] std::uint64_t number() const { return number_; }

  /// Reads exactly `count` bytes of a file. Throws InputError or OverBudget.
  void read(const TreeNode& file, std::uint64_t offset, char* out, std::size_t count);

  /// Gives back the memory and the descriptor that reading takes. Reading on is still possible.
  void release_handles();

 private:
  void read_by_pass(ArchivePosition from, char* out, std::size_t count);

  std::shared_ptr<Budget> budget_;
  std::unique_ptr<Bytes> source_;
  Packing packing_;
  std::vector<std::string> containers_;
  std::uint64_t number_;
  ArchiveIndex index_;
  /// A pass cannot go back, so a read that is behind all of them starts another. Last used first.
  std::list<ArchivePass> passes_;
  std::size_t last_entry_ = 0;  ///< it is among the kept files until another is read
};

}  // namespace optype_collector::internal
