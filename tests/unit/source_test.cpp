#include "formats/op_info.h"
#include "model/declarations.h"
#include "model/signature_spelling.h"
#include "opdef/cpp_source.h"
#include "opdef/op_definitions.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

/// A class whose constructor has `body` after one input and one output.
std::string twice(const std::string& body, const std::string& base = "OpDef") {
  return "class Twice : public " + base +
         " {\n Twice(const char* n) : OpDef(n) {\n this->Input(\"x\");\n Output(\"y\");\n" + body +
         "\n }\n};\nOP_ADD(Twice);";
}

/// "inputs outputs attributes on SoCs", with ? for an unknown interface.
std::string shape_of(const std::string& text) {
  const internal::OpDefinition definition = internal::read_cpp_source(text).definitions.at(0);
  std::string shape = "?";
  const auto& signature = definition.declaration.signature;
  if (const auto known = signature ? internal::interface_of(*signature) : std::nullopt) {
    shape = std::to_string(known->inputs) + " " + std::to_string(known->outputs);
    for (const std::string& attribute : known->attributes) shape += " " + attribute;
  }
  for (const auto& soc : definition.socs) shape += " on " + soc.first;
  return shape;
}

Names defined_in(const std::string& text) {
  const internal::CppSource source = internal::read_cpp_source(text);
  Names names;
  for (const auto& each : source.registrations) names.push_back(each.name);
  for (const auto& each : source.definitions) names.push_back(each.declaration.name);
  for (const auto& each : source.apis) names.push_back("aclnn" + each.name);
  return names;
}

TEST_CASE("a definition's interface is counted, or is unknown") {
  const std::string helper = "void Add(OpDef& op) { op.AICore().AddConfig(\"Ascend310P\"); }\n";
  for (
      const auto& [text, shape] : std::vector<std::pair<std::string, std::string>>{
          {twice(R"(this->Attr("b"); (*this).Attr("a"); this->Input("x"); config.Input("z");)"),
           "1 1 a b"},
          {twice(R"(this->AICore().AddConfig("ascend950", c).AddConfig("ascend910b");)"),
           "1 1 on ascend910b on ascend950"},
          {twice(
               "#ifdef A\nAICore().AddConfig(\"a1\");\n#else\nAICore().AddConfig(\"a2\");\n#endif"),
           "1 1 on a1 on a2"},
          {twice(R"(AICore().AddConfig("a1"); AICore().AddConfig(soc);)"), "1 1"},
          {twice("#if 0\nthis->Input(\"z\");\n#endif"), "1 1"},
          {"#ifndef GUARD\n" + twice("") + "\n#endif", "1 1"},
          {helper + twice("Add(*this);"), "1 1 on ascend310p"},
          {helper + twice(""), "1 1"},
          {twice(R"(AICore().AddConfig("a1"); AddMore(this->AICore());)"), "1 1"},
          {twice(R"(AICore().AddConfig("a1"); MORE_CONFIGS();)"), "?"},
          {twice("this->Input(name);"), "?"},
          {twice(R"(this->Input("x" + n);)"), "?"},
          {twice("#ifdef A\nthis->Input(\"z\");\n#endif"), "?"},
          {twice("COMMON_INPUTS();"), "?"},
          {twice("Elsewhere(*this);"), "?"},
          {"void Add(OpDef* op) { op->Input(\"z\"); }\n" + twice("Add(this);"), "2 1"},
          {"class Base : public OpDef { Base() { AICore().AddConfig(\"a1\"); } };" +
               twice("", "Base"),
           "1 1 on a1"},
          {twice(R"(AICore().AddConfig("a1");)", "ops::Unseen"), "?"},
          {"OP_ADD(InAHeader);", "?"},
          {R"(class D : public OpDef { D(const char*); }; D::D(const char* n) : OpDef(n) { Input("x"); } using E = D; OP_ADD(E, Info);)",
           "1 0"},
      }) {
    CAPTURE(text);
    CHECK(shape_of(text) == shape);
  }
}

TEST_CASE("two classes in one file keep their own interfaces and lines") {
  const auto found =
      internal::read_cpp_source(op_def("One", "a1") + "class Unused : public OpDef {};\n" +
                                op_def("Two", "a2"))
          .definitions;
  REQUIRE(found.size() == 2);
  CHECK((found[0].socs.size() == 1 && found[0].socs.count("a1") == 1));
  CHECK((found[1].socs.size() == 1 && found[1].socs.count("a2") == 1));
  CHECK(found[1].declaration.line == 15);
}

TEST_CASE("only live code defines anything") {
  const std::string form =
      GENERATE(as<std::string>(), "OP_ADD(X);", "IMPL_OP_OPTILING(X).Tiling(f);",
               "int aclnnXGetWorkspaceSize(int a) {}");
  for (const std::string& dead :
       {"// " + form, "/* " + form + " */", "auto s = \"" + form + "\";", "#define M \\\r\n" + form,
        "#define M \\ \t\n" + form, "// C:\\ \r" + form,
        "#if 0\n#ifdef A\n#else\n#endif\n" + form + "\n#endif",
        "#if A\n#elif (0)\n" + form + "\n#endif", "auto s = R\"(\n" + form + ")\";"}) {
    CAPTURE(dead);
    CHECK(defined_in(dead).empty());
  }
  for (const std::string& live :
       {"#if 0\n#else\n" + form + "\n#endif", "#if 0 || A\n" + form + "\n#endif",
        "int n = 0xF'F'F; " + form, "// \xCB\xE3\xD5\\\n" + form, "\xEF\xBB\xBF" + form,
        "char c = '\"'; " + form, std::string(100, ' ') + "#include <a//b>\n" + form}) {
    CAPTURE(live);
    CHECK(defined_in(live).size() == 1);
  }
}

TEST_CASE("an aclnn API is defined only with a body") {
  CHECK(defined_in(
            "int aclnnAGetWorkspaceSize(int a);\n"
            "int aclnnInnerBGetWorkspaceSize(int a) { if (aclnnCGetWorkspaceSize(f(a))) { } }\n"
            "int aclnnDGetWorkspaceSize(int (*f)(int)) noexcept\n{ return "
            "aclnnEGetWorkspaceSize(1); }\n"
            "void g() { if (aclnnGGetWorkspaceSize(a,\n#if A\nb,\n#endif\nc)) {} }\n"
            "auto aclnnHGetWorkspaceSize(int) -> ::aclnnStatus {}\n"
            "int aclnnFGetWorkspaceSize(\n#if A\nint a)\n#else\nlong a)\n#endif\n{}") ==
        Names{"aclnnD", "aclnnH", "aclnnF"});
}

TEST_CASE("an API that cannot be exported is none") {
  const std::string api = "aclnnAGetWorkspaceSize(int a) { return 0; }";
  for (const std::string& text :
       {"static inline int " + api, "static\nint /* x */\n" + api, "int Shim::" + api,
        "class Shim : public Base {\n public:\n int " + api + " };",
        "void f() { struct Local { int " + api + " }; }"}) {
    CAPTURE(text);
    CHECK(defined_in(text).empty());
  }
  for (const std::string& text :
       {"static int n; int " + api, "// static\nint " + api, "extern \"C\" { int " + api + " }",
        "struct S { int a; }; namespace op { int " + api + " }", "namespace op {} int op::" + api,
        "#ifdef LOCAL\nstatic\n#endif\nint " + api, "struct S* " + api,
        "struct S { void f() {\n#if A\nif (a) {\n#else\nif (b) {\n#endif\n} } };\nint " + api}) {
    CAPTURE(text);
    CHECK(defined_in(text) == Names{"aclnnA"});
  }
}

TEST_CASE("lines are counted with any line end") {
  const std::string end = GENERATE(as<std::string>(), "\n", "\r\n", "\r");
  const auto source = internal::read_cpp_source("// a" + end + "#define A \\" + end + " 1" + end +
                                                "OP_ADD(A);" + end + "REG_OP(B)");
  CHECK(source.definitions.at(0).declaration.line == 4);
  CHECK(source.prototypes.at(0).line == 5);
}

TEST_CASE("a word of interest is found wherever it stands") {
  for (std::size_t spaces = 0; spaces < 40; ++spaces) {
    CHECK(defined_in("OP_LOG ln tW" + std::string(spaces + 1, ' ') + "OP_ADD(A)") == Names{"A"});
    CHECK(defined_in(std::string(spaces, ' ') + "IMPL_OP(A)") == Names{"A"});
  }
}

TEST_CASE("source that cannot be read is refused, not read as empty") {
  const auto why = [](const std::string& text) {
    return refusal([&] { internal::read_cpp_source(text); });
  };
  CHECK(has(why(std::string("\xFF\xFEO\0P\0_\0", 8)), "NUL"));
  CHECK(has(why("\n#if 0\nOP_ADD(A);"), "#if 0 at line 2 never ends"));
  CHECK(defined_in("int n = OP_ADD(v[0], 1);").empty());
}

TEST_CASE("hand-written operator descriptions give names and lines") {
  const auto ini = internal::read_op_info_ini(
      "\xEF\xBB\xBF# note\r\n[ Tbe "
      "]\r\ninput0.name=x\r\ninput0.dtype=a\r\ninput1.name=y\r\nattr.list = b,a\r\n",
      Kind::ai_core);
  REQUIRE(ini.size() == 1);
  CHECK((ini[0].name == "Tbe" && ini[0].line == 2));
  const auto interface = internal::interface_of(*internal::details_of(ini[0]).signature);
  CHECK((interface->inputs == 2 && interface->attributes == Names{"a", "b"}));
  const auto json =
      internal::read_aicpu_info("{\"x\": {\"a\": {\"opInfo\": 1}},\n\"Cpu\": {\"opInfo\": {}}}");
  REQUIRE(json.size() == 1);
  CHECK((json[0].name == "Cpu" && json[0].line == 2));
}

}  // namespace
}  // namespace optype_collector::testing
