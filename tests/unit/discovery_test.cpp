#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

namespace fs = std::filesystem;

TEST_CASE_METHOD(Sandbox, "packages are found in the documented order") {
  vendor("b", "B");
  package("cann/opp/vendors/a", "A");
  package("cann/opp/vendors/.hidden", "Add");
  package("other/vendors/c", "C");
  package("d", "D");
  package("root/e", "E");
  package("root/vendors/f", "F");
  options.environment.opp_path = "other";
  set_path(":d:root:");
  CHECK(custom_packages(scan()) == Names{"a", "b", "c", "d", "e", "f"});
  options.cann = "cann";
  CHECK(custom_packages(scan()) == Names{"a", "b", "d", "e", "f"});
}

TEST_CASE_METHOD(Sandbox, "a folder reached twice is one package, under its first path") {
  package("x/mine", "Mine");
  fs::create_directory_symlink("x", "link");
  set_path("link//./mine/:x:x/../x/mine");
  const Report report = scan_strictly();
  CHECK(exit_code(report) == 0);
  REQUIRE(custom_packages(report) == Names{"mine"});
  CHECK(report.socs[0].packages[1].path == "link/mine");
}

TEST_CASE_METHOD(Sandbox, "a built-in package on the path is no custom package") {
  builtin("Add", "ascend910b", "second");
  set_path("cann/opp:cann/opp/built-in:second/opp");
  CHECK(custom_packages(scan()).empty());
  CHECK(is_complete(scan()));
}

TEST_CASE_METHOD(Sandbox, "a hidden vendor counts once config.ini loads it") {
  vendor(".old", "Add");
  CHECK(conflicts(scan()) == Names{"Add"});
}

TEST_CASE_METHOD(Sandbox, "built-in parts are sources of one package") {
  builtin("Add Gelu", "nn/ascend910b");
  vendor("mine", "Gelu");
  const Report report = scan();
  CHECK(conflicts(report) == Names{"Gelu"});
  const std::vector<Source>& sources = report.socs[0].packages[0].sources;
  REQUIRE(sources.size() == 2);
  CHECK(sources[0].optypes == Names{"Add", "MatMul", "Relu"});
  CHECK(sources[1].optypes == Names{"Add", "Gelu"});
  CHECK(has(render(report, Format::text), "B    builtin  -       " + sources[1].path));
}

TEST_CASE_METHOD(Sandbox, "JSON in a subfolder is not read, and gets a warning") {
  const std::string file = vendor("mine", "Mine");
  put(beside(file, "old/deep/ops.json"), list_of("Add"));
  put(beside(file, "._ops.json"), "junk");
  fs::create_directory_symlink(".", beside(file, "loop"));
  const Report report = scan_strictly();
  CHECK(exit_code(report) == 0);
  CHECK(has(said(report, "subfolder-ignored"), "old/deep"));
  CHECK(report.socs[0].packages[1].sources[0].status == SourceStatus::warning);
}

TEST_CASE_METHOD(Sandbox, "two SoCs may share a folder through a symlink") {
  builtin("Add", "ascend910_93");
  const fs::path folder = fs::path(vendor("mine", "Add")).parent_path();
  fs::create_directory_symlink("ascend910b", folder.parent_path() / "ascend910_93");
  options.socs = {"all"};
  CHECK(conflicts(scan()) == Names{"Add", "Add"});
}

TEST_CASE_METHOD(Sandbox, "a package for another SoC is no source") {
  vendor("mine", "Add", "ascend310b");
  CHECK(custom_packages(scan()).empty());
  CHECK(has(said(scan(), "package-other-soc"), "ascend310b"));
  CHECK(exit_code(scan()) == 0);
  CHECK(exit_code(scan_strictly()) == 2);
}

TEST_CASE_METHOD(Sandbox, "256 packages are the limit") {
  for (int n = 0; n < 256; ++n) package("many/p" + std::to_string(n), "Op" + std::to_string(n));
  set_path("many");
  CHECK(custom_packages(scan()).size() == 256);
  package("one_more", "Mine");
  CHECK(has(said(gate("one_more"), "limit"), "256"));
  set_path("many:one_more");
  CHECK(has(said(scan(), "limit"), "256"));
  CHECK(exit_code(scan()) == 2);
}

TEST_CASE_METHOD(Sandbox, "the full scope reads every row of the layout") {
  const std::string root = "cann/opp/built-in/";
  put(root + "op_impl/vector_core/tbe/config/a.json", list_of("Vector"));
  put(root + "op_impl/dsa_core/config/ascend910b/a.json", list_of("Dsa"));
  put(root + "op_impl/dvpp/dvpp_kernel/config/dvpp_ops_info_ascend910b.json", list_of("Dvpp"));
  put(root + "op_impl/dvpp/dvpp_kernel/config/dvpp_ops_info_ascend910_93.json", "{}");
  put(root + "op_impl/aicpu/aicpu_kernel/config/a.json", list_of("Cpu"));
  put(root + "op_impl/aicpu/tf_kernel/config/a.json", list_of("Tf"));
  put(root + "op_impl/aicpu/config/aicpu_nn.json", list_of("Cpu9"));
  put(root + "op_impl/aicpu/config/other.json", list_of("Nothing"));
  put(root + "op_proto/inc/a.h", "REG_OP(Proto)");
  put(root + "op_graph/inc/a.h", "REG_OP(Graph)");
  put(root + "op_impl/ai_core/tbe/op_api/include/aclnnop/level2/a.h", "aclnnApi8GetWorkspaceSize(");
  put("cann/aarch64-linux/include/aclnnop/a.h", "aclnnApi9GetWorkspaceSize(");
  builtin("Add", "ascend910_93");
  options.socs = {"ascend910b,ascend910_93"};
  const Report report = gate(put("op.json", R"([{"op": "Api8"}, {"op": "Api9"}])"));
  CHECK(is_complete(report));
  CHECK(report.socs[0].packages[0].optypes == Names{"Add", "Cpu", "Cpu9", "Dsa", "Dvpp", "Graph",
                                                    "MatMul", "Proto", "Relu", "Tf", "Vector"});
  CHECK(report.socs[1].packages[0].optypes ==
        Names{"Add", "Cpu", "Cpu9", "Dvpp", "Graph", "Proto", "Tf", "Vector"});
  CHECK(conflicts(report) == Names{"Api8", "Api9", "Api8", "Api9"});
}

}  // namespace
}  // namespace optype_collector::testing
