#include <future>

#include "support/archives.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

TEST_CASE_METHOD(Sandbox, "a workspace gives declarations with their kind, place and interface") {
  builtin_headers();
  Inputs inputs{options.environment};
  inputs.packages = {put("a.zip", archive_of({{"repo/mine.cpp", op_def("Mine")}}, Packing::zip))};
  const SocDeclarations found = Workspace::open(inputs).declarations("Ascend910B1");
  REQUIRE(found.packages.size() == 2);
  CHECK(found.packages[0].declarations.size() == 5);
  const Declaration& mine = found.packages[1].declarations.at(0);
  CHECK((mine.name == "Mine" && mine.kind == Kind::ai_core && mine.interface->inputs == 1));
  CHECK(mine.socs == Names{"ascend910b"});
  CHECK(mine.location.containers == Names{"a.zip"});
  CHECK(mine.location.line == 7);
  CHECK(path_of(mine.location) == "a.zip!/repo/mine.cpp");
}

TEST_CASE_METHOD(Sandbox, "a workspace names its SoCs, so that a program can ask for each") {
  builtin("Lerp", "ascend310p");
  const Workspace workspace = Workspace::open({options.environment});
  CHECK(workspace.socs() == Names{"ascend310p", "ascend910b"});
  Names first_names;
  for (const std::string& soc : workspace.socs())
    first_names.push_back(workspace.declarations(soc).packages.at(0).declarations.at(0).name);
  CHECK(first_names == Names{"Lerp", "Add"});
  CHECK(has(workspace.declarations("all").diagnostics.at(0).fix, "socs()"));
  CHECK(Workspace::open({}).socs().empty());
}

TEST_CASE_METHOD(Sandbox, "failing on breaking conflicts allows just those with no breakage") {
  for (const char* soc : {"ascend310p", "ascend910b"}) {
    put(builtin("", soc), R"({"Add": {"input0": {"name": "x", "paramType": "required"}},
      "Relu": {"input0": {"name": "x", "paramType": "required", "dtype": "int8"}},
      "Tanh": {"input0": {"name": "x", "paramType": "required"}}})");
    put(package("mine", "", soc), R"({"Add": {"input0": {}, "input1": {}},
      "Relu": {"input0": {"name": "x", "paramType": "required", "dtype": "bool"}}})");
  }
  options.socs = {"all"};
  options.packages = {"mine"};
  options.names = {"Tanh"};
  options.fail_on = FailOn::breaking;
  options.folds_repeats = GENERATE(false, true);
  const Report report = scan();
  CHECK((report.socs.at(1).conflicts.at(0).repeat != nullptr) == options.folds_repeats);
  for (const SocReport& soc : report.socs) {
    std::vector<Breakage> found;
    for (const Conflict& conflict : soc.conflicts) {
      found.push_back(breakage_of(report, conflict));
      CHECK(conflict.allowed_reason.has_value() == (found.back() == Breakage::none));
    }
    CHECK(found == std::vector{Breakage::certain, Breakage::none, Breakage::possible});
  }
}

TEST_CASE("names from memory are checked against the catalog, with no file") {
  Inputs inputs;
  inputs.cann = "@8.1";
  inputs.supplied = {
      {"generated",
       {{"Add", Kind::ai_core, {"ascend910b"}, Interface{3, 1, {}}, {{}, "model.py", 12}}}}};
  const Workspace workspace = Workspace::open(inputs);
  const Report report = workspace.check();
  REQUIRE(report.socs.size() == 1);
  CHECK(report.socs[0].conflicts.at(0).resolution.interfaces.match == InterfaceMatch::different);
  CHECK(has(render(report, Format::brief), "model.py:12: error: Add"));
  CHECK(exit_code(workspace.which("ascend910b", "Nowhere")) == 1);
}

TEST_CASE_METHOD(Sandbox, "a workspace reads once, and answers as run does on any thread") {
  builtin("Lerp", "ascend310p");
  vendor("mine", "Add");
  options.scope = Scope::full;
  const std::string expected = render(scan(), Format::json);
  const Workspace workspace = Workspace::open({options.environment});
  const auto ask = [workspace] {
    const int found =
        exit_code(workspace.which("ascend310p", "Lerp")) + exit_code(workspace.doctor());
    return std::to_string(found) + render(workspace.conflicts("ascend910b"), Format::json);
  };
  std::vector<std::future<std::string>> answers(4);
  for (auto& each : answers) each = std::async(std::launch::async, ask);
  for (auto& each : answers) CHECK(each.get() == "0" + expected);
  std::filesystem::remove_all("cann");
  CHECK(ask() == "0" + expected);
}

TEST_CASE("a workspace that could not be opened says so in every answer") {
  const Workspace workspace = Workspace::open({});
  CHECK(exit_code(workspace.conflicts("all")) == 2);
  CHECK(exit_code(workspace.doctor()) == 2);
  CHECK(workspace.declarations("ascend910b").diagnostics.at(0).code == "no-environment");
  CHECK(workspace.conflicts("").diagnostics.at(0).code == "usage");
}

TEST_CASE_METHOD(Sandbox, "signatures are still read after the program changes its folder") {
  put(vendor("mine", "Add"), R"({"Add": {"output0": {}}})");
  Inputs inputs;
  inputs.cann = put("cann.json", "");
  options.mode = Mode::snapshot;
  options.snapshot_file = inputs.cann;
  REQUIRE(exit_code(scan()) == 0);
  inputs.packages = {"cann/opp/vendors/mine"};
  const Workspace workspace = Workspace::open(inputs);
  std::filesystem::current_path("cann");
  CHECK(workspace.check().socs.at(0).conflicts.at(0).resolution.interfaces.differing ==
        std::vector{Aspect::inputs});
}

}  // namespace
}  // namespace optype_collector::testing
