#include <nlohmann/json.hpp>

#include <algorithm>

#include "model/diagnostics.h"
#include "report/sarif.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

constexpr Format kForPeople[] = {Format::text,  Format::junit, Format::markdown,
                                 Format::brief, Format::sarif, Format::github};

Provider declared_by(const std::string& package, Route route, Kind kind = Kind::ai_core) {
  return {package, 0, {route, 0}, kind, package + "/file", {}};
}

Provider from_pip(const std::string& package) {
  Provider provider = declared_by(package, Route::python);
  provider.origin.distribution = Distribution{package, "1"};
  return provider;
}

/// A check in which these providers conflict over each name.
Report clash_of(std::vector<Provider> providers, const Names& names = {"Gate"}) {
  Report report;
  report.mode = Mode::check;
  SocReport& soc = report.socs.emplace_back();
  for (Provider& provider : providers) {
    provider.package_index = soc.packages.size();
    soc.packages.emplace_back().name = provider.package;
  }
  for (const std::string& name : names) soc.conflicts.push_back({name, resolve(providers), {}});
  return report;
}

Report clash_with_cann(const InterfaceComparison& interfaces, const Names& names = {"Gate"}) {
  Report report = clash_of(
      {declared_by("mine", Route::candidate), declared_by("builtin", Route::builtin)}, names);
  for (Conflict& conflict : report.socs[0].conflicts) conflict.resolution.interfaces = interfaces;
  return report;
}

/// With the lines of the brief format joined again.
std::string flowing(const Report& report, Format format) {
  std::string text = render(report, format);
  std::replace(text.begin(), text.end(), '\n', ' ');
  const auto both_spaces = [](char left, char right) { return left == ' ' && right == ' '; };
  text.erase(std::unique(text.begin(), text.end(), both_spaces), text.end());
  return text;
}

TEST_CASE("every format says what follows from the worst difference") {
  const std::vector<Aspect> all = {Aspect::defaults, Aspect::dtypes, Aspect::inputs};
  const auto differing = [&](std::vector<Aspect> aspects) {
    return InterfaceComparison{InterfaceMatch::different, {"how"}, all, std::move(aspects)};
  };
  for (const auto& [interfaces, words] : std::vector<std::pair<InterfaceComparison, std::string>>{
           {differing(all), "pass wrong arguments"},
           {differing({Aspect::defaults, Aspect::dtypes}), "can get other results"},
           {differing({Aspect::dtypes}), "takes dtypes that the other does not"},
           {{InterfaceMatch::same, {}, all}, "; behaviour was not compared"}}) {
    for (const Format format : kForPeople) {
      CAPTURE(name_of(format), words);
      CHECK(has(flowing(clash_with_cann(interfaces), format), words));
    }
  }
  CHECK(has(flowing(clash_with_cann({InterfaceMatch::same, {}, all}), Format::text),
            "inputs, defaults and dtypes agree"));
}

TEST_CASE("nobody is told to drop a copy whose operands were not compared") {
  InterfaceComparison interfaces{InterfaceMatch::same, {}, {Aspect::api}};
  CHECK(has(flowing(clash_with_cann(interfaces), Format::brief), "Drop your copy"));
  interfaces.unread = {Aspect::inputs};
  CHECK_FALSE(has(flowing(clash_with_cann(interfaces), Format::brief), "Drop your copy"));
}

TEST_CASE("people see six differences, and JSON has all") {
  const Report report = clash_with_cann(
      {InterfaceMatch::different, {"d1", "d2", "d3", "d4", "d5", "sixth", "seventh", "d8"}});
  for (const Format format : kForPeople) {
    const std::string text = flowing(report, format);
    CHECK((has(text, "sixth") && has(text, "and 2 more") && !has(text, "seventh")));
  }
  CHECK(has(render(report, Format::json), "seventh"));
}

TEST_CASE("a registration is a half-done rename, and neither wins nor is shadowed") {
  const Report report = clash_of({declared_by("mine", Route::candidate, Kind::registration),
                                  declared_by("builtin", Route::builtin)});
  for (const Format format : kForPeople) {
    const std::string text = flowing(report, format);
    CHECK((has(text, "half done") && !has(text, "Rename it")));
  }
  CHECK(has(flowing(report, Format::text), "registers first mine registration"));
  CHECK(has(flowing(report, Format::text), "winner builtin ai_core"));
}

TEST_CASE("a registration alone does not answer a lookup") {
  Report report;
  report.socs.emplace_back().lookups.push_back(
      {"Gate", resolve({declared_by("mine", Route::candidate, Kind::registration)}), {}, {}});
  CHECK(exit_code(report) == 1);
  CHECK(has(flowing(report, Format::text), "Winner : none"));
}

TEST_CASE("advice on the order is given only where the order decides") {
  const auto advice = [](Provider first, Provider second) {
    return flowing(clash_of({std::move(first), std::move(second)}), Format::brief);
  };
  const Provider on_path = declared_by("b", Route::custom_path);
  CHECK(has(advice(declared_by("a", Route::load_priority), on_path), "you need first on"));
  CHECK(has(advice(from_pip("a"), from_pip("b")), "you need last, and torch_npu after it"));
  CHECK(has(advice(from_pip("a"), on_path), "do not import it"));
  CHECK(has(advice(declared_by("a", Route::library_entry), on_path), "does not decide"));
  CHECK(has(advice(declared_by("a", Route::load_priority, Kind::aicpu), on_path), "not decide"));
}

TEST_CASE("every format shows a diagnostic's file and line") {
  Report report;
  report.diagnostics = {{Severity::warning, Impact::none, "not-built", "Said", "a.cpp", "", 47}};
  for (const Format format : {Format::text, Format::junit, Format::brief})
    CHECK(has(render(report, format), "a.cpp:47"));
  CHECK(has(render(report, Format::markdown), "`a.cpp:47`"));
  CHECK(has(render(report, Format::github), "file=a.cpp,line=47"));
  CHECK(has(render(report, Format::sarif), R"("startLine": 47)"));
}

TEST_CASE("the last line counts the entries above it, also after an error") {
  Report report = clash_with_cann({}, {"A", "B"});
  report.diagnostics = {{Severity::warning, Impact::finding, "allow-stale", "Stale", "", ""}};
  CHECK(has(render(report, Format::brief), "\nFAILED: 2 conflicts, 1 other error; "));
  report.diagnostics.push_back({Severity::error, Impact::none, "bad-candidate", "Bad", "", ""});
  CHECK(has(render(report, Format::brief), "\nERROR: 2 conflicts, 2 other errors; "));
  report.socs.clear();
  CHECK(has(render(report, Format::brief), "\nERROR: 2 errors; "));
}

TEST_CASE("GitHub gets the worst errors first, and the number of the rest") {
  Report report = clash_with_cann({InterfaceMatch::same, {}},
                                  {"A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "Worst"});
  report.socs[0].conflicts.back().resolution.interfaces.match = InterfaceMatch::different;
  report.diagnostics = {{Severity::error, Impact::none, "bad-candidate", "Bad", "", ""}};
  const std::string text = render(report, Format::github);
  CHECK(text.find("::Bad") < text.find("::Worst"));
  CHECK(text.find("::Worst") < text.find("::A is"));
  CHECK(has(text, "::J is"));
  CHECK(has(text, "\nnote: GitHub annotates ten errors. The log has 2 more.\n"));
}

TEST_CASE("SARIF describes each rule, and a fingerprint survives a moved line") {
  for (const internal::Code& code : internal::code::kAll) {
    CAPTURE(code.name);
    CHECK(internal::rule_text(code.name).summary != internal::rule_text("unknown").summary);
  }
  Report report = clash_with_cann({}, {"A", "B"});
  const auto sarif = [&] {
    return nlohmann::json::parse(render(report, Format::sarif))["runs"][0];
  };
  const nlohmann::json before = sarif();
  for (const char* key : {"shortDescription", "fullDescription", "help"})
    CHECK(before["tool"]["driver"]["rules"][0][key]["text"].is_string());
  report.socs[0].conflicts[0].resolution.providers[0].line = 99;
  CHECK(sarif()["results"][0]["partialFingerprints"] ==
        before["results"][0]["partialFingerprints"]);
  CHECK(before["results"][1]["partialFingerprints"] != before["results"][0]["partialFingerprints"]);
}

TEST_CASE_METHOD(Sandbox, "a pass has a line for each pair of paths, and four more at most") {
  options = {};
  options.mode = Mode::check;
  options.config = put("optypes.json", R"({"version": 2, "paths": ["a", "b"], "cann": "@8.3"})");
  put("a/op.cpp", op_def("AcmeOne"));
  put("b/op.cpp", op_def("AcmeTwo"));
  put("a/tests/a.cpp", "");
  put("b/examples/a.cpp", "");
  const std::string brief = render(scan(), Format::brief);
  CAPTURE(brief);
  const std::string pairs = "a and b share no name, so they can share a process.\n\n";
  REQUIRE(brief.rfind(pairs, 0) == 0);
  const std::string rest = brief.substr(pairs.size());
  CHECK(std::count(rest.begin(), rest.end(), '\n') == 4);
  CHECK(has(brief, "examples, tests\n"));
  CHECK(has(brief, ", with optypes.json\n"));
}

TEST_CASE_METHOD(Sandbox, "SoCs that were not named share the report of their answer") {
  builtin("Add", "ascend310p");
  builtin("Relu", "ascend310b");
  options.mode = Mode::which;
  options.which_names = {"Add"};
  options.socs.clear();
  const std::string text = render(scan(), Format::text);
  CHECK(has(text, "The same answer on: ascend910b\n"));
  CHECK(has(text, ": ascend310b\n"));
  CHECK(scan().socs.size() == 3);
  options.socs = {"ascend310p,ascend910b"};
  CHECK_FALSE(has(render(scan(), Format::text), "The same answer"));
}

TEST_CASE_METHOD(Sandbox, "a report with folded repeats renders as a whole one does") {
  for (const char* soc : {"ascend310p", "ascend310b", "ascend910b"}) {
    builtin("Add Relu", soc);
    vendor("mine", "Add Relu", soc);
  }
  put(builtin("", "ascend310p"), R"({"Add": {"input0": {}, "input1": {}}, "Relu": {}})");
  options.socs = {"all"};
  options.allow_file = put("allow.json", R"({"version": 1, "allow": [
    {"optype": "Add", "packages": ["mine", "builtin"], "socs": ["ascend910b"], "reason": "r"}]})");
  const Report whole = scan();
  options.folds_repeats = true;
  const Report folded = scan();
  CHECK(folded.socs.at(2).conflicts.at(0).repeat != nullptr);
  CHECK(has(whole.socs.at(2).conflicts.at(0).resolution.providers.at(0).file, "ascend910b"));
  CHECK(render(folded, Format::json) == render(whole, Format::json));
  for (const Format format : kForPeople) CHECK(render(folded, format) == render(whole, format));
}

}  // namespace
}  // namespace optype_collector::testing
