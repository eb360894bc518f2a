// Whose AI CPU operators the aclnn loader skips, and in which releases.

#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

struct AicpuSandbox : Sandbox {
  AicpuSandbox() {
    options.mode = Mode::doctor;
    builtin_headers();
    set_version("9.0.0");
  }

  static void set_version(const std::string& version) {
    put("cann/opp/version.info", "Version=" + version);
  }

  /// Puts a package with the AI CPU operator Plan and its API on the path.
  void load(const std::string& folder) {
    put(folder + "/op_impl/cpu/config/cust_aicpu_kernel.json", list_of("Plan"));
    api_library(folder, "Plan");
    set_path(absolute(folder));
  }

  [[nodiscard]] bool is_skipped() const { return !said(scan(), "aicpu-vendor-skipped").empty(); }
};

TEST_CASE_METHOD(AicpuSandbox, "AI CPU operators are skipped from 8.5.0 to 9.1.0-beta.1") {
  load("acme");
  for (const char* version : {"8.5.0", "9.0.0-beta.2", "9.0.1", "9.1.0-alpha.2", "9.1.0-beta.1"}) {
    CAPTURE(version);
    set_version(version);
    CHECK(is_skipped());
    CHECK(exit_code(scan()) == 1);
  }
  for (const char* version :
       {"", "7.7.0.1.238", "8.3.0.1.200", "9.1.0-beta.2", "9.1.0-beta.10", "9.1.0", "10.0.0"}) {
    CAPTURE(version);
    set_version(version);
    CHECK_FALSE(is_skipped());
    CHECK(exit_code(scan()) == 0);
  }
}

TEST_CASE_METHOD(AicpuSandbox, "the end of a folder's name decides if it is skipped") {
  for (const char* folder : {"a_nn", "a_math", "a_cv", "a_transformer", "omni_custom_ops"}) {
    CAPTURE(folder);
    load(folder);
    CHECK_FALSE(is_skipped());
  }
  for (const char* folder : {"math", "a_nn_ops", "my_omni_custom_ops", "in_cv/acme"}) {
    CAPTURE(folder);
    load(folder);
    CHECK(is_skipped());
  }
}

TEST_CASE_METHOD(AicpuSandbox, "only a loaded package with APIs and AI CPU operators is skipped") {
  const std::string folder = "cann/opp/vendors/acme";
  load(folder);
  REQUIRE(is_skipped());
  SECTION("not loaded") { set_path(""); }
  SECTION("no API library") { std::filesystem::remove_all(folder + "/op_api"); }
  SECTION("no AI CPU operator") { std::filesystem::remove_all(folder + "/op_impl"); }
  CHECK_FALSE(is_skipped());
}

TEST_CASE_METHOD(AicpuSandbox, "--which tells of a skip only for an operator that it hits") {
  load("acme");
  package("acme", "Core");
  const Workspace workspace = Workspace::open({options.environment});
  const auto answer = [&](const char* name) {
    return render(workspace.which("ascend910b", name), Format::brief);
  };
  CHECK(has(answer("aclnnPlan"), "[aicpu-vendor-skipped]"));
  CHECK_FALSE(has(answer("Core"), "[aicpu-vendor-skipped]"));
}

}  // namespace
}  // namespace optype_collector::testing
