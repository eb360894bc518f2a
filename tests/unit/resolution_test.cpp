#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

Provider provider(std::size_t index, Route route, Kind kind = Kind::ai_core,
                  Interface interface = {}) {
  return {"p" + std::to_string(index), index, {route, index}, kind, "", std::move(interface)};
}

std::string winner_of(const Resolution& resolution) {
  return resolution.winner ? resolution.providers[*resolution.winner].package : "none";
}

TEST_CASE("the first loaded provider wins") {
  std::vector<Provider> providers = {
      provider(0, Route::unlisted),      provider(1, Route::builtin),
      provider(3, Route::load_priority), provider(2, Route::load_priority),
      provider(4, Route::custom_path),   provider(5, Route::candidate)};
  for (const char* expected : {"p5", "p4", "p2", "p3", "p1", "none"}) {
    CHECK(winner_of(resolve(providers)) == expected);
    providers.pop_back();
  }
}

TEST_CASE("AI CPU alone loses to a later AI Core") {
  const Provider cpu = provider(0, Route::candidate, Kind::aicpu);
  const Provider core = provider(1, Route::builtin);
  CHECK(winner_of(resolve({cpu, provider(0, Route::candidate, Kind::prototype), core})) == "p1");
  CHECK(winner_of(resolve({cpu, provider(0, Route::candidate), core})) == "p0");
  CHECK(winner_of(resolve({cpu, provider(1, Route::unlisted)})) == "p0");
  CHECK(winner_of(resolve({cpu, provider(1, Route::builtin, Kind::aicpu)})) == "p0");
}

TEST_CASE("interfaces are compared among AI Core providers") {
  const auto with = [](std::size_t index, Interface interface) {
    return provider(index, Route::candidate, Kind::ai_core, std::move(interface));
  };
  const Provider first = with(0, {2, 1, {"a"}});
  CHECK(compare_interfaces({first, provider(1, Route::builtin, Kind::aicpu)}).match ==
        InterfaceMatch::unknown);
  CHECK(compare_interfaces({first, with(1, {2, 1, {"a"}})}).match == InterfaceMatch::same);
  const InterfaceComparison result =
      compare_interfaces({first, with(1, {3, 1, {"b"}}), with(2, {2, 1, {"a"}})});
  CHECK(result.match == InterfaceMatch::different);
  CHECK(result.differences == Names{"inputs: 2 in p0, 3 in p1", "attributes in p0 but not in p1: a",
                                    "attributes in p1 but not in p0: b"});
}

TEST_CASE_METHOD(Sandbox, "the path outranks config.ini, which ASCEND_OPP_PATH selects") {
  const auto winner = [this] { return winner_of(scan().socs[0].conflicts.at(0).resolution); };
  vendor("b", "Add");
  vendor("a", "Add");
  CHECK(winner() == "b");
  set_path("cann/opp/vendors:cann/opp/vendors/a");
  CHECK(winner() == "a");
  set_path("");
  options.environment.opp_path = absolute("cann/opp/");
  CHECK(winner() == "b");
  options.environment.opp_path = "other";
  CHECK(winner() == "builtin");
  CHECK(has(said(scan(), "opp-path-missing"), "other"));
  package("other/vendors/c", "Add");
  put("other/vendors/config.ini", "load_priority=c");
  CHECK(winner() == "c");
}

TEST_CASE_METHOD(Sandbox, "a legacy list loses to another part") {
  put(beside(builtin("Add"), "a-legacy.json"), R"({"Add": {"input0": {}, "input1": {}}})");
  vendor("mine", "Add");
  CHECK(scan().socs[0].conflicts.at(0).resolution.interfaces.match == InterfaceMatch::same);
}

TEST_CASE_METHOD(Sandbox, "a lookup says what is near a miss") {
  package("cann/opp/vendors/dormant", "Sleeping");
  builtin("Lerp Declared", "ascend310b");
  put("cann/opp/built-in/op_proto/inc/a.h", "REG_OP(Declared)");
  options.mode = Mode::which;
  options.which_names = {"Add", "Declared"};
  CHECK(exit_code(scan()) == 0);
  CHECK(scan().socs[0].lookups[1].other_socs.at(0).socs == Names{"ascend310b"});

  options.which_names = {"Sleeping", "Lerp", "aclnnMatmul"};
  const Report report = scan();
  CHECK(exit_code(report) == 1);
  const std::vector<Lookup>& lookups = report.socs[0].lookups;
  CHECK(winner_of(lookups[0].resolution) == "none");
  CHECK(lookups[0].resolution.providers.at(0).package == "dormant");
  CHECK(lookups[1].other_socs.at(0).socs == Names{"ascend310b"});
  CHECK(lookups[2].similar_names == Names{"MatMul"});
}

TEST_CASE("an aclnn API wins only where no operator is loaded") {
  const Provider api = provider(0, Route::candidate, Kind::aclnn);
  CHECK(winner_of(resolve({api, provider(1, Route::builtin)})) == "p1");
  CHECK(winner_of(resolve({api, provider(1, Route::builtin, Kind::aclnn)})) == "p0");
}

}  // namespace
}  // namespace optype_collector::testing
