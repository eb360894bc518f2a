#include <nlohmann/json.hpp>

#include "support/archives.h"
#include "support/catch.h"
#include "support/sandbox.h"
#include "util/text.h"

namespace optype_collector::testing {
namespace {

namespace fs = std::filesystem;

TEST_CASE("printable text is valid UTF-8 that cannot steer a terminal") {
  using internal::printable;
  CHECK(printable("Add 算子 \xF0\x9F\x98\x80") == "Add 算子 \xF0\x9F\x98\x80");
  CHECK(printable("a\x1b[2J\n\t\x7f") == R"(a\x1b[2J\n\x09\x7f)");
  CHECK(printable("\xC2\x9B\xE2\x80\xA8\xEF\xBF\xBF") == R"(\u009b\u2028\uffff)");
  CHECK(printable("\xB2\xE2 \xC0\x80 \xED\xA0\x80 \xF8") ==
        R"(\xb2\xe2 \xc0\x80 \xed\xa0\x80 \xf8)");
}

TEST_CASE_METHOD(Sandbox, "names stay text in every format") {
  const std::string list = R"({"<b>&|`*[x](http://y)\n[Errors]\u001b": {}})";
  put(vendor("a", ""), list);
  put(vendor("\xB2\xE2", ""), list);
  const Report report = scan();
  CHECK(has(render(report, Format::text), "    - <b>&|`*[x](http://y)\\n[Errors]\\x1b\n"));
  CHECK(has(render(report, Format::junit), "&#60;b&#62;&#38;|`*[x](http://y)\\n[Errors]\\x1b"));
  CHECK(has(render(report, Format::markdown),
            R"(: &#60;b&#62;&#38;\|\`\*\[x\](http\://y)\\n\[Errors\]\\x1b of a)"));
  CHECK(has(render(report, Format::brief), "error: <b>&|`*[x](http://y)\\n[Errors]\\x1b of a"));
  CHECK(has(render(report, Format::github), "::<b>&|`*[x](http://y)\\n[Errors]\\x1b of a"));
  const auto sarif = nlohmann::json::parse(render(report, Format::sarif));
  CHECK(has(sarif["runs"][0]["results"].back()["message"]["text"],
            R"(`*\[x\](http://y)\n\[Errors\]\x1b)"));
  const auto json = nlohmann::json::parse(render(report, Format::json));
  CHECK(json["socs"][0]["conflicts"][0]["optype"] == "<b>&|`*[x](http://y)\n[Errors]\x1b");
}

TEST_CASE_METHOD(Sandbox, "tables align by characters, and no line ends in a space") {
  vendor("算子包算子包算", "Add");
  const std::string text = render(scan(), Format::text);
  CHECK(has(text, "  Pkg  Type     Vendor   Path\n"));
  CHECK_FALSE(has(text, " \n"));
}

TEST_CASE_METHOD(Sandbox, "JUnit has a case for each outcome") {
  vendor("mine", "Add Relu");
  options.allow_file = put("allow.json", R"({"version": 1, "allow": [
    {"optype": "Add", "packages": ["mine", "builtin"], "reason": "Faster"},
    {"optype": "Gone", "packages": ["mine", "builtin"], "reason": "r"},
    {"optype": "Gone2", "packages": ["mine", "builtin"], "reason": "r"}]})");
  const std::string xml = render(scan_strictly(), Format::junit);
  CHECK(has(xml, R"(name="optype_collector" tests="5" failures="3" errors="0" skipped="1")"));
  CHECK(has(xml, R"(<skipped message="Faster">)"));
  CHECK(has(xml, "name=\"allow-stale: allow.json (2)\""));
  CHECK(has(xml, "Winner: mine"));
  CHECK(
      has(render(scan_strictly(), Format::text), "it accepts no conflict (fails with --strict)\n"));
  CHECK(has(render(scan(), Format::text), "OpType    : Add (allowed)\n"));
  options.socs = {"nope"};
  CHECK(has(render(scan(), Format::junit), R"(failures="0" errors="1")"));
}

TEST_CASE_METHOD(Sandbox, "Markdown never calls an incomplete scan passed") {
  const std::string file = vendor("my_ops", "Mine");
  CHECK(has(render(scan(), Format::markdown), "detect-conflicts: passed"));
  CHECK(has(render(scan(), Format::markdown), "**OK**: no conflict; 1 operator checked"));
  put(file, "{");
  CHECK(has(render(scan(), Format::markdown), "detect-conflicts: incomplete"));
}

TEST_CASE_METHOD(Sandbox, "a failed write changes the verdict of the other reports") {
  options.report_files = {{Format::json, "report.json"}, {Format::junit, "cann"}};
  CHECK(has(said(scan(), "write-failed"), "cann"));
  CHECK(nlohmann::json::parse(content_of("report.json"))["exit_code"] == 2);
}

TEST_CASE_METHOD(Sandbox, "a report keeps the link and the permissions of the file it replaces") {
  fs::permissions(put("real.md", "earlier"), fs::perms::owner_all);
  fs::create_symlink("real.md", "link.md");
  options.report_files = {{Format::markdown, "link.md"}};
  const Report report = scan();
  CHECK(fs::is_symlink("link.md"));
  CHECK(content_of("real.md") == render(report, Format::markdown));
  CHECK(fs::status("real.md").permissions() == fs::perms::owner_all);
}

TEST_CASE_METHOD(Sandbox, "an output never replaces what the run read") {
  const std::string list = vendor("mine", "Mine");
  options.packages = {"out"};
  const std::string victim =
      GENERATE_COPY(as<std::string>(), list, "cann/opp/vendors/config.ini", builtin("Add"),
                    platform("Ascend910B1", "Ascend910B"), "out/a.tar", "out/op.cpp", "link");
  put("out/a.tar", archive_of({list_member("other", "Other")}));
  put("out/op.cpp", op_def("Own"));
  fs::create_symlink("out/op.cpp", "link");
  const std::string before = content_of(victim);
  options.report_files = {{Format::json, victim}};
  CHECK(has(said(scan(), "write-failed"), victim));
  CHECK(content_of(victim) == before);
}

TEST_CASE_METHOD(Sandbox, "a report is written through a link that dangles") {
  fs::create_symlink("target.json", "link.json");
  options.report_files = {{Format::json, "link.json"}};
  CHECK(exit_code(scan()) == 0);
  CHECK(fs::is_symlink("link.json"));
  CHECK(has(content_of("target.json"), "exit_code"));
}

TEST_CASE_METHOD(Sandbox, "no name can start a CI command") {
  vendor("a", "::error::x ##vso[task.complete] x##[error]");
  vendor("b", "::error::x ##vso[task.complete] x##[error]");
  for (const Format format : {Format::text, Format::brief}) {
    const std::string text = render(scan(), format);
    CHECK(has(text, "\\x3a:error::x"));
    CHECK_FALSE((has(text, " ::") || has(text, "##")));
  }
  put("repo/##[group]/a.cpp", op_def("Add"));
  const Report report = gate("repo");
  for (const Format format : {Format::github, Format::sarif, Format::junit, Format::markdown}) {
    const std::string text = render(report, format);
    CHECK(has(text, "task.complete"));
    CHECK_FALSE((has(text, "##[") || has(text, "##vso[")));
  }
}

TEST_CASE("a SARIF message has no placeholder and no link, and its fingerprint has our key") {
  Report report;
  report.diagnostics = {{Severity::error, Impact::none, "bad-candidate", "{0} [a](1)", "", ""}};
  const auto result = nlohmann::json::parse(render(report, Format::sarif))["runs"][0]["results"][0];
  CHECK(result["message"]["text"] == R"({{0}} \[a\](1))");
  CHECK(result["partialFingerprints"].size() == 1);
  CHECK(result["partialFingerprints"].contains("optypeCollector/v1"));
}

TEST_CASE_METHOD(Sandbox, "SARIF and GitHub give paths from the top of the repository") {
  options.mode = Mode::check;
  options.cann = "@8.1";
  put("repo/csrc/ops/add.cpp", op_def("Add"));
  const std::string outside = absolute(put("other/add.cpp", op_def("Add")));
  const std::string top = absolute("repo");
  const auto file_of = [&](const std::string& folder, const std::string& path) {
    fs::current_path(top + folder);
    const Report report = gate(path);
    const auto sarif = nlohmann::json::parse(render(report, Format::sarif));
    const auto& result = sarif["runs"][0]["results"].back();
    std::string uri = result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"];
    if (uri.rfind("file://", 0) == 0) uri.erase(0, std::string("file://").size());
    CHECK(has(render(report, Format::github), "::error file=" + uri + ",line=7,"));
    return uri;
  };
  CHECK(file_of("/csrc", "ops") == "ops/add.cpp");
  put(top + "/.git", "gitdir: elsewhere");
  CHECK(file_of("", "csrc") == "csrc/ops/add.cpp");
  CHECK(file_of("/csrc", "ops") == "csrc/ops/add.cpp");
  CHECK(file_of("/csrc/ops", "../..") == "csrc/ops/add.cpp");
  CHECK(file_of("/csrc", top) == "csrc/ops/add.cpp");
  CHECK(file_of("/csrc", "../../other") == "../other/add.cpp");
  CHECK(file_of("/csrc", outside) == outside);
  CHECK(has(render(gate("ops"), Format::brief), "ops/add.cpp:7: error"));
  CHECK_FALSE(has(render(gate("ops"), Format::brief), "csrc/"));
}

TEST_CASE("bad options are a diagnostic") {
  const Report report = run({});
  CHECK(exit_code(report) == 2);
  CHECK(has(said(report, "usage"), "SoC"));
}

}  // namespace
}  // namespace optype_collector::testing
