// --renamed: the words that it looks for, what binds one, and the files that it searches.

#include <sys/stat.h>

#include <array>

#include "checkout/old_name_uses.h"
#include "optype_collector/workspace.h"
#include "support/archives.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

namespace fs = std::filesystem;
using internal::TextForm;

/// "line:binder" for each use, with nothing after the colon for a mention.
std::string old_name_uses(const std::string& text, TextForm form, const std::string& name) {
  std::string shown;
  const Names names = {name};
  for (const auto& [offset, use] : internal::find_old_name_uses(text, form, names))
    shown += (shown.empty() ? "" : " ") + std::to_string(use.line) + ":" + use.binder;
  return shown;
}

void check_old_name_uses(TextForm form, const std::vector<std::array<std::string, 2>>& rows) {
  for (const auto& [text, expected] : rows) {
    for (const std::string line_end : {"\n", "\r\n", "\r"}) {
      std::string written;
      for (const char c : text) written += c == '\n' ? line_end : std::string(1, c);
      CAPTURE(written);
      CHECK(old_name_uses(written, form, "MatMul") == expected);
    }
  }
}

TEST_CASE("old names: only whole words count") {
  check_old_name_uses(
      TextForm::other,
      {{"MatMul\nmat_mul\naclnnMatMul\naclnnInnerMatMul", "1: 2: 3: 4:"},
       {"aclnnMatMulGetWorkspaceSize;aclnnInnerMatMulGetWorkspaceSize", "1: 1:"},
       {"ops/mat_mul/x \"rope;mat_mul\"", "1: 1:"},
       {"AcmeMatMul MatMulHash acme_mat_mul mat_mul_v2 aclnnAcmeMatMul aclnnMatMulHash", ""},
       {"matmul Matmul MAT_MUL mat__mul _mat_mul MatMulGetWorkspaceSize aclnnmat_mul", ""},
       {R"("failed:\nMatMul")", "1:"},
       {"\xCB\xE3MatMul\xD7\xD3\n\x81\x61mat_mul\n算子MatMul", "1: 2: 3:"},
       {"算子AcmeMatMul", ""}});
}

TEST_CASE("old names: snake case may split digits and runs of capitals, or not") {
  const auto finds = [](const std::string& word, const std::string& name) {
    return old_name_uses(word, TextForm::other, name) == "1:";
  };
  for (const char* word : {"conv3d_v2", "conv3_dv2", "conv_3d_v2", "conv3_d_v2"})
    CHECK(finds(word, "Conv3DV2"));
  CHECK(finds("dispatch_ffn_combine", "DispatchFFNCombine"));
  CHECK(finds("ffn", "FFN"));
  CHECK(finds("moe_gating_top_k", "MoeGatingTopK"));
  CHECK(finds("my_op", "My_Op"));
  CHECK(finds("x", "X"));
  CHECK_FALSE(finds("moe_gating_topk", "MoeGatingTopK"));
  CHECK_FALSE(finds("conv3d_v", "Conv3DV2"));
}

TEST_CASE("old names: what binds one in C++") {
  check_old_name_uses(
      TextForm::cpp,
      {{"OP_ADD(MatMul);", "1:OP_ADD"},
       {"TPL_ARGS_DECL ( /* a */\n MatMul, // b\n x)", "2:TPL_ARGS_DECL"},
       {"REGISTER_DATA(MatMul_10000, A) R(MatMul_) R(MatMul2) R(MatMul_1a)", "1:REGISTER_DATA"},
       {"EXEC_NPU_CMD(aclnnMatMul, x);", "1:EXEC_NPU_CMD"},
       {"#define ALL() \\\n  IMPL_OP(MatMul)", "2:IMPL_OP"},
       {"REGISTER_TEMPLATE(\"MatMul\", A, 0);", "1:REGISTER_TEMPLATE"},
       {"OP_LOGE(\"MatMul\", \"a\"); REG_X(\"a MatMul\");", "1: 1:"},
       {"Call(MatMul); CHECK(a, MatMul); CHECK(mat_mul == 0); (MatMul)", "1: 1: 1: 1:"},
       {"template <int N> __global__ __aicore__ void\nmat_mul(GM_ADDR x) {}", "2:A kernel"},
       {"__global__ void own(int mat_mul) { mat_mul(x); } void mat_mul();", "1: 1: 1:"},
       {"int aclnnMatMulGetWorkspaceSize(void (*f)(), int b) noexcept\n{}", "1:An API"},
       {"int aclnnMatMul(int a); void f() { if (aclnnMatMul(1)) {} }", "1: 1:"},
       {"class MatMul { MatMul() {} };", "1: 1:"},
       {"#include \"../mat_mul/a.h\"\n#include <mat_mul.h>", "1: 2:"},
       {"a = R\"(\n// MatMul\n)\";", "2:"},
       {"url = \"//MatMul\"; n = 1'0; c = '\"'; // MatMul", "1:"},
       {"// OP_ADD(MatMul)\n/* MatMul\nmat_mul */ #endif // MatMul", ""},
       {"// \x81\\\nOP_ADD(MatMul)", "2:OP_ADD"}});
}

TEST_CASE("old names: an API that the old operator may have generated is only mentioned") {
  check_old_name_uses(TextForm::cpp,
                      {{"EXEC(aclnnMatMulV2, x);\nEXEC(aclnnMatMulTensor, x);", "1: 2:"}});
}

TEST_CASE("old names: what binds one in CMake") {
  check_old_name_uses(TextForm::cmake,
                      {{"options(OP_NAME MatMul)", "1:OP_NAME"},
                       {"options(\n  OP_NAME # the type\n  \"mat_mul\"\n)", "3:OP_NAME"},
                       {"# OP_NAME MatMul\nsources(OPTYPE mat_mul)", "1: 2:"},
                       {"f(OP_NAME Own MatMul) f(${OP_NAME} MatMul)", "1: 1:"}});
}

TEST_CASE("old names: a file of nothing but open calls is searched to its end") {
  std::string text;
  for (int count = 0; count < 50'000; ++count) text += "aclnnMatMul(";
  CHECK(internal::find_old_name_uses(text, TextForm::cpp, {"MatMul"}).size() == 50'000);
  text += text + text;
  CHECK(has(refusal([&] { internal::find_old_name_uses(text, TextForm::other, {"MatMul"}); }),
            "100000 uses"));
}

struct OldNameSandbox : Sandbox {
  OldNameSandbox() {
    builtin_headers();
    options.mode = Mode::check;
    options.socs.clear();
    options.packages = {"repo"};
    options.renamed = {"MatMul"};
    put("repo/mm/op_host/def.cpp", op_def("AcmeMatMul"));
  }

  /// "path:line" of each diagnostic with this code.
  static Names places(const Report& report, const std::string& code) {
    Names found;
    for (const Diagnostic& each : report.diagnostics) {
      if (each.code == code) found.push_back(each.path + ":" + std::to_string(each.line));
    }
    return found;
  }

  [[nodiscard]] Names bound() const { return places(scan(), "old-name-bound"); }

  const std::string leftover = "REGISTER_TILING_DATA_CLASS(MatMul, Data)\n";
};

TEST_CASE_METHOD(OldNameSandbox, "old names: each binding fails, and a file's mentions warn once") {
  put("repo/README.md", "MatMul is now AcmeMatMul.");
  put("repo/data.bin", std::string("\0 MatMul", 8));
  fs::resize_file(put("repo/weights.bin", "MatMul"), (64U << 20U) + 1);
  CHECK(scan().diagnostics.empty());
  put("repo/docs/aclnnMatMul.md", "MatMul");
  put("repo/mat_mul.py", "\nMatMul(mat_mul)\n\nRope");
  options.renamed = {"aclnnMatMul", "Rope"};
  CHECK(exit_code(scan()) == 0);
  CHECK(places(scan(), "old-name-mentioned") ==
        Names{"repo/docs/aclnnMatMul.md:0", "repo/mat_mul.py:2"});
  CHECK(has(said(scan(), "old-name-mentioned"),
            "This file still has MatMul, Rope, mat_mul in its name and on lines 2, 4"));
  put("repo/data.h", leftover + leftover);
  CHECK(exit_code(scan()) == 1);
  CHECK(bound() == Names{"repo/data.h:1", "repo/data.h:2"});
  options.renamed.clear();
  CHECK(exit_code(scan()) == 0);
}

TEST_CASE_METHOD(OldNameSandbox, "old names: a folder of the old name warns once") {
  put("repo/mat_mul/op_kernel/a.h", "");
  put("repo/acme_mat_mul/a.h", "");
  put("repo/build/mat_mul/a.h", "");
  CHECK(places(scan(), "old-name-mentioned") == Names{"repo/mat_mul:0"});
  CHECK(has(said(scan(), "old-name-mentioned"), "This folder still has mat_mul in its name"));
}

TEST_CASE_METHOD(OldNameSandbox, "old names: tests are searched, and builds are not") {
  for (const std::string folder : {"tests", "examples", "third_party", "in_place", ".git", "build",
                                   "mm/build_out", "cmake-debug", "env", "old", "retired"})
    put("repo/" + folder + "/a.h", leftover);
  put("repo/.hidden.h", leftover);
  put("repo/cmake-debug/CMakeCache.txt", "");
  put("repo/in_place/CMakeCache.txt", "");
  put("repo/in_place/CMakeLists.txt", "");
  put("repo/env/pyvenv.cfg", "");
  package("repo/python/vendors/acme", "AcmeMatMul");
  put("repo/python/vendors/acme/op_impl/kernel.h", leftover);
  options.excludes = {"old"};
  options.config = put("optypes.json", R"({"version": 2, "exclude": ["retired/*.h"]})");
  CHECK(bound() == Names{"repo/.hidden.h:1", "repo/examples/a.h:1", "repo/in_place/a.h:1",
                         "repo/tests/a.h:1", "repo/third_party/a.h:1"});
}

TEST_CASE_METHOD(OldNameSandbox, "old names: source beside a build's folders is searched") {
  package("repo", "AcmeMatMul");
  put("repo/pyvenv.cfg", "");  // As after `python -m venv .`.
  put("repo/a.h", leftover);
  CHECK(bound() == Names{"repo/a.h:1"});
}

TEST_CASE_METHOD(OldNameSandbox, "old names: each file is reported once, by its own path") {
  put("repo/mm/data.h", leftover);
  put("shared/linked.h", leftover);
  fs::create_symlink("mm/data.h", "repo/alias.h");
  fs::create_symlink(".", "repo/loop");
  fs::create_symlink("../shared", "repo/shared");
  fs::create_symlink("gone", "repo/dangling.txt");
  REQUIRE(::mkfifo("repo/pipe", 0600) == 0);
  put("one.cpp", op_def("Own") + "\n" + leftover);
  options.packages = {"repo", "./repo/mm", "one.cpp"};
  const Names found = bound();
  REQUIRE(found.size() == 3);
  CHECK(Names{found[0], found[1]} == Names{"repo/mm/data.h:1", "repo/shared/linked.h:1"});
  CHECK(has(found[2], "one.cpp:"));
  CHECK(exit_code(scan()) == 1);
}

TEST_CASE_METHOD(OldNameSandbox, "old names: what cannot be searched is a gap") {
  std::optional<Locked> locked;
  std::string path;
  SECTION("a file that may not be read") { locked.emplace(path = put("repo/a.sh", "")); }
  SECTION("a folder of tests") {
    put("repo/tests/a.py", "");
    locked.emplace(path = "repo/tests");
  }
  SECTION("C++ that is not text") { path = put("repo/tests/a.cpp", std::string("M\0a\0", 4)); }
  SECTION("a comment that never ends") { path = put("repo/tests/a.cpp", "/* MatMul"); }
  SECTION("text past the limit") {
    fs::resize_file(path = put("repo/a.csv", std::string(9000, 'x')), (64U << 20U) + 1);
  }
  SECTION("source in an archive") {
    options.packages = {path = put("src.tar", archive_of({{"a/def.cpp", op_def("Own")}}))};
  }
  SECTION("nothing but a build") {
    package(path = "built", "Own");
    options.packages = {path};
  }
  const Report report = scan();
  CHECK(exit_code(report) == 2);
  CHECK(report.diagnostics.back().impact == Impact::incomplete);
  CHECK(report.diagnostics.back().path == path);
  options.renamed.clear();
  CHECK(exit_code(scan()) == 0);
}

TEST_CASE_METHOD(OldNameSandbox, "old names: writing an allow file settles no binding") {
  put("repo/a.h", leftover);
  options.write_allow_file = "allow.json";
  CHECK(exit_code(scan()) == 1);
}

TEST_CASE_METHOD(OldNameSandbox, "old names: one that is misspelt is warned of") {
  CHECK(said(scan(), "name-similar").empty());
  options.renamed = {"Matmul"};
  CHECK(has(said(scan(), "name-similar"), "known name MatMul"));
}

TEST_CASE_METHOD(OldNameSandbox, "old names: a workspace tells of them only in a check") {
  put("repo/a.h", leftover);
  Inputs inputs;
  inputs.packages = {"repo"};
  inputs.renamed = {"MatMul"};
  inputs.cann = GENERATE(as<std::string>(), "", "cann");
  const Workspace workspace = Workspace::open(inputs);
  CHECK(places(workspace.check(), "old-name-bound") == Names{"repo/a.h:1"});
  CHECK(places(workspace.conflicts("all"), "old-name-bound").empty());
  inputs.renamed = {""};
  CHECK(has(said(Workspace::open(inputs).check(), "usage"), "not a C identifier"));
}

}  // namespace
}  // namespace optype_collector::testing
