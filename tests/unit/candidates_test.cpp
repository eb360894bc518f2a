#include "support/archives.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

namespace fs = std::filesystem;

TEST_CASE_METHOD(Sandbox, "installers from makeself are read, not run") {
  const std::string name = "a_vendor_name_long_enough_to_need_the_prefix_field";
  package("stage/packages/vendors/" + name, "Add Mine");
  fs::create_symlink("gone.so", "stage/packages/vendors/" + name + "/op_impl/liboptiling.so");
  put("help", "skip=\"2\"\nfilesizes=\"1\"\nit's help\n");
  const std::string tar =
      GENERATE(as<std::string>(), "--tar-extra --format=ustar", "--tar-extra --format=pax");
  const std::string compression = GENERATE(as<std::string>(), " --gzip", " --nocomp");
  make_installer("stage", "out/any.name", tar + compression + " --help-header help");
  put("out/any.name", content_of("out/any.name") + "a signature after the payload");

  const Report report = gate("out/any.name");
  INFO(render(report, Format::text));
  CHECK(exit_code(report) == 1);
  CHECK(conflicts(report) == Names{"Add"});
  CHECK(report.socs[0].packages.at(1).path == "out/any.name!/packages/vendors/" + name);
  CHECK_FALSE(fs::exists("EXECUTED"));
}

TEST_CASE_METHOD(Sandbox, "every form of a candidate gives the same package") {
  package("stage/packages/vendors/mine", "Add");
  make_installer("stage", "build_out/custom_opp.run");
  fs::create_directories("build_out/op_api/lib");
  package("build_out/_CPack_Packages/custom_opp.run/packages/vendors/mine", "Add");
  const std::vector<Member> members = {list_member("op_api/a/b/mine", "Add"),
                                       list_member("__MACOSX/mine", "Relu"),
                                       list_member(".git/mine", "Relu"),
                                       {"torch/op_api/include/util.h", "int x;"},
                                       {"文档/说明.txt", ""}};
  put("a.tar", archive_of(members, Packing::tar));
  put("b.zip", archive_of(members, Packing::tar_gz));
  put("c.whl", archive_of(members, Packing::zip));
  put("mine.tar.gz", archive_of({list_member(".", "Add")}));
  for (const char* path : {"stage", "stage/packages", "stage/packages/vendors",
                           "stage/packages/vendors/mine/", "stage/packages/vendors/mine/op_impl/..",
                           "build_out", "a.tar", "b.zip", "c.whl", "mine.tar.gz"}) {
    const Report report = gate(path);
    INFO(render(report, Format::text));
    CHECK(exit_code(report) == 1);
    CHECK(custom_packages(report) == Names{"mine"});
    CHECK(conflicts(report) == Names{"Add"});
  }
}

TEST_CASE_METHOD(Sandbox, "a candidate that gives nothing is an error") {
  package("other_soc", "Add", "ascend310b");
  put("other_soc/op_proto/inc/a.h", "REG_OP(Mine)");
  package("empty_list", "");
  package("broken_elsewhere", "Mine");
  put(package("broken_elsewhere", "", "ascend310b"), "{");
  put("hollow/op_api/lib/libcust_opapi.so", "");
  put("notes.txt", "hello");
  put("empty.run", "");
  put("list.json", list_of("Add"));
  put("plain.tar", archive_of({{"readme", "x"}}));
  for (const auto& [path, code] :
       std::vector<std::pair<std::string, std::string>>{{"other_soc", "candidate-other-soc"},
                                                        {"empty_list", "candidate-other-soc"},
                                                        {"broken_elsewhere", "json-parse"},
                                                        {"hollow", "candidate-empty"},
                                                        {"plain.tar", "candidate-empty"},
                                                        {"notes.txt", "bad-candidate"},
                                                        {"empty.run", "bad-candidate"},
                                                        {"list.json", "bad-candidate"},
                                                        {"missing", "bad-candidate"}}) {
    const Report report = gate(path);
    INFO(render(report, Format::text));
    CHECK(exit_code(report) == 2);
    CHECK(has(said(report, code), path));
  }
}

TEST_CASE_METHOD(Sandbox, "a prototype file is read as editors save it, or its fault is named") {
  CHECK(conflicts(gate(put("a.json", "\xEF\xBB\xBF\r\n[{\"op\": \"Add\"}]\r\n"))) == Names{"Add"});
  CHECK(has(said(gate(put("a.json", "// note\n[]")), "bad-candidate"), "parse error at line 1"));
  CHECK(has(said(gate(put("a.json", std::string("\xFF\xFE[\0]\0", 6))), "bad-candidate"), "UTF-8"));
}

TEST_CASE_METHOD(Sandbox, "installers of one vendor are one package, wherever they lie") {
  builtin("Lerp", "ascend310b");
  package("a/mine", "Mine");
  package("b/mine", "Lerp", "ascend310b");
  package("c/mine", "Mine Extra");
  make_installer("a", "out/aarch64.run");
  make_installer("a", "out/x86_64.run");
  make_installer("b", "out/z_310b.run");
  options.socs = {"all"};
  options.packages = {"out/x86_64.run"};
  CHECK(conflicts(gate("out")) == Names{"Lerp"});
  CHECK(gate("out").diagnostics.empty());

  CHECK(conflicts(gate(make_installer("c", "elsewhere/x.run"))).empty());
  CHECK(has(said(gate(make_installer("c", "out/old.run")), "installers-differ"), "Extra"));
}

TEST_CASE_METHOD(Sandbox, "a candidate replaces only its namesake in opp/vendors") {
  vendor("customize", "Kept Lost");
  package("new/customize", "Kept");
  const Report report = gate("new/customize");
  CHECK(exit_code(report) == 0);
  REQUIRE(report.socs[0].overwrites.at(0).losses.size() == 1);
  CHECK(report.socs[0].overwrites[0].losses[0].optype == "Lost");
  options.strict = true;
  CHECK(exit_code(gate("new/customize")) == 1);
  CHECK(exit_code(gate("cann/opp/vendors/customize")) == 0);
  CHECK(conflicts(gate(put("customize.json", R"([{"op": "Kept"}])"))) == Names{"Kept"});

  package("theirs/customize", "Kept");
  set_path("theirs/customize");
  CHECK(conflicts(gate("new/customize")) == Names{"Kept"});
}

TEST_CASE_METHOD(Sandbox, "all sees a loss on a SoC that the candidate lacks") {
  builtin("Lerp", "ascend310b");
  vendor("customize", "Edge", "ascend310b");
  package("new/customize", "Mine");
  CHECK(has(said(gate("new/customize"), "overwrite-other-socs"), "ascend310b"));
  options.socs = {"all"};
  CHECK(has(said(gate("new/customize"), "overwrite"), "ascend310b lose: Edge"));
}

TEST_CASE_METHOD(Sandbox, "a prototype does not keep an operator whose kernel is lost") {
  builtin("Lerp", "ascend310b");
  vendor("customize", "Mine");
  put("new/customize/op_proto/inc/op_proto.h", "REG_OP(Mine)");
  options.socs = {"all"};
  CHECK(said(gate("new/customize"), "overwrite").empty());
  package("new/customize", "Mine", "ascend310b");
  CHECK(has(said(gate("new/customize"), "overwrite"), "ascend910b lose: Mine"));
}

TEST_CASE_METHOD(Sandbox, "the wheels of one distribution are one package, each as its own PATH") {
  const auto wheel = [](const std::string& file, const std::string& distribution) {
    return put(file, archive_of({list_member("m/vendors/mine", "Mine"),
                                 {distribution + "-1.0.dist-info/RECORD", ""}},
                                Packing::zip));
  };
  options.packages = {wheel("cp310.whl", "fast_infer"), wheel("cp311.whl", "fast_infer")};
  CHECK(custom_packages(scan()) == Names{"mine"});
  options.packages.push_back(wheel("other.whl", "other"));
  CHECK(conflicts(scan()) == Names{"Mine"});
}

TEST_CASE_METHOD(Sandbox,
                 "an installer beside its folder is one package, which declares what either does") {
  package("out/mine", "Mine");
  package("stage/mine", "Mine");
  make_installer("stage", "out/a.run");
  CHECK(gate("out").diagnostics.empty());
  CHECK(custom_packages(gate("out")) == Names{"mine"});

  package("stage/mine", "Mine Add");
  make_installer("stage", "out/a.run");
  CHECK(conflicts(gate("out")) == Names{"Add"});
}

TEST_CASE_METHOD(Sandbox, "a second build does not hide a simple project's operators") {
  put("a/mine/op_api/include/a.h", "aclnnAddGetWorkspaceSize(");
  package("b/mine", "Mine");
  make_installer("a", "out/a.run");
  make_installer("b", "out/b.run");
  fs::create_symlink("gone", "out/compile_commands.json");
  const Report report = gate("out");
  CHECK(exit_code(report) == 1);
  CHECK(conflicts(report) == Names{"Add"});
  CHECK(has(said(report, "vendor-name-shared"), "mine"));
  CHECK(has(said(report, "builtin-apis-missing"), "no aclnn headers"));
}

}  // namespace
}  // namespace optype_collector::testing
