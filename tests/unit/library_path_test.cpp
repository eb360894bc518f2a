// Which `libcust_opapi.so` a linked program gets, and whose APIs that hides.

#include "support/catch.h"
#include "support/libraries.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

namespace fs = std::filesystem;

/// `mine` loads before `other`, and both have aclnnBoth.
struct LibraryPathSandbox : Sandbox {
  LibraryPathSandbox() {
    options.mode = Mode::doctor;
    builtin_headers();
    put("cann/opp/scene.info", "arch=aarch64");
    vendor("mine", "Mine");
    vendor("other", "Other");
    compile_library(mine + library, {{"Mine", "Both"}});
    compile_library(other + library, {{"Other", "Both"}});
  }

  std::string doctor_says(const std::string& library_path) {
    options.environment.library_path = library_path;
    return said(scan(), "library-path-order");
  }

  bool which_warns(const std::string& name, const std::string& library_path) const {
    Inputs inputs{options.environment};
    inputs.environment.library_path = library_path;
    const Report report = Workspace::open(inputs).which("ascend910b", name);
    CHECK(exit_code(report) == 0);
    return has(render(report, Format::brief), "[library-path-order]");
  }

  const std::string mine = "cann/opp/vendors/mine/op_api/lib";
  const std::string other = "cann/opp/vendors/other/op_api/lib";
  const std::string library = "/libcust_opapi.so";
  const std::string hides_mine = "get aclnnBoth, aclnnMine from mine, since ";
  const std::string hides_other = "get aclnnOther from other, since the library of mine";
};

TEST_CASE_METHOD(LibraryPathSandbox, "the first library hides the APIs that other packages win") {
  CHECK(doctor_says("").empty());
  CHECK(doctor_says("gone:cann").empty());
  CHECK(has(doctor_says(other + ":" + mine), hides_mine + "the library of other"));
  CHECK(has(doctor_says(mine + ":" + other), hides_other));
  CHECK_FALSE(has(doctor_says(mine + ":" + other), "from mine"));
  CHECK(exit_code(scan()) == 0);
}

TEST_CASE_METHOD(LibraryPathSandbox, "--which warns only if the API's winner is hidden") {
  CHECK(which_warns("aclnnMine", other));
  CHECK(which_warns("Both", other));
  CHECK_FALSE(which_warns("Both", mine));
  CHECK_FALSE(which_warns("aclnnOther", other));
  CHECK_FALSE(which_warns("aclnnOnlyApi", other));
  CHECK_FALSE(which_warns("Relu", other));
}

TEST_CASE_METHOD(LibraryPathSandbox, "the library path is searched as the dynamic loader does") {
  CHECK(has(doctor_says("gone;" + mine + ";" + other), hides_other));
  fs::create_directory_symlink(mine, "link");
  CHECK(has(doctor_says("link/"), hides_other));
  put("foreign" + library, library_bytes("Else", "i386"));
  CHECK(has(doctor_says("foreign:" + mine), hides_other));
  put("damaged" + library, "no library");
  CHECK(has(doctor_says("damaged:" + mine), hides_mine + "another library"));
  compile_library("." + library, {{"Stray"}});
  CHECK(has(doctor_says(":" + mine), hides_mine + "another library"));
  CHECK(doctor_says("").empty());
  const Locked locked("." + library);
  CHECK(has(doctor_says(":" + mine), hides_other));
}

TEST_CASE_METHOD(LibraryPathSandbox, "only an installed package that is loaded can be hidden") {
  put("cann/opp/vendors/config.ini", "load_priority=mine\n");
  compile_library("new/op_api/lib" + library, {{"New"}});
  options.packages = {"new"};
  CHECK(doctor_says(mine).empty());
  CHECK(has(doctor_says(other), hides_mine + "the library of other"));
}

}  // namespace
}  // namespace optype_collector::testing
