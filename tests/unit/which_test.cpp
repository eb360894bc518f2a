// What `--which` takes a text for, and what it says of a miss.

#include <vector>

#include "model/asked_name.h"
#include "support/archives.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

struct WhichSandbox : Sandbox {
  WhichSandbox() {
    options.mode = Mode::which;
    builtin_headers();
    vendor("mine", "Mine");
  }

  [[nodiscard]] Report ask(const std::string& text) {
    options.which_names = {text};
    return scan();
  }
  [[nodiscard]] Lookup lookup(const std::string& text) {
    return ask(text).socs.at(0).lookups.at(0);
  }

  const std::string mine = "cann/opp/vendors/mine";
};

void check_pasted(internal::AskedName::Style style, const std::string& name, const Names& texts) {
  for (const std::string& text : texts) {
    CAPTURE(text);
    const internal::AskedName asked = internal::asked_name(text).value_or(internal::AskedName());
    CHECK(asked.name == name);
    CHECK(asked.style == style);
  }
}

TEST_CASE("an API, a kernel or a PyTorch name is found in what people paste") {
  using Style = internal::AskedName::Style;
  check_pasted(Style::plain, "TopK", {"TopK", " TopK\n"});
  check_pasted(
      Style::api, "TopK",
      {"aclnn_top_k.cpp:9 aclnnStatus: call aclnnTopK failed, detail",
       "/v/aclnnOld/libcust_opapi.so: undefined symbol: _Z25aclnnTopKGetWorkspaceSizePK9aclTensor",
       "[FILE:aclnnOld.cpp] 调用aclnnTopK失败，见/var/log"});
  check_pasted(
      Style::pytorch, "top_k",
      {"torch_npu.npu_top_k(x,y)", "torch.ops.npu.npu_top_k.default",
       "npu_out = torch_npu.npu_top_k(x)", "[npu_worker.py:9] has no attribute 'npu_top_k'",
       R"(File "/my npu_relu work/m.py", line 3, in npu_top_k)"});
  check_pasted(Style::kernel, "Top_K",
               {"kernel Top_K_0f3a9c1d5b7e48a2c6d1e9f07b3a5c84_high_0.o failed"});
  check_pasted(Style::kernel, "TopK_ND_7",
               {"task_id=4, fault kernel_name=TopK_ND_7, program id=2"});
}

TEST_CASE("an OpType is found in each of CANN's messages") {
  using Style = internal::AskedName::Style;
  check_pasted(
      Style::optype, "TopK",
      {"[tbe-custom]:op type TopK is not found in this op store.",
       "op type TopK is not found in this op store, node Add_0123456789abcdef0",
       "EZ3002: Optype [TopK] of Ops kernel [AIcoreEngine] is unsupported.",
       "No supported Ops kernel and engine are found for [node_7], optype [TopK].",
       "No parser is registered for Op [/a/Sort_3, optype [ai.onnx::11::TopK]].",
       "OpName:[Other_0] socVersion [ascend310p] does not support opType [TopK].",
       "Cannot find bin of op TopK, integral key 0/1/|float16/ND/",
       "[ERROR] Op 'TopK' is DUPLICATE with built-in operators", "Cannot find binary for op TopK.",
       "Kernel Run failed. opType: 22, TopK",
       "AclOpKernelInit failed opType\n Op TopK does not has any binary.",
       "TopK ADD_TO_LAUNCHER_LIST_AICORE failed.", "(EZ9999):  TopK do tiling failed, ret is -1.",
       "the op type is not known: op_type=TopK", "op_type:TopK", "the op type is TopK"});
  check_pasted(Style::optype, "swish", {"op type swish is not found", "optype [swish]"});
}

TEST_CASE_METHOD(WhichSandbox,
                 "a name of a release that stands in may be absent from the real one") {
  const auto doubts = [&](const char* cann, const char* name) {
    options.cann = cann;
    return has(render(ask(name), Format::text), "stands in for @8.3, so the name may be absent");
  };
  set_path(absolute(mine));
  CHECK(doubts("@8.3", "LightningIndexer"));
  CHECK(exit_code(scan()) == 0);
  CHECK_FALSE(doubts("@8.3", "Mine"));
  CHECK_FALSE(doubts("@8.3", "Nowhere"));
  options.cann = "@8.5.0";
  CHECK(lookup("LightningIndexer").notes.empty());
}

TEST_CASE("a sentence or a path is not taken for a name") {
  for (const char* text :
       {"Segmentation fault", "aclnnAdd,aclnnMul", "the op type is not supported",
        "AclOpKernelInit failed opType", "failed opType\nTraceBack follows", "a list of Ops Here",
        R"(File "/x/npu_relu/m.py", line 3)", "cannot open npu_relu/aclnnAdd now",
        "bad kernel/Add_0f3a9c1d5b7e48a2c6d1e9f07b3a5c84.o"}) {
    CAPTURE(text);
    CHECK_FALSE(internal::asked_name(text));
  }
}

TEST_CASE_METHOD(WhichSandbox, "a profiler's name is cut only if nothing has the whole of it") {
  vendor("other", "Add_v2 ReluGrad");
  for (const auto& [text, name] : std::vector<std::pair<std::string, std::string>>{
           {"MatMul_ND_ND_FP16_FP16_all_98513", "MatMul"},
           {"aclnnOnlyApi_AddAiCore_Add", "OnlyApi"},
           {"aclnnGone_AddAiCore_Add", "Gone"},
           {"Add_v2", "Add_v2"},
           {"Relu_Grad", "Relu_Grad"},
           {"Nobody_has_it", "Nobody_has_it"},
           {"op type Add_v3 is not found", "Add_v3"}}) {
    CHECK(lookup(text).name == name);
  }
}

TEST_CASE_METHOD(WhichSandbox, "an installed API counts only if it can be called") {
  api_header(mine, "Mine");
  const std::string library = api_library(mine, "Mine");
  CHECK(exit_code(ask("aclnnMine")) == 0);
  std::string reason = "can be called";
  SECTION("no library") { std::filesystem::remove(library); }
  SECTION("a Git LFS pointer") { put(library, "version https://git-lfs"); }
  SECTION("another CPU") {
    put(library, library_bytes("Mine", "x86_64-sysv-hash"));
    reason = "built for x86_64";
  }
  CHECK(exit_code(ask("aclnnMine")) == 1);
  CHECK(has(lookup("aclnnMine").notes.at(0), reason));
  CHECK(exit_code(ask("Mine")) == 0);
  options.packages = {mine};
  CHECK_FALSE(lookup("aclnnMine").lacks_api);
}

TEST_CASE_METHOD(WhichSandbox, "an API that cannot be called leaves the call to CANN") {
  api_header(mine, "OnlyApi");
  const Resolution resolution = lookup("aclnnOnlyApi").resolution;
  CHECK(resolution.providers.at(resolution.winner.value()).package == "builtin");
}

TEST_CASE_METHOD(WhichSandbox, "a miss tells of an installer in build_out") {
  builtin("Add", "ascend310p");
  put("build_out/a.run", installer_of(archive_of({list_member("customize", "RowNorm Mine")})));
  for (const char* text : {"RowNorm", "npu_row_norm", "RowNorm_ND_FP16"}) {
    CHECK(exit_code(ask(text)) == 1);
    CHECK(has(lookup(text).notes.at(0), "The installer build_out/a.run has it. Run it"));
  }
  for (const char* text : {"Mine", "aclnnRowNorm", "Other"}) CHECK(lookup(text).notes.empty());
  options.socs = {"ascend310p"};
  CHECK(has(lookup("RowNorm").notes.at(0), "but only for ascend910b"));
  put("build_out/b.run", "cut");
  CHECK(has(lookup("Other").notes.at(0), "build_out/b.run could not be read"));
  CHECK(exit_code(ask("Other")) == 1);
}

TEST_CASE_METHOD(WhichSandbox, "two builds in a distribution are no more callable than one") {
  for (const std::string build : {"site/fast/a/vendors/fast", "site/fast/b/vendors/fast"}) {
    package(build, "Fast");
    put(build + "/op_api/lib/libcust_opapi.so", library_bytes("Fast", "x86_64-sysv-hash"));
    pip_install("site", "fast", "fast");
    options.python = {"site"};
    CHECK(exit_code(ask("Fast")) == 0);
    CHECK(exit_code(ask("aclnnFast")) == 1);
  }
}

}  // namespace
}  // namespace optype_collector::testing
