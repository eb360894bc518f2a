// How far a project file's word goes.

#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

struct ReachSandbox : Sandbox {
  ReachSandbox() {
    builtin_headers();
    options.mode = Mode::check;
    options.config = "auto";
    options.environment.home_path = absolute("cann");
    put("repo/op_host/mine.cpp", op_def("Mine"));
  }

  [[nodiscard]] Report in_repo(const std::string& settings) const {
    put("repo/optypes.json", settings);
    const std::filesystem::path before = std::filesystem::current_path();
    std::filesystem::current_path("repo");
    Report report = scan();
    std::filesystem::current_path(before);
    return report;
  }
};

TEST_CASE_METHOD(ReachSandbox, "a project's vendors are not those of a PATH from elsewhere") {
  vendor("acme", "Mine Foo Bar");
  put("theirs/foo.cpp", op_def("Foo"));
  const std::string settings = R"({"version": 2, "vendors": ["acme"]})";
  CHECK(exit_code(in_repo(settings)) == 0);
  options.packages = {"../theirs"};
  CHECK(conflicts(in_repo(settings)) == Names{"Foo"});
}

TEST_CASE_METHOD(ReachSandbox, "an accepted conflict does not make its name free") {
  options.names = {"Add"};
  CHECK(
      exit_code(in_repo(
          R"({"version": 2, "allow": [{"optype": "Add", "packages": ["@candidate", "builtin"], "reason": "r"}]})")) ==
      1);
}

TEST_CASE_METHOD(ReachSandbox, "an empty optypes.json is no project file") {
  CHECK(exit_code(in_repo("")) == 0);
}

TEST_CASE_METHOD(ReachSandbox, "a package in the checkout's own venv is not taken for its build") {
  put("repo/op_host/second.cpp", op_def("Second"));
  package("repo/.venv/lib/site-packages/theirs/vendors/customize", "Mine");
  pip_install("repo/.venv/lib/site-packages", "theirs", "theirs");
  options.python = {".venv/lib/site-packages"};
  CHECK(conflicts(in_repo("")) == Names{"Mine"});
}

}  // namespace
}  // namespace optype_collector::testing
