#include <algorithm>
#include <future>
#include <random>
#include <set>

#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

using NameSet = std::set<std::string>;

std::string random_names(std::mt19937& random, NameSet& chosen) {
  std::string names;
  for (auto count = 1 + random() % 8; count > 0; --count) {
    const std::string name = (random() % 2 == 0 ? "Op" : "op") + std::to_string(random() % 10);
    if (chosen.insert(name).second) names += name + " ";
  }
  return names;
}

TEST_CASE("conflict groups equal the pairwise intersections") {
  for (unsigned seed = 0; seed < 100; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    const Sandbox sandbox;
    std::vector<NameSet> sets(2 + random() % 6);
    builtin(random_names(random, sets[0]));
    for (std::size_t i = 1; i < sets.size(); ++i)
      vendor("v" + std::to_string(i), random_names(random, sets[i]));

    std::vector<std::tuple<std::size_t, std::size_t, Names>> expected;
    const auto intersect = [&](std::size_t a, std::size_t b) {
      Names shared;
      std::set_intersection(sets[a].begin(), sets[a].end(), sets[b].begin(), sets[b].end(),
                            std::back_inserter(shared));
      if (!shared.empty()) expected.emplace_back(a, b, shared);
    };
    for (std::size_t a = 1; a < sets.size(); ++a) intersect(a, 0);
    for (std::size_t a = 1; a < sets.size(); ++a) {
      for (std::size_t b = a + 1; b < sets.size(); ++b) intersect(a, b);
    }
    const Report report = sandbox.scan();
    decltype(expected) found;
    for (const ConflictGroup& group : conflict_groups(report.socs[0]))
      found.emplace_back(group.first, group.second, group.optypes);
    REQUIRE(found == expected);
    REQUIRE(exit_code(report) == (expected.empty() ? 0 : 1));
  }
}

TEST_CASE_METHOD(Sandbox, "a name in two files of one package is no conflict") {
  put(beside(vendor("mine", "Mine"), "again.json"), list_of("Mine"));
  CHECK(exit_code(scan_strictly()) == 0);
}

TEST_CASE_METHOD(Sandbox, "an aclnn name clashes only with an aclnn name") {
  put("cann/aarch64-linux/include/aclnnop/a.h", "aclnnApiGetWorkspaceSize(");
  vendor("a", "Api");
  options.scope = Scope::full;
  CHECK(conflicts(scan()).empty());

  vendor("b", "Api");
  put("cann/opp/vendors/b/op_api/include/deep/b.h",
      "aclnnApiGetWorkspaceSize( aclnnAddGetWorkspaceSize(");
  const Report report = scan();
  CHECK(conflicts(report) == Names{"Api"});
  const std::vector<ConflictGroup> groups = conflict_groups(report.socs[0]);
  REQUIRE(groups.size() == 2);
  CHECK(std::pair(groups[0].first, groups[0].second) == std::pair<std::size_t, std::size_t>(2, 0));
  CHECK(std::pair(groups[1].first, groups[1].second) == std::pair<std::size_t, std::size_t>(1, 2));
}

TEST_CASE_METHOD(Sandbox, "a simple project's APIs are its operators") {
  put("out/op_api/include/a.h", "aclnnReluGetWorkspaceSize(");
  const Report report = gate("out");
  CHECK(conflicts(report) == Names{"Relu"});
  CHECK(report.socs[0].packages[1].sources[0].path == "out");
}

TEST_CASE_METHOD(Sandbox, "runs on several threads, each reading in parallel, agree") {
  for (int n = 0; n < 40; ++n) vendor("v" + std::to_string(n), "Add Op" + std::to_string(n / 2));
  put(beside(vendor("v7", "Add"), "broken.json"), "{");
  const auto as_json = [this] { return render(scan(), Format::json); };
  std::vector<std::future<std::string>> runs(4);
  for (auto& each : runs) each = std::async(std::launch::async, as_json);
  const std::string expected = as_json();
  for (auto& each : runs) CHECK(each.get() == expected);
}

}  // namespace
}  // namespace optype_collector::testing
