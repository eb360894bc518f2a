#include "formats/allow_file.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

struct AllowSandbox : Sandbox {
  /// `fields` follow the OpType and the reason.
  void allow(const std::string& optype, const std::string& fields) {
    options.allow_file = put("allow.json", R"({"version": 1, "allow": [{"optype": ")" + optype +
                                               R"(", "reason": "Why", )" + fields + "}]}");
  }
};

TEST_CASE_METHOD(AllowSandbox, "an entry must name every package of the conflict") {
  vendor("mine", "Add");
  allow("Add", R"("packages": ["builtin", "spare", "mine"])");
  const Report report = scan_strictly();
  CHECK(exit_code(report) == 0);
  CHECK(report.socs[0].conflicts.at(0).allowed_reason == "Why");
  CHECK(conflict_groups(report.socs[0]).empty());

  package("elsewhere/mine", "Add");
  set_path("elsewhere/mine");
  CHECK(exit_code(scan()) == 1);
  allow("Add", R"("packages": ["mine", "mine", "builtin"])");
  CHECK(exit_code(scan()) == 0);
}

TEST_CASE_METHOD(AllowSandbox, "an entry can be bound to SoCs and to a winner") {
  vendor("mine", "Add");
  for (const auto& [fields, code] :
       std::vector<std::pair<std::string, int>>{{R"("socs": ["ascend999", "Ascend910B1"])", 0},
                                                {R"("socs": ["all"])", 0},
                                                {R"("socs": ["ascend310p"])", 1},
                                                {R"("winner": "mine")", 0},
                                                {R"("winner": "builtin")", 1}}) {
    CAPTURE(fields);
    allow("Add", R"("packages": ["mine", "builtin"], )" + fields);
    CHECK(exit_code(scan()) == code);
  }
  CHECK(has(said(scan(), "allow-stale"), "expects builtin to win, but mine does"));
}

TEST_CASE_METHOD(AllowSandbox, "an entry is stale only if all that it could serve was scanned") {
  const std::string file = vendor("mine", "Mine");
  allow("Add", R"("packages": ["mine", "builtin"])");
  CHECK(exit_code(scan()) == 0);
  CHECK(exit_code(scan_strictly()) == 1);
  SECTION("a package is absent") { allow("Add", R"("packages": ["absent", "builtin"])"); }
  SECTION("another SoC is named") {
    allow("Add", R"("packages": ["mine", "builtin"], "socs": ["ascend910b", "ascend310p"])");
  }
  SECTION("the package has another SoC") { vendor("mine", "Add", "ascend310p"); }
  SECTION("a file was not read") { put(beside(file, "broken.json"), "{"); }
  SECTION("it serves the full scope") {
    put("cann/opp/vendors/mine/op_proto/inc/a.h", "REG_OP(Add)");
  }
  CHECK(said(scan(), "allow-stale").empty());
}

TEST_CASE_METHOD(AllowSandbox, "an entry for a SoC's old name goes stale under the new one") {
  builtin("Add", "ascend950");
  vendor("mine", "Mine", "ascend910_95");
  options.socs = {"all"};
  allow("Add", R"("packages": ["mine", "builtin"])");
  CHECK(exit_code(scan_strictly()) == 1);
}

TEST_CASE_METHOD(AllowSandbox, "an entry accepts a loss") {
  vendor("customize", "Lost");
  package("new/customize", "Mine");
  options.packages = {"new/customize"};
  allow("Lost", R"("packages": ["customize"])");
  CHECK(exit_code(scan_strictly()) == 0);
  CHECK(scan().diagnostics.empty());
}

TEST_CASE("a bad allow file is refused with its cause") {
  const auto entry = [](const std::string& fields) {
    return R"({"version": 1, "allow": [{)" + fields + "}]}";
  };
  for (const auto& each : std::vector<std::pair<std::string, std::string>>{
           {"", "line 1"},
           {"[]", "must be a JSON object"},
           {R"({"allow": []})", R"("version" of the file is missing)"},
           {R"({"version": 4, "new": 1})", "version 4 is newer"},
           {R"({"version": "1", "allow": []})", "whole number"},
           {R"({"version": 1, "allow": [], "allow": []})", "given twice"},
           {R"({"version": 1, "allow": {}})", "must be an array"},
           {std::string(65, '['), "limit of 64"},
           {entry(R"("optype": "A", "packages": ["a"], "reason": " ")"), R"("reason" of entry 1)"},
           {entry(R"("optype": "A", "packages": "a", "reason": "r")"), R"("packages" of entry 1)"},
           {entry(R"("optype": "A", "packages": ["a"], "socs": [], "reason": "r")"),
            R"("socs" of entry 1)"},
           {entry(R"("sock": [])"), R"(unknown key "sock")"}}) {
    CAPTURE(each.first);
    CHECK(has(refusal([&] { internal::read_allow_file(each.first); }), each.second));
  }
}

TEST_CASE_METHOD(AllowSandbox, "a written allow file keeps live entries and accepts the rest") {
  builtin("Add Relu", "ascend310p");
  vendor("\xB2\xE2", "Add Relu");
  vendor("\xB2\xE2", "Relu", "ascend310p");
  vendor("customize", "Lost");
  package("new/customize", "Mine");
  options.packages = {"new/customize"};
  options.socs = {"all"};
  options.write_allow_file = options.allow_file = put("allow.json", R"({"version": 1, "allow": [
    {"optype": "Add", "packages": ["\\xb2\\xe2", "builtin"], "reason": "Live"},
    {"optype": "Gone", "packages": ["customize", "builtin"], "reason": "Stale"},
    {"optype": "Other", "packages": ["absent", "builtin"], "reason": "Unknown"}]})");
  CHECK(exit_code(scan_strictly()) == 0);

  const auto entries = internal::read_allow_file(content_of("allow.json")).entries;
  REQUIRE(entries.size() == 4);
  CHECK(entries[0].reason == "Live");
  CHECK(entries[1].reason == "Unknown");
  CHECK(entries[2].optype == "Lost");
  CHECK(entries[3].socs.empty());  // It holds for every SoC of the run.
  options.write_allow_file.clear();
  CHECK(exit_code(scan_strictly()) == 0);
}

TEST_CASE_METHOD(AllowSandbox, "after any error no allow file is written") {
  vendor("mine", "Add");
  options.write_allow_file = put("old.json", "earlier");
  SECTION("a bad SoC") { options.socs = {"nope"}; }
  SECTION("a bad allow file") { options.allow_file = "missing.json"; }
  SECTION("a report that cannot be written") {
    options.report_files = {{Format::json, "missing/report.json"}};
  }
  CHECK(exit_code(scan()) == 2);
  CHECK(content_of("old.json") == "earlier");
}

TEST_CASE_METHOD(Sandbox, "the version 1 allow file still opens") {
  options.cann = FIXTURES "/demo/cann";
  options.allow_file = FIXTURES "/formats/allow-v1.json";
  const Report report = scan_strictly();
  CHECK(exit_code(report) == 0);
  CHECK(report.socs[0].conflicts.at(0).allowed_reason == "Inference needs no rstd");
  CHECK(report.socs[0].conflicts.at(1).allowed_reason == "两者不会同时使用");
}

TEST_CASE_METHOD(AllowSandbox, "an entry for a package without SoC folders may serve on any SoC") {
  builtin_headers();
  builtin("Edge", "ascend310p");
  options.packages = {put("mine.json", R"([{"op": "Edge"}])")};
  allow("Edge", R"("packages": ["mine", "builtin"])");
  CHECK(exit_code(scan_strictly()) == 0);
  builtin("", "ascend310p");
  options.socs = {"all"};
  CHECK_FALSE(said(scan(), "allow-stale").empty());
}

TEST_CASE_METHOD(AllowSandbox, "an entry for a loss outside the scope is not stale") {
  put("cann/opp/vendors/customize/op_impl/cpu/config/cust_aicpu_kernel.json", list_of("Cpu"));
  package("new/customize", "Mine");
  options.packages = {"new/customize"};
  options.scope = Scope::aicore;
  allow("Cpu", R"("packages": ["customize"])");
  CHECK(exit_code(scan_strictly()) == 0);
}

TEST_CASE_METHOD(AllowSandbox, "an entry that just misses says why") {
  vendor("mine", "Add");
  allow("Add", R"("packages": ["mine", "built-in"])");
  CHECK(has(said(scan(), "allow-mismatch"),
            "names mine, built-in, and the conflict is between mine, builtin"));
  allow("Add", R"("packages": ["mine", "builtin"], "socs": ["Ascend910B"])");
  CHECK(has(said(scan(), "allow-mismatch"), "stand for ascend910, not ascend910b"));
  options.allow_file = "missing.json";
  CHECK(has(said(scan(), "bad-allow-file"), "--write-allow"));
}

}  // namespace
}  // namespace optype_collector::testing
