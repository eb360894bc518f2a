#include "model/diagnostics.h"
#include "opdef/cpp_source.h"
#include "opdef/generated_apis.h"
#include "opdef/op_definitions.h"
#include "support/catch.h"
#include "support/op_def_text.h"

namespace optype_collector::testing {
namespace {

using TextCases = std::vector<std::pair<std::string, std::string>>;

TEST_CASE("OpDef: the calls of a constructor give its signature") {
  for (
      const auto& [body, signature] : TextCases{
          {R"(this->Input("x").ParamType(OPTIONAL).DataType({ge::DT_BF16, ge::DT_FLOAT})
                   .Format({ge::FORMAT_ND}).AutoContiguous();
               Input("list").ParamType(Option::DYNAMIC).DataTypeList({DT_INT8});
               (*this).Output("y").Follow("x"); Output("z").Follow("x", FollowType::SHAPE);)",
           "(x?:bfloat16|float32, list*:int8) -> (y:bfloat16|float32, z:~) []"},
          {R"(Input("x"); Attr("a").AttrType(OPTIONAL).Int(static_cast<int64_t>(ge::DT_INT8));
               Attr("b").ListInt(std::vector<int64_t>{1, 2}).AttrType(OPTIONAL);
               Attr("c").Bool(true); Attr("d").AttrType(OPTIONAL).Float();
               Attr("e").AttrType(OPTIONAL).String(mode());)",
           "(x:~) -> () [a:int=2, b:listInt=[1, 2], c:bool, d:float=0, e:str=~]"},
          {R"(auto& x = this->Input("x"); Output("y"); x.ParamType(DYNAMIC); Output("y").DataType({DT_BOOL});)",
           "(x*:~) -> (y:bool) []"},
          {"Input(\"x\")\n#if A\n.DataType({DT_INT8})\n#else\n.DataType({DT_BOOL})\n#endif\n;",
           "(x:~) -> () []"},
          {R"(Input("x"); if (more()) { Attr("a").Int(); })", "(x:~) -> () [~]"},
          {R"(Output("y"); for (int i = 0; i < 2; ++i) this->Input(names[i]);)", "(~) -> (y:~) []"},
          {R"(auto& x = Input("x").DataType({DT_INT8}); Elsewhere(x);)", "(x~:~) -> () []"},
          {R"(Input("x"); if (old()) return; Input("z");)", "(~) -> () []"},
          {R"(Input("x"); SetInferShape([](auto* c) { return c->Input("z"); });)",
           "(x:~) -> () []"},
      }) {
    CAPTURE(body);
    CHECK(signature_on(op_with(body)) == signature);
  }
}

TEST_CASE("OpDef: functions count in the order of their calls") {
  const std::string members = R"(void Second() { Input("b"); } void First() { this->Input("a"); })";
  CHECK(signature_on(op_with("First(); this->Second();", "", members)) == "(a:~, b:~) -> () []");
  CHECK(signature_on(op_with("First();", "", members)) == "(~) -> () []");
  CHECK(signature_on(op_with(R"(Add(*this, "a"); Add(*this, "b");)",
                             "void Add(OpDef& op, const char* name) { op.Input(name); }")) ==
        "(a:~, b:~) -> () []");
  const std::string typed = "void Add(OpDef& op, List types) { op.Input(\"a\").DataType(types); }";
  CHECK(signature_on(op_with("const List kMine = {DT_INT8}; Add(*this, kMine);", typed)) ==
        "(a:int8) -> () []");
  CHECK(signature_on(op_with("Add({DT_INT8});", "", R"(void Add(List types) {
          types.push_back(DT_BOOL); Input("a").DataType(types); })")) == "(a:~) -> () []");
  CHECK(signature_on(op_with(R"(Input("a"); Loop();)", "", "void Loop() { Loop(); Loop(); }")) ==
        "none");
}

TEST_CASE("OpDef: a constant is read only if it has one value") {
  const std::string body = R"(Input("x").DataType(kTypes); Attr("a").AttrType(OPTIONAL).Int(-K);)";
  for (const auto& [before, read] : TextCases{
           {"static const std::vector<ge::DataType> kTypes = {ge::DT_INT8};\n#define K (2)",
            "int8) -> () [a:int=-2]"},
           {"std::vector<DataType> kTypes{T}; constexpr auto T = DT_INT8; const int J{2}, L = 1;",
            "int8) -> () [a:int=~]"},
           {"constexpr auto T = DT_INT8; const vector<DataType> kTypes{T}; const int J{2};"
            "const int K = J;",
            "int8) -> () [a:int=-2]"},
           {"std::vector<DataType> kTypes({DT_INT8}); const int K = 1 + 1;",
            "int8) -> () [a:int=~]"},
           {"vector<DataType> kTypes = {DT_INT8}; int K = 2; void f() { kTypes.clear(); ++K; }",
            "~) -> () [a:int=~]"},
           {"namespace a { const int K = 1; } namespace b { const int K = 2; }",
            "~) -> () [a:int=~]"},
           {"#ifndef K\n#define K 1\n#endif", "~) -> () [a:int=~]"},
           {"vector<DataType> kTypes(n, DT_INT8); vector<Format> f(kTypes.size(), ND);\n#define K "
            "INT_MAX",
            "int8) -> () [a:int=-2147483647]"},
           {"const vector<DataType> kTypes = {{DT_INT8, DT_BOOL}};", "bool|int8) -> () [a:int=~]"},
           {"const vector<DataType> kTypes(more.begin(), more.end());", "~) -> () [a:int=~]"},
           {"void f() { const int K = 1; }", "~) -> () [a:int=~]"},
           {"const int K = L; const int L = K;", "~) -> () [a:int=~]"},
       }) {
    CAPTURE(before);
    CHECK(signature_on(op_with(body, before)) == "(x:" + read);
  }
}

TEST_CASE("OpDef: a config overrides the signature for its SoCs") {
  const internal::OpDefinition op = op_with(
      R"(Input("x").ParamType(OPTIONAL).DataType({DT_FLOAT}); Output("y").Follow("x");
         OpAICoreConfig config;
         config.DynamicFormatFlag(true);
         AICore().AddConfig("plain", config);
         config.Input("x").DataType({DT_INT8});
         AICore().AddConfig("one", config).AddConfig("two", config);
         OpAICoreConfig copy = config;
         copy.Input("more").ParamType(OPTIONAL);
         AICore().AddConfig("copy", copy);
         OpAICoreConfig made = Made();
         AICore().AddConfig("made", made);
         AICore().AddConfig("unseen", FromAHeader());)",
      "",
      R"(OpAICoreConfig Made() const { OpAICoreConfig c; c.Output("y").DataType({DT_BOOL}); return c; })");
  CHECK(signature_on(op, "plain") == "(x?:float32) -> (y:float32) []");
  CHECK(signature_on(op, "one") == "(x:int8) -> (y:float32) []");
  CHECK(op.socs.at("one") == op.socs.at("two"));
  CHECK(signature_on(op, "copy") == "(x:int8, more?:~) -> (y:float32) []");
  CHECK(signature_on(op, "made") == "(x?:float32) -> (y:bool) []");
  CHECK(signature_on(op, "unseen") == "(x~:~) -> (y~:~) []");
}

TEST_CASE("OpDef: a SoC keeps its own config, whatever the others are given") {
  const std::string start =
      R"(Input("x").DataType({DT_FLOAT}); OpAICoreConfig c; c.Input("x").DataType({DT_INT8});)";
  const std::string overridden = "(x:int8) -> () []";
  for (const auto& [rest, signature] : TextCases{
           {R"(AICore().AddConfig("a", c); if (on()) { AICore().AddConfig("b"); })", overridden},
           {R"(if (on()) AICore().AddConfig("a", c);)", overridden},
           {R"(const char* const kSoc = "A"; AICore().AddConfig(kSoc, c);)", overridden},
           {R"(AICore().AddConfig("a"); AICore().AddConfig("a", c);)", overridden},
           {R"(AICore().AddConfig("a", c); if (on()) AICore().AddConfig("a");)", "(x~:~) -> () []"},
           {R"(while (on()) { AICore().AddConfig("a", c); c.Input("z"); })", "(~) -> () []"},
       }) {
    CAPTURE(rest);
    CHECK(signature_on(op_with(start + rest), "a") == signature);
  }
  const std::string hidden = R"(for (auto soc : Socs()) AICore().AddConfig(soc);)";
  CHECK(op_with(hidden, R"(const char* const soc = "a";)").socs.empty());
}

TEST_CASE("OpDef: Follow and To give dtypes as CANN does") {
  const std::string config =
      R"(OpAICoreConfig c; c.Input("x").DataType({DT_INT8}); AICore().AddConfig("a", c);)";
  for (const auto& [body, signature] : TextCases{
           {R"(Input("x").DataType({DT_BOOL}); Output("y").Follow("x");)",
            "(x:int8) -> (y:bool) []"},
           {R"(Input("x").DataTypeList({DT_BOOL}); Output("y").Follow("x");)",
            "(x:int8) -> (y:int8) []"},
           {R"(Input("x"); Input("s").DataType({DT_BOOL}).Scalar().To(ge::DT_HIFLOAT4);)",
            "(x:int8, s:hifloat4) -> () []"},
           {R"(Input("x"); Input("s").Scalar().To("x");)", "(x:int8, s:int8) -> () []"},
           {R"(Input("x"); Input("s").DataType({DT_BOOL}).Scalar().To(Pick());)",
            "(x:int8, s:~) -> () []"},
       }) {
    CAPTURE(body);
    CHECK(signature_on(op_with(body + config), "a") == signature);
  }
}

TEST_CASE("OpDef: a default is what a compiler makes of it, or is unknown") {
  for (const auto& [call, read] : TextCases{
           {"Int(010)", "int=8"},
           {"Int(-0'17L)", "int=-15"},
           {"Int(0x10)", "int=16"},
           {"Int(08)", "int=~"},
           {"Int(-1U)", "int=~"},
           {"Float(010.5)", "float=10.5"},
           {"Float(010)", "float=8"},
           {"Float((int)1.5)", "float=~"},
           {"Float(static_cast<int>(1.5))", "float=~"},
           {"Float(kWhole)", "float=~"},
           {R"(String("a\x41"))", "str=~"},
           {"Int()", "int=0"},
           {"Bool()", "bool=false"},
           {"String()", "str="},
           {"ListListInt()", "listListInt=[]"},
           {"Int(3).Int()", "int=3"},
       }) {
    CAPTURE(call);
    const std::string body = R"(Input("x"); Attr("a").AttrType(OPTIONAL).)" + call + ";";
    CHECK(signature_on(op_with(body, "const int kWhole = 1.5;")) == "(x:~) -> () [a:" + read + "]");
  }
}

TEST_CASE("OpDef: a base's constructor runs first") {
  const auto op = read_expanded(R"(
      struct Unary : OpDef {
        Unary(const char* name, List types) : OpDef(name) { Input("x").DataType(types); }
        void Finish() { Output("y"); }
      };
      struct A : Unary { A(const char* n) : Unary(n, {DT_INT8}) { Input("z"); Finish(); } };
      OP_ADD(A);)")
                      .definitions.at(0);
  CHECK(signature_on(op) == "(x:int8, z:~) -> (y:~) []");
}

TEST_CASE("OpDef: a config for SoCs that cannot be read matters only if it overrides") {
  const std::string start = R"(Input("x").DataType({DT_FLOAT}); OpAICoreConfig c;)";
  const std::string loop = "for (auto soc : socs) { this->AICore().AddConfig(soc, c); }";
  CHECK(signature_on(op_with(start + loop)) == "(x:float32) -> () []");
  CHECK(signature_on(op_with(start + R"(c.Input("x");)" + loop)) == "(x~:~) -> () []");
}

TEST_CASE("OpDef: a config may have all the inputs") {
  const auto op = op_with(R"(OpAICoreConfig c; c.Input("x"); AICore().AddConfig("a", c);)");
  CHECK(signature_on(op) == "none");
  CHECK(signature_on(op, "a") == "(x:~) -> () []");
}

TEST_CASE("OpDef: AICPU without AICore is on AI CPU") {
  CHECK(op_with("this->AICPU().Engine(e);").declaration.kind == Kind::aicpu);
  CHECK(op_with("AICPU(); AICore();").declaration.kind == Kind::ai_core);
}

TEST_CASE("OpDef: the APIs that the build generates") {
  CHECK(apis_with(R"(Output("y"); Output("x"); Output("rest").ParamType(DYNAMIC);
      Attr("s").String(); Attr("f").Float(); Attr("l").ListBool();
      Input("x"); Input("a").Scalar(); Input("b").ParamType(DYNAMIC).ScalarList();)") ==
        "A(aclTensor*, aclScalar*, aclScalarList*, char*, double, aclBoolArray*, aclTensor*, "
        "aclTensorList*)");
  CHECK(apis_with(R"(Input("x").ValueDepend(OPTIONAL).DataType({DT_INT64, DT_INT32});
      Input("z").ParamType(OPTIONAL).Version(3); Attr("k").Version(TWO).Int();)",
                  "constexpr uint32_t TWO = 2U;") ==
        "A(aclIntArray*) AV2(aclIntArray*, int64_t) AV3(aclIntArray*, aclTensor*, int64_t) "
        "AV3Tensor(aclTensor*, aclTensor*, int64_t)");
  CHECK(apis_with(R"(Input("x"); Output("x").ParamType(OPTIONAL);)") ==
        "A(aclTensor*, aclTensor*)");
  CHECK(apis_with(R"(Input("x").ValueDepend(REQUIRED).DataType(unseen);)") ==
        "A(~) ATensor(aclTensor*)");
  CHECK(apis_with(R"(if (ok()) { Input("x").ValueDepend(OPTIONAL); })") == "A(~) ATensor(~)");
  CHECK(apis_with(R"(Input("x"); Attr("k").Version(UNSEEN).Int();)") == "A(~)");
  CHECK(op_with("Input(\"x\");\nAttr(\"k\").Version(UNSEEN).Int();").unread_version_line == 7);
  CHECK(apis_with("Input(\"x\");\n#ifdef NEW\nAttr(\"k\").Version(2).Int();\n#endif") ==
        "A(~) AV2(~)");
}

TEST_CASE("OpDef: a signature alone gives the plain API") {
  const auto op = op_with(R"(Input("x").ParamType(DYNAMIC); Attr("k").ListInt(); Output("y");)");
  CHECK(internal::generated_parameters(*op.declaration.signature) ==
        Parameters{"aclTensorList*", "aclIntArray*", "aclTensor*"});
  CHECK_FALSE(internal::generated_parameters(Signature()));
}

TEST_CASE("OpDef: prototypes and hand-written APIs in source have signatures") {
  const internal::CppSource source = internal::read_cpp_source(
      "const int kAxis = 3;\nREG_OP(A).INPUT(x, \"T\").ATTR(a, Int, kAxis).OP_END_FACTORY_REG(A)\n"
      "int aclnnAGetWorkspaceSize(const aclTensor* x, uint64_t*, aclOpExecutor**) {}");
  CHECK(internal::signature_text(*source.prototypes.at(0).signature) == "(x:~) -> () [a:int=3]");
  CHECK(*source.apis.at(0).parameters == Parameters{"aclTensor*"});
}

TEST_CASE("OpDef: a file too large to follow is refused") {
  CHECK_THROWS_AS(op_with("Input(\"x\");", std::string(1'000'001, ';')), internal::InputError);
}

}  // namespace
}  // namespace optype_collector::testing
