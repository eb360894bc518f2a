#include <sys/stat.h>

#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

namespace fs = std::filesystem;

void check_incomplete(const Sandbox& sandbox, const std::string& code, const std::string& words) {
  const Report report = sandbox.scan();
  INFO(render(report, Format::text));
  CHECK(has(said(report, code), words));
  // CANN may well read these, so detection cannot do without them.
  const bool is_error = code == "unreadable" || code == "limit" || code == "builtin-partial";
  CHECK(exit_code(report) == (is_error ? 2 : 0));
  CHECK_FALSE(is_complete(report));
  CHECK(has(render(report, Format::text),
            is_error ? "Result                 : The check failed"
                     : "Result                 : The check was incomplete"));
  CHECK(exit_code(sandbox.scan_strictly()) == 2);
}

TEST_CASE_METHOD(Sandbox, "a file that was not read makes the scan incomplete") {
  const std::string file = beside(vendor("mine", "Mine"), "second.json");
  REQUIRE(exit_code(scan_strictly()) == 0);
  SECTION("unparsable") {
    check_incomplete(*this, "json-parse", "Failed to parse JSON: " + put(file, "{") + "; reason: ");
  }
  SECTION("too deep") {
    put(file, std::string(65, '['));
    check_incomplete(*this, "limit", "limit of 64 levels");
  }
  SECTION("too large") {
    fs::resize_file(put(file, "{}"), (64U << 20U) + 1);
    check_incomplete(*this, "limit", "limit of 64 MiB");
  }
  SECTION("no names") { check_incomplete(*this, "no-optypes", put(file, "{}")); }
  SECTION("another letter case") {
    check_incomplete(*this, "wrong-case", put(beside(file, "a.JSON"), list_of("Add")));
  }
  SECTION("a dangling link") {
    fs::create_symlink("gone", file);
    check_incomplete(*this, "dangling-link", file);
  }
  SECTION("a link loop") {
    fs::create_symlink("second.json", file);
    check_incomplete(*this, "dangling-link", file);
  }
  SECTION("a FIFO") {
    ::mkfifo(file.c_str(), 0644);
    check_incomplete(*this, "not-regular-file", file);
  }
  SECTION("a folder") {
    fs::create_directory(file);
    check_incomplete(*this, "not-regular-file", file);
  }
  options.mode = Mode::list_all;
  CHECK(scan().socs[0].packages[1].optypes == Names{"Mine"});
  CHECK(scan().socs[0].packages[1].sources[0].status == SourceStatus::warning);
  CHECK(scan_strictly().socs[0].packages[1].sources[0].status == SourceStatus::error);
}

TEST_CASE_METHOD(Sandbox, "each step to a list can be unreadable or dangling") {
  fs::path path = vendor("mine", "Add");
  for (; path != "cann/opp"; path = path.parent_path()) {
    CAPTURE(path.string());
    {
      const Locked locked(path);
      check_incomplete(*this, "unreadable", path);
    }
    fs::rename(path, "aside");
    fs::create_symlink("gone", path);
    check_incomplete(*this, "dangling-link", path);
    fs::remove(path);
    fs::rename("aside", path);
  }
}

TEST_CASE_METHOD(Sandbox, "an empty SoC folder makes the scan incomplete") {
  const std::string file = vendor("mine", "");
  const std::string folder = fs::path(file).parent_path();
  check_incomplete(*this, "no-optypes", "No OpTypes parsed from: " + folder + " ");
  fs::remove(file);
  check_incomplete(*this, "no-config-files", "No JSON config files found: " + folder + " ");
}

TEST_CASE_METHOD(Sandbox, "a path entry that gives nothing makes the scan incomplete") {
  vendor("mine", "Mine");
  set_path("entry");
  SECTION("missing") {
    check_incomplete(*this, "entry-missing", "ASCEND_CUSTOM_OPP_PATH Path does not exist: entry");
  }
  SECTION("a file") { check_incomplete(*this, "entry-not-folder", put("entry", "x")); }
  SECTION("no package") {
    put("entry/readme", "x");
    check_incomplete(*this, "entry-empty", "entry");
  }
}

TEST_CASE_METHOD(Sandbox, "a split built-in list needs its legacy part") {
  vendor("mine", "Mine");
  const std::string whole = builtin("Add");
  fs::rename(whole, beside(whole, "aic-ascend910b-ops-info-nn.json"));
  CHECK(is_complete(scan()));
  put(beside(builtin("Add", "ascend310p"), "aic-ascend310p-ops-info-legacy.json"), list_of("Add"));
  check_incomplete(*this, "builtin-partial", "aic-ascend910b-ops-info-legacy.json");
}

TEST_CASE_METHOD(Sandbox, "an unreadable built-in part concerns every SoC") {
  vendor("mine", "Gelu");
  const fs::path part = fs::path(builtin("Gelu", "nn/ascend910b")).parent_path().parent_path();
  const Locked locked(part);
  check_incomplete(*this, "unreadable", part);
}

TEST_CASE_METHOD(Sandbox, "trouble outside the question leaves the scan complete") {
  vendor("mine", "Mine");
  put(vendor("mine", "Mine", "ascend310b"), "{");
  put("cann/opp/vendors/mine/op_impl/cpu/config/cust_aicpu_kernel.json", "{");
  const Locked locked(fs::path(builtin("Lerp", "ascend310b")).parent_path());
  options.scope = Scope::aicore;
  CHECK(exit_code(scan_strictly()) == 0);
  options.scope.reset();
  check_incomplete(*this, "json-parse", "cust_aicpu_kernel.json");
}

TEST_CASE_METHOD(Sandbox, "a built-in package without AI Core names never passes") {
  vendor("mine", "Add");
  put(builtin("Add"), GENERATE(as<std::string>(), "{}", "{"));
  put("cann/opp/built-in/op_proto/inc/a.h", "REG_OP(Other)");
  options.scope = GENERATE(Scope::aicore, Scope::full);
  CHECK(exit_code(scan()) == 2);
}

TEST_CASE_METHOD(Sandbox, "an error beats a conflict") {
  put(beside(vendor("mine", "Add"), "broken.json"), "{");
  CHECK(exit_code(scan()) == 1);
  CHECK(exit_code(scan_strictly()) == 2);
}

TEST_CASE_METHOD(Sandbox, "a built-in part cannot drop out unnoticed") {
  vendor("mine", "Gelu");
  const fs::path folder = fs::path(builtin("Gelu", "nn/ascend910b")).parent_path();
  SECTION("stray JSON") {
    put(beside(folder, "meta.json"), "{}");
    check_incomplete(*this, "builtin-partial", folder);
  }
  SECTION("a dangling SoC folder") {
    fs::remove_all(folder);
    fs::create_symlink("gone", folder);
    check_incomplete(*this, "dangling-link", folder);
  }
}

}  // namespace
}  // namespace optype_collector::testing
