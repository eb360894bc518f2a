#include "formats/cpp_source.h"
#include "formats/op_info.h"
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
  if (const auto& known = definition.declaration.interface) {
    shape = std::to_string(known->inputs) + " " + std::to_string(known->outputs);
    for (const std::string& attribute : known->attributes) shape += " " + attribute;
  }
  for (const std::string& soc : definition.socs) shape += " on " + soc;
  return shape;
}

Names defined_in(const std::string& text) {
  const internal::CppSource source = internal::read_cpp_source(text);
  Names names = source.implemented;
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
          {"void Add(OpDef* op) { op->Input(\"z\"); }\n" + twice("Add(this);"), "?"},
          {"class Base : public OpDef { Base() { AICore().AddConfig(\"a1\"); } };" +
               twice("", "Base"),
           "? on a1"},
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
  CHECK(found[0].socs == Names{"a1"});
  CHECK(found[1].socs == Names{"a2"});
  CHECK(found[1].declaration.line == 15);
}

TEST_CASE("only live code defines anything") {
  const std::string form =
      GENERATE(as<std::string>(), "OP_ADD(X);", "IMPL_OP_OPTILING(X).Tiling(f);",
               "int aclnnXGetWorkspaceSize(int a) {}");
  for (const std::string& dead :
       {"// " + form, "/* " + form + " */", "auto s = \"" + form + "\";", "#define M \\\r\n" + form,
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

TEST_CASE("a macro that wraps OP_ADD is found, and so is its use") {
  const std::string text =
      "#define WRAP(N) OP_ADD(A##N)\n#define NOT_ONE 1 // OP_ADD\n#define IS_ADD(o) ((o) == "
      "OP_ADD)\n";
  CHECK(internal::read_cpp_source(text).wrappers == Names{"WRAP"});
  CHECK(internal::find_macro_use(text + "// WRAP(B)\n", "WRAP") == 0);
  CHECK(internal::find_macro_use(text + "WRAP(B)\n", "WRAP") == 4);
  CHECK(internal::find_macro_use(text + "#define OUTER WRAP(B)\n", "WRAP") == 4);
}

TEST_CASE("the search for a macro ends, also if its name is no word") {
  CHECK(internal::find_macro_use("int a;\n", "->") == 0);
  CHECK(internal::find_macro_use("a::b c;\n", "::") == 0);
}

TEST_CASE("source that cannot be read is refused, not read as empty") {
  const auto why = [](const std::string& text) {
    return refusal([&] { internal::read_cpp_source(text); });
  };
  CHECK(has(why(std::string("\xFF\xFEO\0P\0_\0", 8)), "NUL"));
  CHECK(has(why("\n#if 0\nOP_ADD(A);"), "#if 0 at line 2 never ends"));
  CHECK(has(why("OP_ADD(JOIN(A, B));"), "plain name"));
  CHECK(defined_in("int n = OP_ADD(v[0], 1);").empty());
}

TEST_CASE("hand-written operator descriptions give names and lines") {
  const auto ini = internal::read_op_info_ini(
      "\xEF\xBB\xBF# note\r\n[ Tbe "
      "]\r\ninput0.name=x\r\ninput0.dtype=a\r\ninput1.name=y\r\nattr.list = b,a\r\n",
      Kind::ai_core);
  REQUIRE(ini.size() == 1);
  CHECK((ini[0].name == "Tbe" && ini[0].line == 2 && ini[0].interface->inputs == 2));
  CHECK(ini[0].interface->attributes == Names{"a", "b"});
  const auto json =
      internal::read_aicpu_info("{\"x\": {\"a\": {\"opInfo\": 1}},\n\"Cpu\": {\"opInfo\": {}}}");
  REQUIRE(json.size() == 1);
  CHECK((json[0].name == "Cpu" && json[0].line == 2));
}

}  // namespace
}  // namespace optype_collector::testing
