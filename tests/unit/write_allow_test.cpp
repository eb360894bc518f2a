// What --write-allow does to the file that it updates.

#include <sys/stat.h>
#include <unistd.h>

#include <future>

#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

struct WritingSandbox : Sandbox {
  WritingSandbox() {
    builtin_headers();
    options.mode = Mode::check;
    options.write_allow_file = "allow.json";
  }

  static struct stat status() {
    struct stat info {};
    REQUIRE(::stat("allow.json", &info) == 0);
    return info;
  }
};

TEST_CASE_METHOD(WritingSandbox, "writing changes the entries and the version, and no other byte") {
  package("mine", "Add Own");
  put("allow.json", R"({ "allow": [
    // Until the rename.
    {"optype": "Own", "packages": ["mine", "builtin"], "reason": "Stale"},
    {"optype": "Relu", "packages": ["theirs", "builtin"], "reason": "Theirs"} // Kept.
  ], "version" : 2 /* old */ })");
  REQUIRE(exit_code(gate("mine")) == 0);
  CHECK(content_of("allow.json") == R"({ "allow": [
    // Until the rename.
    {"optype": "Relu", "packages": ["theirs", "builtin"], "reason": "Theirs"}, // Kept.
    {"optype": "Add", "packages": ["mine","builtin"], "socs": ["ascend910b"],
     "differences": [], "reviewed": [], "reason": "TODO: say why this is acceptable"}
  ], "version" : 3 /* old */ })");
}

TEST_CASE_METHOD(WritingSandbox, "a file that needs no change is not written") {
  package("mine", "Own");
  const std::string text = content_of(put("allow.json", R"({"version": 2} // Nothing yet.)"));
  const ino_t before = status().st_ino;
  CHECK(exit_code(gate("mine")) == 0);
  CHECK(status().st_ino == before);
  CHECK(content_of("allow.json") == text);
}

TEST_CASE_METHOD(WritingSandbox, "writing keeps the owner and the mode") {
  package("mine", "Add");
  put("allow.json", R"({"version": 3})");
  constexpr uid_t kColleague = 1234;
  const uid_t owner = ::geteuid() == 0 ? kColleague : ::geteuid();
  REQUIRE(::chown("allow.json", owner, ::getegid()) == 0);

  REQUIRE(::chmod("allow.json", 0666) == 0);
  REQUIRE(::chmod(".", 0777) == 0);
  SECTION("as whoever runs the tests") { CHECK(exit_code(gate("mine")) == 0); }
  SECTION("as a user who cannot give a file away") {
    const Locked as_another_user(put("unrelated", ""));
    CHECK(exit_code(gate("mine")) == 0);
  }
  CHECK(has(content_of("allow.json"), "Add"));
  CHECK(status().st_uid == owner);
  CHECK((status().st_mode & ALLPERMS) == 0666);
}

TEST_CASE_METHOD(WritingSandbox, "of runs that write one file at once, each is kept or fails") {
  const Names names = {"Add", "MatMul", "Relu"};
  for (const std::string& name : names) package("of_" + name, name);
  for (int round = 0; round < 30; ++round) {
    put("allow.json", R"({"version": 3})");
    std::vector<std::future<int>> runs;
    for (const std::string& name : names)
      runs.push_back(std::async(std::launch::async, [&] { return exit_code(gate("of_" + name)); }));
    Names written;
    for (std::size_t at = 0; at < runs.size(); ++at) {
      if (runs[at].get() == 0) written.push_back(names[at]);
    }
    CHECK_FALSE(written.empty());
    for (const std::string& name : written) CHECK(has(content_of("allow.json"), "of_" + name));
  }
}

TEST_CASE_METHOD(WritingSandbox, "a lock that was left behind is named, and is not removed") {
  package("mine", "Add");
  put(".allow.json.lock", "x");
  CHECK(has(said(gate("mine"), "write-failed"), "remove .allow.json.lock"));
  CHECK(content_of(".allow.json.lock") == "x");
}

TEST_CASE_METHOD(Sandbox, "no snapshot or report replaces an allow or project file") {
  const std::string text = GENERATE(as<std::string>(), R"({"version": 1, "allow": []})",
                                    R"({"version": 1, "allow": [{"raeson": "A typo"},]})",
                                    "// Ours.\n{\"version\": 3, \"cann\": \"@9.1\"}");
  const std::string path = put("kept.json", text);
  SECTION("a report") { options.report_files = {{Format::json, path}}; }
  SECTION("a snapshot") {
    options.mode = Mode::snapshot;
    options.snapshot_file = path;
  }
  CHECK(has(said(scan(), "write-failed"), "it is an allow or project file"));
  CHECK(content_of(path) == text);
}

}  // namespace
}  // namespace optype_collector::testing
