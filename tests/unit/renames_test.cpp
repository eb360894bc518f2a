#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

struct RenameSandbox : Sandbox {
  RenameSandbox() {
    builtin_headers();
    options.mode = Mode::check;
    options.socs.clear();
    put("repo/rope/op_host/def.cpp", op_def("AcmeRope"));
  }

  /// "optype path:line" of each diagnostic with this code.
  [[nodiscard]] Names alarms(const std::string& code) const {
    Names found;
    for (const Diagnostic& each : gate("repo").diagnostics) {
      if (each.code == code)
        found.push_back(each.optype + " " + each.path + ":" + std::to_string(each.line));
    }
    return found;
  }
};

TEST_CASE_METHOD(RenameSandbox, "renames: a registration clashes with operators, and is none") {
  put("repo/shape.cpp",
      "IMPL_OP_INFERSHAPE(Add); IMPL_OP(OnlyProto); IMPL_OP(OnlyApi);\n"
      "IMPL_OP_OPTILING(AcmeRope); IMPL_OP_DEFAULT();");
  const Report report = gate("repo");
  CHECK(conflicts(report) == Names{"Add", "OnlyProto"});
  CHECK(report.socs.at(0).packages.back().optypes == Names{"AcmeRope"});
  CHECK(report.socs.at(0).conflicts.at(0).resolution.providers.at(0).kind == Kind::registration);
}

TEST_CASE_METHOD(RenameSandbox, "renames: registrations alone are nothing to pass") {
  CHECK(exit_code(gate(put("tiling/a.cpp", "IMPL_OP_OPTILING(Own);"))) == 2);
  CHECK(exit_code(gate("tiling")) == 2);
}

TEST_CASE_METHOD(RenameSandbox,
                 "renames: an auto mapping declares its name, with or without a prototype") {
  put("repo/proto.h", "REG_OP(Add) REG_OP(Relu)");
  put("repo/map.cpp", "REG_AUTO_MAPPING_OP(Add); REG_AUTO_MAPPING_OP(MatMul);");
  CHECK(conflicts(gate("repo")) == Names{"Add", "MatMul"});
}

TEST_CASE_METHOD(RenameSandbox, "renames: tiling that stayed under the old name") {
  put("repo/rope_v2/op_host/tiling.cpp", "IMPL_OP_OPTILING(Other);");
  put("repo/rope/op_host/shape.cpp", "IMPL_OP_INFERSHAPE(Rope);");
  CHECK(alarms("half-renamed").empty());
  put("repo/rope/op_tiling/arch35/tiling.cpp", "\nIMPL_OP_OPTILING(Rope);");
  CHECK(alarms("half-renamed") == Names{"AcmeRope repo/rope/op_tiling/arch35/tiling.cpp:2"});
  CHECK(exit_code(gate("repo")) == 1);

  SECTION("tiling anywhere will do") { put("repo/common.cpp", "IMPL_OP(AcmeRope);"); }
  SECTION("the name is another operator's") { put("repo/old.cpp", op_def("Rope")); }
  SECTION("the class has it, or may have") {
    const std::string call =
        GENERATE(as<std::string>(), "AICore().SetTiling(f);", "Finish(*this);");
    put("repo/rope/op_host/def.cpp",
        "class AcmeRope : OpDef { AcmeRope() { " + call + " } }; OP_ADD(AcmeRope);");
  }
  CHECK(alarms("half-renamed").empty());
}

TEST_CASE_METHOD(RenameSandbox, "renames: a leftover prototype hides no lost tiling") {
  put("repo/rope/op_host/tiling.cpp", "IMPL_OP_OPTILING(Rope);");
  put("repo/rope/op_graph/proto.h", "REG_OP(Rope).OP_END_FACTORY_REG(Rope)");
  CHECK(alarms("half-renamed") == Names{"AcmeRope repo/rope/op_host/tiling.cpp:1"});
}

TEST_CASE_METHOD(RenameSandbox, "renames: a call that stayed with the old name") {
  put("repo/bind.cpp", "// EXEC(aclnnOnlyApi)\nEXEC_NPU_CMD(\n aclnnOnlyApi, x); EXEC(aclnnRope);");
  CHECK(alarms("calls-old-name").empty());
  const std::string name = GENERATE(as<std::string>(), "MyOnlyApi", "OnlyApiCustom");
  put("repo/api/def.cpp", op_def(name));
  CHECK(alarms("calls-old-name") == Names{name + " repo/bind.cpp:3"});
  CHECK(exit_code(gate("repo")) == 0);
  put("repo/more.cpp", "EXEC_NPU_CMD(aclnn" + name + ", x);");
  CHECK(alarms("calls-old-name").empty());
}

}  // namespace
}  // namespace optype_collector::testing
