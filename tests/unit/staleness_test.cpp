#include <utility>

#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

struct StaleSandbox : Sandbox {
  StaleSandbox() {
    builtin_headers();
    options.mode = Mode::check;
    options.socs.clear();
  }

  void allow(const std::string& optype, const std::string& packages) {
    options.allow_file =
        put("allow.json", R"({"version": 2, "allow": [{"reason": "r", "optype": ")" + optype +
                              R"(", "packages": [)" + packages + "]}]}");
  }
};

TEST_CASE_METHOD(StaleSandbox, "a build does not call an entry stale that its source needs") {
  std::string name;
  SECTION("it has only the inner API") {
    name = "OnlyApi";
    put("repo/op.cpp", op_def(name));
    api_header("mine", "InnerOnlyApi");
  }
  SECTION("it is for fewer SoCs") {
    name = "Edge";
    builtin(name, "ascend310p");
    put("repo/op.cpp", op_def(name, "ascend310p"));
  }
  SECTION("a later release takes only the API") {
    name = "LogSumExp";
    put("repo/op.cpp", op_def(name));
  }
  package("mine", name);
  CHECK(has(render(gate("repo"), Format::brief), name));
  allow(name, R"("@candidate", "builtin")");
  CHECK(gate("repo").diagnostics.empty());
  CHECK(exit_code(gate("mine")) == 0);
}

TEST_CASE_METHOD(StaleSandbox, "an entry is stale for a build if nobody else has the name") {
  package("mine", "AcmeOwn");
  allow("AcmeOwn", R"("@candidate", "builtin")");
  CHECK_FALSE(said(gate("mine"), "allow-stale").empty());
}

TEST_CASE_METHOD(StaleSandbox, "the AI Core scope calls no entry stale") {
  vendor("mine", "Mine");
  allow("Gone", R"("mine", "builtin")");
  options.mode = Mode::detect_conflicts;
  options.socs = {"all"};
  CHECK_FALSE(said(scan(), "allow-stale").empty());
  options.scope = Scope::aicore;
  CHECK(said(scan(), "allow-stale").empty());
}

TEST_CASE_METHOD(StaleSandbox, "a written entry accepts a half-done rename") {
  put("repo/rope/op_host/op.cpp", op_def("AcmeRope") + "IMPL_OP_OPTILING(Rope).Tiling(Tile);\n");
  allow("AcmeRope", R"("builtin")");
  CHECK_FALSE(said(gate("repo"), "half-renamed").empty());
  options.allow_file.clear();
  CHECK(exit_code(gate("repo")) == 1);
  options.write_allow_file = "allow.json";
  CHECK(exit_code(gate("repo")) == 0);
  options.allow_file = std::exchange(options.write_allow_file, "");
  CHECK(exit_code(gate("repo")) == 0);
  CHECK(has(said(gate("repo"), "allow-todo"), "AcmeRope"));
}

TEST_CASE_METHOD(StaleSandbox, "only source can tell that an entry for a rename is stale") {
  package("mine", "AcmeOwn");
  put("repo/op.cpp", op_def("AcmeOwn"));
  allow("AcmeOwn", R"("@candidate")");
  CHECK(exit_code(gate("mine")) == 0);
  CHECK_FALSE(said(gate("repo"), "allow-stale").empty());
}

TEST_CASE_METHOD(StaleSandbox, "an entry for an installed build covers its source") {
  vendor("acme", "Add");
  preset("repo", "acme");
  put("repo/op.cpp", op_def("Add"));
  CHECK(exit_code(gate("repo")) == 1);
  allow("Add", R"("acme", "builtin")");
  CHECK(exit_code(gate("repo")) == 0);
}

}  // namespace
}  // namespace optype_collector::testing
