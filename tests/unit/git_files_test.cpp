// Which files of a git checkout are the project.

#include <cstdlib>

#include "support/archives.h"
#include "support/catch.h"
#include "support/git_sandbox.h"

namespace optype_collector::testing {
namespace {

namespace fs = std::filesystem;

TEST_CASE_METHOD(GitSandbox, "what git ignores is left out, unless it is tracked or named") {
  put(".gitignore", "scratch/\n*.whl\n*_draft.cpp\n!kept_draft.cpp\n");
  commit_all();
  put("scratch/a.cpp", op_def("Add"));
  put("op_host/b_draft.cpp", op_def("MatMul"));
  put("cut.whl", "PK\x03\x04");
  CHECK(exit_code(scan()) == 0);
  CHECK(conflicts(gate("scratch")) == Names{"Add"});

  SECTION("or new, and not ignored") {
    put("new/kept_draft.cpp", op_def("Relu"));
    CHECK(conflicts(scan()) == Names{"Relu"});
  }
  SECTION("tracked") {
    REQUIRE(shell("git add --force scratch/a.cpp"));
    put("scratch/other.cpp", op_def("Relu"));
    CHECK(conflicts(scan()) == Names{"Add"});
  }
  SECTION("with --no-ignore, or without git") {
    GENERATE(true, false) ? void(options.no_ignore = true) : options.git.clear();
    CHECK(conflicts(scan()) == Names{"Add", "MatMul"});
    CHECK(said(scan(), "git-unavailable").empty());
  }
}

TEST_CASE_METHOD(GitSandbox, "a file's name may hold any bytes") {
  const std::string name =
      GENERATE(as<std::string>(), ":(glob)a", "-n", "a b\n\"c", "*", "\xff\xfe算子");
  put(".gitignore", "*.cc\n");
  put(name + "/tracked.cpp", op_def("Add"));
  commit_all();
  put(name + "/new.cpp", op_def("Relu"));
  put(name + "/ignored.cc", op_def("MatMul"));
  put(name + ".cc", op_def("MatMul"));
  CHECK(conflicts(scan()) == Names{"Add", "Relu"});
  options.base = "HEAD";
  CHECK(conflicts(gate("./" + name)) == Names{"Relu"});
}

TEST_CASE_METHOD(GitSandbox, "thousands of new files in one folder are all asked about") {
  put(".gitignore", "*.cc\n");
  commit_all();
  for (int n = 0; n < 5000; ++n) put("data/" + std::string(100, 'x') + std::to_string(n), "");
  put("data/y.cc", op_def("Add"));
  put("data/z.cpp", op_def("Relu"));
  CHECK(conflicts(scan()) == Names{"Relu"});
}

TEST_CASE_METHOD(GitSandbox, "--renamed passes over what git ignores") {
  put(".gitignore", "notes.txt\n");
  commit_all();
  put("notes.txt", "OldName");
  options.renamed = {"OldName"};
  CHECK(said(scan(), "old-name-mentioned").empty());
  options.no_ignore = true;
  CHECK(has(said(scan(), "old-name-mentioned"), "notes.txt"));
}

TEST_CASE_METHOD(GitSandbox, "a hook's environment and a linked work tree change nothing") {
  put(".gitignore", "scratch/\n");
  commit_all();
  REQUIRE(shell("git worktree add ../linked"));
  fs::current_path("../linked");
  put("scratch/a.cpp", op_def("Add"));
  ::setenv("GIT_DIR", "../elsewhere", 1);
  ::setenv("GIT_INDEX_FILE", ".git/index", 1);
  const Report report = scan();
  ::unsetenv("GIT_DIR");
  ::unsetenv("GIT_INDEX_FILE");
  CHECK(exit_code(report) == 0);
}

TEST_CASE_METHOD(GitSandbox, "if git cannot answer, every file counts, and a failure says why") {
  put(".gitignore", "scratch/\n");
  commit_all();
  const std::string real = "case \"$*\" in *ls-files*) exec git \"$@\";; esac; ";
  SECTION("missing") { options.environment.program_path = ".:"; }
  SECTION("failing") { fake_git("echo 'fatal: detected dubious ownership' >&2; exit 128"); }
  SECTION("failing at the end") { fake_git("git \"$@\"; exit 1"); }
  SECTION("printing nonsense") { fake_git("printf 'a\\0b\\0'"); }
  SECTION("ending early") { fake_git(real + "exit 0"); }
  SECTION("answering another question") {
    fake_git(real + "printf 'f\\0001\\0*\\0./other\\0'; cat");
  }
  put("scratch/a.cpp", op_def("Own"));
  CHECK(exit_code(scan()) == 0);
  CHECK(said(scan(), "git-unavailable").empty());
  put("scratch/a.cpp", op_def("Add"));
  CHECK(conflicts(scan()) == Names{"Add"});
  CHECK(has(render(scan(), Format::brief), "note: Files that git ignores were read too, since "));
}

TEST_CASE_METHOD(GitSandbox, "a git that hangs is ended") {
  commit_all();
  put("a.cpp", op_def("Add"));
  fake_git("sleep 600");
  CHECK(has(said(scan(), "git-unavailable"), "did not answer"));
}

TEST_CASE_METHOD(GitSandbox,
                 "a sparse checkout is incomplete if a check would read what it lacks") {
  const auto [file, is_read] = GENERATE(table<std::string, bool>(
      {{"far/a.cpp", true},
       {"far/ops.run", true},
       {"far/op_info_cfg/a.ini", true},
       {"far/vendors/test/op_impl/cpu/config/cust_aicpu_kernel.json", true},
       {"far/guide.md", false},
       {"far/data.json", false},
       {"far/tests/a.cpp", false},
       {"far/.cache/a.cpp", false}}));
  put(file, "");
  commit_all();
  REQUIRE(shell("git sparse-checkout set op_host"));
  CAPTURE(file);
  CHECK(has(said(scan(), "sparse-checkout"), file) == is_read);
  CHECK(exit_code(scan()) == (is_read ? 2 : 0));
  CHECK(exit_code(gate("op_host")) == 0);
  options.excludes = {"far"};
  CHECK(exit_code(scan()) == 0);
}

TEST_CASE_METHOD(GitSandbox, "a submodule is a part of its project, with its own ignore rules") {
  put("../kernels/own.cpp", op_def("Mine"));
  put("../kernels/.gitignore", "scratch/\n");
  commit_all("../kernels");
  put(".gitignore", "*.cc\n");
  commit_all();
  REQUIRE(shell("git submodule add ../kernels deps/kernels"));
  put("deps/kernels/scratch/a.cpp", op_def("Add"));
  put("deps/kernels/b.cc", op_def("Relu"));
  CHECK(conflicts(scan()) == Names{"Relu"});
  options.git = "none";
  CHECK(conflicts(scan()) == Names{"Add", "Relu"});

  fs::remove_all("deps/kernels");
  CHECK(exit_code(scan()) == 0);
  options.git = "auto";
  CHECK(has(said(scan(), "submodule-missing"), "deps/kernels"));
}

TEST_CASE_METHOD(GitSandbox, "git knows nothing of the submodules of an unpacked download") {
  commit_all();
  put("download/.gitmodules", "[submodule \"a\"]\npath = ops\n");
  put("download/a.cpp", op_def("Other"));
  fs::create_directory("download/ops");
  CHECK(has(said(gate("download"), "submodule-missing"), "download/ops"));
}

TEST_CASE_METHOD(GitSandbox, "any other clone below a PATH is another project") {
  commit_all();
  put("other/a.cpp", op_def("Mine"));
  CHECK(exit_code(scan()) == 0);
  commit_all("other");
  options.git = GENERATE(as<std::string>(), "auto", "none");
  CHECK(conflicts(scan()) == Names{"Mine"});
  CHECK(has(render(scan(), Format::brief), "since each is a git repository: other"));
}

TEST_CASE_METHOD(GitSandbox,
                 "a project file's globs match from its folder, whichever PATH is checked") {
  put("op_host/old/a.cpp", op_def("Add"));
  put("optypes.json", R"({"version": 3, "exclude": ["/op_host/old"]})");
  commit_all();
  CHECK(exit_code(gate("op_host")) == 0);
  CHECK(conflicts(gate("op_host/old")) == Names{"Add"});
  fs::current_path("..");
  CHECK(has(said(gate("repo"), "project-file-unused"), "--config repo/optypes.json"));
  options.config = "repo/optypes.json";
  CHECK(exit_code(gate(".")) == 0);
  CHECK(said(gate("repo"), "project-file-unused").empty());
}

TEST_CASE_METHOD(GitSandbox,
                 "without paths, an entry for a name that is gone is warned of, and kept") {
  const std::string text = content_of(put("optypes.json", R"({"version": 3, "allow": [
    {"optype": "Add", "packages": ["@candidate", "builtin"], "reason": "Faster"}]})"));
  CHECK(has(said(scan(), "allow-unused"), "Entry 1 is for Add"));
  CHECK(exit_code(scan()) == 0);
  CHECK(said(gate("."), "allow-unused").empty());
  options.write_allow_file = "optypes.json";
  CHECK(exit_code(scan()) == 0);
  CHECK(content_of("optypes.json") == text);
}

TEST_CASE_METHOD(GitSandbox, "a sparse checkout does not pass if git cannot say what it lacks") {
  put("far/add.cpp", op_def("Add"));
  commit_all();
  if (GENERATE(false, true)) {
    REQUIRE(shell("git worktree add ../linked"));
    fs::current_path("../linked");
  }
  REQUIRE(shell("git sparse-checkout set op_host"));
  SECTION("missing") { options.environment.program_path.clear(); }
  SECTION("failing") { fake_git("exit 128"); }
  CHECK(exit_code(scan()) == 2);
  CHECK(has(render(scan(), Format::brief), "sparse checkout"));
  REQUIRE(shell("git sparse-checkout disable"));
  CHECK(exit_code(scan()) == 1);
}

TEST_CASE_METHOD(GitSandbox, "the fix for a checkout of another user makes git trust it") {
  commit_all();
  SECTION("sparse") { REQUIRE(shell("git sparse-checkout set op_host")); }
  SECTION("with a base") { options.base = "main"; }
  const std::string settings = "export GIT_CONFIG_GLOBAL='" + absolute("../settings") + "'; ";
  fake_git(settings + "GIT_CONFIG_NOSYSTEM=1 GIT_TEST_ASSUME_DIFFERENT_OWNER=1 exec git \"$@\"");
  const Report report = scan();
  INFO(render(report, Format::brief));
  REQUIRE(exit_code(report) == 2);
  for (const Diagnostic& each : report.diagnostics) {
    if (!each.command.empty()) REQUIRE(shell(settings + each.command));
  }
  CHECK(exit_code(scan()) == 0);
}

TEST_CASE_METHOD(GitSandbox, "a sparse checkout is incomplete if it lacks what a link leads to") {
  put("far/ops/add.cpp", op_def("Add"));
  put("far/near/guide.md", "");
  put("op_host/deep/guide.md", "");
  const auto [target, is_read] = GENERATE(table<std::string, bool>(
      {{"../../far/ops", true}, {"../../far", true}, {"../../far/near", false}}));
  CAPTURE(target);
  fs::create_symlink(target, "op_host/deep/linked");
  commit_all();
  REQUIRE(shell("git sparse-checkout set op_host far/near"));
  CHECK(has(said(gate("op_host"), "sparse-checkout"), "add.cpp") == is_read);
  CHECK(exit_code(gate("op_host")) == (is_read ? 2 : 0));
  options.excludes = {"linked"};
  CHECK(exit_code(gate("op_host")) == 0);
}

}  // namespace
}  // namespace optype_collector::testing
