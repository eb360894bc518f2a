// Each piece of the doctor's advice is followed, and the doctor is asked again.

#include <unistd.h>

#include <cstdlib>

#include "hazards/library_hazards.h"
#include "load/open_workspace.h"
#include "support/catch.h"
#include "support/libraries.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

namespace fs = std::filesystem;

struct AdviceSandbox : Sandbox {
  AdviceSandbox() {
    options.mode = Mode::doctor;
    builtin_headers();
    vendor("mine", "Mine");
  }

  [[nodiscard]] std::vector<Diagnostic> hazards() const {
    std::vector<Diagnostic> found;
    for (const Diagnostic& each : scan().diagnostics) {
      if (each.impact == Impact::finding) found.push_back(each);
    }
    return found;
  }

  /// The advice for the one hazard that there must be.
  [[nodiscard]] std::string advice(const std::string& code) const {
    INFO(render(scan(), Format::text));
    REQUIRE(hazards().size() == 1);
    REQUIRE(hazards()[0].code == code);
    return hazards()[0].fix;
  }

  /// Runs it in a shell, and keeps what it does to the two paths.
  void run_command(const std::string& command) {
    put("fix.sh", "ASCEND_CUSTOM_OPP_PATH='" + options.environment.custom_opp_path + "'\n" +
                      "LD_LIBRARY_PATH='" + options.environment.library_path + "'\n" + command +
                      "\nprintf %s \"$ASCEND_CUSTOM_OPP_PATH\" > path.txt"
                      "\nprintf %s \"$LD_LIBRARY_PATH\" > libraries.txt\n");
    REQUIRE(std::system("sh -e fix.sh") == 0);
    set_path(content_of("path.txt"));
    options.environment.library_path = content_of("libraries.txt");
  }

  static std::string with_api(const std::string& folder, const LibrarySpec& spec) {
    compile_library(folder + "/op_api/lib/libcust_opapi.so", spec);
    return absolute(folder);
  }

  [[nodiscard]] Report ask_which(const std::string& name) const {
    Options which = options;
    which.mode = Mode::which;
    which.which_names = {name};
    return run(which);
  }

  const std::string mine = "cann/opp/vendors/mine";
  const std::string tbe = mine + "/op_impl/ai_core/tbe/";
  const std::string two_inputs = R"({"Add": {"input0": {}, "input1": {}, "output0": {}}})";
};

TEST_CASE_METHOD(AdviceSandbox, "advice that is a command cures its hazard") {
  std::string code = "vendor-not-listed";
  SECTION("not listed") { package("cann/opp/vendors/it's new", "New"); }
  SECTION("in an inactive root") { options.environment.opp_path = beside(put("other/x", ""), ""); }
  SECTION("missing") {
    put("cann/opp/vendors/config.ini", "load_priority=gone,mine\n");
    code = "vendor-missing";
  }
  SECTION("not portable") {
    put("cann/opp/vendors/config.ini", "load_priority=mine\r\n");
    code = "config-not-portable";
  }
  SECTION("misplaced") {
    package("cann/vendors/lost", "Lost");
    code = "misplaced-vendors";
  }
  SECTION("above the vendor") {
    package("my root/vendors/a", "A");
    set_path(absolute("my root"));
    code = "entry-not-loaded";
  }
  SECTION("relative") {
    package("a", "A");
    set_path("a");
    code = "entry-relative";
  }
  SECTION("hidden") {
    put(tbe + "config/ascend910b/._a b.json", "");
    code = "hidden-json";
  }
  SECTION("behind a library that links CANN's") {
    set_path(with_api("first", {{"First"}, {}, {"libopapi.so"}}) + ":" +
             with_api("second", {{"OnlyApi"}}));
    code = "api-winner-differs";
  }
  SECTION("a library entry, which torch_npu does not know") {
    set_path(with_api("first", {{"Same"}}) + ":" + with_api("second", {{"Same"}}) + "/op_api/lib");
    code = "api-winner-differs";
  }
  run_command(advice(code));
  CHECK(hazards().empty());
}

TEST_CASE_METHOD(AdviceSandbox, "advice for a linked program gives it the winner's library") {
  with_api("own", {{"Wanted"}});
  fs::rename("own", "my own");
  set_path(absolute("my own"));
  options.environment.library_path = with_api("stray", {{"Other"}}) + "/op_api/lib";
  const Diagnostic warning = ask_which("aclnnWanted").socs.at(0).lookups.at(0).hazards.at(0);
  CHECK(warning.code == "library-path-order");
  CHECK(has(said(scan(), warning.code), warning.command));
  run_command(warning.command);
  CHECK(ask_which("aclnnWanted").socs.at(0).lookups.at(0).hazards.empty());
  CHECK(said(scan(), warning.code).empty());
}

TEST_CASE_METHOD(AdviceSandbox, "a library that is only too large to read is not called missing") {
  with_api(mine, {{"Mine"}});
  internal::WorkspaceState machine = internal::open_workspace({options.environment}, {}, {});
  const auto hazards_if = [&](const internal::InputError& failure) {
    machine.custom.at(0).runtime.libraries.at(0).content =
        internal::Lazy<internal::LibraryContent>({"", failure});
    return internal::find_library_hazards(machine.custom.at(0), *machine.install).size();
  };
  CHECK(hazards_if(internal::count_limit("symbols", 1)) == 0);
  CHECK(hazards_if({internal::code::kBadFormat, "it is no ELF file"}) == 1);
}

TEST_CASE_METHOD(AdviceSandbox, "advice for root gives root the library of another user") {
  const std::string library = with_api(mine, {{"Mine"}}) + "/op_api/lib/libcust_opapi.so";
  const auto command_in = [](const std::string& fix) {
    return fix.substr(std::string("As root: ").size());
  };
  // Only root can give a file away, so the owner is made up, and so is chown.
  internal::WorkspaceState machine = internal::open_workspace({options.environment}, {}, {});
  internal::Package& package = machine.custom.at(0);
  CHECK(internal::find_library_hazards(package, *machine.install).empty());
  package.runtime.libraries.at(0).foreign_owner = 1234;
  const Diagnostic hazard = internal::find_library_hazards(package, *machine.install).at(0);
  CHECK(hazard.code == "library-owner");
  run_command("chown() { echo \"$1\" > owner.txt; ln -s \"$2\" given; }\n" +
              command_in(hazard.fix));
  CHECK(content_of("owner.txt") == "root\n");
  CHECK(fs::equivalent("given", library));

  if (::geteuid() == 0) {
    REQUIRE(::chown(library.c_str(), 1234, 1234) == 0);
    run_command(command_in(advice("library-owner")));
    CHECK(hazards().empty());
  }
}

TEST_CASE_METHOD(AdviceSandbox, "advice for the owner of config.ini cures its hazard") {
  std::string fix;
  {
    const Locked locked("cann/opp/vendors/config.ini");
    fix = advice("config-unreadable");
  }
  fs::permissions("cann/opp/vendors/config.ini", fs::perms::none);
  run_command(fix.substr(std::string("As its owner: ").size()));
  const Locked as_another_user(put("unrelated", ""));
  CHECK(hazards().empty());
}

TEST_CASE_METHOD(AdviceSandbox, "advice to install or build again cures its hazard") {
  const auto broken_by = [&](const std::string& code, const std::string& words) {
    CHECK(has(advice(code), words));
  };
  SECTION("no kernel") {
    put(tbe + "kernel/config/ascend910b/binary_info_config.json", "{}");
    broken_by("kernel-missing", "Rebuild");
  }
  SECTION("another chip") {
    fs::rename(tbe + "config/ascend910b", tbe + "config/ascend310p");
    broken_by("no-kernels-for-soc", "such as ascend910b");
  }
  SECTION("a newer CANN") {
    put("cann/opp/version.info", "Version=8.5.0");
    put(mine + "/version.info", "custom_opp_compiler_version=9.0.0");
    broken_by("built-with-newer-cann", "Rebuild");
  }
  SECTION("leftovers") {
    with_api(mine, {{"Mine"}});
    api_header(mine, "Old");
    broken_by("leftover-files", "delete " + mine);
  }
  SECTION("no API library") {
    api_header(mine, "Mine");
    broken_by("api-library-missing", "Install");
    CHECK(has(render(ask_which("aclnnMine"), Format::text), "none of its APIs can be called"));
  }
  SECTION("another CPU") {
    put(mine + "/op_api/lib/libcust_opapi.so", library_bytes("Mine", "i386"));
    put("cann/opp/scene.info", "arch=aarch64");
    broken_by("wrong-architecture", "build for aarch64");
    fs::remove("cann/opp/scene.info");
  }
  SECTION("kernels without tiling") {
    with_api(mine, {{"Mine"}});
    put(tbe + "kernel/config/ascend910b/binary_info_config.json", list_of("Mine"));
    broken_by("tiling-library-missing", "Install");
    CHECK(has(render(ask_which("Mine"), Format::text), "fail at tiling"));
  }
  SECTION("an inner API that nothing defines") {
    with_api(mine, {{"Mine"}, {"InnerOther"}, {"libopapi_math.so"}});
    broken_by("unresolved-api", "build again");
  }
  fs::remove_all(mine);
  package(mine, "Mine");
  with_api(mine, {{"Mine", "InnerOther"}, {"InnerOther"}});
  put(tbe + "kernel/config/ascend910b/binary_info_config.json", list_of("Mine"));
  compile_library(tbe + "op_tiling/liboptiling.so", {});
  CHECK(hazards().empty());
}

TEST_CASE_METHOD(AdviceSandbox, "advice to move or remove something cures its hazard") {
  SECTION("a renamed package") {
    fs::rename(tbe + "mine_impl", tbe + "old_impl");
    CHECK(has(advice("impl-folder-missing"), "back to old"));
    fs::rename(mine, "cann/opp/vendors/old");
    run_command(hazards().at(0).fix);
  }
  SECTION("a libopapi.so") {
    put(mine + "/op_api/lib/libopapi.so", "");
    CHECK(has(advice("shadows-libopapi"), "Remove"));
    fs::remove(hazards()[0].path);
  }
  SECTION("a vendor that overrides CANN") {
    put(package(mine, "Add"), two_inputs);
    CHECK(has(advice("builtin-overridden"),
              "move mine out of opp/vendors and take it off load_priority"));
    CHECK(has(render(ask_which("Add"), Format::text), "takes the place of CANN's Add"));
    fs::rename(mine, "away");
    put("cann/opp/vendors/config.ini", "load_priority=\n");
  }
  SECTION("a pip package that overrides CANN") {
    put(package("site-packages/fast/vendors/fast", "Add"), two_inputs);
    pip_install("site-packages", "fast-infer", "fast");
    options.python = {"site-packages"};
    CHECK(has(advice("builtin-overridden"), "environment without fast-infer"));
    options.python = {"none"};
  }
  SECTION("two interfaces") {
    put(package("other", "Mine"), R"({"Mine": {"output0": {}}})");
    set_path(absolute("other"));
    CHECK(has(advice("interface-clash"), "separate processes"));
    set_path("");
  }
  CHECK(hazards().empty());
}

TEST_CASE_METHOD(AdviceSandbox, "the doctor warns of tiling that was built for another SoC") {
  package(mine, "Add", "ascend310p");
  put(mine + "/op_proto/inc/a.h", "REG_OP(Add)");
  CHECK(has(said(scan(), "other-soc-shadows"), "mine has Add only for ascend310p"));
}

TEST_CASE_METHOD(AdviceSandbox, "only a winner with a breaking difference overrides CANN") {
  put(builtin("Add"), R"({"Add": {"input0": {"dtype": "int8"}}})");
  put(package(mine, "Add"), R"({"Add": {"input0": {"dtype": "bool"}}})");
  CHECK(hazards().empty());
  put(package("above/unloaded", "Add"), two_inputs);
  set_path(absolute("above"));
  CHECK(has(advice("entry-not-loaded"), "export"));
}

TEST_CASE_METHOD(AdviceSandbox, "no API of a library that cannot load counts as loaded") {
  with_api(mine, {{"Mine"}, {"InnerOther"}});
  CHECK(exit_code(ask_which("Mine")) == 0);
  CHECK(exit_code(ask_which("aclnnMine")) == 1);
  CHECK(has(render(ask_which("undefined symbol: aclnnInnerOther"), Format::text),
            "library of mine cannot load"));
  SECTION("a neighbour defines it") {
    compile_library(mine + "/op_api/lib/libinner.so", {{"InnerOther"}});
  }
  SECTION("CANN may define it") { with_api(mine, {{"Mine"}, {"InnerOther"}, {"libopapi.so"}}); }
  CHECK(exit_code(ask_which("aclnnMine")) == 0);
  CHECK(hazards().empty());
}

TEST_CASE_METHOD(AdviceSandbox,
                 "between pip packages, the order of imports decides for torch_npu too") {
  with_api("site-packages/one/vendors/one", {{"OnlyApi"}});
  with_api("site-packages/two/vendors/two", {{"Other"}, {}, {"libopapi.so"}});
  for (const char* name : {"one", "two"}) pip_install("site-packages", name, name);
  options.python = {"site-packages"};
  CHECK(has(advice("api-winner-differs"), "Import two (two 1.2) first, then one (one 1.2)"));
  // Each import puts its package first on the path.
  set_path(absolute("site-packages/one/vendors/one") + ":" +
           absolute("site-packages/two/vendors/two"));
  CHECK(hazards().empty());
}

TEST_CASE_METHOD(AdviceSandbox,
                 "--which says what it took a text for, and an OpType of that name comes first") {
  vendor("mine", "TopKV2 npu_sort");
  for (const auto& [typed, name] :
       std::vector<std::pair<std::string, std::string>>{{"torch.ops.x.top_k_v2", "TopKV2"},
                                                        {"npu_sort", "npu_sort"},
                                                        {"npu_only_api", "OnlyApi"}}) {
    const Report report = ask_which(typed);
    CHECK(exit_code(report) == 0);
    CHECK(report.socs.at(0).lookups.at(0).name == name);
    CHECK(has(render(report, Format::text), typed));
  }
  CHECK(exit_code(ask_which("aclnnTopKV2")) == 1);
  CHECK(has(render(ask_which("npu_lightning_indexer"), Format::text), "CANN 8.5 has it built in"));
}

TEST_CASE_METHOD(Sandbox, "an operator that no build of its project has is warned of") {
  builtin_headers();
  builtin("Add", "ascend310p");
  options.mode = Mode::check;
  options.socs.clear();
  put("repo/op_host/a.cpp", op_def("One") + op_def("Two") + op_def("Edge", "ascend310p"));
  package("repo/out/first", "One");
  CHECK(has(said(gate("repo"), "not-built"), "SoCs: Two "));
  CHECK(has(render(gate("repo"), Format::brief), "repo/op_host/a.cpp:14: warning: "));
  package("repo/out/second", "Two");
  CHECK(said(gate("repo"), "not-built").empty());
}

}  // namespace
}  // namespace optype_collector::testing
