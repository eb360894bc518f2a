#include "model/accepting.h"

#include "model/workspace_state.h"
#include "util/text.h"

namespace optype_collector::internal {

Fix how_to_accept(const Report& report, const std::string& cann) {
  const std::string file = report.allow_file.empty() ? kProjectFileName : report.allow_file;
  const std::string against = cann.empty() ? "" : "--cann " + shell_word(cann) + " ";
  // `--write-allow` cannot be combined with `--base`, which accepts conflicts without a file.
  return {report.base.empty() ? "with" : "in a run without --base, with",
          against + "--write-allow " + shell_word(file)};
}

}  // namespace optype_collector::internal
