#include "sources/excludes.h"

#include <fnmatch.h>

#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// `*` stops at a slash, as in a shell, and `**` does not.
bool matches_glob(const std::string& glob, const std::string& text) {
  const int flags = glob.find("**") == std::string::npos ? FNM_PATHNAME : 0;
  return ::fnmatch(tidy_path(glob).c_str(), text.c_str(), flags) == 0;
}

}  // namespace

bool is_excluded(const Member& member, const std::vector<std::string>& globs,
                 const std::string& root) {
  if (globs.empty()) return false;
  const std::string prefix = child_path(root, "");
  const std::string below =
      starts_with(member.path, prefix) ? member.path.substr(prefix.size()) : member.path;
  return any(globs, [&](const std::string& glob) {
    return matches_glob(glob, std::string(member.name())) || matches_glob(glob, below) ||
           (member.archive && matches_glob(glob, member.path));
  });
}

}  // namespace optype_collector::internal
