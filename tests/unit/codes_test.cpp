#include "model/diagnostics.h"

#include <sys/stat.h>
#include <unistd.h>

#include <map>

#include "support/archives.h"
#include "support/catch.h"
#include "support/git_sandbox.h"
#include "support/libraries.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

namespace fs = std::filesystem;

/// Changes a healthy set-up, with the one vendor `mine`, so that a run raises one code.
using Cause = std::function<void(Options&)>;
using Causes = std::map<std::string, Cause>;

const std::string kMine = "cann/opp/vendors/mine";
const std::string kTbe = kMine + "/op_impl/ai_core/tbe/";
const std::string kList = kTbe + "config/ascend910b/more.json";

Cause file(const std::string& path, const std::string& content) {
  return [=](Options& /*options*/) { put(path, content); };
}

Cause path_entry(const std::string& entry) {
  return [=](Options& options) { options.environment.custom_opp_path = entry; };
}

Cause candidate(const std::string& path, const std::string& content) {
  return [=](Options& options) {
    put("out/" + path, content);
    options.packages = {"out"};
  };
}

Cause allowing(const std::string& fields) {
  return [=](Options& options) {
    vendor("mine", "Add");
    options.allow_file = put("allow.json", R"({"version": 1, "allow": [{)" + fields + "}]}");
  };
}

Cause in(Mode mode, const Cause& cause) {
  return [=](Options& options) {
    options.mode = mode;
    cause(options);
  };
}

Causes gap_causes() {
  return {
      {"unreadable", [](Options&) { fs::create_symlink(std::string(300, 'x'), kList); }},
      {"dangling-link", [](Options&) { fs::create_symlink("gone", kList); }},
      {"not-regular-file", [](Options&) { ::mkfifo(kList.c_str(), 0644); }},
      {"not-folder", file(kTbe + "config/ascend310p", "ascend910b")},
      {"submodule-missing",
       [](Options& o) { put("out/ops/.git", ""), candidate(".gitmodules", "path = ops")(o); }},
      {"json-parse", file(kList, "{")},
      {"bad-format", file(kList, "[]")},
      {"limit", file(kList, std::string(65, '['))},
      {"wrong-case", file(kTbe + "config/ascend910b/a.JSON", "{}")},
      {"no-config-files", file(kTbe + "config/ascend310p/readme", "")},
      {"no-optypes", file(kList, "{}")},
      {"entry-missing", path_entry("nowhere")},
      {"entry-not-folder", path_entry("cann/opp/vendors/config.ini")},
      {"entry-empty", path_entry("cann/aarch64-linux")},
      {"builtin-partial",
       [](Options&) { put(beside(builtin("A", "nn/ascend910b"), "../stray.json"), "{}"); }},
      {"builtin-apis-missing", candidate("a.cpp", op_def("Own"))},
      {"builtin-prototypes-missing", candidate("a.cpp", op_def("Own"))},
      {"library-unreadable",
       [](Options& o) { o.scope = Scope::full, put(kMine + "/op_api/lib/libcust_opapi.so", ""); }},
      {"package-without-names", candidate("p/op_proto/lib/libproto.so", "")},
      {"wrapped-op-add", candidate("a.cpp", "ALL(OP_ADD);")},
  };
}

Causes error_causes() {
  return {
      {"usage", [](Options& o) { o.socs.clear(); }},
      {"no-environment", [](Options& o) { o.environment = {}; }},
      {"bad-install", [](Options& o) { o.cann = "cann/opp"; }},
      {"old-layout", [](Options& o) { o.cann = "old", put("old/opp/op_impl/built-in/a", ""); }},
      {"bad-snapshot", [](Options& o) { o.cann = put("a.json", "{}"); }},
      {"unknown-release", [](Options& o) { o.cann = "@1.0"; }},
      {"bad-allow-file", allowing("")},
      {"bad-project-file", in(Mode::check, [](Options& o) { o.config = "gone.json"; })},
      {"bad-python", [](Options& o) { o.python = {"cann"}; }},
      {"soc-unsupported", [](Options& o) { o.socs = {"ascend1"}; }},
      {"builtin-empty", [](Options&) { builtin(""); }},
      {"bad-candidate", candidate("a.run", "x")},
      {"candidate-empty", candidate("a.txt", "x")},
      {"candidate-other-soc", [](Options& o) { o.socs = {"ascend310p"}, o.packages = {kMine}; }},
      {"write-failed",
       [](Options& o) {
         o.report_files = {{Format::json, "cann"}};
       }},
      {"nothing-checked", [](Options& o) { o.socs = {"ascend310p"}, o.strict = true; }},
  };
}

Causes hazard_causes() {
  const std::string config = "cann/opp/vendors/config.ini";
  Causes causes = {
      {"vendor-not-listed", file(config, "load_priority=")},
      {"vendor-missing", file(config, "load_priority=mine,ghost")},
      {"config-not-portable", file(config, "load_priority=mine\r\n")},
      {"config-unreadable", [=](Options&) { fs::remove(config), fs::create_directory(config); }},
      {"misplaced-vendors", [](Options&) { package("cann/vendors/lost", "Lost"); }},
      {"entry-not-loaded",
       [](Options& o) {
         package("root/a", "A"), o.environment.custom_opp_path = absolute("root");
       }},
      {"entry-relative", path_entry(kMine)},
      {"impl-folder-missing", [](Options&) { fs::remove(kTbe + "mine_impl"); }},
      {"kernel-missing", file(kTbe + "kernel/config/ascend910b/binary_info_config.json", "{}")},
      {"no-kernels-for-soc", [](Options& o) { o.socs = {"ascend310p"}; }},
      {"built-with-newer-cann",
       [](Options&) {
         put(kMine + "/version.info", "Version=9.0"), put("cann/opp/version.info", "Version=8.5");
       }},
      {"cann-version-unknown", file(kMine + "/version.info", "Version=9.0")},
      {"hidden-json", file(kTbe + "config/ascend910b/._a.json", "")},
      {"leftover-files", file(kTbe + "kernel/ascend910b/old/Old_01.o", "")},
      {"builtin-overridden", file(kList, R"({"Add": {}})")},
      {"builtin-shared", file(kList, list_of("Add"))},
      {"name-shared", [](Options&) { vendor("first", "Twice"), vendor("second", "Twice"); }},
      {"symbol-clash",
       [](Options&) {
         for (const std::string& path :
              {kMine + "/op_api/lib/libcust_opapi.so", std::string("cann/lib64/libopapi.so")})
           compile_cpp_library(path, "int shared = 1;");
       }},
      {"library-path-order",
       [](Options& o) {
         api_library(kMine, "Mine"), api_library("entry", "Else");
         o.environment.library_path = "entry/op_api/lib";
       }},
      {"aicpu-vendor-skipped",
       [](Options&) {
         api_library(kMine, "Mine"), put("cann/opp/version.info", "Version=9.0.0");
         put(kMine + "/op_impl/cpu/config/cust_aicpu_kernel.json", list_of("Plan"));
       }},
      {"unresolved-api",
       [](Options&) {
         compile_library(kMine + "/op_api/lib/libcust_opapi.so", {{"Mine"}, {"InnerMine"}});
       }},
      {"api-winner-differs",
       [](Options& o) {
         api_library(kMine, "Mine"), api_library("entry", "Mine");
         o.environment.custom_opp_path = absolute("entry/op_api/lib");
       }},
      {"shadows-libopapi", file(kMine + "/op_api/lib/libopapi.so", "")},
      {"api-library-missing", [](Options&) { api_header(kMine, "Mine"); }},
      {"tiling-library-missing", file(kTbe + "op_tiling/readme", "")},
      {"wrong-architecture",
       file(kMine + "/op_api/lib/libcust_opapi.so", library_bytes("Mine", "i386"))},
      {"library-owner",
       [](Options&) { CHECK(::chown(api_library(kMine, "Mine").c_str(), 1234, 1234) == 0); }},
      {"interface-clash", [](Options&) { put(vendor("other", ""), R"({"Mine": {}})"); }},
      {"builtin-kernels-missing", [](Options&) {}},
      {"python-not-found", [](Options& o) { o.environment.virtual_env = "nowhere"; }},
  };
  for (auto& [code, cause] : causes) cause = in(Mode::doctor, cause);
  return causes;
}

Causes warning_causes() {
  const Member replacement = list_member("mine", "Other");
  return {
      {"overwrite", candidate(replacement.name, replacement.content)},
      {"overwrite-other-socs",
       [=](Options& o) {
         o.socs = {"ascend910b"}, vendor("mine", "A", "ascend310p"),
         candidate(replacement.name, replacement.content)(o);
       }},
      {"allow-stale", allowing(R"("optype": "Gone", "packages": ["mine"], "reason": "r")")},
      {"allow-mismatch", allowing(R"("optype": "Add", "packages": ["mine"], "reason": "r")")},
      {"allow-todo",
       allowing(R"("optype": "Add", "packages": ["mine", "builtin"], "reason": "TODO: why")")},
      {"wrong-generation",
       [](Options& o) { builtin("Add", "ascend910"), o.socs = {"Ascend910B"}; }},
      {"soc-not-in-snapshot",
       [](Options& o) {
         o.cann = FIXTURES "/formats/snapshot-v4.json";
         package("out/edge", "Edge", "ascend310p");
         o.packages = {"out"};
       }},
      {"name-similar", file(kList, list_of("Matmul"))},
      {"name-taken-later", in(Mode::check, candidate("a.cpp", op_def("Gelu")))},
      {"half-renamed", candidate("a.cpp", op_def("Own") + "IMPL_OP_OPTILING(Old)")},
      {"calls-old-name",
       [](Options& o) {
         builtin_headers(), candidate("a.cpp", op_def("MyOnlyApi") + "EXEC(aclnnOnlyApi)")(o);
       }},
      {"api-version-unknown",
       candidate("a.cpp", R"(class A : OpDef { A() { Attr("a").Version(V); } }; OP_ADD(A))")},
      {"other-soc-shadows", candidate("a.cpp", op_def("Own") + op_def("Relu", "ascend310p"))},
      {"earlier-build",
       [](Options& o) { preset("out", "mine"), candidate("a.cpp", op_def("Mine"))(o); }},
      {"installed-build-differs",
       in(Mode::check,
          [](Options& o) {
            put(package(kMine, "Mine"), R"({"Mine": {"output0": {}}})");
            put("out/CMakePresets.json",
                R"({"configurePresets": [{"cacheVariables": {"vendor_name": {"value": "mine"}}}]})");
            candidate("a.cpp", op_def("Mine"))(o);
          })},
      {"folders-skipped",
       [](Options& o) { put("out/tests/a", ""), candidate("a.cpp", op_def("Own"))(o); }},
  };
}

Causes setting_causes() {
  const auto installer = [](const std::string& names) {
    return installer_of(archive_of({list_member("new", names)}));
  };
  return {
      {"name-in-use", in(Mode::check, [](Options& o) { o.names = {"MoeInitRoutingCustom"}; })},
      {"catalog-nearest", [](Options& o) { o.cann = "@8.0"; }},
      {"catalog-derived", [](Options& o) { o.cann = "@9.0"; }},
      {"package-other-soc", [](Options& o) { o.socs = {"ascend310p"}; }},
      {"soc-not-in-cann", [](Options&) { vendor("mine", "A", "ascend1"); }},
      {"soc-skipped", in(Mode::list_all, [](Options&) { builtin("", "ascend1"); })},
      {"soc-first-generation", [](Options& o) { o.socs = {"Ascend910B"}; }},
      {"vendor-name-shared",
       [](Options& o) { package("a/mine", "A"), o.environment.custom_opp_path = "a"; }},
      {"installers-differ",
       [=](Options& o) {
         put("out/a.run", installer("A")), candidate("b.run", installer("A B"))(o);
       }},
      {"opp-path-missing", [](Options& o) { o.environment.opp_path = "nowhere"; }},
      {"subfolder-ignored", file(kTbe + "config/ascend910b/old/a.json", "")},
      {"snapshot-omits-vendors",
       in(Mode::snapshot, [](Options& o) { o.snapshot_file = "a.json"; })},
      {"conflict-changes", in(Mode::diff,
                              [](Options& o) {
                                vendor("mine", "Add");
                                put(builtin("", "ascend910b", "next"),
                                    R"({"Add": {"input0": {}, "input1": {}, "output0": {}}})");
                                o.diff_against = "next";
                              })},
      {"diff-kinds-differ", in(Mode::diff, [](Options& o) { o.diff_against = "@8.1"; })},
      {"python-packages-skipped",
       [](Options& o) {
         package("site/p/ops", "A"), pip_install("site", "p", "p"),
             o.environment.python_path = "site";
       }},
      {"no-vendors-folder", [](Options&) { fs::remove_all("cann/opp/vendors"); }},
      {"no-custom-packages", [](Options&) { fs::remove_all("cann/opp/vendors"); }},
      {"install-in-path", candidate("cann/opp/built-in/op_impl/a", "")},
      {"not-built",
       [](Options& o) {
         package("out/own", "One"), candidate("a.cpp", op_def("One") + op_def("Two"))(o);
       }},
      {"no-custom-path", [](Options&) {}},
  };
}

/// A check of the source `out`, which has the operator One.
Cause checking(const Cause& more) {
  return in(Mode::check, [=](Options& options) {
    builtin_headers();
    candidate("a.cpp", op_def("One"))(options);
    more(options);
  });
}

Causes checkout_causes() {
  return {
      {"image-as-path", candidate("oci-layout", "{}")},
      {"bad-base", checking([](Options& o) { o.base = "missing"; })},
      {"base-unread", checking([](Options& o) {
         put("old/out/b.cpp", "OP_ADD(Add);");
         put("out/b.cpp", "OP_ADD(Add); int edited;");
         o.base = "old";
       })},
      {"base-settings-differ", checking([](Options& o) {
         o.config = put("optypes.json", R"({"version": 3})");
         put("old/optypes.json", R"({"version": 3, "exclude": ["a.cpp"]})");
         put("old/out/a.cpp", op_def("One"));
         o.base = "old";
       })},
      {"old-name-bound", checking([](Options& o) { o.renamed = {"One"}; })},
      {"old-name-mentioned", checking([](Options& o) { o.renamed = {"A"}; })},
      {"assumed-one-project", checking([](Options&) { package("out/own", "One"); })},
      {"unlisted-build", checking([](Options&) { vendor("mine", "One"); })},
      {"sparse-checkout", checking([](Options& o) {
         put("out/far/b.cpp", op_def("Two"));
         commit_all("out");
         shell("git sparse-checkout set near", "out");
         use_git(o);
       })},
      {"base-shallow", checking([](Options& o) {
         commit_all();
         shell(
             "git checkout --orphan other && git commit -m Other && git rev-parse main > "
             ".git/shallow");
         o.base = "main";
         use_git(o);
       })},
      {"git-unavailable", checking([](Options& o) {
         put("out/.git", ""), put("out/b.cpp", op_def("Add")), o.git = "auto";
       })},
      {"nested-repository",
       checking([](Options&) { put("out/b/.git", ""), put("out/b/b.cpp", op_def("Two")); })},
      {"project-file-unused", checking([](Options& o) {
         put("out/optypes.json", R"({"version": 3})"), o.config = "auto";
       })},
      {"allow-unused", checking([](Options& o) {
         o.packages = {};
         o.config = put("out/optypes.json", R"({"version": 3, "allow": [
           {"optype": "Gone", "packages": ["@candidate", "builtin"], "reason": "r"}]})");
       })},
      {"differences-allowed",
       [](Options& o) {
         const auto taking = [](const std::string& dtype) {
           return R"({"Gate": {"input0": {"name": "x", "paramType": "required", "dtype": ")" +
                  dtype + R"("}, "output0": {"name": "y", "paramType": "required"}}})";
         };
         builtin_headers();
         put(builtin("Gate"), taking("float16"));
         put(vendor("gates", "Gate"), taking("int8"));
         o.socs = {"ascend910b"};
         o.fail_on = FailOn::breaking;
       }},
      {"defined-twice", checking(file("out/b/a.cpp", op_def("One")))},
      {"nested-project", checking([](Options&) {
         put("out/b/b.cpp", op_def("Two"));
         put("out/b/optypes.json", "{}");
       })},
      {"project-file-empty",
       checking([](Options& o) { put("optypes.json", ""), o.config = "auto"; })},
  };
}

TEST_CASE("each diagnostic code is raised by its cause") {
  Causes causes;
  for (const auto more :
       {gap_causes, error_causes, hazard_causes, warning_causes, setting_causes, checkout_causes})
    causes.merge(more());
  for (const internal::Code& code : internal::code::kAll) {
    const std::string name = code.name;
    CAPTURE(name);
    // The process check raises the first by a memory limit. Only root can give a file away.
    if (name == "internal" || (name == "library-owner" && ::geteuid() != 0)) continue;
    REQUIRE(causes.count(name) == 1);
    Sandbox sandbox;
    builtin("Add", "ascend310p");
    vendor("mine", "Mine");
    sandbox.options.socs = {"all"};
    causes[name](sandbox.options);
    const Report report = sandbox.scan();
    CHECK_FALSE(said(report, name).empty());
    if (code.weight == internal::Weight::gap) CHECK(exit_code(sandbox.scan_strictly()) == 2);
    if (code.weight == internal::Weight::hazard) CHECK(exit_code(report) == 1);
  }
}

}  // namespace
}  // namespace optype_collector::testing
