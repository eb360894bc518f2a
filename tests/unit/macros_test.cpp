#include <fmt/format.h>

#include "support/catch.h"
#include "support/sandbox.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::testing {
namespace {

/// A checkout with a file `a.cpp` and the header `inc/a.h`, which it does not include by itself.
struct MacroSandbox : Sandbox {
  MacroSandbox() {
    builtin_headers();
    options.mode = Mode::check;
    put("repo/own.cpp", op_def("Own"));
  }

  [[nodiscard]] Report check(const std::string& header, const std::string& text) const {
    put("repo/inc/a.h", header);
    put("repo/a.cpp", text);
    return gate("repo");
  }

  /// Of the checkout's side of the first conflict.
  static Provider own_side(const Report& report) {
    return report.socs.at(0).conflicts.at(0).resolution.providers.at(0);
  }
};

struct MacroCase {
  const char* label;
  std::string header;
  std::string text;
  std::string expected = {};
};

constexpr const char* kUnaryMacro =
    "#define UNARY(N, T) class N : public OpDef { N(const char* n) : OpDef(n) { "
    "Input(\"x\").DataType({T}); AICore().AddConfig(\"ascend910b\"); } }; OP_ADD(N);\n";

TEST_CASE_METHOD(MacroSandbox, "macros: a use declares what it expands to") {
  const std::string wrap = "#define WRAP(N) OP_ADD(Mat##N);";
  const std::string cat = "#define CAT_(a, b) a##b\n#define CAT(a, b) CAT_(a, b)\n";
  const std::string either = "#if A\n#define N Add\n#else\n#define N Relu\n#endif\n";
  for (const MacroCase& each : std::vector<MacroCase>{
           {"a pasted name", wrap, "WRAP(Mul)", "MatMul"},
           {"a wrapper of a wrapper", wrap + "\n#define OUTER WRAP(Mul)", "OUTER", "MatMul"},
           {"a wrapper whose name is pasted", wrap + "\n#define DO(k) WR##k(Mul)", "DO(AP)",
            "MatMul"},
           {"a wrapper that is passed", wrap + "\n#define ALL(X) X(Mul)", "ALL(WRAP)", "MatMul"},
           {"OP_ADD that is passed", "#define ALL(X) X(Add); X(Relu);", "ALL(OP_ADD)", "Add Relu"},
           {"an alias", "#define ALIAS OP_ADD", "ALIAS(Add);", "Add"},
           {"a name that a macro makes", cat, "OP_ADD(CAT(Mat, Mul));", "MatMul"},
           {"a name from a header that is not included", "#define N Add", "OP_ADD(N);", "Add"},
           {"both sides of an #if", "", either + "OP_ADD(N);", "Add Relu"},
           {"every pair of choices", cat,
            "#if A\n#define L Mat\n#else\n#define L Re\n#endif\n#if B\n#define R lu\n#else\n"
            "#define R Mul\n#endif\nOP_ADD(CAT(L, R));",
            "MatMul Relu"},
           {"a name that may stay itself", "", "#if A\n#define Add Relu\n#endif\nOP_ADD(Add);",
            "Add Relu"},
           {"a macro that is defined anew", "",
            "#define X(n) OP_ADD(n);\nX(Add)\n#undef X\n#define X(n) class n;\nX(Relu)", "Add"},
           {"a rename for certain", "", "#define Add Acme\nOP_ADD(Add);", ""},
           {"a stub that the file includes",
            "#define IMPL_OP_OPTILING(x)\n#define OP_ADD(x) OpDef x",
            "#include \"a.h\"\nIMPL_OP_OPTILING(Relu); OP_ADD(Add);", "Add Relu"},
           {"a stub that the file does not include", "#define Add Stub", "OP_ADD(Add);", "Add"},
           {"a registration", "#define IMPL_OP_FOR(n) IMPL_OP(Mat##n)", "IMPL_OP_FOR(Mul);",
            "MatMul"},
           {"a whole API", "#define API(N) int aclnn##N##GetWorkspaceSize(int a) {}",
            "API(OnlyApi)", "OnlyApi"},
           {"an API's head", "#define API(N) int N ## GetWorkspaceSize(int a)",
            "API(aclnnOnlyApi) {}", "OnlyApi"},
           {"an API's name", cat, "int CAT(aclnnOnlyApi, GetWorkspaceSize)(int a) {}", "OnlyApi"},
           {"a function by an API's name", "#define F(n) int n(int a) {}",
            "F(aclnnOnlyApiGetWorkspaceSize)", "OnlyApi"},
           {"an API's body", "#define BODY(n) { return 0; }",
            "int aclnnOnlyApiGetWorkspaceSize(int a) BODY(x)", "OnlyApi"},
           {"an API's ending", "#define FN(s) aclnnOnlyApi##s",
            "int FN(GetWorkspaceSize)(int a) {}", "OnlyApi"},
           {"a default is no include guard", "#define OP_HOST Add",
            "#include \"a.h\"\n#ifndef OP_HOST\n#define OP_HOST Mine\n#endif\nOP_ADD(OP_HOST);",
            "Add"},
           {"a fallback for a header that is not read", wrap,
            "#ifndef WRAP\n#define WRAP(n)\n#endif\nWRAP(Mul)", "MatMul"},
           {"a macro that is restored", "",
            wrap + "\n#pragma push_macro(\"WRAP\")\n#undef WRAP\n"
                   "#pragma pop_macro(\"WRAP\")\nWRAP(Mul)",
            "MatMul"},
           {"only one definition fits", "",
            "#if A\n#define R(n, f) OP_ADD(n)\n#else\n#define R(n) OP_ADD(n)\n#endif\nR(Add, f); "
            "R(Relu);",
            "Add Relu"},
       }) {
    CAPTURE(each.label);
    const Report report = check(each.header, each.text);
    CHECK(internal::join(conflicts(report), " ") == each.expected);
    CHECK(said(report, "wrapped-op-add").empty());
  }
}

TEST_CASE_METHOD(MacroSandbox, "macros: a use that cannot be expanded fails the check") {
  std::string doubling = "#define M0(x) OP_ADD(x);\n";
  std::string deep = doubling;
  std::string choices;
  for (int n = 1; n <= 300; ++n) {
    if (n <= 40) doubling += fmt::format("#define M{0}(x) M{1}(x) M{1}(x)\n", n, n - 1);
    deep += fmt::format("#define M{}(x) M{}(x);\n", n, n - 1);
    if (n > 7) continue;
    choices += fmt::format("#if A\n#define N{0} A{0}\n#else\n#define N{0} B{0}\n#endif\n", n);
  }
  const std::string start = "#include \"a.h\"\n";
  for (const MacroCase& each : std::vector<MacroCase>{
           {"a name from an unknown macro", "", "OP_ADD(JOIN(A, B));", "JOIN"},
           {"the same for a registration", "", "IMPL_OP(JOIN(A, B));", "JOIN"},
           {"OP_ADD is passed", "", "ALL(OP_ADD)", "ALL"},
           {"beside an enumerator", "enum { OP_ADD };", "namespace ops { ALL(1, OP_ADD); }", "ALL"},
           {"a wrapper passes it on", "#define WRAP(N) APPLY(OP_ADD, N)", "WRAP(B)", "APPLY"},
           {"a wrapper's sound", "", "#include <register/op_def.h>\nFOREACH_OPDEF(B)",
            "FOREACH_OPDEF"},
           {"the same inside a macro", "#define MINE(n) FOREACH_OPDEF(n)",
            "#include <register/op_def.h>\nMINE(B)", "FOREACH_OPDEF"},
           {"an API's name is made", "", "int JOIN(aclnnB, GetWorkspaceSize)(int a) {}", "JOIN"},
           {"an API's head", "", "DEFINE_API(aclnnB) { return 0; }", "DEFINE_API"},
           {"a head with two names", "", "DEFINE_API(aclnnAdd, ARGS) { return 0; }", "DEFINE_API"},
           {"a head with the name last", "", "DEFINE_API(int, aclnnAdd) { return 0; }",
            "DEFINE_API"},
           {"too few arguments", "#define WRAP(a, b) OP_ADD(a)", "WRAP(Add)", "wrong number"},
           {"too much text", doubling, start + "M40(B)", "M40"},
           {"too deep", deep, start + "M300(B)", "M300"},
           {"too many readings", choices,
            start + "#define EACH(a, b, c, d, e, f, g) OP_ADD(a); OP_ADD(b); OP_ADD(c); OP_ADD(d); "
                    "OP_ADD(e); OP_ADD(f); OP_ADD(g);\nEACH(N1, N2, N3, N4, N5, N6, N7)",
            "too many"},
           {"a wrapper is passed", "", "#define ONE(n) OP_ADD(n);\nEACH(ONE, (A)(B))", "EACH"},
           {"a missing list", "", "#define X(n) OP_ADD(n);\n#include \"ops.def\"", "not read"},
           {"a list that is named like a header", "", "#define X(n) OP_ADD(n);\n#include \"ops.h\"",
            "not read"},
           {"a list for a header's wrapper", "#define X(n) OP_ADD(n);",
            start + "#include \"ops.def\"", "not read"},
           {"a template with no C++ suffix", "", "#define NAME B\n#include \"unary.tmpl\"",
            "unary.tmpl"},
           {"a name that the build defines", "", "OP_ADD(OP_NAME);", "OP_NAME"},
           {"the same behind a wrapper", "#define SHIP(n) OP_ADD(n)", "SHIP(OP_NAME);", "OP_NAME"},
           {"a name that CMake fills in", "", "OP_ADD(@NAME@);", "makes the name"},
           {"an enumerator elsewhere", "enum { OP_ADD };", "FOR_EACH(OP_ADD)", "FOR_EACH"},
           {"any sound in OP_ADD's namespace", "", "namespace ops { REGISTER_UNARY_OP(B); }",
            "REGISTER_UNARY_OP"},
           {"a class with an unseen base", "",
            "#include <register/op_def.h>\nnamespace ops { class B : Unary {}; SHIP(B); }", "SHIP"},
           {"an API's name from a plain word", "", "aclnnStatus NAME_OF(B)(int a) {}", "NAME_OF"},
           {"a whole API", "", "DEFINE_UNARY(aclnnB, l0op::B);", "DEFINE_UNARY"},
           {"an API's body, and a semicolon", "", "int aclnnBGetWorkspaceSize(int a) BODY(B);",
            "BODY"},
           {"a prefix that a missing header may define",
            "#define C_(a, b) a##b\n#define C(a, b) C_(a, b)",
            start + "#include \"config.h\"\nOP_ADD(C(PREFIX, Add));", "missing header"},
           {"an API's body", "", "int aclnnBGetWorkspaceSize(int a) BODY(B)", "BODY"},
           {"a sound beside an operator", "", "#include <register/op_def.h>\nOP_ADD(B); ADD_OP(C);",
            "ADD_OP"},
       }) {
    CAPTURE(each.label);
    const Report report = check(each.header, each.text);
    CHECK(has(said(report, "wrapped-op-add"), each.expected));
    CHECK(exit_code(report) == 2);
  }
}

TEST_CASE_METHOD(MacroSandbox, "macros: what hides nothing passes") {
  const std::string own = "enum Op { OP_MUL, OP_ADD, OP_SUB };";
  const std::string sum = "#define OP_ADD(a, b) ((a) + (b))\n#define SUM(a, b) OP_ADD(a, b)";
  for (const MacroCase& each : std::vector<MacroCase>{
           {"a wrapper in a comment", "#define WRAP(N) OP_ADD(N)", "// WRAP(Add)\nint WRAPPED;"},
           {"a wrapper that is commented out", "// #define WRAP(N) OP_ADD(N)", "WRAP(Add)"},
           {"an enumerator", own,
            "#define USUAL OP_ADD\nint x = USUAL; void f() { RUN(USUAL, 1); }"},
           {"an enumerator that is passed", own + "\n#define MAKE(op, T) T run<op>();",
            "MAKE(OP_ADD, float)"},
           {"a constant", "#define OP_ADD 1\n#define RUN(x) launch(OP_ADD, x)",
            "void f() { RUN(1); }"},
           {"a wrapper that is used, beside a missing header", "",
            "#define X(n) OP_ADD(n);\n#include \"log.h\"\nX(Mine)"},
           {"a standard header in quotes", "", "#define N 1\n#include \"vector\""},
           {"an API's attribute", "", "int aclnnBGetWorkspaceSize(int a) DEPRECATED(\"old\");"},
           {"a sound in another namespace", "",
            "class OpDef; namespace onnx { REGISTER_UNARY_OP(B); }"},
           {"arithmetic", sum,
            "int n = OP_ADD(Add, y); void f() { SUM(Add, y); g(OP_ADD(h(x), 1)); }"},
           {"a call of an API", "#define CALL(N, ...) aclnn##N##GetWorkspaceSize(__VA_ARGS__)",
            "void f() { if (CALL(OnlyApi, x)) { CALL(OnlyApi, y); } }"},
           {"a static API", "#define API(N) static int aclnn##N##GetWorkspaceSize(int a) {}",
            "API(OnlyApi)"},
           {"an inner API", "#define API(N) int aclnnInner##N##GetWorkspaceSize(int a) {}",
            "API(OnlyApi)"},
           {"tests and modules", "",
            "TEST_F(aclnnB, works) {} MODULE(aclnn_ops, m) {} LOAD(aclnnB);"},
           {"a block in a function", "",
            "void f() { IF_LOADED(aclnnB) { g(); } if (HAS(aclnnB)) {} }"},
           {"a sound that is defined", "#define FOREACH_OPDEF(N) class N;",
            "#include <register/op_def.h>\nFOREACH_OPDEF(Add)"},
       }) {
    CAPTURE(each.label);
    CHECK(exit_code(check(each.header, each.text)) == 0);
  }
}

TEST_CASE_METHOD(MacroSandbox, "macros: separate uses do not multiply their choices") {
  std::string text;
  for (int n = 1; n <= 9; ++n) {
    text +=
        fmt::format("#if A\n#define N{0} {1}\n#else\n#define N{0} B{0}\n#endif\nOP_ADD(N{0});\n", n,
                    n == 1 ? "Add" : "Mine");
  }
  const Report report = check("", text);
  CHECK(conflicts(report) == Names{"Add"});
  CHECK(said(report, "wrapped-op-add").empty());
}

TEST_CASE_METHOD(MacroSandbox, "macros: a list is read with the wrappers of its includer") {
  const std::string wrapper = "#define X(n) OP_ADD(n);\n";
  put("repo/ops.def", "X(Relu)");
  put("repo/tests/ops.inc", "#ifndef X\n#define X(n)\n#endif\nX(Add)\n#undef X");
  CHECK(conflicts(check("", wrapper + "#include \"tests/ops.inc\"")) == Names{"Add"});
  CHECK(exit_code(check("", wrapper + "X(Mine)")) == 0);
  put("repo/unity.cpp", "#include \"a.cpp\"\n#include \"ops.def\"");
  CHECK(conflicts(check("", wrapper)) == Names{"Relu"});
}

TEST_CASE_METHOD(MacroSandbox, "macros: a declaration has the line of the outermost use") {
  const Provider add = own_side(check(kUnaryMacro, "#include \"a.h\"\n\nUNARY(\nAdd,\nDT_INT8)"));
  CHECK((has(add.file, "a.cpp") && add.line == 3));
  CHECK(add.signature->inputs->at(0).dtypes == Names{"int8"});
}

TEST_CASE_METHOD(MacroSandbox, "macros: what two definitions disagree on is unknown") {
  const auto with = [&](const std::string& other) {
    return own_side(check(kUnaryMacro,
                          "#include \"a.h\"\n#if A\n#define ONE(n) UNARY(n, DT_INT8)\n#else\n"
                          "#define ONE(n) UNARY(n, " +
                              other + ")\n#endif\nONE(Add)"));
  };
  CHECK(with("ge::DT_INT8").signature);
  CHECK_FALSE(with("DT_BOOL").signature);
}

TEST_CASE_METHOD(MacroSandbox, "headers: the one beside the file, or else the only one") {
  const auto define = [](const std::string& path, const std::string& dtype) {
    put(path, "#ifndef T_H\n#define T_H\nconstexpr auto kType = " + dtype + ";\n#endif\n");
  };
  const auto dtypes = [&](const std::string& path) {
    return own_side(gate(path)).signature->inputs->at(0).dtypes.value_or(Names{"unknown"}).at(0);
  };
  put("repo/op/a.cpp", "#include \"inc/t.h\"\n" + std::string(kUnaryMacro) + "UNARY(Add, kType)");
  CHECK(dtypes("repo") == "unknown");
  define("repo/third_party/inc/t.h", "DT_INT8");
  CHECK(dtypes("repo") == "int8");
  CHECK(dtypes("repo/op") == "unknown");
  define("repo/other/inc/t.h", "DT_BOOL");
  CHECK(dtypes("repo") == "unknown");
  define("repo/op/inc/t.h", "DT_INT32");
  CHECK(dtypes("repo") == "int32");
  CHECK(dtypes("repo/op/a.cpp") == "int32");
}

TEST_CASE_METHOD(MacroSandbox, "headers: each declares its operators once, in its own name") {
  put("repo/tests/t.h", "#include \"t.h\"\nOP_ADD(Relu);\n#define SHIP(n) OP_ADD(n)\n");
  const Report report = check("OP_ADD(Add);", "#include \"a.h\"\n#include \"t.h\"\nSHIP(MatMul);");
  CHECK(conflicts(report) == Names{"Add", "MatMul", "Relu"});
  CHECK(has(own_side(report).file, "a.h"));
  CHECK(said(report, "defined-twice").empty());
}

TEST_CASE_METHOD(MacroSandbox, "headers: one that cannot be read leaves its part unknown") {
  const std::string text =
      "class Add : public OpDef { Add(const char* n) : OpDef(n) { Input(\"x\");\n"
      "#include \"tests/t.inc\"\n} }; OP_ADD(Add);";
  put("repo/tests/t.inc", "Input(\"z\");");
  CHECK(own_side(check("", text)).signature->inputs->size() == 2);
  for (const std::string broken : {"/* Input(\"z\");", "{ Input(\"z\");"}) {
    put("repo/tests/t.inc", broken);
    CHECK_FALSE(own_side(check("", text)).signature);
  }
}

}  // namespace
}  // namespace optype_collector::testing
