#include "opdef/cpp_source.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

struct HiddenNameSandbox : Sandbox {
  HiddenNameSandbox() {
    builtin_headers();
    options.mode = Mode::check;
    put("repo/own.cpp", op_def("Own"));
  }

  [[nodiscard]] Names clashes_with(const std::string& text,
                                   const std::string& file = "a.cpp") const {
    put("repo/" + file, text);
    return conflicts(gate("repo"));
  }

  [[nodiscard]] std::string alarm_for(const std::string& text) const {
    put("repo/a.cpp", text);
    return said(gate("repo"), "wrapped-op-add");
  }
};

TEST_CASE_METHOD(HiddenNameSandbox, "hidden names: an API is private only in a class, or static") {
  const std::string name = "aclnnOnlyApiGetWorkspaceSize";
  const std::string api = name + "(int a) { return 0; }";
  for (const std::string& text :
       {"int acme::" + api, "extern \"C\" int Acme::" + api, "int ::" + api,
        "using namespace Acme; int Acme::" + api, "COUNTER(static, n)\nint " + api,
        "int " + name + " PARAMETERS {}", "int " + name + "(int a) __attribute__((alias(\"f\")));",
        "int (" + name + ")(int a) {}"}) {
    CAPTURE(text);
    CHECK(clashes_with(text) == Names{"OnlyApi"});
  }
  for (const std::string& text :
       {"struct shim; int shim::" + api, "template <class T> int shim<T>::" + api,
        "COUNTER(n) static int " + api, "void f() { if (GET(" + name + ")(1)) {} }",
        "void f() { if (" + name + ") {} }"}) {
    CAPTURE(text);
    CHECK(clashes_with(text).empty());
  }
}

TEST_CASE_METHOD(HiddenNameSandbox, "hidden names: a header tells a namespace from a class") {
  const std::string declaration = "int aclnnOnlyApiGetWorkspaceSize(int a);";
  const auto clashes_after = [&](const std::string& opening) {
    put("repo/api.h", opening + " { " + declaration + " };");
    return clashes_with("int Acme::aclnnOnlyApiGetWorkspaceSize(int a) { return 0; }");
  };
  for (const std::string opening : {"namespace Acme", "extern \"C\" namespace\nours::Acme"}) {
    CAPTURE(opening);
    CHECK(clashes_after(opening) == Names{"OnlyApi"});
  }
  CHECK(clashes_after("namespace Other {} struct Acme").empty());
  CHECK(clashes_after("// Kept out of the namespace Acme\nstruct Acme").empty());
}

TEST_CASE_METHOD(HiddenNameSandbox, "hidden names: no API is generated beside a written one") {
  put("cann/opp/built-in/op_impl/ai_core/tbe/op_api/include/aclnnop/more.h",
      "int aclnnMineV2GetWorkspaceSize(); int aclnnMineV2TensorGetWorkspaceSize();");
  const std::string definition = R"(class Mine : public OpDef { Mine(const char* n) : OpDef(n) {
      Input("x").ValueDepend(REQUIRED); Attr("k").Version(2).Int(); } }; OP_ADD(Mine);)";
  CHECK(clashes_with(definition, "mine.cpp") == Names{"MineV2", "MineV2Tensor"});
  CHECK(clashes_with("int aclnnMineGetWorkspaceSize(int a) {}").empty());
  CHECK(clashes_with("int aclnnMineV2GetWorkspaceSize(int a) {}", "b.cpp") == Names{"MineV2"});
}

TEST_CASE_METHOD(HiddenNameSandbox, "hidden names: a config in another file adds its SoC") {
  options.scope = Scope::aicore;
  CHECK(clashes_with(op_def("Add", "ascend310p"), "add.cpp").empty());
  CHECK(clashes_with("REGISTER_OP_AICORE_CONFIG(Add, ascend910, f);").empty());
  CHECK(clashes_with("REGISTER_OP_AICORE_CONFIG(Add, SOME_SOC, f);") == Names{"Add"});
  REQUIRE(clashes_with("REGISTER_OP_AICORE_CONFIG(Add, ascend910b, f);") == Names{"Add"});
  const Report report = gate("repo");
  for (const Provider& each : report.socs.at(0).conflicts.at(0).resolution.providers) {
    if (each.package != "repo") continue;
    const Operand& input = each.signature->inputs.value().at(0);
    CHECK((input.name == "x" && !input.param && !input.dtypes));
  }
}

TEST_CASE_METHOD(HiddenNameSandbox, "hidden names: an ini file counts at any depth") {
  const std::string folder = GENERATE(as<std::string>(), "ai_core", "aicpu_kernel/a/b");
  CHECK(clashes_with("[Add]\n", "op_info_cfg/" + folder + "/a.ini") == Names{"Add"});
}

TEST_CASE_METHOD(HiddenNameSandbox, "hidden names: an ini file with no section is a gap") {
  const std::string file = put("repo/op_info_cfg/ai_core/ascend910b/a.ini", "# [Add]\n\n; b\n");
  CHECK(exit_code(gate("repo")) == 0);
  put(file, "Add\ninput0.name=x\n");
  CHECK(exit_code(gate("repo")) != 0);
}

TEST_CASE_METHOD(HiddenNameSandbox, "hidden names: a chip's name stands for its folder") {
  options.scope = Scope::aicore;
  CHECK(clashes_with(op_def("Add", "Ascend910B1")) == Names{"Add"});
  CHECK(clashes_with("[Relu]", "op_info_cfg/ai_core/ascend910b1/a.ini") == Names{"Add", "Relu"});
}

TEST_CASE_METHOD(HiddenNameSandbox, "hidden names: a name that CANN has is never called free") {
  put("repo/op_info_cfg/ai_core/ascend000/a.ini", "[Add]\n[Gelu]\n");
  const std::string warnings = said(gate("repo"), "name-taken-later");
  CHECK(has(warnings, "Gelu is free"));
  CHECK(!has(warnings, "Add is free"));
}

TEST_CASE_METHOD(HiddenNameSandbox, "hidden names: an OpDef class that is given to a macro") {
  const std::string classes = "class Base : public ops::OpDef {}; class Add : Base {};\n";
  CHECK(has(alarm_for(classes + "namespace ops { A(1) ship(2, ops::Add) }"), "class Add"));
  CHECK(alarm_for(classes + "void f(Add); IMPL_OP(Add); void g() { USE(Add); }").empty());
  CHECK(alarm_for(classes + "NOTE(Add); OP_ADD(Add);").empty());
  CHECK(has(alarm_for("#include <register/op_def.h>\nACME_OP_ADD(Add); OP_ADD(B);"), "ACME_"));
}

TEST_CASE("hidden names: a line join inside a word") {
  const std::string join = GENERATE(as<std::string>(), "\\\n", "\\ \r\n", "\\\r");
  const auto found =
      internal::read_cpp_source("O" + join + "P_" + join + "ADD(Ge" + join + "lu); OP_ADD(Next);")
          .definitions;
  REQUIRE(found.size() == 2);
  CHECK((found[0].declaration.name == "Gelu" && found[0].declaration.line == 1));
  CHECK(found[1].declaration.line == 4);
}

TEST_CASE("hidden names: comments do not hide a call") {
  const std::string start = GENERATE(as<std::string>(), "EXEC( // run (\n // it\n",
                                     "EXEC /* a */ ( /* b\n */ /**/", "g(\"a://b\"); EXEC(");
  CHECK(internal::read_cpp_source(start + "aclnnGelu, x);").api_calls.size() == 1);
  CHECK(internal::read_cpp_source("f(1, // EXEC(\naclnnGelu);").api_calls.empty());
}

TEST_CASE_METHOD(HiddenNameSandbox, "hidden names: a stub in a skipped folder explains nothing") {
  const std::string use = "namespace ops { REGISTER_UNARY_OP(Add); }";
  put("repo/tests/stub.h", "#define REGISTER_UNARY_OP(n) int n##_unused");
  CHECK(has(alarm_for(use), "REGISTER_UNARY_OP"));
  CHECK(alarm_for("#include \"tests/stub.h\"\n" + use).empty());
  put("repo/tests/stub.h", "#define REGISTER_UNARY_OP(n) OP_ADD(n)");
  CHECK(alarm_for(use).empty());
  CHECK(clashes_with(use) == Names{"Add"});
}

TEST_CASE_METHOD(HiddenNameSandbox, "hidden names: a skipped folder lends any kind of header") {
  const std::string header = "third_party/ship." + GENERATE(as<std::string>(), "ipp", "cuh", "h");
  put("repo/" + header, "#define SHIP(n) OP_ADD(n)");
  CHECK(clashes_with("#include \"" + header + "\"\nSHIP(Add);") == Names{"Add"});
}

TEST_CASE_METHOD(HiddenNameSandbox, "hidden names: an operator in an included header is shipped") {
  put("repo/template/unary.h", "OP_ADD(NAME);");
  put("repo/template/all.h", "#include \"unary.h\"");
  CHECK(clashes_with("#define NAME Add").empty());
  CHECK(clashes_with("#define NAME Add\n#include \"template/all.h\"") == Names{"Add"});
  put("repo/r.h", "OP_ADD(Relu);");
  options.packages = {put("repo/long_name.cpp", "#include \"r.h\"\nOP_ADD(Mine);"), "repo/own.cpp"};
  CHECK(conflicts(scan()) == Names{"Relu"});
}

TEST_CASE_METHOD(HiddenNameSandbox, "hidden names: layout and comments do not turn an alarm off") {
  for (const std::string gap : {" ", "  ", "\r\n", " /* it */ "}) {
    CAPTURE(gap);
    CHECK(has(alarm_for("aclnnStatus" + gap + "NAME_OF(Add)(int a) {}"), "NAME_OF"));
  }
  CHECK(has(alarm_for("/*" + std::string(50'000, '-') + "*/\n#include <register/op_def.h>\n" +
                      "namespace ops { class Add : Unary {}; SHIP(Add); }"),
            "SHIP"));
}

TEST_CASE_METHOD(HiddenNameSandbox, "hidden names: a macro may open a namespace") {
  CHECK(clashes_with("struct Args; NS(acme) { int aclnnOnlyApiGetWorkspaceSize(int a) {} }") ==
        Names{"OnlyApi"});
}

TEST_CASE_METHOD(HiddenNameSandbox, "hidden names: a macro may give an attribute its version") {
  put("cann/opp/built-in/op_impl/ai_core/tbe/op_api/include/aclnnop/more.h",
      "int aclnnMineV2GetWorkspaceSize();");
  CHECK(clashes_with(R"(class Mine : public OpDef { Mine(const char* n) : OpDef(n) {
      Input("x"); Attr("k").SINCE(2).Int(); } }; OP_ADD(Mine);)")
            .empty());
  CHECK(has(said(gate("repo"), "api-version-unknown"), "aclnnMineV2"));
  CHECK(clashes_with("#define SINCE(v) Version(v)", "inc/since.h") == Names{"MineV2"});
}

}  // namespace
}  // namespace optype_collector::testing
