#include "opdef/api_declarations.h"
#include "opdef/prototypes.h"
#include "support/catch.h"
#include "support/signature_text.h"
#include "util/text.h"

using namespace optype_collector;
using namespace optype_collector::internal;

namespace {

std::string prototype_with(const std::string& calls) {
  const auto found = read_prototype_signature("REG_OP(A)" + calls + ".OP_END_FACTORY_REG(A) /*");
  return found ? signature_text(*found) : "none";
}

std::string api_with(const std::string& parameters) {
  const auto found = read_api_parameters("aclnnAGetWorkspaceSize(" + parameters + "); /*");
  return found ? join(*found) : "none";
}

}  // namespace

TEST_CASE("header signatures: a prototype's operands") {
  CHECK(prototype_with(R"(
    .INPUT(x, TensorType({DT_FLOAT, ge::DT_BF16, \
                          DT_FLOAT,}))  // .INPUT(commented, "T")
    .OPTIONAL_INPUT(mask, TensorType::ALL())
    .DYNAMIC_INPUT(more, "T")
    .OUTPUT(y, ge::TensorType{DT_INT8})
    .DYNAMIC_OUTPUT(rest, TensorType({BasicType(), DT_BOOL}))
    .DATATYPE(T, TensorType(DT_INT32))
    .GRAPH(body))") == "(x:bfloat16|float32, mask?:~, more*:int32) -> (y:int8, rest*:~) []");
}

TEST_CASE("header signatures: a prototype's defaults") {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"Int, -1", "int=-1"},
      {"Type, DT_INT32", "int=3"},
      {"Float, 1e-6f", "float=1e-06"},
      {"Float, static_cast<float>(2.0)", "float=2"},
      {"Float, (float)-.5", "float=-0.5"},
      {"Float, 1.f / 255", "float=~"},
      {"Bool, 0", "bool=false"},
      {R"(String, "NC" "HW")", "str=NCHW"},
      {R"(String, "")", "str="},
      {"String, kMode", "str=~"},
      {"ListInt, {}", "listInt=[]"},
      {"ListInt, {1, -2}", "listInt=[1, -2]"},
      {"ListInt, std::vector<int64_t>(4)", "listInt=~"},
      {"ListInt, ge::UNKNOWN_RANK", "listInt=~"},
      {"ListListInt, {{}, {1}}", "listListInt=[[], [1]]"},
      {"Tensor, Tensor()", "tensor=~"}};
  for (const auto& [written, read] : cases)
    CHECK(prototype_with(".ATTR(a, " + written + ")") == "(~) -> (~) [a:" + read + "]");
  CHECK(prototype_with(".REQUIRED_ATTR(a, ListFloat)") == "(~) -> (~) [a:listFloat]");
}

TEST_CASE("header signatures: what a prototype hides is unknown") {
  CHECK(prototype_with("") == "none");
  CHECK(prototype_with(".INPUT(x, \"T\") COMMON_ATTRS") == "none");
  CHECK(prototype_with(".INPUT(x, \"T\").COMMON_ATTRS()") == "none");
  CHECK(prototype_with(".INPUT(x, (") == "none");
  CHECK(prototype_with(".INPUT(x, \"T\")\n#ifdef NEW\n.ATTR(a, Int, 0)\n#endif\n") ==
        "(x:~) -> () [~]");
  CHECK_FALSE(read_prototype_signature("REG_OP(A).INPUT(x, \"T\") /* cut"));
}

TEST_CASE("header signatures: an API's parameters") {
  const std::string last = "uint64_t* workspaceSize, aclOpExecutor** executor";
  CHECK(api_with("const aclTensor *x, aclTensor const* const y, /* z */ char * s, " + last) ==
        "aclTensor*, aclTensor*, char*");
  CHECK(api_with("int64_t, unsigned int, long long n, op::DataType, std::int8_t m, " + last) ==
        "int64_t, uint32_t, int64_t, op::DataType, int8_t");
  CHECK(api_with("[[maybe_unused]] bool b, int a[4], double d __attribute__((unused)), " + last) ==
        "bool, int32_t*, double");
  CHECK(api_with(last).empty());
  CHECK(api_with("int x") == "none");
  CHECK(api_with("COMMON_ARGS, " + last) == "none");
  CHECK(api_with("\n#ifdef NEW\nint x,\n#endif\n" + last) == "none");
}

TEST_CASE("header signatures: each name knows where its signature starts") {
  const std::string text = "\xEF\xBB\xBF// A\nREG_OP(A)\nint aclnnBGetWorkspaceSize(int);";
  CHECK(read_prototype_header(text).at(0).offset == text.find("REG_OP"));
  CHECK(read_aclnn_header(text).at(0).offset == text.find("aclnnB"));
}
