#include "model/signature_spelling.h"

#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

using namespace internal;

TEST_CASE("a dtype has one spelling") {
  CHECK(dtypes_listed("float, float32,,fp16 ,half,") == Names{"float16", "float32"});
  CHECK(dtypes_named({"ge::DT_BF16", "DT_FLOAT", "bfloat16"}) == Names{"bfloat16", "float32"});
  CHECK(dtypes_listed("float64,DT_DOUBLE") == Names{"double"});
  for (const char* unknown : {"", " , ", "all", "float,RealNumberType"})
    CHECK_FALSE(dtypes_listed(unknown));
}

TEST_CASE("an attribute's type is spelled as in the operator lists") {
  for (const auto& [written, type] :
       std::vector<std::pair<std::string, std::string>>{{"Int", "int"},
                                                        {"int32", "int"},
                                                        {"Type", "int"},
                                                        {" String", "str"},
                                                        {"list_int", "listInt"},
                                                        {"ListString", "listStr"},
                                                        {"ListListInt", "listListInt"},
                                                        {"list", ""},
                                                        {"NamedAttrs", ""},
                                                        {"listlistlistint", ""}}) {
    CHECK(attribute_type_named(written) == type);
  }
}

TEST_CASE("a default has one spelling, or is unknown") {
  struct Case {
    std::string type, written, spelled;
  };
  for (const Case& each : std::vector<Case>{{"bool", "False", "false"},
                                            {"bool", "1", "true"},
                                            {"bool", "maybe", "?"},
                                            {"int", "0x10", "16"},
                                            {"int", "-1L", "-1"},
                                            {"int", "ge::DT_INT8", "2"},
                                            {"int", "", "?"},
                                            {"int", "kSize", "?"},
                                            {"float", "2.0f", "2"},
                                            {"float", "0.000001", "1e-06"},
                                            {"float", "-0.0", "0"},
                                            {"float", "1e99", "?"},
                                            {"float", "1.f / 4", "?"},
                                            {"str", "'avg'", "avg"},
                                            {"str", "\"NCHW\"", "NCHW"},
                                            {"str", "", ""},
                                            {"listInt", "{1,2,}", "[1, 2]"},
                                            {"listInt", "-1", "[-1]"},
                                            {"listInt", "[1, n]", "?"},
                                            {"listFloat", "[0.5,1]", "[0.5, 1]"},
                                            {"listListInt", "[[]]", "[[]]"},
                                            {"listListInt", "{{1,2},{3}}", "[[1, 2], [3]]"},
                                            {"", "1", "?"}}) {
    CAPTURE(each.type, each.written);
    CHECK(default_spelling(each.type, each.written).value_or("?") == each.spelled);
  }
}

TEST_CASE("a float default equals what CANN's build rounds it to") {
  CHECK(are_equal_defaults("float", "0.16666666", "0.166667"));
  CHECK(are_equal_defaults("listFloat", "[1, 0.333333]", "[1, 0.33333334]"));
  CHECK_FALSE(are_equal_defaults("float", "0.1666", "0.166667"));
  CHECK_FALSE(are_equal_defaults("int", "1000001", "1000000"));
}

TEST_CASE("an outline with a count past the limit has unknown inputs") {
  const Signature signature = signature_of(Interface{SIZE_MAX, 1, {"a"}});
  CHECK((!signature.inputs && signature.outputs->size() == 1 && !signature.has_attribute_order));
}

}  // namespace
}  // namespace optype_collector::testing
