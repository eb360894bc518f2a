#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

Names folders(const Report& report) {
  Names names;
  for (const SocReport& soc : report.socs) names.push_back(soc.folder);
  return names;
}

TEST_CASE_METHOD(Sandbox, "a SoC name resolves by the first rule that fits") {
  builtin("Old", "ascend910");
  builtin("Edge", "ascend310p");
  platform("Ascend910B", "Ascend910");
  put("cann/aarch64-linux/data/platform_config/Broken.ini", "\xB2\xE2");
  for (const auto& [typed, folder] :
       std::vector<std::pair<std::string, std::string>>{{"ascend910b", "ascend910b"},
                                                        {"Ascend910B1", "ascend910b"},
                                                        {"ASCEND910b1", "ascend910b"},
                                                        {"Ascend910B", "ascend910"},
                                                        {"ascend910B", "ascend910"},
                                                        {"Ascend310P", "ascend310p"}}) {
    options.socs = {typed};
    const Report report = scan();
    CHECK(report.socs[0].soc == typed);
    CHECK(folders(report) == Names{folder});
    CHECK(is_complete(report));
    CHECK(has(said(report, "soc-first-generation"), "ascend910b") == (folder == "ascend910"));
  }
}

TEST_CASE_METHOD(Sandbox, "ascend910b never means the first generation") {
  builtin("Old", "ascend910", "old");
  put("old/x86_64-linux/data/platform_config/a.ini",
      "[version]\nSoC_version=Ascend910B\nShort_SoC_version=Ascend910");
  options.cann = "old";
  const Report report = scan();
  CHECK(exit_code(report) == 2);
  CHECK(has(said(report, "soc-unsupported"), "--list-socs"));
}

TEST_CASE_METHOD(Sandbox, "an unsupported SoC names what may be the cause") {
  options.socs = {"Ascend910B1"};
  put(platform("Ascend910B1", "Ascend910B"), "[version]\n");
  CHECK(has(said(scan(), "bad-format"), "Ascend910B1.ini"));
  std::filesystem::remove_all("cann/aarch64-linux");
  CHECK(has(said(scan(), "soc-unsupported"), "platform_config"));
}

TEST_CASE_METHOD(Sandbox, "only a custom list accepts a SoC that CANN lacks") {
  vendor("mine", "Mine", "kirinx90");
  options.socs = {"KirinX90"};
  CHECK(exit_code(scan()) == 2);
  options.mode = Mode::list_custom;
  CHECK(scan().socs[0].packages.at(0).optypes == Names{"Mine"});
}

TEST_CASE_METHOD(Sandbox, "ascend950 also reads its old name") {
  builtin("New", "ascend950");
  vendor("mine", "New", "ascend910_95");
  options.socs = {"all"};
  CHECK(folders(scan()) == Names{"ascend950"});
  CHECK(conflicts(scan()) == Names{"New"});

  builtin("Old", "ascend910_95");
  options.socs = {"ascend950,ascend910_95"};
  const Report report = scan();
  CHECK(report.socs[0].packages[0].sources.size() == 1);
  CHECK(report.socs[0].packages[0].optypes == Names{"New", "Old"});
  CHECK(report.socs[1].packages[0].optypes == Names{"Old"});
}

TEST_CASE_METHOD(Sandbox, "all follows the packages in detect mode, and CANN in list mode") {
  builtin("Lerp", "ascend310b");
  options.socs = {"all"};
  CHECK(folders(scan()) == Names{"ascend310b", "ascend910b"});
  vendor("mine", "Mine", "ascend310b");
  CHECK(folders(scan()) == Names{"ascend310b"});
  SECTION("a list") {
    options.mode = Mode::list_all;
    CHECK(folders(scan()).size() == 2);
  }
  SECTION("a package without SoC folders") {
    CHECK(folders(gate(put("op.json", R"([{"op": "X"}])"))).size() == 2);
  }
  SECTION("a SoC that CANN lacks") {
    vendor("mine", "Mine", "ascend999");
    CHECK(exit_code(scan()) == 0);
    CHECK(has(said(scan(), "soc-not-in-cann"), "ascend999"));
    CHECK(exit_code(gate("cann/opp/vendors/mine")) == 2);
  }
  SECTION("a SoC named twice") {
    options.socs = {"Ascend910B1, all", "ascend910b"};
    CHECK(folders(scan()) == Names{"ascend910b", "ascend310b"});
  }
}

TEST_CASE_METHOD(Sandbox, "all skips a placeholder SoC, unless a package needs it") {
  const std::string file = builtin("", "ascend310b");
  options.socs = {"all"};
  CHECK(folders(scan()) == Names{"ascend910b"});
  CHECK(has(said(scan(), "soc-skipped"), "ascend310b"));
  SECTION("needed") {
    vendor("mine", "Mine", "ascend310b");
    CHECK(exit_code(scan()) == 2);
  }
  SECTION("broken, not empty") {
    put(file, "{");
    CHECK(exit_code(scan()) == 2);
  }
  SECTION("nothing left") {
    builtin("");
    CHECK(exit_code(scan()) == 2);
  }
}

}  // namespace
}  // namespace optype_collector::testing
