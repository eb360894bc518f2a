// What counts as declared by a checkout, where its C++ alone does not tell.

#include "support/archives.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

struct SourceRulesSandbox : Sandbox {
  SourceRulesSandbox() {
    builtin_headers();
    options.mode = Mode::check;
    options.socs = {};
  }

  [[nodiscard]] Names socs_checked() const {
    Names folders;
    for (const SocReport& soc : gate("repo").socs) folders.push_back(soc.folder);
    return folders;
  }

  static std::string op_def_for_no_soc(const std::string& name) {
    std::string text = op_def(name);
    const std::size_t start = text.find("this->AICore()");
    return text.erase(start, text.find('\n', start) - start);
  }
};

TEST_CASE_METHOD(SourceRulesSandbox,
                 "an operator has no public API if its CMake file rules it out") {
  put("repo/only_api/op_host/only_api_def.cpp", op_def("OnlyApi"));
  const std::string file = GENERATE(as<std::string>(), "repo/only_api/CMakeLists.txt",
                                    "repo/only_api/op_host/CMakeLists.txt");
  const auto has_api_with = [&](const std::string& cmake) {
    put(file, cmake);
    put("repo.tar.gz", archive_of(members_of("repo")));
    CHECK(conflicts(gate("repo.tar.gz")) == conflicts(gate("repo")));
    return !conflicts(gate("repo")).empty();
  };
  const std::string excluded = "add(OPTYPE only_api ACLNNTYPE aclnn_exclude)\n";
  CHECK_FALSE(has_api_with(excluded));
  CHECK_FALSE(has_api_with("add(OPTYPE \"only_api\"\r\n\tACLNNTYPE \"aclnn_inner\" UNIT ${UNIT})"));
  CHECK_FALSE(has_api_with("add(OPTYPE other only_api ACLNNTYPE aclnn aclnn_exclude)"));
  CHECK_FALSE(has_api_with(excluded + "# add(OPTYPE only_api ACLNNTYPE aclnn)"));
  CHECK_FALSE(has_api_with("#[=[ ]]\nadd(OPTYPE only_api ACLNNTYPE aclnn)\n]=] " + excluded));

  CHECK(has_api_with(""));
  CHECK(has_api_with("# " + excluded));
  CHECK(has_api_with("#[[\n" + excluded + "]]"));
  CHECK(has_api_with("add(OPTYPE only_api ACLNNTYPE aclnn)"));
  CHECK(has_api_with("add(OPTYPE only_api ACLNNTYPE ${KIND})"));
  CHECK(has_api_with("add(OPTYPE other ACLNNTYPE aclnn_exclude)"));
  CHECK(has_api_with("add(OPTYPE other only_api ACLNNTYPE aclnn_exclude aclnn)"));
  CHECK(has_api_with(excluded + "add(OPTYPE ${NAME} ACLNNTYPE aclnn)"));
  CHECK(
      has_api_with("if(A)\n" + excluded + "else()\nadd(OPTYPE only_api ACLNNTYPE aclnn)\nendif()"));
}

TEST_CASE_METHOD(SourceRulesSandbox, "an API that is written by hand counts, whatever CMake says") {
  put("repo/op_host/only_api_def.cpp", op_def("OnlyApi"));
  put("repo/CMakeLists.txt", "add(OPTYPE only_api ACLNNTYPE aclnn_exclude)");
  put("repo/op_api/api.cpp", "int aclnnOnlyApiGetWorkspaceSize(int x) { return x; }");
  CHECK(conflicts(gate("repo")) == Names{"OnlyApi"});
}

TEST_CASE_METHOD(SourceRulesSandbox, "an operator without a SoC adds those on which CANN has it") {
  builtin("Add Lerp", "ascend310p");
  builtin("Add", "sd3403");
  put("repo/anywhere.cpp", op_def_for_no_soc("Anywhere"));
  CHECK(socs_checked() == Names{"ascend310p", "ascend910b", "sd3403"});
  put("repo/mine.cpp", op_def("Mine"));
  CHECK(socs_checked() == Names{"ascend910b"});
  put("repo/lerp.cpp", op_def_for_no_soc("Lerp"));
  CHECK(socs_checked() == Names{"ascend310p", "ascend910b"});
  CHECK(conflicts(gate("repo")) == Names{"Lerp"});
}

TEST_CASE_METHOD(SourceRulesSandbox, "a prototype file's dtypes are held against a kernel's") {
  put(builtin("Gate"),
      R"({"Gate": {"input0": {"name": "x", "paramType": "required", "dtype": "float16"}}})");
  const auto differing_with = [&](const std::string& dtype) {
    put("gate.json",
        R"([{"op": "Gate", "input_desc": [{"name": "x", "param_type": "required", "type": [")" +
            dtype + R"("]}]}])");
    return gate("gate.json").socs.at(0).conflicts.at(0).resolution.interfaces.differing;
  };
  CHECK(differing_with("fp16").empty());
  CHECK(differing_with("int8") == std::vector{Aspect::dtypes});
}

TEST_CASE_METHOD(SourceRulesSandbox,
                 "prototypes that were copied into a skipped folder are no package") {
  put("repo/third_party/cann/op_proto/inc/math.h", "REG_OP(Add).OP_END_FACTORY_REG(Add)");
  package("repo/build_out/vendors/mine", "Mine");
  CHECK(exit_code(gate("repo")) == 0);
  std::filesystem::remove_all("repo/build_out");
  CHECK(conflicts(gate("repo")).empty());
  CHECK(has(said(gate("repo"), "candidate-empty"), "launched directly have no OpType"));
  CHECK(conflicts(gate("repo/third_party")) == Names{"Add"});
}

TEST_CASE_METHOD(SourceRulesSandbox, "a list of any suffix is read if C++ includes it") {
  put("repo/mine.cpp", op_def("Mine"));
  put("repo/colours.h", "enum Colour {\n#define X(c) c,\n#include \"util/colours.in\"\n};\n");
  CHECK(has(said(gate("repo"), "wrapped-op-add"), "util/colours.in, which was not found"));
  put("repo/src/util/colours.in", "X(RED)\nX(BLUE)\n");
  CHECK(exit_code(gate("repo")) == 0);

  put("repo/many.cpp", "#define Y(name) OP_ADD(name);\n#include \"names.txt\"\n");
  put("repo/names.txt", "Y(Relu)\n#include \"more.txt\"\n");
  put("repo/more.txt", "OP_ADD(Add);\n");
  CHECK(conflicts(gate("repo")) == Names{"Add", "Relu"});
}

TEST_CASE_METHOD(SourceRulesSandbox, "an old name must be spelled as its OpType") {
  put("repo/mine.cpp", op_def("Mine"));
  options.renamed = {GENERATE(as<std::string>(), "row_norm", "ROW_NORM")};
  CHECK(has(said(gate("repo"), "usage"), "such as RowNorm"));
}

TEST_CASE_METHOD(SourceRulesSandbox, "a vendor may be called built-in") {
  package("out/vendors/built-in", "Add");
  CHECK(conflicts(gate("out")) == Names{"Add"});
  vendor("built-in", "Relu");
  options.mode = Mode::detect_conflicts;
  options.socs = {"all"};
  CHECK(conflicts(scan()) == Names{"Relu"});
}

}  // namespace
}  // namespace optype_collector::testing
