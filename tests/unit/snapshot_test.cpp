#include <random>

#include "optype_collector/report.h"
#include "support/catch.h"
#include "support/from_text.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

std::string write_snapshot(const std::string& home, const std::string& path,
                           const std::string& socs = "all") {
  Options options;
  options.mode = Mode::snapshot;
  options.socs = {socs};
  options.cann = home;
  options.snapshot_file = path;
  return exit_code(run(options)) == 0 ? path : "";
}

std::string random_list(std::mt19937& random) {
  std::string text = R"({"Always": {})";
  for (int n = 0; n < 6; ++n) {
    text += ", \"Op" + std::to_string(random() % 25) + "\": {";
    text += random() % 2 == 0 ? R"("input0": {})" : R"("attr": {"list": "b,a"})";
    text += "}";
  }
  return text + "}";
}

/// All that a report says, but for paths.
Names verdicts(const Report& report) {
  Names lines = {std::to_string(exit_code(report))};
  for (const SocReport& soc : report.socs) {
    lines.push_back(soc.folder);
    lines.insert(lines.end(), soc.packages.at(0).optypes.begin(), soc.packages.at(0).optypes.end());
    for (const Conflict& conflict : soc.conflicts) {
      const Resolution& resolution = conflict.resolution;
      lines.insert(lines.end(), {conflict.optype, resolution.reason});
      lines.insert(lines.end(), resolution.interfaces.differences.begin(),
                   resolution.interfaces.differences.end());
      for (const Provider& each : resolution.providers)
        lines.push_back(each.package + std::to_string(static_cast<int>(each.kind)));
    }
  }
  return lines;
}

TEST_CASE("an install and its snapshot give the same verdicts") {
  for (unsigned seed = 0; seed < 30; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    Sandbox sandbox;
    const std::string root = "cann/opp/built-in/op_impl/";
    for (const char* soc :
         {"ascend910b", "ascend910_93", "ascend950", "ascend910_95", "nn/ascend910b"}) {
      put(builtin("", soc), random_list(random));
      put(beside(builtin("Always", soc), "a-legacy.json"), random_list(random));
      put(beside(builtin("Always", soc), "z.json"), random_list(random));
    }
    for (const char* file : {"aicpu/config/aicpu_a.json", "dsa_core/config/ascend910b/a.json",
                             "dsa_core/config/ascend910_95/a.json",
                             "dvpp/dvpp_kernel/config/dvpp_ops_info_ascend910b.json"}) {
      put(root + file, random_list(random));
    }
    for (const char* soc : {"ascend910b", "ascend910_93", "ascend950"})
      put(package("mine", "", soc), random_list(random));
    put("mine/op_impl/cpu/config/cust_aicpu_kernel.json", random_list(random));
    for (const char* header :
         {"cann/x86_64-linux/include/aclnnop/a.h", "mine/op_api/include/a.h"}) {
      put(header, "aclnnOp" + std::to_string(random() % 3) + "GetWorkspaceSize(");
    }
    sandbox.options.socs = {"Ascend910B1,all"};
    sandbox.options.scope = seed % 2 == 0 ? Scope::full : Scope::aicore;
    const Names expected = verdicts(sandbox.gate("mine"));
    sandbox.options.cann = write_snapshot("cann", "snapshot.json");
    std::filesystem::remove_all("cann");
    REQUIRE(verdicts(sandbox.gate("mine")) == expected);
    REQUIRE(content_of(write_snapshot("snapshot.json", "again.json")) ==
            content_of("snapshot.json"));
  }
}

TEST_CASE_METHOD(Sandbox, "the version 1 snapshot still opens whole") {
  options.cann = FIXTURES "/formats/snapshot-v1.json";
  options.socs = {"Ascend910B1,Ascend310P3"};
  package("mine", "RmsNorm");
  put("mine/op_api/include/a.h", "aclnnLogSumExpGetWorkspaceSize(");
  const Report report = gate("mine");
  CHECK(report.socs[0].packages[0].optypes == Names{"Add", "Gelu", "MatMul", "RmsNorm", "Unique"});
  CHECK(report.socs[1].packages[0].optypes == Names{"Add", "Gelu", "MatMul", "Unique"});
  CHECK(conflicts(report) == Names{"LogSumExp", "RmsNorm", "LogSumExp"});
  CHECK(report.socs[0].conflicts[1].resolution.interfaces.differences.back() ==
        "attributes in builtin but not in mine: epsilon");
  CHECK(snapshot_in(content_of(options.cann)).cann_version == "7.7.0.1.238");
}

TEST_CASE_METHOD(Sandbox, "the version 2 snapshot still opens whole") {
  options.cann = FIXTURES "/formats/snapshot-v2.json";
  put(package("mine", ""), R"({"Add": {"input0": {}, "input1": {}, "output0": {}}})");
  const Report report = gate("mine");
  CHECK(report.socs[0].packages[0].optypes == Names{"Add", "Gelu", "MatMul", "RmsNorm", "Unique"});
  CHECK(report.socs[0].conflicts.at(0).resolution.interfaces.differences ==
        Names{"attributes in builtin but not in mine: alpha"});
}

TEST_CASE_METHOD(Sandbox, "a snapshot of some SoCs gives no pass for the others") {
  builtin_headers();
  builtin("Add Lerp", "ascend310p");
  options.cann =
      GENERATE(as<std::string>(), "fresh.json", "again.json", FIXTURES "/formats/snapshot-v4.json");
  write_snapshot(write_snapshot("cann", "fresh.json", "ascend910b"), "again.json");
  options.mode = Mode::check;
  options.socs = {};
  put("repo/a.cpp", op_def("Mine") + op_def("Future", "ascend950"));
  CHECK(exit_code(gate("repo")) == 0);
  put("repo/b.cpp", op_def("Lerp", "ascend310p"));
  CHECK(exit_code(gate("repo")) == 2);
  CHECK(has(said(gate("repo"), "soc-not-in-snapshot"), "written for ascend310p,"));
  options.socs = {"ascend910b"};
  CHECK(exit_code(gate("repo")) == 0);

  put("anywhere/a.cpp",
      R"(class Own : OpDef { Own() { Input("x"); AICore().SetTiling(f); } }; OP_ADD(Own);)");
  CHECK(exit_code(gate("anywhere")) == 0);
  options.socs = {};
  options.mode = Mode::check;
  CHECK(has(said(gate("anywhere"), "soc-not-in-snapshot"), "ascend310p"));
}

TEST_CASE_METHOD(Sandbox, "a diff compares only the attributes that both sides recorded") {
  options.mode = Mode::diff;
  options.cann = FIXTURES "/formats/snapshot-v1.json";
  options.diff_against = FIXTURES "/formats/snapshot-v2.json";
  CHECK(scan().socs[0].changed.empty());
  // Writing a version 1 snapshot again must not make it claim that Add has no attributes.
  options.cann = write_snapshot(options.cann, "again.json");
  CHECK(scan().socs[0].changed.empty());

  std::string text = content_of(options.diff_against);
  options.cann = put("older.json", text.replace(text.find("alpha"), 5, "beta"));
  const std::vector<InterfaceChange> changed = scan().socs[0].changed;
  REQUIRE(changed.size() == 1);
  CHECK(changed[0].optype == "Add");
  CHECK(has(changed[0].differences.at(0), "attributes in older.json but not in"));
}

TEST_CASE_METHOD(Sandbox, "a damaged or newer snapshot is refused") {
  struct Damage {
    std::string from, to, words;
  };
  options.cann = "bad.json";
  for (const Damage& damage :
       std::vector<Damage>{{R"("version": 1)", R"("version": 5)", "Upgrade"},
                           {"[\"Gelu\",1,1],", "", "damaged"},
                           {"[\"Gelu\",1,1]", "[\"Gelu\",1]", "no declaration"},
                           {"aicpu", "npu", "known kind"},
                           {"[\"ascend910b\"]", "[\"ascend9\"]", "does not list"},
                           {"collector snapshot", "x", "not a snapshot"},
                           {"\"count\"", "<<<<<<<", "line 10"}}) {
    std::string text = content_of(FIXTURES "/formats/snapshot-v1.json");
    put("bad.json", text.replace(text.find(damage.from), damage.from.size(), damage.to));
    CAPTURE(damage.from);
    CHECK(exit_code(scan()) == 2);
    CHECK(has(said(scan(), "bad-snapshot"), damage.words));
  }
}

TEST_CASE_METHOD(Sandbox, "a snapshot vouches only for what was read whole") {
  builtin("", "ascend310b");
  builtin("Edge", "ascend310p");
  options.socs = {"ascend310b"};
  options.cann = write_snapshot("cann", "all.json");
  CHECK(has(said(scan(), "soc-unsupported"), "snapshot"));
  options.socs = {"ascend310p"};
  options.cann = write_snapshot("cann", "one.json", "Ascend910B1");
  CHECK(has(said(scan(), "soc-unsupported"), "snapshot"));

  put("cann/opp/built-in/op_proto/inc/a.h", "/* cut");
  CHECK(write_snapshot("cann", "partial.json").empty());
  CHECK_FALSE(std::filesystem::exists("partial.json"));
}

TEST_CASE_METHOD(Sandbox, "a diff reports only the conflicts that are new") {
  builtin("Add Sparse Shared", "ascend910b", "next");
  vendor("a", "Add Sparse Between");
  vendor("b", "Between");
  options.mode = Mode::diff;
  options.socs = {"Ascend910B1"};
  options.diff_against = GENERATE(true, false) ? "next" : write_snapshot("next", "next.json");
  const Report report = scan();
  CHECK(exit_code(report) == 1);
  CHECK(conflicts(report) == Names{"Sparse"});
  CHECK(report.socs[0].added == Names{"Shared", "Sparse"});
  CHECK(report.socs[0].removed == Names{"MatMul", "Relu"});

  options.allow_file = put("allow.json", R"({"version": 1, "allow": [
    {"optype": "Sparse", "packages": ["a", "builtin"], "reason": "r"},
    {"optype": "Add", "packages": ["a", "builtin"], "reason": "r"}]})");
  CHECK(exit_code(scan_strictly()) == 0);
}

TEST_CASE_METHOD(Sandbox, "a diff against something that lacks the SoC never passes") {
  vendor("mine", "Mine");
  options.mode = Mode::diff;
  options.diff_against = "next";
  options.socs = {GENERATE(as<std::string>(), "ascend910b", "all")};
  CHECK(exit_code(scan()) == 2);
  builtin("Add", "ascend310p", "next");
  CHECK(exit_code(scan()) == 2);
  builtin("", "ascend910b", "next");
  CHECK(exit_code(scan()) == 2);
}

TEST_CASE_METHOD(Sandbox, "a diff follows the renaming of ascend910_95") {
  builtin("Add", "ascend910_95");
  builtin("Add Mine", "ascend950", "next");
  vendor("mine", "Mine", "ascend910_95");
  options.mode = Mode::diff;
  options.diff_against = "next";
  options.socs = {"all"};
  CHECK(conflicts(scan()) == Names{"Mine"});
}

TEST_CASE_METHOD(Sandbox, "a diff sees an operator whose name clashed only as an API") {
  for (const std::string home : {"cann", "next"})
    put(home + "/x86_64-linux/include/aclnnop/a.h", "aclnnApiGetWorkspaceSize(");
  builtin("Api", "ascend910b", "next");
  vendor("mine", "Api");
  put("cann/opp/vendors/mine/op_api/include/a.h", "aclnnApiGetWorkspaceSize(");
  options.mode = Mode::diff;
  options.diff_against = "next";
  CHECK(conflicts(scan()) == Names{"Api"});
}

TEST_CASE_METHOD(Sandbox, "a diff checks a package's SoC that only the other side has") {
  builtin("Add", "ascend910b", "next");
  builtin("Mine", "ascend950", "next");
  vendor("mine", "Mine", "ascend950");
  options.mode = Mode::diff;
  options.diff_against = "next";
  options.socs = {GENERATE(as<std::string>(), "all", "ascend950")};
  if (GENERATE(false, true)) {
    for (const std::string home : {"cann", "next"})
      put(home + "/opp/built-in/op_proto/inc/a.h", "REG_OP(Mine)");
  }
  CHECK(exit_code(scan_strictly()) == 1);
  CHECK(conflicts(scan()) == Names{"Mine"});
}

}  // namespace
}  // namespace optype_collector::testing
