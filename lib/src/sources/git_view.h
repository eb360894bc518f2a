#pragma once

#include <memory>
#include <string>

#include "formats/bytes.h"
#include "model/package.h"
#include "sources/member.h"

namespace optype_collector::internal {

/// The files of a checkout as git has them: those on disk that it does not ignore, or those of a
/// commit. The functions of `member.h` ask a member's view, if it has one, in place of the disk.
class GitView {
 public:
  GitView() = default;
  virtual ~GitView() = default;
  GitView(const GitView&) = delete;
  GitView& operator=(const GitView&) = delete;

  [[nodiscard]] virtual bool is_on_disk() const = 0;
  /// The member that this view has for a path on disk.
  virtual Member member_at(const std::string& path) = 0;
  [[nodiscard]] virtual FileId id_of(const Member& member) const = 0;
  /// Any thread may call it. Throws InputError.
  virtual Folder list(const Member& folder) = 0;
  /// Throws InputError.
  virtual std::unique_ptr<Bytes> open(const Member& file) = 0;
  /// Says that the file will be opened after those announced before it, so that it can be fetched
  /// ahead.
  virtual void announce(const Member& /*file*/) {}
};

}  // namespace optype_collector::internal
