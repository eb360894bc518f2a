// What a search leaves out, and that it says so.

#include "support/archives.h"
#include "support/catch.h"
#include "support/git_sandbox.h"
#include "support/libraries.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

namespace fs = std::filesystem;

struct CheckoutSandbox : Sandbox {
  CheckoutSandbox() {
    builtin_headers();
    options.mode = Mode::check;
    options.socs.clear();
    put("repo/op_host/mine.cpp", op_def("Mine"));
  }
};

TEST_CASE_METHOD(CheckoutSandbox, "a submodule that is not checked out fails the check") {
  const std::string end = GENERATE(as<std::string>(), "\n", "\r\n");
  put("repo/.gitmodules", "[submodule \"a\"]" + end + "\tpath = third_party/a" + end +
                              "\tpath = \"op_host/more\"" + end);
  if (GENERATE(true, false)) put("repo/.git/HEAD", "");
  CHECK(exit_code(gate("repo")) == 0);  // With no folder, the entry is only a leftover.
  fs::create_directory("repo/op_host/more");
  if (GENERATE(true, false)) put("repo/op_host/more/.git", "");
  REQUIRE(shell("tar -cf ../a.tar .", "repo"));
  for (const std::string& path : Names{"repo", "repo/op_host", "a.tar"}) {
    CAPTURE(path);
    CHECK(exit_code(gate(path)) == 2);
    CHECK(has(said(gate(path), "submodule-missing"), "op_host/more"));
    CHECK_FALSE(has(said(gate(path), "submodule-missing"), "third_party"));
  }
  options.excludes = {"more"};
  CHECK(exit_code(gate("repo")) == 0);
  options.excludes.clear();
  put("repo/op_host/more/README", "");
  CHECK(exit_code(gate("repo")) == 0);
}

TEST_CASE_METHOD(CheckoutSandbox,
                 "in a checkout a wheel must be readable, unless Git LFS holds it") {
  put("repo/a.whl", "version https://git-lfs.github.com/spec/v1\n");
  CHECK(exit_code(gate("repo")) == 0);
  const std::string wheel = archive_of({list_member("bad", "Add")}, Packing::zip);
  put("repo/a.whl", wheel.substr(0, wheel.size() - 40));
  CHECK(exit_code(gate("repo")) == 2);
}

TEST_CASE_METHOD(CheckoutSandbox, "a dangling op_host fails the check") {
  fs::create_directory("repo/other");
  fs::create_symlink("gone", "repo/other/op_host");
  CHECK(has(said(gate("repo"), "dangling-link"), "repo/other/op_host"));
}

TEST_CASE_METHOD(CheckoutSandbox, "only a RECORD turns source off, and the report says so") {
  put("repo/python/csrc/add.cpp", op_def("Add"));
  put("repo/python/x-1.dist-info/METADATA", "");
  package("repo/python", "Listed");
  CHECK(conflicts(gate("repo")) == Names{"Add"});
  put("repo/python/x-1.dist-info/RECORD", "");
  CHECK(conflicts(gate("repo")).empty());
  CHECK(has(said(gate("repo"), "folders-skipped"), "python (it has a RECORD)"));
}

TEST_CASE_METHOD(CheckoutSandbox, "skipped source is named even when no other is left") {
  put("out/examples/add.cpp", op_def("Add"));
  put("out/build/log.txt", "");
  package("out/mine", "Mine");
  CHECK(has(said(gate("out"), "folders-skipped"), "skipped: examples "));
}

TEST_CASE_METHOD(CheckoutSandbox, "headers alone are a package only outside a checkout") {
  api_header("repo/copied", "OnlyApi");
  CHECK(conflicts(gate("repo")).empty());
  CHECK(conflicts(gate("repo/copied")) == Names{"OnlyApi"});
}

TEST_CASE_METHOD(CheckoutSandbox, "neither a folder named built-in nor a link hides source") {
  SECTION("built-in") { put("repo/built-in/op_proto/add.cpp", op_def("Add")); }
  SECTION("two SoCs in one folder") {
    put("repo/op_info_cfg/ai_core/ascend310p/a.ini", "[Add]");
    fs::create_directory_symlink("ascend310p", "repo/op_info_cfg/ai_core/ascend910b");
  }
  CHECK(conflicts(gate("repo")) == Names{"Add"});
}

TEST_CASE_METHOD(CheckoutSandbox, "a saved image below PATH is not passed over") {
  package("out/mine", "Mine");
  put("out/image.tar", archive_of({{"oci-layout", "{}"}, {"index.json", "{}"}}));
  CHECK(has(said(gate("out"), "bad-format"), "container image"));
  CHECK(exit_code(gate("out")) == 2);
}

TEST_CASE_METHOD(CheckoutSandbox, "a description counts at any depth below its SoC") {
  put("repo/op_info_cfg/ai_core/ascend910b/nn/act/a.ini", "[Own]\r[Relu]\r");
  CHECK(conflicts(gate("repo")) == Names{"Relu"});
}

TEST_CASE_METHOD(CheckoutSandbox, "a star stops at a slash, and two may stand for no folder") {
  put("repo/csrc/test_utils/add.cpp", op_def("Add"));
  for (const auto& [glob, code] :
       std::vector<std::pair<std::string, int>>{{"**/test_*.cpp", 1},
                                                {"**/csrc/**", 0},
                                                {"csrc/**/test_utils", 0},
                                                {"csrc/**/*.cpp", 0},
                                                {"csrc/*.cpp", 1},
                                                {"/csrc", 0},
                                                {"/test_utils", 1}}) {
    CAPTURE(glob);
    options.excludes = {glob};
    CHECK(exit_code(gate("repo")) == code);
    CHECK(has(said(gate("repo"), "folders-skipped"), glob + " (excluded)") == (code == 0));
  }
}

TEST_CASE_METHOD(CheckoutSandbox, "the presets name the vendor, and broken ones are named") {
  vendor("customize", "Mine Old Older");
  CHECK(exit_code(gate("repo")) == 1);
  const std::string value =
      GENERATE(as<std::string>(), R"("customize")", R"({"value": "customize"})");
  put("repo/CMakePresets.json",
      R"({"configurePresets": [{}, {"cacheVariables": {"vendor_name": )" + value + "}}]}");
  CHECK(has(said(gate("repo"), "earlier-build"), "would remove Old, Older"));
  CHECK(exit_code(gate("repo")) == 0);
  put("repo/CMakePresets.json", "{");
  CHECK(has(said(gate("repo"), "json-parse"), "repo/CMakePresets.json"));
  CHECK(exit_code(gate("repo")) == 1);
}

TEST_CASE_METHOD(CheckoutSandbox, "two distributions in one folder stay apart") {
  for (const std::string& name : Names{"one", "two"}) {
    package("site/" + name + "/vendors/customize", "Same");
    pip_install("site", name, name);
  }
  CHECK(conflicts(gate("site")) == Names{"Same"});
}

TEST_CASE_METHOD(CheckoutSandbox, "an API in a library that is needed counts, however far") {
  package("mine", "Mine");
  const std::string lib = "mine/op_api/lib/";
  compile_library(lib + "libfar.so.1", {{"OnlyApi"}, {}, {"libnear.so"}});
  compile_library(lib + "libnear.so", {{"Near"}, {}, {"libfar.so.1"}});
  compile_library(lib + "libcust_opapi.so", {{"Mine"}});
  CHECK(exit_code(gate("mine")) == 0);
  compile_library(lib + "libcust_opapi.so", {{"Mine"}, {}, {"libnear.so"}});
  CHECK(conflicts(gate("mine")) == Names{"OnlyApi"});
  CHECK(conflicts(gate(put("a.tgz", archive_of(members_of("mine"))))) == Names{"OnlyApi"});
  put(lib + "libfar.so.1", "cut");
  CHECK(has(said(gate("mine"), "library-unreadable"), "libfar.so.1"));
  CHECK(exit_code(gate("mine")) == 2);
}

TEST_CASE_METHOD(CheckoutSandbox, "a saved image is refused, and another install is pointed out") {
  put("repo/manifest.json", R"([{"name": "web"}])");
  CHECK(exit_code(gate("repo")) == 0);
  const Member marker =
      GENERATE(Member{"oci-layout", "{}"}, Member{"manifest.json", R"([{"Layers": []}])"});
  const Report image = gate(put("image.tar", archive_of({marker, list_member("mine", "Mine")})));
  CHECK(has(said(image, "image-as-path"), "docker run"));
  CHECK(exit_code(image) == 2);
  CHECK(said(gate("."), "install-in-path").empty());
  builtin("Add", "ascend910b", "repo/usr/cann");
  CHECK(has(said(gate("repo"), "install-in-path"), "--cann repo/usr/cann"));
}

TEST_CASE_METHOD(CheckoutSandbox, "a prototype's name with a stray character is refused") {
  CHECK(has(said(gate(put("a.json", R"([{"op": "Add."}])")), "bad-candidate"), "C identifier"));
}

TEST_CASE_METHOD(CheckoutSandbox, "a link gives a folder the meaning of its own name") {
  put("repo/lists/ai_core/ascend910b/add.ini", "[Add]\n");
  CHECK(conflicts(gate("repo")).empty());
  fs::create_symlink("../lists", "repo/op_host/op_info_cfg");
  CHECK(conflicts(gate("repo")) == Names{"Add"});
}

TEST_CASE_METHOD(CheckoutSandbox, "source below a folder called built-in counts") {
  put("repo/built-in/op_impl/README", "");
  put("repo/built-in/op_host/add.cpp", op_def("Add"));
  CHECK(conflicts(gate("repo")) == Names{"Add"});
}

TEST_CASE_METHOD(CheckoutSandbox, "a second PATH inside the first loses no name") {
  put("repo/ship.h", "#define SHIP(n) OP_ADD(n)");
  put("repo/sub/two.cpp", "#include \"../ship.h\"\nOP_ADD(Two);\nSHIP(Add);");
  CHECK(conflicts(gate("repo")) == Names{"Add"});
  options.packages = {"repo", "repo/sub"};
  CHECK(exit_code(scan()) == 2);
  CHECK(has(said(scan(), "wrapped-op-add"), "declares Add"));
}

constexpr const char* kPythonAdd = "@register_op_impl(op_type=\"Add\")\nclass A: pass\n";

TEST_CASE_METHOD(CheckoutSandbox, "the SoCs of other operators do not hide a Python operator") {
  builtin("Other", "ascend310p");
  put("repo/op_host/mine.cpp", op_def("Mine", "ascend310p"));
  put("repo/ops.py", kPythonAdd);
  CHECK(conflicts(gate("repo")) == Names{"Add"});
}

TEST_CASE_METHOD(CheckoutSandbox, "the Python operators of a wheel count") {
  package("site/acme/vendors/acme", "Mine");
  put("site/acme/tests/test_ops.py", kPythonAdd);
  pip_install("site", "acme", "acme");
  const auto wheel = [] { return put("a.whl", archive_of(members_of("site"), Packing::zip)); };
  CHECK(exit_code(gate(wheel())) == 0);
  put("site/acme/ops.py", kPythonAdd);
  CHECK(conflicts(gate(wheel())) == Names{"Add"});
  package("site/acme/third_party/vendors/other", "Relu");
  CHECK(conflicts(gate(wheel())) == Names{"Add", "Relu"});
}

TEST_CASE_METHOD(CheckoutSandbox, "Python operators are rivals if their distributions differ") {
  const auto wheel = [](const std::string& file, const std::string& name) {
    put(file + "/" + name + "/ops.py", "@register_op_impl(op_type=\"Same\")\nclass A: pass\n");
    package(file + "/" + name + "/vendors/" + name, name == "acme" ? "Same" : "Theirs");
    pip_install(file, name, name);
    put("wheels/" + file + ".whl", archive_of(members_of(file), Packing::zip));
  };
  wheel("cp310", "acme");
  wheel("cp311", "acme");
  CHECK(exit_code(gate("wheels")) == 0);
  CHECK(said(gate("wheels"), "installers-differ").empty());
  wheel("stranger", "other");
  CHECK(conflicts(gate("wheels")) == Names{"Same"});
}

TEST_CASE_METHOD(CheckoutSandbox, "a dangling link that may be a folder of source is told of") {
  for (const char* name : {"repo/add", "repo/build", "repo/compile_commands.json"})
    fs::create_symlink("gone", name);
  const Report report = gate("repo");
  CHECK(exit_code(report) == 0);
  CHECK(has(said(report, "dangling-link"), "repo/add"));
  CHECK_FALSE((has(said(report, "dangling-link"), "repo/build") ||
               has(said(report, "dangling-link"), ".json")));
}

TEST_CASE_METHOD(CheckoutSandbox, "two nested projects that link one folder are rivals") {
  put("common/foo.cpp", op_def("Foo"));
  for (const std::string project : {"repo/north", "repo/south"}) {
    put(project + "/optypes.json", R"({"version": 3})");
    fs::create_symlink("../../common", project + "/foo");
  }
  fs::create_symlink("..", "repo/north/top");
  CHECK(conflicts(gate("repo")) == Names{"Foo"});
}

TEST_CASE_METHOD(CheckoutSandbox, "an archive with the project's own file is no other project") {
  put("repo/optypes.json", R"({"version": 3, "distribution": "acme"})");
  put("repo/dist/acme.tar", archive_of(members_of("repo")));
  CHECK(exit_code(gate("repo")) == 0);
  put("repo/optypes.json", R"({"version": 3, "distribution": "acme", "prefix": "Acme"})");
  CHECK(exit_code(gate("repo")) == 0);
  put("repo/optypes.json", R"({"version": 3, "distribution": "fork"})");
  CHECK(conflicts(gate("repo")) == Names{"Mine"});
}

TEST_CASE_METHOD(CheckoutSandbox, "a Python operator in two folders is defined twice") {
  for (const char* file : {"repo/a/ops.py", "repo/b/ops.py"}) put(file, kPythonAdd);
  CHECK(has(said(gate("repo"), "defined-twice"), "repo/b/ops.py"));
}

}  // namespace
}  // namespace optype_collector::testing
