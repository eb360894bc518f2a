#include "report/pair_summaries.h"

#include <fmt/format.h>

#include <unordered_set>

#include "model/package.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// Ends a sentence that starts with the names of two custom packages: "a and b …".
std::string how_they_stand(const PackagePair& pair) {
  // A name that could not be compared may differ, so it counts as differing.
  const std::size_t differing = pair.breaking.size() + pair.different.size() + pair.unknown.size();
  const std::size_t failing = differing + pair.same.size();
  if (pair.shares_no_name) return "share no name, so they can share a process";
  if (failing == 0 && pair.allowed.empty()) return "have no conflict on the SoCs that were checked";
  if (failing == 0) return "share allowed names, of which a process gets only one side's";
  if (pair.without_kernel.size() == failing) {
    return fmt::format(
        "clash only in what one of them has no kernel for on {}, so a build for that may leave it "
        "out",
        join_some(pair.socs_without_kernel));
  }
  return differing == 0 ? "share names, of which a process gets only one side's"
                        : "cannot share a process";
}

PairSummary summary_of_pair(const PackagePair& pair, std::size_t most_names) {
  PairSummary summary{pair.second == kBuiltinName ? pair.first + " and CANN"
                                                  : fmt::format("{} and {} {}", pair.first,
                                                                pair.second, how_they_stand(pair))};
  std::size_t failing = 0;
  for (const auto& [label, names] :
       {std::pair("breaking", &pair.breaking), std::pair("different", &pair.different),
        std::pair("same", &pair.same), std::pair("unknown", &pair.unknown)}) {
    if (!names->empty()) summary.names.push_back({label, join_some(*names, most_names)});
    failing += names->size();
  }
  if (!pair.allowed.empty()) summary.names.push_back({"allowed", join_some(pair.allowed)});
  // If this holds for every failing name, the heading has said so already.
  if (!pair.without_kernel.empty() && pair.without_kernel.size() < failing) {
    summary.names.push_back(
        {"no kernel",
         fmt::format("on {}, one of them has none for {}, so a build may leave that out",
                     join_some(pair.socs_without_kernel),
                     join_some(pair.without_kernel, most_names))});
  }
  return summary;
}

bool has_several_failing_names(const Report& report) {
  std::unordered_set<std::string_view> names;
  for (const PackagePair& pair : report.pairs) {
    for (const auto* each : {&pair.breaking, &pair.different, &pair.same, &pair.unknown})
      names.insert(each->begin(), each->end());
  }
  return names.size() > 1;
}

}  // namespace

std::vector<PairSummary> pair_summaries(const Report& report, std::size_t most_names) {
  std::vector<PairSummary> summaries;
  // A run that writes an allow file accepts its conflicts, and so leaves none to mend.
  const bool has_much_to_mend =
      report.written_allow_file.empty() && has_several_failing_names(report);
  if (report.paths.size() < 2 && !has_much_to_mend) return summaries;
  // Hundreds of packages make tens of thousands of pairs.
  constexpr std::size_t kMost = 50;
  for (const auto& [pairs, verb] :
       {std::pair(&report.pairs, "conflict"), std::pair(&report.passing_pairs, "pass")}) {
    for (std::size_t at = 0; at < std::min(kMost, pairs->size()); ++at)
      summaries.push_back(summary_of_pair((*pairs)[at], most_names));
    if (pairs->size() > kMost)
      summaries.push_back(
          {fmt::format("{} more pairs {}; --format json lists them", pairs->size() - kMost, verb)});
  }
  return summaries;
}

}  // namespace optype_collector::internal
