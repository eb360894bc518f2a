#include "report/pair_summary.h"

#include <fmt/format.h>

#include <set>

#include "model/package.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

PairSummary summary_of_pair(const PackagePair& pair) {
  const bool is_with_cann = pair.second == kBuiltinName;
  const bool is_all_same = pair.breaking.empty() && pair.different.empty() && pair.unknown.empty();
  PairSummary summary{fmt::format("{} and {}{}", pair.first, is_with_cann ? "CANN" : pair.second,
                                  is_with_cann ? ""
                                  : is_all_same
                                      ? " can share a process only if either one's kernels will do"
                                      : " cannot share a process")};
  for (const auto& [label, names] :
       {std::pair("breaking", &pair.breaking), std::pair("different", &pair.different),
        std::pair("same", &pair.same), std::pair("unknown", &pair.unknown)}) {
    if (!names->empty()) summary.names.push_back({label, join(*names)});
  }
  return summary;
}

}  // namespace

std::vector<PairSummary> pair_summaries(const Report& report) {
  std::set<std::string_view> failing;
  for (const SocReport& soc : report.socs) {
    for (const Conflict& conflict : soc.conflicts) {
      if (!conflict.allowed_reason) failing.insert(conflict.optype);
    }
  }
  std::vector<PairSummary> summaries;
  if (failing.empty() || !report.written_allow_file.empty() ||
      (failing.size() < 2 && report.paths.size() < 2))
    return summaries;
  // Hundreds of packages make tens of thousands of pairs.
  constexpr std::size_t kMost = 50;
  for (std::size_t at = 0; at < std::min(kMost, report.pairs.size()); ++at)
    summaries.push_back(summary_of_pair(report.pairs[at]));
  if (report.pairs.size() > kMost) {
    summaries.push_back({fmt::format("{} more pairs conflict; --format json lists them",
                                     report.pairs.size() - kMost)});
  }
  for (std::size_t at = 0; at < std::min(kMost, report.unrelated_paths.size()); ++at) {
    const auto& [one, other] = report.unrelated_paths[at];
    summaries.push_back(
        {fmt::format("{} and {} share no name, so they can share a process", one, other)});
  }
  if (report.unrelated_paths.size() > kMost) {
    summaries.push_back(
        {fmt::format("{} more pairs share no name", report.unrelated_paths.size() - kMost)});
  }
  return summaries;
}

}  // namespace optype_collector::internal
