// --base with a revision.

#include "support/archives.h"
#include "support/catch.h"
#include "support/git_sandbox.h"

namespace optype_collector::testing {
namespace {

namespace fs = std::filesystem;

struct BaseSandbox : GitSandbox {
  BaseSandbox() {
    put("op_host/add.cpp", op_def("Add"));
    commit_all();
    options.base = "main";
  }

  /// Runs the command that `bad-base` gives, which must mend it.
  void follow_the_fix() const {
    const Report report = scan();
    INFO(render(report, Format::brief));
    REQUIRE(report.diagnostics.size() == 1);
    REQUIRE(report.diagnostics[0].code == "bad-base");
    REQUIRE(shell(report.diagnostics[0].fix));
  }
};

TEST_CASE_METHOD(BaseSandbox, "the base is the commit where HEAD branched") {
  REQUIRE(
      shell("git branch feature && git rm op_host/add.cpp && git commit -m Mend && git checkout "
            "feature"));
  CHECK(exit_code(scan()) == 0);
  put("op_host/relu.cpp", op_def("Relu"));
  CHECK(conflicts(scan()) == Names{"Relu"});
  commit_all();
  fs::current_path("op_host");
  CHECK(conflicts(scan()) == Names{"Relu"});
  options.base = "HEAD";
  CHECK(exit_code(scan()) == 0);
}

TEST_CASE_METHOD(BaseSandbox, "a commit is read as its checkout is") {
  put("third_party/wrap.h", "#define SHIP(name) OP_ADD(name)\n");
  put("op_host/relu.cpp", "#include \"../third_party/wrap.h\"\nSHIP(Relu);\n");
  put("tests/kept/a.cpp", op_def("OnlyProto"));
  fs::create_symlink("tests/kept", "linked");
  put("dist/a.run", installer_of(archive_of({list_member("theirs", "MatMul")})));
  put("nested/optypes.json", R"({"version": 3})");
  put("nested/a.cpp", op_def("Mine"));
  api_header("out/vendors/apis", "OnlyApi");
  package("out/vendors/apis", "Other");
  commit_all();
  options.packages = GENERATE(Names{}, Names{"op_host/relu.cpp"}, Names{"dist/a.run", "out"});
  const Report report = scan();
  INFO(render(report, Format::brief));
  CHECK(exit_code(report) == 0);
  CHECK_FALSE(report.socs.at(0).conflicts.empty());
}

TEST_CASE_METHOD(BaseSandbox, "a change to a header is seen, even if only a file is checked") {
  put("name.h", "#define NAME Own\n");
  put("op.cpp", "#include \"name.h\"\nOP_ADD(NAME);\n");
  commit_all();
  put("name.h", "#define NAME Relu\n");
  CHECK(conflicts(gate("op.cpp")) == Names{"Relu"});
}

TEST_CASE_METHOD(BaseSandbox, "a submodule is read at the commit that the base had") {
  put("../kernels/a.cpp", op_def("Relu"));
  commit_all("../kernels");
  REQUIRE(shell("git submodule add ../kernels kernels && git commit -m Kernels"));
  put("kernels/b.cpp", op_def("MatMul"));
  commit_all("kernels");
  CHECK(conflicts(scan()) == Names{"MatMul"});

  REQUIRE(shell("rm -rf .git && git init && git add . && git commit -m Anew", "kernels"));
  CHECK(conflicts(scan()) == Names{"MatMul", "Relu"});
  CHECK(has(said(scan(), "submodule-missing"), "In the base: A submodule's commit is not at hand"));
  CHECK(exit_code(scan()) == 1);
}

TEST_CASE_METHOD(BaseSandbox, "what a clone lacks is an error, with the command that fetches it") {
  REQUIRE(shell("git config uploadpack.allowFilter true && git checkout -b feature"));
  put("op_host/mine.cpp", op_def("Relu"));
  commit_all();
  const auto [flag, revision] =
      GENERATE(table<std::string, std::string>({{"--depth=1", "origin/main"},
                                                {"--depth=1", "main"},
                                                {"--depth=1", "HEAD~1"},
                                                {"--single-branch", "origin/main"},
                                                {"--filter=blob:none", "origin/main"},
                                                {"--filter=tree:0", "origin/main"}}));
  CAPTURE(flag, revision);
  REQUIRE(shell("git clone --branch=feature " + flag + " \"file://$PWD\" ../clone"));
  fs::current_path("../clone");
  options.base = revision;
  follow_the_fix();
  CHECK(conflicts(scan()) == Names{"Relu"});
  CHECK(said(scan(), "base-shallow").empty() == (flag != "--depth=1" || revision == "HEAD~1"));
}

TEST_CASE_METHOD(BaseSandbox, "a base that cannot be used never passes") {
  SECTION("an option") { options.base = "--output=written"; }
  SECTION("no commit") { options.base = "main:op_host"; }
  SECTION("two lines") { options.base = "main\nmain"; }
  SECTION("a folder too") { put("main/op_host/add.cpp", op_def("Add")); }
  SECTION("another history") {
    REQUIRE(shell("git checkout --orphan other && git commit -m Other"));
  }
  SECTION("git is off") { options.git.clear(); }
  SECTION("git is missing") { options.environment.program_path.clear(); }
  SECTION("git prints nonsense") { fake_git("echo main"); }
  SECTION("git stops short") {
    fake_git(
        "case \"$*\" in *--batch) read name; echo \"$name blob 100\"; exit;; esac; exec git "
        "\"$@\"");
  }
  CHECK(exit_code(scan()) == 2);
  CHECK_FALSE(said(scan(), "bad-base").empty());
  CHECK_FALSE(fs::exists("written"));
}

TEST_CASE_METHOD(BaseSandbox, "git runs nothing that the repository configures") {
  const std::string mark =
      absolute(put("../mark", "#!/bin/sh\n: > " + absolute("../ran") + "\ncat\n"));
  fs::permissions(mark, fs::perms::owner_all);
  put(".gitattributes", "* filter=mark diff=mark\n");
  commit_all();
  for (const char* key :
       {"core.fsmonitor", "filter.mark.clean", "filter.mark.smudge", "diff.mark.textconv",
        "core.pager", "pager.cat-file", "core.alternateRefsCommand"})
    REQUIRE(shell(std::string("git config ") + key + " " + mark));
  put("op_host/add.cpp", op_def("Add"));
  put("new.txt", "");
  const std::string index = content_of(".git/index");
  CHECK(exit_code(scan()) == 0);
  CHECK_FALSE(fs::exists("../ran"));
  CHECK(content_of(".git/index") == index);
}

TEST_CASE_METHOD(BaseSandbox, "a change hears only of the names that it brought") {
  put("op_host/later.cpp", op_def("SwigluGroupQuant"));
  commit_all();
  REQUIRE(shell("git worktree add --detach ../before"));
  options.cann = "@8.5";
  options.base = GENERATE(as<std::string>(), "HEAD", "../before");
  CHECK(said(scan(), "name-taken-later").empty());
  CHECK(said(scan(), "name-in-use").empty());
  put("op_host/new.cpp", op_def("RmsNormDynamicQuant") + op_def("MoeInitRoutingCustom"));
  CHECK(has(said(scan(), "name-taken-later"), "RmsNormDynamicQuant"));
  CHECK_FALSE(has(said(scan(), "name-taken-later"), "SwigluGroupQuant"));
  CHECK(has(said(scan(), "name-in-use"),
            "MoeInitRoutingCustom is already shipped by xLLM-AI/xllm-ops"));
}

TEST_CASE_METHOD(BaseSandbox,
                 "a signature that cannot be read is warned of only if its text changes") {
  std::string source = op_def("Add");
  put("op_host/add.cpp",
      "#include \"parts.h\"\n" + source.insert(source.find("this->Input"), "Finish(*this); "));
  put("op_host/parts.h", "");
  commit_all();
  put("op_host/mine.cpp", op_def("Mine") + "// More.\n");
  CHECK(said(scan(), "base-unread").empty());
  const std::string edited = GENERATE(as<std::string>(), "op_host/add.cpp", "op_host/parts.h");
  put(edited, content_of(edited) + "int more;\n");
  CHECK(has(said(scan(), "base-unread"), "Add is allowed"));
}

TEST_CASE_METHOD(BaseSandbox, "a workspace takes a revision too") {
  Inputs inputs{options.environment};
  inputs.packages = {"."};
  inputs.base = "main";
  CHECK(exit_code(Workspace::open(inputs).check()) == 2);
  inputs.git = "auto";
  CHECK(exit_code(Workspace::open(inputs).check()) == 0);
}

TEST_CASE_METHOD(BaseSandbox, "a kernel for another SoC is new, whatever else was for that SoC") {
  const auto definition = [](const std::string& name, const Names& socs) {
    std::string text =
        "class " + name + " : public OpDef { " + name + "(const char* n) : OpDef(n) {";
    for (const std::string& soc : socs) text += "this->AICore().AddConfig(\"" + soc + "\");";
    return text + "} };\nOP_ADD(" + name + ");\n";
  };
  options.cann = "@8.5";
  options.socs = GENERATE(Names{}, Names{"ascend310p"});
  put("op_host/add.cpp", definition("Add", {"ascend910b"}));
  put("op_host/mine.cpp", definition("Mine", {GENERATE("ascend910b", "ascend310p")}));
  commit_all();
  put("op_host/mine.cpp", definition("Mine", {"ascend910b", "ascend310p"}));
  CHECK(exit_code(scan()) == 0);
  put("op_host/add.cpp", definition("Add", {"ascend910b", "ascend310p"}));
  CHECK(exit_code(scan()) == 1);
}

TEST_CASE_METHOD(BaseSandbox, "a sparse partial clone needs only the links that a check comes to") {
  put("docs/guide.md", "");
  fs::create_symlink("guide.md", "docs/index.md");
  commit_all();
  REQUIRE(
      shell("git config uploadpack.allowFilter true && "
            "git clone --filter=blob:none --sparse \"file://$PWD\" ../clone"));
  fs::current_path("../clone");
  REQUIRE(shell("git sparse-checkout set op_host"));
  CHECK(exit_code(gate("op_host")) == 0);
  options.packages.clear();
  follow_the_fix();
  CHECK(exit_code(scan()) == 0);
}

TEST_CASE_METHOD(BaseSandbox, "a submodule keeps its old conflicts when it is moved") {
  put("../kernels/a.cpp", op_def("Relu"));
  commit_all("../kernels");
  REQUIRE(
      shell("git submodule add ../kernels kernels && git commit -m Kernels && "
            "git mv kernels op_host/kernels"));
  CHECK(exit_code(scan()) == 0);
  CHECK(said(scan(), "submodule-missing").empty());
  put("op_host/kernels/b.cpp", op_def("MatMul"));
  CHECK(conflicts(scan()) == Names{"MatMul"});
}

TEST_CASE_METHOD(BaseSandbox, "a merge has the same base before and after it is committed") {
  REQUIRE(shell("git branch feature"));
  put("op_host/relu.cpp", op_def("Relu"));
  commit_all();
  REQUIRE(shell("git checkout feature"));
  put("op_host/mat_mul.cpp", op_def("MatMul"));
  commit_all();
  REQUIRE(shell("git merge --no-commit main"));
  CHECK(conflicts(scan()) == Names{"MatMul"});
  commit_all();
  CHECK(conflicts(scan()) == Names{"MatMul"});
}

}  // namespace
}  // namespace optype_collector::testing
