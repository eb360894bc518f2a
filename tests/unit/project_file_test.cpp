#include "formats/allow_file.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

namespace fs = std::filesystem;

/// A repository with the operator Add, which the sandbox's install has too.
struct ProjectSandbox : Sandbox {
  ProjectSandbox() {
    builtin_headers();
    options.mode = Mode::check;
    options.socs.clear();
    options.config = "auto";
    put("repo/.git", "");
    put("repo/csrc/op_host/add.cpp", op_def("Add"));
    options.environment.home_path = absolute("cann");
    fs::current_path("repo");
  }

  static void settings(const std::string& fields, const std::string& path = "optypes.json") {
    put(path, R"({"version": 2, )" + fields + "}");
  }

  static std::string entry(const std::string& optype, const std::string& more = "") {
    return R"("allow": [{"optype": ")" + optype +
           R"(", "packages": ["@candidate", "builtin"], "reason": "Why")" + more + "}]";
  }
};

TEST_CASE_METHOD(ProjectSandbox, "the nearest project file is found, up to the repository's top") {
  settings(entry("Add"), "../optypes.json");
  CHECK(scan().project_file.empty());
  settings(entry("Add"));
  fs::current_path("csrc/op_host");
  CHECK(scan().project_file == "../../optypes.json");
  CHECK(scan().socs.at(0).packages.back().path == "../..");
  CHECK(exit_code(scan()) == 0);
  settings(R"("prefix": "Acme")", "../optypes.json");
  CHECK(scan().project_file == "../optypes.json");
  fs::remove("../../.git");
  CHECK(scan().project_file.empty());
}

TEST_CASE_METHOD(ProjectSandbox, "the library looks for a project file only when asked") {
  settings(entry("Add"));
  options.config = GENERATE("", "none");
  CHECK(exit_code(scan()) == 1);
}

TEST_CASE_METHOD(ProjectSandbox, "our other files are no project file, whatever their name") {
  put("optypes.json",
      GENERATE_COPY(as<std::string>(), content_of(FIXTURES "/formats/allow-v1.json"),
                    content_of(FIXTURES "/formats/snapshot-v2.json"), render({}, Format::json)));
  CHECK(exit_code(scan()) == 1);
  options.config = "optypes.json";
  CHECK(has(said(scan(), "bad-project-file"), "--allow"));
}

TEST_CASE_METHOD(ProjectSandbox, "a flag beats the file, and the file beats the environment") {
  builtin("Add", "ascend310p", "other");
  put("csrc/old/relu.cpp", op_def("Relu"));
  put("attic/mat_mul.cpp", op_def("MatMul") + op_def("Add", "ascend310p"));
  settings(R"("paths": ["csrc"], "exclude": ["old"], "cann": "@8.1", "socs": ["Ascend910B1"])");
  CHECK(scan().cann == "@8.1");
  CHECK(scan().socs.at(0).soc == "Ascend910B1");
  CHECK(conflicts(scan()) == Names{"Add"});
  options.cann = "../cann";
  options.socs = {"ascend910b"};
  options.excludes = {"op_host"};
  const Report report = gate(".");
  CHECK(report.cann == "../cann");
  CHECK(report.socs.at(0).soc == "ascend910b");
  CHECK_FALSE(has(render(report, Format::brief), "Relu"));
  CHECK(has(render(report, Format::brief), "MatMul"));
}

TEST_CASE_METHOD(ProjectSandbox, "--allow takes a file's entries and none of its settings") {
  settings(entry("Add"));
  settings(R"("cann": "@1.0")", "other.json");
  options.allow_file = "other.json";
  CHECK(exit_code(scan()) == 1);
}

TEST_CASE_METHOD(ProjectSandbox, "a bad project file names itself, the key and the nearest") {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"({"version": 2, "pahts": []})", R"("pahts"; the nearest is "paths")"},
           {R"({"version": 2, "excludes": []})", R"(the nearest is "exclude")"},
           {R"({"verison": 2})", R"(the nearest is "version")"},
           {R"({"version": 2, "vendors": "acme"})", R"("vendors" of the file must be an array)"},
           {R"({"version": 2, "paths": ["gone"]})", R"("paths" names "gone")"},
           {R"({"version": 2, "prefix": "1st"})", "C identifier"},
           {R"({"version": 2, )" + entry("Add", R"(, "differences": ["dtype"])") + "}",
            R"(the nearest is "dtypes")"},
           {R"({"version": 2,)", "line 1"}}) {
    put("optypes.json", text);
    const Report report = scan();
    CAPTURE(text);
    CHECK(exit_code(report) == 2);
    CHECK(has(said(report, "bad-project-file"), "optypes.json"));
    CHECK(has(said(report, "bad-project-file"), cause));
  }
}

TEST_CASE_METHOD(ProjectSandbox, "an entry holds only for the differences that it lists") {
  put("csrc/op_host/add.cpp", op_def("Mine"));
  const std::string list = package("mine", "Add");
  settings(R"("paths": ["mine"], "prefix": "Acme", )" + entry("Add", R"(, "differences": [])"));
  CHECK(exit_code(scan()) == 0);
  put(list, R"({"Add": {"input0": {"name": "x"}, "input1": {"name": "b"}, "output0": {}}})");
  CHECK(conflicts(scan()) == Names{"Add"});
  CHECK(has(said(scan(), "allow-mismatch"), "do not list inputs"));

  options.write_allow_file = "optypes.json";
  CHECK(exit_code(scan()) == 0);
  const internal::AllowFile written = internal::read_allow_file(content_of("optypes.json"));
  CHECK(written.settings.paths == Names{"mine"});
  CHECK(written.settings.names.prefix == "Acme");
  REQUIRE(written.entries.size() == 1);
  CHECK(written.entries[0].differences == std::vector{Aspect::inputs});
  CHECK(written.entries[0].reason == "TODO: review the new differences. Why");
}

TEST_CASE_METHOD(ProjectSandbox, "no output loses a project's settings") {
  SECTION("a report") {
    settings(R"("prefix": "Acme")");
    options.report_files = {{Format::json, "optypes.json"}};
  }
  SECTION("an allow file over one that cannot be read") {
    settings(R"("prefix": "Acme" "cann": "@8.1")");
    options.config = "none";
    options.write_allow_file = "optypes.json";
  }
  CHECK(exit_code(scan()) == 2);
  CHECK(has(content_of("optypes.json"), R"("prefix": "Acme")"));
}

TEST_CASE_METHOD(ProjectSandbox, "no new project file hides the one above it") {
  settings(R"("prefix": "Acme")");
  fs::current_path("csrc");
  options.write_allow_file = "optypes.json";
  CHECK(has(said(scan(), "write-failed"), "would hide the settings of ../optypes.json"));
  CHECK_FALSE(fs::exists("optypes.json"));
  options.write_allow_file = "../optypes.json";
  CHECK(exit_code(scan()) == 0);
}

TEST_CASE_METHOD(ProjectSandbox, "only a run of the whole project misses a name that has left it") {
  put("csrc/op_host/add.cpp", op_def("AcmeAdd"));
  settings(R"("paths": ["csrc"], )" + entry("Add"));
  CHECK(has(said(scan(), "allow-stale"), "no longer declares"));
  SECTION("a PATH is typed") { options.packages = {"csrc"}; }
  SECTION("a name is typed") { options.names = {"AcmeOwn"}; }
  SECTION("something is excluded") { options.excludes = {"other"}; }
  SECTION("the file has no paths") { settings(entry("Add")); }
  CHECK(exit_code(scan()) == 0);
}

TEST_CASE_METHOD(ProjectSandbox, "an entry for one of the project's vendors covers its source") {
  settings(R"("vendors": ["acme"],
              "allow": [{"optype": "Add", "packages": ["acme", "builtin"], "reason": "r"}])");
  CHECK(exit_code(scan()) == 0);
}

TEST_CASE_METHOD(ProjectSandbox, "a workspace checks as the CLI does") {
  Inputs inputs;
  inputs.packages = {"csrc"};
  const Workspace without_cann = Workspace::open(inputs);
  CHECK(conflicts(without_cann.check("ascend910b")) == Names{"Add"});
  CHECK(exit_code(without_cann.conflicts("ascend910b")) == 2);

  settings(R"("cann": "../cann", )" + entry("Add"));
  inputs.packages.clear();
  inputs.config = "auto";
  const Report report = Workspace::open(inputs).check();
  CHECK(report.cann == "../cann");
  CHECK(report.socs.at(0).conflicts.at(0).allowed_reason == "Why");
}

TEST_CASE_METHOD(ProjectSandbox, "the version 2 project file still opens") {
  options.config = FIXTURES "/formats/allow-v2.json";
  const Report report = scan();
  CHECK(exit_code(report) == 0);
  CHECK(report.cann == "@8.5");
  CHECK(report.socs.at(0).conflicts.at(0).allowed_reason == "只有我们的绑定调用它");
}

}  // namespace
}  // namespace optype_collector::testing
