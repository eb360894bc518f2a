// The reports for people say each thing once, however many SoCs and names there are.

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

std::size_t times(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

const Names kSocs = {"ascend310p", "ascend910_93", "ascend910b"};

struct EntriesSandbox : Sandbox {
  EntriesSandbox() {
    options.mode = Mode::check;
    options.socs = {};
    options.packages = {"repo"};
    for (const std::string& soc : kSocs) builtin("Add Relu", soc);
    builtin_headers();
  }

  static void define(const std::string& project, const std::string& name,
                     const Names& socs = kSocs) {
    std::string text = op_def(name, socs.front());
    for (const std::string& soc : Names(socs.begin() + 1, socs.end()))
      text.insert(text.find("this->AICore"),
                  fmt::format(R"(this->AICore().AddConfig("{}");)", soc));
    put(fmt::format("{}/op_host/{}.cpp", project, name), text);
  }

  /// Gives the checkout and CANN this many more names in common.
  static void share_names(int count) {
    std::string names;
    for (int at = 0; at < count; ++at) {
      names += fmt::format("Shared{} ", at);
      define("repo", fmt::format("Shared{}", at));
    }
    for (const std::string& soc : kSocs) builtin(names + "Add Relu", soc);
  }

  void allow_all() {
    Options writing = options;
    writing.write_allow_file = options.allow_file = "known.json";
    REQUIRE(exit_code(run(writing)) == 0);
  }

  [[nodiscard]] std::string as(Format format) const { return render(scan(), format); }
};

TEST_CASE_METHOD(EntriesSandbox, "a name has one entry, and a report one note on renaming") {
  define("repo", "Add");
  define("repo", "Relu");
  REQUIRE(conflicts(scan()).size() == 2 * kSocs.size());
  CHECK(times(as(Format::junit), "<failure") == 2);
  for (const Format format : {Format::brief, Format::github, Format::markdown}) {
    CAPTURE(name_of(format));
    CHECK(times(as(format), "is also declared by") == 2);
    CHECK(times(as(format), "--renamed") == 1);
    CHECK(has(as(format), "--renamed Add"));
  }
  package("built", "Add");
  options.packages = {"built"};
  CHECK_FALSE(has(as(Format::brief), "--renamed"));
}

TEST_CASE_METHOD(EntriesSandbox, "Markdown fits a comment, and keeps the worst entries") {
  constexpr int kNames = 600;
  share_names(kNames);
  define("repo", "Zebra");
  for (const std::string& soc : kSocs) {
    put("cann/opp/built-in/op_impl/ai_core/tbe/config/" + soc + "/more.json",
        R"({"Zebra": {"input0": {}, "input1": {}, "output0": {}}})");
  }
  const std::string markdown = as(Format::markdown);
  CHECK(markdown.size() <= 65000);
  CHECK(markdown.find("Zebra is also declared") < markdown.find("Shared0 is also declared"));
  const std::size_t shown = times(markdown, "is also declared by");
  CHECK(has(markdown, fmt::format("{} of {} entries", kNames + 1 - shown, kNames + 1)));
}

TEST_CASE_METHOD(EntriesSandbox, "Markdown counts the allowed conflicts, and lists twenty") {
  share_names(30);
  allow_all();
  const std::string markdown = as(Format::markdown);
  CHECK(has(markdown, "30 allowed"));
  CHECK(times(markdown.substr(markdown.find("### 30 allowed")), "Shared") == 20);
}

TEST_CASE_METHOD(EntriesSandbox, "an entry that does not fit is told of once") {
  define("repo", "Add");
  options.allow_file = put("known.json", R"({"version": 3, "allow": [
    {"optype": "Add", "packages": ["other", "builtin"], "reason": "r"}]})");
  CHECK(times(as(Format::json), R"("code": "allow-mismatch")") == 1);
  CHECK(times(as(Format::brief), "--write-allow known.json") == 1);
}

TEST_CASE_METHOD(EntriesSandbox, "an entry keeps its reason when a third package joins in") {
  define("repo", "Add");
  allow_all();
  const std::string written = content_of("known.json");
  package("theirs/zeta", "Add Zed");
  options.packages = {"repo", "theirs"};
  CHECK(exit_code(scan()) == 1);
  CHECK(said(scan(), "allow-stale").empty());
  allow_all();
  CHECK(times(content_of("known.json"), "\"reason\"") > times(written, "\"reason\""));
  options.packages = {"repo"};
  CHECK(exit_code(scan()) == 0);
}

TEST_CASE_METHOD(EntriesSandbox, "each pair of projects has its line, also in a run that passes") {
  define("east", "Gate");
  define("west", "Gate");
  define("north", "Own");
  options.packages = {"east", "west", "north"};
  options.fail_on = FailOn::breaking;
  const Report report = scan();
  REQUIRE(exit_code(report) == 0);
  REQUIRE(report.passing_pairs.size() == 3);
  const std::string brief = render(report, Format::brief);
  CHECK(has(brief, "allowed:   Gate\n"));
  CHECK(times(brief, "share no name") == 2);
}

TEST_CASE_METHOD(EntriesSandbox, "a pair's line says if one of them has no kernel for the SoC") {
  define("east", "Gate", {"ascend910_93"});
  define("west", "Gate", {"ascend910_93"});
  define("east", "East");
  define("west", "West");
  options.packages = {"east", "west"};
  options.socs = {"ascend910b"};
  CHECK(scan().pairs.at(0).without_kernel == Names{"Gate"});
  CHECK(has(as(Format::brief), "has no kernel for on ascend910b"));
  options.socs = {"ascend910b", "ascend910_93"};
  CHECK(scan().pairs.at(0).without_kernel.empty());
}

TEST_CASE_METHOD(EntriesSandbox, "whoever combines projects is offered one new name") {
  for (const char* project : {"east", "west"}) {
    define(project, "Gate");
    define(project, "Rope");
  }
  options.packages = {"east", "west"};
  const std::string brief = as(Format::brief);
  CHECK(times(brief, "EastGate") == 1);
  CHECK_FALSE(has(brief, "EastRope"));
  CHECK_FALSE(has(brief, "Fix:"));
}

TEST_CASE_METHOD(Sandbox, "two packages of one vendor name have two labels") {
  package("one/customize", "Gate");
  package("two/customize", "Gate");
  set_path(absolute("one/customize") + ":" + absolute("two/customize"));
  const Report report = scan();
  const std::vector<Provider>& providers = report.socs.at(0).conflicts.at(0).resolution.providers;
  CHECK(has(providers.at(0).origin.label, "one"));
  CHECK(has(providers.at(1).origin.label, "two"));
  CHECK(has(render(report, Format::github), "also declared by " + providers.at(1).origin.label));
}

}  // namespace
}  // namespace optype_collector::testing
