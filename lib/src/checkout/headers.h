#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "cpp/translation_unit.h"
#include "files/budget.h"
#include "model/diagnostics.h"
#include "sources/member.h"

namespace optype_collector::internal {

/// Reads C++ files with the headers that they include in quotes.
class HeaderFinder {
 public:
  /// Where a header is looked for.
  enum class Search {
    among_files,
    also_on_disk,  ///< one beside the including file need not be among the files
  };
  /// What `read` stores of each file.
  enum class Store { text_and_includes, only_includes };

  /// A header is the one beside the file, or else the only one of `files` whose path ends that way.
  HeaderFinder(std::vector<const Member*> files, Search search, Budget& budget);

  /// Reads each file with all that it includes, a level at a time, so that an archive is read from
  /// front to back. A header that cannot be read stands as `kUnreadInclude`. Throws OverBudget.
  void read(std::vector<const Member*> files, Store store);

  /// A file that was given to `read`, with its headers. Throws InputError if it could not be read.
  [[nodiscard]] const CppFile& text_of(const Member& file) const;
  /// Whether the file was given to `read`, or is included by one that was.
  [[nodiscard]] bool has_read(const Member& file) const { return entries_.count(&file) != 0; }
  /// The file that `file` means by `#include "name"`; null if there is none, or there are several.
  const Member* header_of(const Member& file, std::string_view name);
  /// The headers that were found only on disk.
  [[nodiscard]] const std::deque<Member>& found_on_disk() const { return on_disk_; }

 private:
  struct Entry {
    CppFile file;
    std::vector<std::string> includes;
    std::optional<InputError> failure;
    bool is_read = false;
  };

  /// The files go into `by_name_` only at the first search, since many projects need none.
  std::vector<const Member*> unindexed_;
  std::unordered_multimap<std::string_view, const Member*> by_name_;
  Search search_;
  Budget& budget_;
  std::deque<Member> on_disk_;
  std::map<const Member*, Entry> entries_;
};

}  // namespace optype_collector::internal
