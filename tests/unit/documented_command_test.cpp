// What --detect-conflicts does beyond Huawei's tool, with no further flag.

#include "support/catch.h"

#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

TEST_CASE_METHOD(Sandbox, "detection lists AI Core operators, and finds conflicts in every kind") {
  builtin_headers();
  vendor("mine", "Mine OnlyProto");
  api_header("apis", "OnlyApi");
  set_path(absolute("apis"));
  const Report report = scan();
  const std::string text = render(report, Format::text);
  CHECK(conflicts(report) == Names{"OnlyApi", "OnlyProto"});
  CHECK(report.scope == Scope::aicore);
  CHECK(has(text, "Built-in OpTypes       : 3\n"));
  CHECK(has(text, "Custom packages        : 1\n"));
  CHECK(has(text, "Custom vs Built-in     : 2 group(s)\n"));
  CHECK(said(report, "package-other-soc").empty());

  options.scope = Scope::aicore;
  CHECK(has(render(scan(), Format::text), "No duplicate OpType conflicts found."));
}

TEST_CASE_METHOD(Sandbox, "the prototypes of a package for another SoC are no strict pass") {
  builtin_headers();
  vendor("mine", "Mine", "ascend310p");
  put("cann/opp/vendors/mine/op_proto/inc/a.h", "REG_OP(Mine)");
  CHECK(has(said(scan(), "package-other-soc"), "it has ascend310p"));
  CHECK_FALSE(said(scan_strictly(), "nothing-checked").empty());
}

TEST_CASE_METHOD(Sandbox, "detection fails on what CANN may load and this user may not read") {
  builtin_headers();
  const std::string list = vendor("mine", "Mine");
  const std::string library = api_library("cann/opp/vendors/mine", "Mine");
  const std::string header = put("cann/opp/vendors/mine/op_proto/inc/a.h", "REG_OP(Mine)");
  const std::string path = GENERATE_COPY(as<std::string>(), "cann/opp/vendors",
                                         "cann/opp/vendors/mine", list, library, header);
  const Locked locked(path);
  const Report report = scan();
  CHECK(exit_code(report) == 2);
  CHECK(has(said(report, "unreadable"), path));
  if (path == list)
    CHECK(report.socs[0].packages.at(1).sources.at(0).status == SourceStatus::error);
  options.mode = Mode::list_all;
  CHECK(exit_code(scan()) == 0);
}

TEST_CASE_METHOD(Sandbox, "what CANN cannot use either stays a warning") {
  builtin_headers();
  const std::string list = vendor("mine", "Mine");
  SECTION("broken JSON") { put(list, "{"); }
  SECTION("a missing entry") { set_path("nowhere"); }
  SECTION("a library that is none") {
    put("cann/opp/vendors/mine/op_api/lib/libcust_opapi.so", "x");
  }
  SECTION("a link to itself") { std::filesystem::create_symlink("a.json", beside(list, "a.json")); }
  CHECK(exit_code(scan()) == 0);
  CHECK_FALSE(is_complete(scan()));
}

TEST_CASE_METHOD(Sandbox, "Ascend910B is refused where the packages are for Atlas A2") {
  builtin("Add", "ascend910");
  options.socs = {"Ascend910B"};
  CHECK(exit_code(scan()) == 0);
  vendor("mine", "Mine");
  CHECK(has(said(scan(), "wrong-generation"), "use ascend910b"));
  CHECK(exit_code(scan()) == 2);
  SECTION("unless that is checked too") { options.socs = {"Ascend910B,Ascend910B1"}; }
  SECTION("unless one is for the first generation") { vendor("old", "Old", "ascend910"); }
  CHECK(exit_code(scan()) == 0);
}

}  // namespace
}  // namespace optype_collector::testing
