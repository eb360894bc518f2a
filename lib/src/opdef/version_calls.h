#pragma once

#include <map>
#include <set>
#include <string_view>
#include <vector>

#include "cpp/outline.h"
#include "opdef/op_draft.h"

namespace optype_collector::internal {

/// Each `.Version` and `.ValueDepend` in a file and its macros. Both add an API, so one that a
/// constructor may reach in a way that we do not follow must not be lost.
class VersionCalls {
 public:
  /// `operators` are the classes that the file registers. Throws InputError.
  VersionCalls(const CppOutline& outline, std::set<const CppScope*> operators);

  /// Tells a draft that has unknown parts of the calls that it may have missed.
  void note_missed(const CppScope& op_class, OpDraft& draft) const;

 private:
  struct Calls {
    std::vector<std::string_view> versions;
    std::vector<std::string_view> value_depends;
  };

  /// Null stands for the code that any operator may use.
  std::map<const CppScope*, Calls> by_class_;
};

}  // namespace optype_collector::internal
