#include <random>

#include "cpp/tokens.h"
#include "support/catch.h"
#include "support/sandbox.h"
#include "util/containers.h"

namespace optype_collector::testing {
namespace {

TEST_CASE("merging runs gives what a stable sort does") {
  using Item = std::pair<std::size_t, std::size_t>;
  const auto by_key = [](const Item& left, const Item& right) { return left.first < right.first; };
  std::minstd_rand random;
  for (std::size_t size = 0; size < 100; ++size) {
    std::vector<Item> items;
    while (items.size() < size) items.emplace_back(random() % 10, items.size());
    std::vector<Item> expected = items;
    std::stable_sort(expected.begin(), expected.end(), by_key);
    internal::sort_runs(items, by_key);
    CHECK(items == expected);
  }
}

TEST_CASE("every line is counted, however close together the lines end") {
  for (const char* line_end : {"\n", "\r", "\r\n", " \r\n"}) {
    std::string text;
    for (std::uint32_t line = 1; line < 600; ++line, text += line_end) {
      const std::string whole = text + "x";
      internal::CppTokens tokens(whole);
      REQUIRE(tokens.line_of(tokens.next()) == line);
    }
  }
}

TEST_CASE_METHOD(Sandbox, "a conflict on all SoCs is the one that each SoC has alone") {
  const Names socs = {"ascend310b", "ascend310p", "ascend910b", "ascend950"};
  for (const std::string& soc : socs) builtin(soc == "ascend910b" ? "Relu Own" : "Relu", soc);
  put("cann/opp/built-in/op_proto/inc/ops.h", "REG_OP(Own)\nREG_OP(Same)\n");
  put("repo/def.cpp", R"(
    class Own : public OpDef { Own(const char* n) : OpDef(n) { AICore().AddConfig("ascend950"); } };
    OP_ADD(Own);
    OP_ADD(Same);)");
  const auto providers_on = [](const SocReport& soc) {
    Names lines;
    for (const Conflict& conflict : soc.conflicts) {
      for (const Provider& each : conflict.resolution.providers) {
        lines.push_back(conflict.optype + " " + std::string(name_of(each.kind)) + " " + each.file +
                        " " + std::to_string(each.only_for_socs.size()));
      }
    }
    return lines;
  };
  options.socs = socs;
  const Report all = gate("repo");
  REQUIRE(all.socs.size() == socs.size());
  for (const SocReport& soc : all.socs) {
    options.socs = {soc.soc};
    CHECK(soc.conflicts.size() == 2);
    CHECK(providers_on(soc) == providers_on(gate("repo").socs.at(0)));
  }
}

}  // namespace
}  // namespace optype_collector::testing
