// How far a project file's word goes.

#include "support/catch.h"
#include "support/sandbox.h"
#include "util/containers.h"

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

constexpr const char* kAcme = R"({"version": 3, "vendors": ["acme"]})";

TEST_CASE_METHOD(ReachSandbox,
                 "a project's vendors are not those of a project inside or around it") {
  package("repo/out/vendors/acme", "Mine Shared Third");
  put("repo/deps/other/optypes.json", R"({"version": 3})");
  put("repo/deps/other/csrc/shared.cpp", op_def("Shared"));
  for (const char* path : {".", "deps/other", "deps/other/csrc"}) {
    CAPTURE(path);
    options.packages = {path, "out"};
    CHECK(conflicts(in_repo(kAcme)) == Names{"Shared"});
  }
  put("stranger/third.cpp", op_def("Third"));
  options.packages = {"..", "out"};
  options.excludes = {"cann"};
  CHECK(conflicts(in_repo(kAcme)) == Names{"Shared", "Third"});
}

TEST_CASE_METHOD(ReachSandbox,
                 "a named project file speaks for source elsewhere only if it matches") {
  package("repo/out/vendors/acme", "Mine Shared Third");
  put("stranger/a.cpp", op_def("Shared") + op_def("Theirs"));
  put("copy/a.cpp", op_def("Mine") + op_def("Shared"));
  options.config = "optypes.json";
  put(".git/HEAD", "");
  options.packages = {"../stranger", "out"};
  CHECK(conflicts(in_repo(kAcme)) == Names{"Shared"});
  options.packages = {"../copy", "out"};
  CHECK(exit_code(in_repo(kAcme)) == 0);
  CHECK(has(said(in_repo(kAcme), "assumed-one-project"), "../copy"));
}

TEST_CASE_METHOD(ReachSandbox, "a default vendor name vouches for no stranger's wheel") {
  put("repo/op_host/second.cpp", op_def("Second"));
  options.packages = {"op_host", "deps"};
  for (const bool is_own : {true, false}) {
    package("repo/deps/w/vendors/customize", is_own ? "Mine Second" : "Mine A B C");
    pip_install("repo/deps", "w", "w");
    CHECK(exit_code(in_repo(R"({"version": 3, "vendors": ["customize"]})")) == (is_own ? 0 : 1));
  }
}

TEST_CASE_METHOD(ReachSandbox, "a project's wheel and its installer are no rivals") {
  package("repo/out/vendors/customize", "Mine");
  package("repo/dist/w/vendors/customize", "Mine");
  pip_install("repo/dist", "w", "w");
  options.packages = {"op_host", "dist", "out"};
  CHECK(exit_code(in_repo(R"({"version": 3, "vendors": ["customize"], "distribution": "w"})")) ==
        0);
  CHECK(exit_code(in_repo(R"({"version": 3, "vendors": ["customize"], "distribution": "x"})")) ==
        1);
}

}  // namespace
}  // namespace optype_collector::testing
