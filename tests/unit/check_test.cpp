#include <nlohmann/json.hpp>
#include <sstream>

#include "support/archives.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

namespace fs = std::filesystem;

struct CheckSandbox : Sandbox {
  CheckSandbox() {
    builtin_headers();
    options.mode = Mode::check;
    options.socs.clear();
    put("repo/op_host/mine.cpp", op_def("Mine"));
  }

  void allow(const std::string& optype, const std::string& packages) {
    options.allow_file =
        put("allow.json", R"({"version": 1, "allow": [{"reason": "r", "optype": ")" + optype +
                              R"(", "packages": [)" + packages + "]}]}");
  }

  [[nodiscard]] Names operators(const std::string& path = "repo") const {
    return gate(path).socs.at(0).packages.back().optypes;
  }
};

TEST_CASE_METHOD(CheckSandbox,
                 "a checkout declares in every form, and a copied prototype does not") {
  put("repo/a/op_kernel_aicpu/a.json", R"({"CpuJson": {"opInfo": {}}})");
  put("repo/a/op_kernel_aicpu/a_def.cpp", "OP_ADD(OnlyApi);");
  put("repo/op_info_cfg/ai_core/ascend910b/a.ini", "[Tbe]");
  put("repo/op_info_cfg/aicpu_kernel/a.ini", "[CpuIni]");
  put("repo/op_info_cfg/vector_core/ascend610/a.ini", "[Vector]");
  put("repo/graph/proto.h", "REG_OP(Graph) REG_OP(Add)");
  put("repo/graph/infer.cc", "IMPL_OP_INFERSHAPE(Graph); IMPL_OP_INFERSHAPE(Nobody);");
  CHECK(operators() == Names{"CpuIni", "CpuJson", "Graph", "Mine", "OnlyApi", "Tbe", "Vector"});
  CHECK(exit_code(gate("repo")) == 0);
  CHECK(operators("repo/op_info_cfg/ai_core/ascend910b/a.ini") == Names{"Tbe"});
  CHECK(exit_code(gate("repo/a/op_kernel_aicpu/a_def.cpp")) == 0);
}

TEST_CASE_METHOD(CheckSandbox, "a source folder that looks like a package hides no source") {
  const std::string decoy = GENERATE(as<std::string>(), "op_api/include/util.h",
                                     "op_proto/inc/util.h", "op_impl/notes.txt");
  put("repo/" + decoy, "int x;");
  put("repo/" + decoy.substr(0, decoy.find('/')) + "/add.cpp", op_def("Add"));
  CHECK(conflicts(gate("repo")) == Names{"Add"});
}

TEST_CASE_METHOD(CheckSandbox, "the source inside a built package makes no checkout") {
  package("out/mine", "Mine");
  put("out/mine/op_impl/ai_core/tbe/mine_impl/dynamic/a.cpp", op_def("Add"));
  put("out/autogen/aclnn_add.cpp", "int aclnnOnlyApiGetWorkspaceSize(int x) {}");
  package("out/build/other", "Relu");
  CHECK(conflicts(gate("out")) == Names{"Relu"});
}

TEST_CASE_METHOD(CheckSandbox, "skipped folders are named, and can be named themselves") {
  put("repo/tests/add.cpp", op_def("Add"));
  put("repo/env/pyvenv.cfg", "");
  package("repo/env/lib/other", "Relu");
  put("repo/build_out/broken.run", "x");
  CHECK(exit_code(gate("repo")) == 0);
  CHECK(has(said(gate("repo"), "folders-skipped"), "skipped: build_out, env, tests "));
  CHECK(conflicts(gate("repo/tests")) == Names{"Add"});
  options.packages = {"repo", "repo/tests"};
  CHECK(has(said(scan(), "folders-skipped"), "skipped: build_out, env "));
  options.packages.clear();
  CHECK(conflicts(gate(put("a.tar", archive_of(members_of("repo/tests", "tests/"))))) ==
        Names{"Add"});
}

TEST_CASE_METHOD(CheckSandbox, "only the folders of a tree that has source are skipped") {
  SECTION("a vendor") { package("repo/vendors/test", "Relu"); }
  SECTION("in a wheel") {
    put("repo/dist/a.whl",
        archive_of({list_member("m/third_party/b", "Relu"), {"x", ""}}, Packing::zip));
  }
  SECTION("beside a source archive") {
    put("repo/sdist.tgz", archive_of(members_of("repo")));
    fs::remove_all("repo/op_host");
    package("repo/build_out/b", "Relu");
  }
  CHECK(conflicts(gate("repo")) == Names{"Relu"});
}

TEST_CASE_METHOD(CheckSandbox, "source that would make no checkout still counts in one") {
  put("repo/python/x-1.dist-info/RECORD", "");
  api_library("repo", "Mine");
  put("repo/" + GENERATE(as<std::string>(), "op_api/add.cpp", "op_api/include/add.h"),
      op_def("Add"));
  CHECK(conflicts(gate("repo")) == Names{"Add"});
}

TEST_CASE_METHOD(CheckSandbox, "beside a source archive, only its own build is spared") {
  put("dist/sdist.tgz", archive_of(members_of("repo")));
  put("dist/own.run", installer_of(archive_of({list_member("own", "Mine")})));
  CHECK(exit_code(gate("dist")) == 0);
  put("dist/own.run", installer_of(archive_of({list_member("theirs", "Mine A B")})));
  CHECK(conflicts(gate("dist")) == Names{"Mine"});
}

TEST_CASE_METHOD(CheckSandbox,
                 "an AI CPU operator is checked on SoCs that no other operator names") {
  builtin("Lerp", "ascend310p");
  put("repo/op_kernel_aicpu/lerp.cpp", "OP_ADD(Lerp);");
  CHECK(conflicts(gate("repo")) == Names{"Lerp"});
}

TEST_CASE_METHOD(CheckSandbox, "a source archive is the project's own only under the same PATH") {
  put("repo/optypes.json", R"({"version": 3, "vendors": ["acme"], "distribution": "p"})");
  const std::string sdist = archive_of(members_of("repo", "p-1.0/"));
  put("dist/p-1.0.tar.gz", sdist);
  put("dist/p-1.0-py3-none-any.whl",
      archive_of({list_member("p/acme", "Mine"), {"p-1.0.dist-info/RECORD", ""}}, Packing::zip));
  options.config = "repo/optypes.json";
  options.packages = {"repo"};
  SECTION("under another PATH it is a rival") { CHECK(conflicts(gate("dist")) == Names{"Mine"}); }
  SECTION("naming only the wheel passes") {
    CHECK(exit_code(gate("dist/p-1.0-py3-none-any.whl")) == 0);
  }
  SECTION("under the same PATH it is no rival") {
    put("repo/dist/p-1.0.tar.gz", sdist);
    options.packages.clear();
    CHECK(exit_code(gate("repo")) == 0);
  }
}

TEST_CASE_METHOD(CheckSandbox, "an entry is not stale while an archive went unread") {
  allow("Mine", R"("@candidate", "builtin")");
  put("repo/prebuilt.zip", "version https://git-lfs.github.com/spec/v1\n");
  CHECK(said(gate("repo"), "allow-stale").empty());
}

TEST_CASE_METHOD(CheckSandbox, "an exclude matches a name or a path below PATH") {
  put("repo/old/retired/add.cpp", op_def("Add"));
  put("a.tar", archive_of(members_of("repo", "repo-1.0/")));
  for (const auto& [glob, code] : std::vector<std::pair<std::string, int>>{{"retired", 0},
                                                                           {"./old/ret*/", 0},
                                                                           {"add.*", 0},
                                                                           {"**/add.cpp", 0},
                                                                           {"old*add.cpp", 1},
                                                                           {"retired/add.cpp", 1},
                                                                           {"repo", 1}}) {
    CAPTURE(glob);
    options.excludes = {glob};
    CHECK(exit_code(gate("repo")) == code);
    CHECK(exit_code(gate("a.tar")) == code);
  }
}

TEST_CASE_METHOD(CheckSandbox, "source that was not read fails the check, and is named") {
  const std::string file = "repo/op_host/other.cpp";
  std::string code = "unreadable";
  std::optional<Locked> locked;
  SECTION("unreadable") { locked.emplace(put(file, "")); }
  SECTION("too large") {
    fs::resize_file(put(file, ""), (64U << 20U) + 1);
    code = "limit";
  }
  SECTION("dangling") {
    fs::create_symlink("gone", file);
    code = "dangling-link";
  }
  SECTION("wrapped in a macro from outside PATH") {
    const std::string include = "#include \"register/op_def_registry.h\"\n";
    put(file, include + "IMPL_OP_DEFAULT(); // FOREACH_OPDEF(Add)");
    CHECK(exit_code(gate("repo")) == 0);
    put(file, include + "FOREACH_OPDEF(Add)");
    put("repo/define.h", "#define FOREACH_OPDEF(N) class N {};");
    CHECK(exit_code(gate("repo")) == 0);
    fs::remove("repo/define.h");
    code = "wrapped-op-add";
  }
  SECTION("given to a list macro") {
    put(file, "enum { OP_ADD, OP_MUL }; void f() { LAUNCH(OP_ADD, 1); }");
    CHECK(exit_code(gate("repo")) == 0);
    put(file, "namespace ops { ALL_OPERATORS(OP_ADD); }");
    code = "wrapped-op-add";
  }
  CHECK(exit_code(gate("repo")) == 2);
  CHECK(has(said(gate("repo"), code), file));
}

TEST_CASE_METHOD(CheckSandbox, "a skipped folder lends its macros, and nothing else") {
  put("repo/third_party/define.h", "#define DEFINE(N) OP_ADD(N)\nDEFINE(A)\n" + op_def("Add"));
  put("repo/third_party/broken.h", "OP_ADD /* never closed");
  fs::create_directory_symlink(".", "repo/third_party/loop");
  CHECK(exit_code(gate("repo")) == 0);
  put("repo/op_host/other.cpp", "DEFINE(Relu)");
  CHECK(conflicts(gate("repo")) == Names{"Relu"});
  fs::remove("repo/third_party/loop");
  CHECK(conflicts(gate(put("a.tar", archive_of(members_of("repo"))))) == Names{"Relu"});
  options.excludes = {"third_party/define.h"};
  const Locked locked(put("repo/third_party/locked.h", ""));
  CHECK(exit_code(gate("repo")) == 0);
}

TEST_CASE_METHOD(CheckSandbox, "in a checkout only an installer must be readable") {
  put("repo/prebuilt/kernels.tar.gz", "version https://git-lfs.github.com/spec/v1\n");
  CHECK(exit_code(gate("repo")) == 0);
  CHECK(has(said(gate("repo"), "bad-format"), "git lfs pull"));
  put("repo/prebuilt/ops.run", "version https://git-lfs.github.com/spec/v1\n");
  CHECK(exit_code(gate("repo")) == 2);
}

TEST_CASE_METHOD(CheckSandbox, "an operator for every SoC brings in every SoC") {
  builtin("Lerp", "ascend310p");
  put("repo/op_host/new.cpp", op_def("New", "ascend950"));
  CHECK(gate("repo").socs.size() == 1);
  CHECK(exit_code(gate("repo")) == 0);
  CHECK(exit_code(gate("repo/op_host/new.cpp")) == 2);
  put("repo/op_host/lerp.cpp", "OP_ADD(Lerp);");
  CHECK(conflicts(gate("repo")) == Names{"Lerp"});
}

TEST_CASE_METHOD(CheckSandbox, "a file that two PATHs hold is declared once") {
  options.packages = {"repo/op_host/mine.cpp", "repo"};
  CHECK(exit_code(gate("./repo/")) == 0);
}

TEST_CASE_METHOD(CheckSandbox, "source and what was built from it are one party") {
  put("repo/op_host/add.cpp", op_def("Add"));
  package("repo/release/customize", "Mine Add");
  const Report report = gate("repo");
  CHECK(conflicts(report) == Names{"Add"});
  CHECK(conflict_groups(report.socs[0]).size() == 2);
  allow("Add", GENERATE(R"("customize", "builtin")", R"("@candidate", "builtin")"));
  CHECK(exit_code(gate("repo")) == 0);
  vendor("theirs", "Add X Y");
  CHECK(exit_code(gate("repo")) == 1);
}

TEST_CASE_METHOD(CheckSandbox, "an entry for a candidate is stale only if one declares its name") {
  allow("Mine", R"("@candidate", "builtin")");
  CHECK(has(said(gate("repo"), "allow-stale"), "Mine"));
  allow("Gone", R"("@candidate", "builtin")");
  CHECK(exit_code(gate("repo")) == 0);
  vendor("theirs", "Add");
  allow("Add", R"("theirs", "builtin")");
  CHECK(exit_code(gate("repo")) == 0);
}

TEST_CASE_METHOD(CheckSandbox,
                 "a name that a later release takes warns, from the install's version on") {
  put("repo/op_host/later.cpp", op_def("LightningIndexer") + op_def("Gelu"));
  CHECK(has(said(gate("repo"), "name-taken-later"),
            "Gelu is free in this CANN, but is built into CANN 8.1."));
  put("cann/opp/version.info", "Version=8.5.0");
  CHECK(has(said(gate("repo"), "name-taken-later"),
            "LightningIndexer is free in this CANN, but is built into CANN 9.0."));

  allow("Gelu", R"("@candidate", "builtin")");
  CHECK_FALSE(has(said(gate("repo"), "name-taken-later"), "Gelu"));
  options.mode = Mode::detect_conflicts;
  options.socs = {"all"};
  CHECK(said(gate("repo"), "allow-stale").empty());
}

TEST_CASE_METHOD(CheckSandbox, "a narrower scope leaves an entry for a later name in use") {
  put("repo/op_host/later.cpp", op_def("AdjacentDifference"));
  options.cann = "@8.1";
  allow("AdjacentDifference", R"("@candidate", "builtin")");
  options.scope = Scope::aicore;
  CHECK(exit_code(gate("repo")) == 0);
}

TEST_CASE_METHOD(CheckSandbox, "the entry for an installed earlier build stays in use") {
  put("repo/op_host/add.cpp", op_def("Add"));
  vendor("mine", "Mine Add");
  preset("repo", "mine");
  options.allow_file = put("allow.json", R"({"version": 1, "allow": [
      {"optype": "Add", "packages": ["mine", "builtin"], "reason": "r"},
      {"optype": "Add", "packages": ["@candidate", "builtin"], "reason": "r"}]})");
  CHECK(exit_code(gate("repo")) == 0);
}

TEST_CASE_METHOD(CheckSandbox, "a checkout's build is its own, also as a PATH beside it") {
  package("repo/build_out/own", "Mine");
  package("repo/third_party/theirs", "Mine A B");
  package("repository/same", "Mine");
  for (const auto& [paths, code] :
       std::vector<std::pair<Names, int>>{{{"repo", "repo/build_out"}, 0},
                                          {{"repo/build_out", "repo"}, 0},
                                          {{"repo", "repo/third_party"}, 1},
                                          {{"repo", "repository"}, 1}}) {
    options.packages = paths;
    CHECK(exit_code(scan()) == code);
  }
}

TEST_CASE_METHOD(CheckSandbox, "a name may be proposed as its API is spelled") {
  options.names = {GENERATE("OnlyApi", "aclnnOnlyApi", "aclnnOnlyApiGetWorkspaceSize")};
  CHECK(conflicts(scan()) == Names{"OnlyApi"});
}

TEST_CASE_METHOD(CheckSandbox, "writing the allow file afresh keeps the reasons that still hold") {
  put("repo/add.cpp", op_def("Add") + op_def("Relu"));
  allow("Add", R"("builtin", "@candidate")");
  std::swap(options.allow_file, options.write_allow_file);
  CHECK(has(render(gate("repo"), Format::brief), "Say in allow.json why"));
  const auto entries = nlohmann::json::parse(content_of("allow.json")).at("allow");
  REQUIRE(entries.size() == 2);
  CHECK(entries[0]["reason"] == "r");
  CHECK(has(entries[1]["reason"], "TODO"));
}

TEST_CASE_METHOD(CheckSandbox, "a conflict shows each file that a rename must reach") {
  options.cann = "@8.1";
  put("repo/add.cpp", op_def("Add"));
  put("repo/api.cpp", "int aclnnAddGetWorkspaceSize(int x) {}");
  CHECK(has(render(gate("repo"), Format::brief), "Yours too: repo/api.cpp:1"));
}

TEST_CASE_METHOD(CheckSandbox, "no name is called free on a SoC that does not exist") {
  options.cann = "@8.1";
  options.socs = {"ascend910x"};
  options.names = {"Add"};
  const Report report = scan();
  CHECK(said(report, "name-taken-later").empty());
  CHECK(has(render(report, Format::brief), "error: SoC version is not supported"));
  CHECK(has(render(report, Format::brief), "--list-socs --cann @8.1"));
}

TEST_CASE_METHOD(CheckSandbox, "a suggestion is free in all that was scanned") {
  put("repo/op_host/add.cpp", op_def("Add"));
  CHECK(gate("repo").socs[0].conflicts.at(0).suggestion == "RepoAdd");
  vendor("theirs", "Repo_add RepoAdd2");
  CHECK(gate("repo").socs[0].conflicts.at(0).suggestion == "RepoAdd3");
}

TEST_CASE_METHOD(CheckSandbox, "the advice goes on with a rename that has begun") {
  const auto advice = [&] { return render(gate("repo"), Format::brief); };
  put("repo/op_host/add.cpp", op_def("RepoAdd"));
  SECTION("in the source") {
    put("repo/op_host/proto.cpp", "REG_OP(Add) IMPL_OP_INFERSHAPE(Add)");
    CHECK(has(advice(), "The source already has RepoAdd. Finish that rename here"));
  }
  SECTION("in its build") {
    preset("repo", "repo");
    options.renamed = {"Add"};
    package("repo/out/repo", "Add Mine");
    CHECK(has(advice(), "The source already has RepoAdd. Build again"));
  }
  SECTION("but not if the source has both operators") {
    put("repo/op_host/old.cpp", op_def("Add"));
    CHECK(has(advice(), "(RepoAdd2 is"));
  }
}

TEST_CASE_METHOD(CheckSandbox, "the advice on a generated API names its operator") {
  put("repo/op_host/a.cpp",
      R"(class Own : OpDef { Own() { Input("x"); Attr("a").Int().Version(2); } }; OP_ADD(Own))");
  vendor("theirs", "Theirs");
  api_header("cann/opp/vendors/theirs", "OwnV2");
  const std::string advice = render(gate("repo"), Format::brief);
  CHECK(has(advice, "generates this API from Own. Rename that operator"));
  CHECK(has(advice, "with --renamed Own\n"));
}

TEST_CASE_METHOD(CheckSandbox, "a name that is only proposed is not offered an allow entry") {
  options.names = {"Add"};
  const std::string advice = render(scan(), Format::brief);
  CHECK((has(advice, "Choose another name (") && !has(advice, "--write-allow")));
}

TEST_CASE_METHOD(CheckSandbox, "an AI CPU operator's OpDef does not hide its prototype") {
  const std::string prototype = "REG_OP(Cpu).INPUT(x, TensorType({DT_FLOAT}))";
  for (const std::string folder : {"repo", "other"}) {
    put(folder + "/op_kernel_aicpu/a.cpp",
        R"(class Cpu : OpDef { Cpu() { Input("x"); AICPU(); } }; OP_ADD(Cpu))");
    put(folder + "/op_graph/a.h",
        prototype + (folder == "repo" ? ".ATTR(mode, Int, 1)" : "") + ".OP_END_FACTORY_REG(Cpu)");
  }
  options.packages = {"repo", "other"};
  CHECK(scan().socs.at(0).conflicts.at(0).resolution.interfaces.differing ==
        std::vector{Aspect::attributes});
}

TEST_CASE_METHOD(CheckSandbox,
                 "an operator that is not seen whole warns of an API it may generate") {
  put("repo/op_host/a.cpp", GENERATE("OP_ADD(Own);",
                                     "class Own : OpDef { Own() { "
                                     "Common(*this); } }; OP_ADD(Own);"));
  vendor("theirs", "Theirs");
  api_header("cann/opp/vendors/theirs", "OwnValue");
  api_header("cann/opp/vendors/theirs", "MineV2");
  CHECK(said(gate("repo"), "api-version-unknown").empty());
  api_header("cann/opp/vendors/theirs", "OwnV2");
  CHECK(has(said(gate("repo"), "api-version-unknown"), "aclnnOwnV2, which theirs has"));
}

TEST_CASE_METHOD(CheckSandbox, "a word in the wrong place is told where it belongs") {
  CHECK(has(said(gate("Ascend910B1"), "bad-candidate"), "--soc"));
  CHECK(has(said(gate("build/gone.run"), "bad-candidate"), "No such file"));
  CHECK(!has(said(gate("build/gone.run"), "bad-candidate"), "--soc"));
  options.cann = "9.1";
  CHECK(has(render(gate("repo"), Format::brief), "as in @9.1"));
}

TEST_CASE_METHOD(CheckSandbox, "the catalog's releases differ, and a file of that name wins") {
  options.names = {"SwigluGroupQuant"};
  for (const auto& [release, code] : std::vector<std::pair<std::string, int>>{
           {"@8.1", 0}, {"@9.0", 0}, {"@9.1", 1}, {"@latest", 1}, {"@7.0", 2}}) {
    options.cann = release;
    CHECK(exit_code(scan()) == code);
    CHECK(said(scan(), "catalog-derived").empty() == (release == "@8.1" || release == "@7.0"));
  }
  options.cann = "@next";
  CHECK(scan().socs[0].conflicts.at(0).builtin_since == "9.1");
  put("@next", content_of(FIXTURES "/formats/snapshot-v1.json"));
  CHECK(exit_code(scan()) == 0);
}

TEST_CASE_METHOD(CheckSandbox, "the brief, SARIF and GitHub reports show the same entries") {
  builtin("Add", "ascend910_93");
  put("repo/a,b%/add.cpp", op_def("Add") + op_def("Other", "ascend910_93") + op_def("Matmul"));
  options.names = {std::string(150, 'x')};
  vendor("theirs", options.names[0] + " A B");
  const Report report = gate("repo");
  const std::string brief = render(report, Format::brief);
  CHECK(has(brief,
            "repo/a,b%/add.cpp:7: error: Add is also declared by CANN\n"
            "    Also in:   CANN since 8.1 or earlier, as an AI Core operator\n"
            "    SoCs:      ascend910_93, ascend910b\n"
            "    Interface: the same"));
  CHECK(has(brief,
            "\nFAILED: 2 conflicts; 5 operators checked against the CANN in cann and 1 package\n"));
  std::istringstream lines(brief);
  std::size_t entries = 0;
  for (std::string line; std::getline(lines, line);) {
    CHECK((line.size() <= 100 || has(line, "/")));
    if (has(line, "error: ") || has(line, "warning: ")) ++entries;
  }
  const auto results = nlohmann::json::parse(render(report, Format::sarif))["runs"][0]["results"];
  CHECK(results.size() == entries);
  CHECK(has(results.dump(), R"({"uri":"repo/a%2Cb%25/add.cpp"},"region":{"startLine":7})"));
  const std::string github = render(report, Format::github);
  // The last lines are the note on how to rename, and the verdict.
  CHECK(static_cast<std::size_t>(std::count(github.begin(), github.end(), '\n')) == entries + 2);
  CHECK(has(github,
            "::error file=repo/a%2Cb%25/add.cpp,line=7,title=optype_collector conflict::Add is "
            "also declared by CANN%0AAlso in: "));
}

}  // namespace
}  // namespace optype_collector::testing
