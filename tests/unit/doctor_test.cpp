#include "support/archives.h"
#include "support/catch.h"
#include "support/libraries.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

struct DoctorSandbox : Sandbox {
  DoctorSandbox() {
    options.mode = Mode::doctor;
    vendor("mine", "Built Unbuilt");
    put("cann/opp/version.info", "Version=7.7.0.1.238\n");
  }

  [[nodiscard]] Names hazards() const {
    const Report report = scan();
    Names codes;
    for (const Diagnostic& each : report.diagnostics) {
      if (each.impact == Impact::finding && !each.path.empty() && !each.fix.empty())
        codes.push_back(each.code);
    }
    CHECK(exit_code(report) == (codes.empty() ? 0 : 1));
    return codes;
  }

  const std::string mine = "cann/opp/vendors/mine/";
  const std::string kernels =
      "op_impl/ai_core/tbe/kernel/config/ascend910b/binary_info_config.json";
};

TEST_CASE_METHOD(DoctorSandbox, "the doctor's config.ini cures what it found") {
  CHECK(hazards().empty());
  package("cann/opp/vendors/unlisted", "Other");
  const std::string config = put("cann/opp/vendors/config.ini", "load_priority=ghost, mine\n");
  CHECK(hazards() == Names{"vendor-not-listed", "vendor-missing", "config-not-portable"});
  CHECK(has(said(scan(), "vendor-missing"), "echo load_priority=mine,unlisted > " + config));
  put(config, "load_priority=mine,unlisted\n");
  CHECK(hazards().empty());
}

TEST_CASE_METHOD(DoctorSandbox, "the doctor's path cures what it found") {
  package("my root/vendors/a", "A");
  package("b", "B");
  set_path(absolute("my root") + ":b");
  CHECK(hazards() == Names{"entry-not-loaded", "entry-relative"});
  const std::string cured = absolute("my root/vendors/a") + ":" + absolute("b");
  CHECK(has(said(scan(), "entry-relative"), "export ASCEND_CUSTOM_OPP_PATH='" + cured + "'"));
  set_path(cured);
  CHECK(hazards().empty());
  CHECK(scan().load_order.at(1).name == "b");
}

TEST_CASE_METHOD(DoctorSandbox, "a renamed package is told its old name") {
  package("old", "A");
  std::filesystem::rename("old", "new");
  set_path(absolute("new"));
  CHECK(hazards() == Names{"impl-folder-missing"});
  CHECK(has(said(scan(), "impl-folder-missing"), "back to old"));
}

TEST_CASE_METHOD(DoctorSandbox, "versions are compared by major and minor number") {
  for (const auto& [version, is_newer] :
       std::vector<std::pair<std::string, bool>>{{"7.7.9.9", false},
                                                 {"7.2.T8.0.B128", false},
                                                 {"", false},
                                                 {"7.10.0", true},
                                                 {"9.0.0-beta.2", true}}) {
    put(mine + "version.info", "custom_opp_compiler_version=" + version + "\n");
    CHECK(hazards() == (is_newer ? Names{"built-with-newer-cann"} : Names{}));
  }
  std::filesystem::remove("cann/opp/version.info");
  CHECK_FALSE(said(scan(), "cann-version-unknown").empty());
}

TEST_CASE_METHOD(DoctorSandbox, "a missing kernel is named") {
  put(mine + kernels, list_of("Built"));
  CHECK(hazards() == Names{"kernel-missing"});
  CHECK(has(said(scan(), "kernel-missing"), "for: Unbuilt "));
  put(mine + kernels, "{");
  CHECK_FALSE(is_complete(scan()));
}

TEST_CASE_METHOD(DoctorSandbox, "an archive is examined like a folder") {
  options.packages = {
      put("a.tar", archive_of({list_member("new", "A B"),
                               {"new/" + kernels, list_of("A")},
                               {"new/op_impl/ai_core/tbe/new_impl/dynamic/a.py", ""},
                               {"new/op_api/lib/libopapi.so", "libcust_opapi.so", Member::symlink},
                               {"new/version.info", "custom_opp_compiler_version=8.5.0"}}))};
  CHECK(hazards() == Names{"shadows-libopapi", "kernel-missing", "built-with-newer-cann"});
}

TEST_CASE_METHOD(DoctorSandbox, "an unreadable config.ini is not taken for an empty one") {
  const Locked locked("cann/opp/vendors/config.ini");
  CHECK(hazards() == Names{"config-unreadable"});
}

TEST_CASE_METHOD(DoctorSandbox, "a root on the path is no hazard once its vendor is loaded") {
  package("root/vendors/a", "A");
  set_path(absolute("root") + ":" + absolute("root/vendors/a"));
  CHECK(hazards().empty());
}

TEST_CASE_METHOD(DoctorSandbox, "what an overwritten package left behind is named") {
  const std::string objects = mine + "op_impl/ai_core/tbe/kernel/ascend910b/";
  api_header(mine, "Mine");
  api_library(mine, "Mine");
  compile_library(mine + "op_impl/ai_core/tbe/op_tiling/liboptiling.so", {});
  put(objects + "built/Built_0123abcd.o", "");
  put(objects + "renamed_file/Unbuilt_0123abcd_high_performance.o", "");
  api_header(mine, "InnerBuilt");
  CHECK(hazards().empty());
  api_header(mine, "OldApi");
  put(mine + "op_proto/inc/old_proto.h", "REG_OP(OldApi) REG_OP(Old_Kernel)");
  put(objects + "old_kernel/Old_Kernel_0123abcd.o", "");
  CHECK(hazards() == Names{"leftover-files"});
  CHECK(has(said(scan(), "leftover-files"), "left: OldApi, Old_Kernel "));

  options.mode = Mode::which;
  options.which_names = {"aclnnOldApi"};
  CHECK(exit_code(scan()) == 1);
  CHECK(has(scan().socs[0].lookups[0].notes.at(0), "aclnn_OldApi.h"));
}

TEST_CASE_METHOD(DoctorSandbox, "a damaged tiling library is named") {
  put(mine + "op_impl/ai_core/tbe/op_tiling/liboptiling.so", "version https://git-lfs");
  CHECK(has(said(scan(), "library-unreadable"), "liboptiling.so"));
  CHECK(exit_code(scan_strictly()) == 2);
}

TEST_CASE_METHOD(DoctorSandbox, "a library must be for the install's CPU") {
  const std::string tiling = mine + "op_impl/ai_core/tbe/op_tiling/lib/linux/";
  put(tiling + "x86_64/libtiling.so", library_bytes("Mine", "x86_64-sysv-hash"));
  CHECK(hazards() == Names{"wrong-architecture"});
  SECTION("one of several will do") { put(tiling + "aarch64/libtiling.so", library_bytes("Mine")); }
  SECTION("scene.info outranks the folder's name") {
    put("cann/opp/scene.info", "os=linux\narch=x86_64");
  }
  CHECK(hazards().empty());
}

TEST_CASE_METHOD(DoctorSandbox, "without a SoC, the doctor takes those that have kernels") {
  options.socs.clear();
  builtin("Add", "ascend910_93");
  CHECK(hazards().empty());
  put("cann/opp/built-in/op_impl/ai_core/tbe/kernel/config/ascend910_93/ops_nn/"
      "binary_info_config.json",
      "{}");
  CHECK(hazards() == Names{"no-kernels-for-soc"});
  CHECK(said(scan(), "builtin-kernels-missing").empty());
}

TEST_CASE_METHOD(DoctorSandbox, "advice names a renamed SoC by its new name") {
  builtin("Add", "ascend950");
  options.socs = {"ascend950"};
  package("other", "Other");
  const Report report = gate("other");
  for (const char* code : {"no-kernels-for-soc", "candidate-other-soc"}) {
    CHECK(has(said(report, code), "for ascend950"));
    CHECK_FALSE(has(said(report, code), "ascend910_95"));
  }
}

TEST_CASE_METHOD(DoctorSandbox, "an override of CANN's name is never certain") {
  builtin_headers();
  const auto warning = [&] { return said(scan(), "builtin-shared"); };
  CHECK(warning().empty());
  SECTION("an operator, which --which tells too") {
    vendor("fast", "Add");
    CHECK(has(warning(), "fast overrides CANN's Add. The kernel, the tiling and the API"));
    CHECK(hazards().empty());
    options.mode = Mode::which;
    options.which_names = {"Add"};
    CHECK(has(scan().socs.at(0).lookups.at(0).notes.at(0), "either side"));
  }
  SECTION("an API") {
    compile_library(mine + "op_api/lib/libcust_opapi.so", {{"OnlyApi"}});
    CHECK(has(warning(), "mine overrides CANN's OnlyApi"));
  }
  SECTION("not an API beside an operator") {
    api_library(mine, "Relu");
    CHECK(warning().empty());
  }
  SECTION("not a package that is not loaded") {
    package("cann/opp/vendors/unlisted", "Add");
    CHECK(warning().empty());
  }
  SECTION("not what is a hazard already") {
    put(vendor("fast", "Add"), R"({"Add": {"input0": {}, "input1": {}, "output0": {}}})");
    CHECK(hazards() == Names{"builtin-overridden"});
    CHECK(warning().empty());
  }
}

TEST_CASE_METHOD(DoctorSandbox, "whoever cannot write config.ini is given the path instead") {
  namespace fs = std::filesystem;
  package("cann/opp/vendors/unlisted", "Other");
  package("own", "Own");
  set_path(absolute("own"));
  fs::permissions(put("cann/opp/vendors/config.ini", "load_priority=mine\r\n"), fs::perms(0444));
  const Locked as_another_user(put("unrelated", ""));
  CHECK(hazards() == Names{"vendor-not-listed", "config-not-portable"});
  const std::string cured = absolute("own") + ":" + absolute("cann/opp/vendors/mine") + ":" +
                            absolute("cann/opp/vendors/unlisted");
  for (const char* code : {"vendor-not-listed", "config-not-portable"}) {
    CHECK(has(said(scan(), code), "export ASCEND_CUSTOM_OPP_PATH=" + cured + "\n"));
    CHECK_FALSE(has(said(scan(), code), "echo"));
  }
  set_path(cured);
  CHECK(hazards().empty());
}

TEST_CASE_METHOD(DoctorSandbox, "whoever cannot write to a package is told to load a copy") {
  namespace fs = std::filesystem;
  put(mine + kernels, list_of("Built"));
  CHECK_FALSE(has(said(scan(), "kernel-missing"), "ASCEND_CUSTOM_OPP_PATH"));
  fs::permissions(mine, fs::perms(0555));
  {
    const Locked as_another_user(put("unrelated", ""));
    CHECK(has(said(scan(), "kernel-missing"), "copy of your own first on ASCEND_CUSTOM_OPP_PATH"));
  }
  fs::permissions(mine, fs::perms(0755));
}

}  // namespace
}  // namespace optype_collector::testing
