#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cpp/translation_unit.h"
#include "files/budget.h"
#include "model/diagnostics.h"
#include "sources/member.h"

namespace optype_collector::internal {

/// The headers below these skipped folders. What cannot be listed there is passed over, since the
/// report says that the folder was skipped.
std::vector<Member> headers_below(std::vector<Member> folders,
                                  const std::function<bool(const Member&)>& excludes);

/// Reads C++ files with the headers that they include in quotes.
class HeaderFinder {
 public:
  /// A header is the one beside the file, or else the only one of `files` whose path ends that
  /// way. If `looks_on_disk`, one beside the file need not be among them.
  HeaderFinder(std::vector<const Member*> files, bool looks_on_disk, Budget& budget);

  /// Reads each with all that it includes, a level at a time, so that an archive is read from
  /// front to back. A header that cannot be read is not found. Throws OverBudget.
  void read(std::vector<const Member*> files, bool keeps_text = true);

  /// For one of those files. Throws InputError if it could not be read.
  [[nodiscard]] const CppFile& text_of(const Member& file) const;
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

  std::vector<const Member*> unindexed_;  ///< many projects need no header
  std::unordered_multimap<std::string_view, const Member*> by_name_;
  bool looks_on_disk_;
  Budget& budget_;
  std::deque<Member> on_disk_;
  std::map<const Member*, Entry> entries_;
};

}  // namespace optype_collector::internal
