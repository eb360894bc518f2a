// The command in a fix is typed as it is printed, and the run is repeated. The doctor's commands
// are in advice_test.cpp.

#include <cstdlib>
#include <sstream>

#include <nlohmann/json.hpp>

#include "cli.h"
#include "support/catch.h"
#include "support/git_sandbox.h"

namespace optype_collector::testing {
namespace {

namespace fs = std::filesystem;

struct FixSandbox : GitSandbox {
  /// The JSON report of `arguments` and `more`.
  [[nodiscard]] nlohmann::json report_with(const std::string& more = {}) const {
    Names words;
    std::istringstream typed(arguments + " " + more + " --format json");
    for (std::string word; typed >> word;) words.push_back(word);
    const auto environment = [&](const std::string& name) -> const char* {
      if (name == "ASCEND_HOME_PATH") return options.environment.home_path.c_str();
      if (name == "VIRTUAL_ENV" && !venv.empty()) return venv.c_str();
      return name == "PATH" && venv.empty() ? std::getenv("PATH") : nullptr;
    };
    std::ostringstream out;
    cli::run_cli(words, environment, out, out);
    INFO(out.str());
    REQUIRE(nlohmann::json::accept(out.str()));
    return nlohmann::json::parse(out.str());
  }

  /// Null if the run does not raise `code`.
  [[nodiscard]] nlohmann::json diagnostic(const std::string& more = {}) const {
    const nlohmann::json report = report_with(more);
    for (const nlohmann::json& each : report["diagnostics"]) {
      if (each["code"] == code) return each;
    }
    return nullptr;
  }

  [[nodiscard]] std::string command() const {
    INFO(report_with()["diagnostics"].dump(2));
    const nlohmann::json raised = diagnostic();
    REQUIRE(raised.is_object());
    REQUIRE(raised["command"].is_string());
    CHECK(has(raised["fix"], raised["command"]));
    return raised["command"];
  }

  /// Goes on in a clone of the checkout.
  static void enter_clone(const std::string& flags) {
    REQUIRE(shell("git clone " + flags + " \"file://$PWD\" '../a clone'"));
    fs::current_path("../a clone");
  }

  std::string arguments = "--check";
  std::string code;
  std::string venv;
};

TEST_CASE_METHOD(FixSandbox, "a git command in a fix cures its fault") {
  commit_all();
  SECTION("a submodule that is not checked out") {
    code = "submodule-missing";
    put("../more/more.cpp", op_def("More"));
    commit_all("../more");
    REQUIRE(shell("git submodule add \"$PWD/../more\" 'more ops'"));
    commit_all();
    enter_clone("");
  }
  SECTION("a sparse checkout") {
    code = "sparse-checkout";
    put("far/far.cpp", op_def("Far"));
    commit_all();
    REQUIRE(shell("git sparse-checkout set op_host"));
  }
  SECTION("a base that was not fetched") {
    code = "bad-base";
    REQUIRE(shell("git checkout -b topic"));
    commit_all();
    enter_clone("--single-branch");
    arguments += " --base origin/main";
  }
  SECTION("a base beyond a shallow clone") {
    code = "base-shallow";
    REQUIRE(shell("git branch topic && git commit --allow-empty -m On && git checkout topic"));
    commit_all();
    enter_clone("--depth 1 --no-single-branch");
    arguments += " --base origin/main";
  }
  REQUIRE(shell(command()));
  CHECK(diagnostic().is_null());
  CHECK(report_with()["exit_code"] == 0);
}

TEST_CASE_METHOD(FixSandbox, "no command is offered for a submodule that git cannot fetch") {
  code = "submodule-missing";
  put("inner/more.cpp", op_def("More"));
  commit_all("inner");
  commit_all();
  enter_clone("");
  CHECK(has(diagnostic()["fix"], ".gitmodules does not name it"));
  CHECK_FALSE(has(diagnostic()["fix"], "submodule update"));
}

TEST_CASE_METHOD(FixSandbox, "a flag in a fix cures its fault") {
  SECTION("an install below PATH") {
    code = "install-in-path";
    builtin("Add", "ascend910b", "toolkit");
  }
  SECTION("a project file that was not applied") {
    code = "project-file-unused";
    put("op_host/optypes.json", R"({"version": 3})");
    arguments += " op_host";
  }
  SECTION("packages from pip") {
    code = "python-packages-skipped";
    const std::string site_packages = "../venv/lib/python3.11/site-packages";
    package(site_packages + "/fast/vendors/fast", "Fast");
    pip_install(site_packages, "fast", "fast");
    venv = absolute("../venv");
    arguments = "--detect-conflicts ascend910b";
  }
  CHECK(diagnostic(command()).is_null());
}

TEST_CASE_METHOD(FixSandbox, "--write-allow in a fix cures its fault, once a reason is given") {
  const std::string entry = R"({"version": 3, "allow": [{"reason": "r", "optype": )";
  std::string file = "optypes.json";
  SECTION("a name that a later release takes") {
    code = "name-taken-later";
    put("op_host/gelu.cpp", op_def("Gelu"));
    SECTION("against the installed CANN") {}
    SECTION("against a named release") {
      put("op_host/gelu.cpp", op_def("LightningIndexer"));
      put(file, R"({"version": 3, "cann": "@8.1"})");
    }
  }
  SECTION("a rename that is half done") {
    code = "half-renamed";
    put("op_host/tiling.cpp", "IMPL_OP_OPTILING(Old)");
  }
  SECTION("a stale entry") {
    code = "allow-stale";
    put(file, entry + R"("Mine", "packages": ["@candidate", "builtin"]}]})");
  }
  SECTION("an entry that does not fit, in a file of another name") {
    code = "allow-mismatch";
    put("op_host/add.cpp", op_def("Add"));
    file = put("known.json", entry + R"("Add", "packages": ["other", "builtin"]}]})");
    arguments += " --allow known.json";
  }
  SECTION("an installer that replaces a vendor") {
    code = "overwrite";
    fs::current_path("..");
    vendor("mine", "Kept Lost");
    package("out/mine", "Kept");
    arguments += " out";
  }
  CHECK(report_with(command())["written_allow_file"] == file);
  REQUIRE(shell("sed -i 's/TODO[^\"]*/Reviewed/' " + file));
  CAPTURE(code, content_of(file), report_with()["diagnostics"]);
  CHECK(diagnostic().is_null());
  CHECK(report_with()["exit_code"] == 0);
}

TEST_CASE_METHOD(FixSandbox, "the fix for an allow file that is not there creates it") {
  code = "bad-allow-file";
  arguments += " --allow known.json";
  const std::string creating = command();
  arguments = "--check";
  CHECK(report_with(creating)["exit_code"] == 0);
  CHECK(report_with("--allow known.json")["exit_code"] == 0);
}

}  // namespace
}  // namespace optype_collector::testing
