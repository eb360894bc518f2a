#include <tuple>

#include "opdef/api_declarations.h"
#include "support/catch.h"
#include "support/op_def_text.h"

namespace optype_collector::testing {
namespace {

struct OpDefParts {
  std::string body;
  std::string before = {};
  std::string members = {};
};
using OpDefCases = std::vector<OpDefParts>;

TEST_CASE("unseen code: it may call AICore beside AICPU") {
  for (const std::string call : {"AddCores(this);", "ADD_CORES();", "Cores cores{this};"}) {
    CAPTURE(call);
    CHECK(op_with(call + "AICPU();").declaration.kind == Kind::ai_core);
  }
  const std::string body = "Add(*this); AICPU();";
  CHECK(op_with(body, "void Add(OpDef& op) { More(op); }").declaration.kind == Kind::ai_core);
  CHECK(op_with(body, "void Add(OpDef& op) { op.Input(\"x\"); }").declaration.kind == Kind::aicpu);
}

TEST_CASE("unseen code: a Version counts wherever it may be reached") {
  const std::string call = R"(Attr("m").Version(2).Int(0);)";
  const std::string helper = "static void Add(OpDef& op) { op." + call + " }";
  for (const OpDefParts& each : OpDefCases{
           {"if (is_new) { Add(*this); }", helper},
           {"Add(*this); Unseen(*this);", helper},
           {"Each([&] { " + call + " });"},
           {"MODE", "#ifdef A\n#define MODE " + call + "\n#else\n#define MODE\n#endif"},
       }) {
    CAPTURE(each.body);
    const auto apis = op_with("Input(\"x\");" + each.body, each.before).apis;
    REQUIRE(apis.size() == 2);
    CHECK(apis[1].name == "AV2");
  }
  CHECK(apis_with("Input(\"x\"); U::Add(*this);", "struct U {" + helper + "};") ==
        "A(aclTensor*) AV2(aclTensor*, int64_t)");
  CHECK(apis_with("Input(\"x\");", helper) == "A(aclTensor*)");
  CHECK(op_with("Input(\"x\"); Find(*this).Version(2);").unread_version_line == 6);
}

TEST_CASE("unseen code: a destructor is no second constructor") {
  CHECK(signature_on(op_with("Input(\"x\");", "", "~A() override {}")) == "(x:~) -> () []");
  CHECK(signature_on(op_with("Input(\"x\");", "A::~A() {}", "~A();")) == "(x:~) -> () []");
}

TEST_CASE("unseen code: a config from elsewhere may override anything") {
  const std::string start = R"(Input("x").DataType({DT_FLOAT});)";
  const std::string add = R"(AICore().AddConfig("a", c);)";
  for (const OpDefParts& each : OpDefCases{
           {"OpAICoreConfig c = Make();" + add},
           {"OpAICoreConfig c(shared);" + add},
           {"OpAICoreConfig c; Filler filler(c);" + add},
           {add, "OpAICoreConfig c = Make();"},
           {"util::Fill(c);" + add, "", "OpAICoreConfig c;"},
           {R"(if (on) { AICore().AddConfig("a", Make()); })"},
       }) {
    CAPTURE(each.body);
    CHECK(signature_on(op_with(start + each.body, each.before, each.members), "a") ==
          "(x~:~) -> () []");
  }
  CHECK(signature_on(op_with(start + "OpAICoreConfig c(\"a\");" + add), "a") ==
        "(x:float32) -> () []");
}

TEST_CASE("unseen code: it may add inputs") {
  for (const OpDefParts& each : OpDefCases{
           {"More();", "", "void More();"},
           {"\n#include \"more.inc\"\n"},
           {"AddBias();"},
           {"AddBias;"},
           {"auto& b = IN(b);"},
           {"AddBias();", "#ifdef A\n#define AddBias() Input(\"b\")\n#endif"},
           {"Each([&] { AddBias(); });"},
           {"add_bias(kBiasTypes);"},
           {"OpAICoreConfig c; add_bias(\"b\", c);"},
           {"const auto types = Types(); add_bias(types, 2);"},
           {"this->ADD_INPUT(b);"},
           {"for (auto n : names) ADD_INPUT(n);"},
           {"LOG_SOFTMAX_INPUTS();"},
           {"Helper helper(this); helper.AddBias();"},
           {"Add(*this);", "void Add(OpDef& op) { ADD_BIAS; }"},
       }) {
    CAPTURE(each.body);
    CHECK(signature_on(op_with("Input(\"x\");" + each.body, each.before, each.members)) == "none");
  }
  CHECK(signature_on(op_with(R"(Add("a"); if (more) Add("b");)", "",
                             "void Add(const char* name) { Input(name); }")) == "(~) -> () []");
}

TEST_CASE("unseen code: logging, and macros that touch nothing, hide nothing") {
  for (const OpDefParts& each : OpDefCases{
           {"OP_LOGD(\"x\");"},
           {"if (loud) OPS_LOG_I(name, \"x\");"},
           {"sort(a, b); std::sort(a, b);"},
           {"Check();", "void Check() { OP_CHECK(1); }"},
           {"UNUSED(name);", "#define UNUSED(x) (void)(x)"},
           {"TRACE();", "#define TRACE() do { printf(\"here\"); } while (0)"},
       }) {
    CAPTURE(each.body);
    const auto op = op_with(R"(Input("x"); AICore().AddConfig("a");)" + each.body, each.before);
    CHECK(signature_on(op) == "(x:~) -> () []");
    CHECK((op.socs.size() == 1 && op.socs.count("a") == 1));
    CHECK_FALSE(op.may_set_tiling);
  }
}

TEST_CASE("unseen code: a constant is not taken from another scope") {
  const auto default_of = [](const std::string& name, const std::string& before,
                             const std::string& members = "") {
    const std::string body = R"(Input("x"); Attr("a").AttrType(OPTIONAL).Int()" + name + ");";
    return op_with(body, before, members).declaration.signature->attributes->at(0).default_value;
  };
  CHECK_FALSE(default_of("other::K", "namespace other {} const int K = 1;"));
  CHECK_FALSE(default_of("K", "struct Tiling { int K = 1; };"));
  CHECK(default_of("::K", "const int K = 1;") == "1");
  CHECK(default_of("b::K", "namespace a { const int K = 1; } namespace b { const int K = 2; }") ==
        "2");
  CHECK(default_of("S::K", "struct S { static constexpr int K = 3; };") == "3");
  CHECK(default_of("K", "const int K = 1;", "static constexpr int K = 4;") == "4");
  CHECK_FALSE(default_of("K", "namespace other { const int K = 1; }"));
  CHECK_FALSE(default_of("K", "const int K = 1; namespace ops { enum { K = 2 }; }"));
  CHECK_FALSE(default_of("K", "const int K = 1;\n#ifdef A\n#define K 2\n#endif"));
  CHECK(default_of("K", "namespace a { const int K = 1; } using namespace a;") == "1");
  CHECK(default_of("K", "namespace a { const int K = 1; } namespace ops { const int K = 2; }") ==
        "2");
  CHECK(default_of("a::K",
                   "const int J = 1; namespace ops { const int I = 2; } "
                   "namespace a { const int I = 3; const int K = I; }") == "3");
}

TEST_CASE("unseen code: a name means what it does where it stands") {
  const std::string add = R"(void Add(OpDef& op) { op.Input("x"); })";
  for (
      const auto& [label, parts, expected] :
      std::vector<std::tuple<std::string, OpDefParts, std::string>>{
          {"another namespace's function", {"b::Add(*this);", "namespace a {" + add + "}"}, "none"},
          {"an overload with no body", {"Add(*this, 1);", add + "void Add(OpDef&, int);"}, "none"},
          {"a namesake of a function",
           {"Add(*this);", add + "namespace a { void Add(int) {} }"},
           "(x:~) -> () []"},
          {"a namesake of the class",
           {"Input(\"x\");", "namespace a { class A : B {}; }"},
           "(x:~) -> () []"},
          {"an argument",
           {"const auto t = DT_INT8; Add(*this, {t});",
            R"(const auto t = DT_BOOL; void Add(OpDef& op, List l) { op.Input("x").DataType(l); })"},
           "(x:int8) -> () []"},
          {"a word before a variable",
           {"Input(\"x\").DataType(t);", "int f(int t) { return t + 1; } List t = {DT_INT8};"},
           "(x:int8) -> () []"},
      }) {
    const std::string& shown = label;
    CAPTURE(shown);
    CHECK(signature_on(op_with(parts.body, parts.before)) == expected);
  }
}

TEST_CASE("unseen code: a name in capitals may stay itself, unless each side renames it") {
  const std::string start = "#ifdef A\n#define LSTM Mine\n";
  CHECK(read_expanded(start + "#endif\nOP_ADD(LSTM);").definitions.at(1).declaration.name ==
        "LSTM");
  CHECK(read_expanded(start + "#else\n#define LSTM Other\n#endif\nOP_ADD(LSTM);")
            .definitions.size() == 2);
}

TEST_CASE("unseen code: each use of a constant counts against the limit on work") {
  std::string types = "const List kTypes = {";
  std::string body;
  for (int count = 0; count < 2000; ++count) {
    types += "DT_INT8,";
    body += R"(Input("x").DataType(kTypes);)";
  }
  CHECK(signature_on(op_with(body, types + "};")) == "none");
}

TEST_CASE("unseen code: calls that nest without end leave the signature unknown") {
  std::string calls;
  for (int count = 0; count < 50'000; ++count) calls += "a[0].f(";
  CHECK(signature_on(op_with("Input(\"x\");" + calls + std::string(50'000, ')') + ";")) == "none");
}

TEST_CASE("API parameters: an alias is unknown, and an integer type has one spelling") {
  const auto parameters_of = [](const std::string& list) {
    return internal::read_api_parameters("aclnnAGetWorkspaceSize(" + list +
                                         ", uint64_t*, aclOpExecutor**)");
  };
  CHECK_FALSE(parameters_of("const Tensor* x"));
  CHECK_FALSE(parameters_of("index_t x"));
  CHECK(parameters_of("int a, long b, unsigned c, long unsigned int* d, size_t e, char* f") ==
        Parameters{"int32_t", "int64_t", "uint32_t", "uint64_t*", "uint64_t", "char*"});
}

TEST_CASE("OpDef: a class that only one side of an #if gives is unknown") {
  const std::string body = " : OpDef { B(const char* n) : OpDef(n) { Input(\"x\"); } };\n";
  const auto is_known = [](const std::string& text) {
    return read_expanded(text).definitions.at(0).declaration.signature != nullptr;
  };
  CHECK(is_known("#if X\nclass B" + body + "OP_ADD(B);\n#endif"));
  CHECK_FALSE(is_known("#if X\nclass B" + body + "#else\n#include <b.h>\n#endif\nOP_ADD(B);"));
  CHECK(is_known("class B" + body + "using A = B;\nOP_ADD(A);"));
  CHECK_FALSE(
      is_known("class B" + body + "#if X\nusing A = C;\n#else\nusing A = B;\n#endif\nOP_ADD(A);"));
}

}  // namespace
}  // namespace optype_collector::testing
