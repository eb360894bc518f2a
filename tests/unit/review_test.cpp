// What an entry has reviewed, --base, --fail-on, and the summary of pairs.

#include "formats/allow_file.h"
#include "model/input_limits.h"
#include "model/spelling.h"
#include "output/outputs.h"
#include "support/catch.h"
#include "support/sandbox.h"
#include "util/containers.h"

namespace optype_collector::testing {
namespace {

constexpr const char* kAlpha = R"(this->Attr("alpha").AttrType(OPTIONAL).Int(0);)";
constexpr const char* kBeta = R"(this->Attr("beta").AttrType(OPTIONAL).Float(0.5);)";

/// An OpDef with the input x, the output y, and these calls.
std::string op_calling(const std::string& name, const std::string& calls = "",
                       const Names& socs = {"ascend910b"}) {
  std::string body =
      R"(this->Input("x").DataType({DT_INT8}); this->Output("y").DataType({DT_INT8});)" + calls;
  for (const std::string& soc : socs) body += "this->AICore().AddConfig(\"" + soc + "\");";
  return "class " + name + " : public OpDef { public: " + name + "(const char* n) : OpDef(n) {\n" +
         body + "\n}};\nOP_ADD(" + name + ");\n";
}

/// CANN's Add and Relu are what `op_calling` makes, with these fields besides.
void whole_builtins(const std::string& soc = "ascend910b", const std::string& more = "") {
  const std::string entry =
      R"({"input0": {"name": "x", "paramType": "required", "dtype": "int8"},)"
      R"( "output0": {"name": "y", "paramType": "required", "dtype": "int8"})" +
      more + "}";
  put(builtin("", soc), R"({"Add": )" + entry + R"(, "Relu": )" + entry + "}");
}

struct ReviewSandbox : Sandbox {
  ReviewSandbox() {
    whole_builtins();
    builtin_headers();
    options.mode = Mode::check;
    options.socs = {};
    options.packages = {"csrc"};
  }

  /// Writes `allow.json`, which later scans use.
  std::vector<internal::AllowEntry> write() {
    Options writing = options;
    writing.write_allow_file = options.allow_file = "allow.json";
    REQUIRE(exit_code(run(writing)) == 0);
    return internal::read_allow_file(content_of("allow.json")).entries;
  }

  [[nodiscard]] std::string brief() const { return render(scan(), Format::brief); }
};

TEST_CASE_METHOD(ReviewSandbox, "the spelling of each kind of line is fixed") {
  whole_builtins("ascend910b", R"(, "attr": {"list": "k,n,mode,old"}, "attr_k": {"type": "int"},
      "attr_n": {"type": "int"}, "attr_mode": {"type": "str", "defaultValue": "a"},
      "attr_old": {"type": "bool"})");
  put("cann/aarch64-linux/include/aclnnop/add.h",
      "int aclnnAddGetWorkspaceSize(aclTensor* x, int64_t n, aclTensor* y, uint64_t* s, void** "
      "e);");
  put("csrc/api.cpp",
      "int aclnnAddGetWorkspaceSize(aclTensor* x, bool n, aclTensor* y, uint64_t* s, void** e) {}");
  put("csrc/add.cpp",
      op_calling("Add", std::string(kAlpha) + R"(this->Attr("n").Int(); this->Attr("k").Float();
                 this->Attr("mode").AttrType(OPTIONAL).String("b");
                 this->Input("x").DataType({DT_INT8, DT_INT32});)" +
                            kBeta));
  put("csrc/relu.cpp", op_calling("Relu", R"(this->Input("mask").ParamType(OPTIONAL);
                                             this->Output("y").ParamType(DYNAMIC);)"));
  const std::vector<internal::AllowEntry> entries = write();
  CHECK(entries.at(0).reviewed.value() ==
        Names{"api: place 2 bool / int64_t", "attributes: + alpha int before n",
              "attributes: + beta float", "attributes: - old bool", "attributes: k float / int",
              "attributes: order n, k / k, n", R"(defaults: mode "b" / "a")",
              "dtypes: input 1 int32 / -"});
  CHECK(internal::shared_with(*entries.at(1).reviewed,
                              {"inputs: x, mask? / x", "outputs: output 1 dynamic / required"})
            .size() == 2);
}

TEST_CASE_METHOD(ReviewSandbox, "an outgrown entry is told once, with what is new, and gains it") {
  put("csrc/add.cpp", op_calling("Add", kAlpha));
  write();
  put("csrc/add.cpp", op_calling("Add", std::string(kAlpha) + kBeta));
  const Report report = scan();
  CHECK(exit_code(report) == 1);
  CHECK(has(said(report, "allow-mismatch"),
            "Entry 1 of allow.json does not accept Add: it was not reviewed for attributes: + beta "
            "float "));
  CHECK(said(report, "allow-stale").empty());
  put("csrc/add.cpp", op_calling("Add", kBeta));
  const std::vector<internal::AllowEntry> entries = write();
  REQUIRE(entries.size() == 1);
  CHECK(entries[0].reviewed.value() ==
        Names{"attributes: + alpha int", "attributes: + beta float"});
}

TEST_CASE_METHOD(ReviewSandbox,
                 "an older entry gains its lines, and a SoC with more gets its own") {
  whole_builtins("ascend310p", R"(, "input1": {"name": "z"})");
  put("csrc/add.cpp", op_calling("Add", kAlpha, {"ascend910b", "ascend310p"}));
  put("allow.json", R"({"version": 1, "allow": [
      {"optype": "Add", "packages": ["@candidate", "builtin"], "reason": "Faster"}]})");
  CHECK(has(brief(), "- on ascend310p: inputs: 1 in yours, 2 in CANN's"));
  CHECK(has(brief(), "- attributes in yours but not in CANN's: alpha"));
  const std::vector<internal::AllowEntry> entries = write();
  REQUIRE(entries.size() == 2);
  CHECK(entries[0].reviewed.value() == Names{"attributes: + alpha int"});
  CHECK((entries[1].socs == Names{"ascend310p"} && entries[1].reason == "Faster"));
  CHECK(exit_code(scan()) == 0);
}

TEST_CASE_METHOD(ReviewSandbox, "only an allow file is written over, and comments are told of") {
  put("csrc/add.cpp", op_calling("Add"));
  options.write_allow_file = "file";
  for (const char* text : {"My notes\n", R"({"name": "web", "version": "1.0"})", "[]"}) {
    put("file", text);
    CHECK(exit_code(scan()) == 2);
    CHECK(content_of("file") == text);
  }
}

TEST_CASE_METHOD(ReviewSandbox, "a file that changed during the run is not written over") {
  options.write_allow_file = put("allow.json", "newer");
  CHECK(has(said(internal::write_outputs(options, {{}, "ours", {}, "older"}), "write-failed"),
            "has changed"));
  CHECK(content_of("allow.json") == "newer");
}

TEST_CASE_METHOD(ReviewSandbox, "a number too large for a descriptor names none") {
  put("csrc/own.cpp", op_calling("Own"));
  options.report_files = {{Format::json, "/dev/fd/99999999999"}};
  CHECK(has(said(scan(), "write-failed"), "No such file"));
}

TEST_CASE_METHOD(Sandbox, "the advice does not take a package for loaded that is not") {
  package("cann/opp/vendors/unlisted", "Add");
  CHECK(has(render(scan(), Format::brief), "That package is not loaded now."));
}

TEST_CASE_METHOD(ReviewSandbox, "prototypes past the limit count as unread") {
  std::string prototypes;
  for (std::size_t at = 0; at <= internal::kMaxDefinitions; ++at) {
    prototypes += "REG_OP(Own).ATTR(a, Int, " + std::to_string(at) + ").OP_END_FACTORY_REG(Own)\n";
  }
  options.packages = {"a", "b"};
  for (const std::string& path : options.packages)
    put(path + "/own.cpp", op_calling("Own") + prototypes);
  CHECK(internal::contains(scan().socs.at(0).conflicts.at(0).resolution.interfaces.unread,
                           Aspect::attributes));
}

TEST_CASE_METHOD(ReviewSandbox, "the frozen project file of version 3 opens whole") {
  options = {};
  options.mode = Mode::check;
  options.config = FIXTURES "/formats/allow-v3.json";
  const Report report = scan();
  CHECK(exit_code(report) == 0);
  CHECK(report.socs.at(0).conflicts.at(0).allowed_reason == "只有我们的绑定调用它");
  const internal::AllowFile file = internal::read_allow_file(content_of(options.config));
  for (const internal::AllowEntry& entry : file.entries)
    CHECK(has(content_of(options.config), internal::entry_json(entry)));
}

TEST_CASE_METHOD(ReviewSandbox, "against a base, only what the change brought fails") {
  options.base = GENERATE(as<std::string>(), "base", "csrc/base");
  put(options.base + "/csrc/add.cpp", op_calling("Add", kAlpha));
  put("csrc/add.cpp", op_calling("Add", kAlpha));
  CHECK(has(scan().socs.at(0).conflicts.at(0).allowed_reason.value_or(""), options.base));
  SECTION("a new name") {
    put("csrc/relu.cpp", op_calling("Relu"));
    CHECK(conflicts(scan()) == Names{"Relu"});
  }
  SECTION("a new difference, but not one fewer") {
    put("csrc/add.cpp", op_calling("Add", std::string(kAlpha) + kBeta));
    CHECK(exit_code(scan()) == 1);
    put("csrc/add.cpp", op_calling("Add"));
    CHECK(exit_code(scan()) == 0);
  }
  SECTION("a part that can no longer be read") {
    put("csrc/add.cpp", op_calling("Add", kAlpha + std::string("this->Input(second());")));
    CHECK(exit_code(scan()) == 1);
  }
  SECTION("a PATH that the base lacks") {
    std::filesystem::rename("csrc/add.cpp", beside(put("more/notes", ""), "add.cpp"));
    put("csrc/own.cpp", op_calling("Own"));
    options.packages.emplace_back("more");
    CHECK(conflicts(scan()) == Names{"Add"});
  }
  SECTION("a kernel for a new SoC, but not another operator's") {
    whole_builtins("ascend310p");
    put("csrc/own.cpp", op_calling("Own", "", {"ascend310p"}));
    CHECK(exit_code(scan()) == 0);
    put("csrc/add.cpp", op_calling("Add", kAlpha, {"ascend910b", "ascend310p"}));
    CHECK(conflicts(scan()) == Names{"Add"});
  }
  SECTION("what the base cannot read only warns") {
    put(options.base + "/csrc/cut.run",
        "#!/bin/sh\n# This script was generated using Makeself 2.5\n");
    CHECK(exit_code(scan()) == 0);
    CHECK(has(brief(), "In the base"));
  }
}

TEST_CASE_METHOD(ReviewSandbox, "a base that is the checkout, or holds it, passes nothing") {
  put("pr/add.cpp", op_calling("Add"));
  put("own.cpp", op_calling("Own"));
  options.packages = {};
  options.config = put("pr/optypes.json", R"({"version": 3})");
  options.base = "pr/../pr";
  CHECK_FALSE(said(scan(), "bad-base").empty());
  options.base = ".";
  CHECK_FALSE(said(scan(), "bad-base").empty());
}

TEST_CASE_METHOD(ReviewSandbox, "a base inside the checkout must have the project's folders") {
  put("csrc/add/add.cpp", op_calling("Add"));
  put("more/own.cpp", op_calling("Own"));
  put("old/csrc/add/add.cpp", op_calling("Add"));
  options.packages = {"."};
  options.base = "csrc";
  CHECK_FALSE(said(scan(), "bad-base").empty());
  options.base = "old";
  CHECK(exit_code(scan()) == 0);
}

TEST_CASE_METHOD(ReviewSandbox, "a base says when it could not see a change") {
  options.base = "old";
  for (const std::string calls : {"", "Finish(*this);"}) {
    put("old/csrc/add.cpp", op_calling("Add", calls));
    put("csrc/add.cpp", op_calling("Add", calls) + "int edited;");
    CHECK(exit_code(scan()) == 0);
    CHECK(has(said(scan(), "base-unread"), "inputs") == !calls.empty());
  }
}

TEST_CASE_METHOD(ReviewSandbox, "an entry for a registration accepts no operator") {
  put("csrc/own.cpp", op_calling("Own") + "IMPL_OP_INFERSHAPE(Add);");
  write();
  CHECK(exit_code(scan()) == 0);
  put("csrc/add.cpp", "REG_AUTO_MAPPING_OP(Add);");
  CHECK(exit_code(scan()) == 1);
}

TEST_CASE_METHOD(ReviewSandbox, "source under two PATHs is the deeper one's, in either order") {
  put("csrc/own.cpp", op_calling("Own"));
  put("csrc/other/own.cpp", op_calling("Own"));
  options.packages = GENERATE(Names{"csrc", "csrc/other"}, Names{"csrc/other", "csrc"});
  CHECK(conflicts(scan()) == Names{"Own"});
}

TEST_CASE_METHOD(ReviewSandbox, "a proposed name that the project has is the one to change") {
  put("csrc/own.cpp", op_calling("Own"));
  options.names = {"Own"};
  CHECK(has(brief(), "Own is also declared by csrc"));
  CHECK(has(brief(), "Choose another name"));
}

TEST_CASE_METHOD(ReviewSandbox, "--fail-on breaking allows only what is known to break nobody") {
  put("csrc/add.cpp", op_calling("Add") + op_calling("Relu"));
  CHECK(has(brief(), "--fail-on breaking"));
  options.fail_on = FailOn::breaking;
  put("csrc/add.cpp", op_calling("Add", R"(this->Input("x").DataType({DT_INT32});)"));
  CHECK(has(scan().socs.at(0).conflicts.at(0).allowed_reason.value_or(""), "--fail-on breaking"));
  CHECK(write().empty());
  for (const std::string& source :
       {op_calling("Relu", kAlpha), op_calling("Relu", "this->Input(second());"),
        op_calling("OnlyProto"), std::string("IMPL_OP_INFERSHAPE(Relu);")}) {
    CAPTURE(source);
    put("csrc/other.cpp", source);
    CHECK(conflicts(scan()).size() == 1);
  }
}

TEST_CASE_METHOD(ReviewSandbox, "each pair is judged by itself, and by its worst SoC") {
  put("a/x/conv.cpp", op_calling("Conv") + op_calling("Add"));
  put("b/x/conv.cpp", op_calling("Conv"));
  put("east/conv.cpp", op_calling("Conv", kAlpha));
  put("west/own.cpp", op_calling("Own"));
  options.packages = {"a/x", "b/x", "east", "west"};
  CHECK(has(brief(),
            "a/x and CANN:\n    same:      Add\n"
            "a/x and b/x share names, of which a process gets only one side's:\n"
            "    same:      Conv\n"
            "a/x and east cannot share a process:\n    breaking:  Conv\n"));
  CHECK(has(brief(), "east and west share no name, so they can share a process.\n"));
  CHECK(has(brief(), "note: If a project is yours, rename its operator"));
  CHECK(has(render(scan(), Format::markdown),
            "- a/x and east cannot share a process\n  - breaking: Conv\n"));

  put("west/own.cpp", op_calling("CONV"));
  CHECK_FALSE(has(brief(), "share no name"));
  put("west/own.cpp", op_calling("Own"));
  put("west/cut.run", "#!/bin/sh\n# This script was generated using Makeself 2.5\n");
  CHECK_FALSE(has(brief(), "share no name"));
  options.packages = {"a/x"};
  CHECK_FALSE(has(brief(), "and CANN:"));
  CHECK(has(brief(), "Fix:       Drop your copy, rename it (XAdd is free), or accept it"));
}

TEST_CASE_METHOD(ReviewSandbox, "projects are rivals, though nested or made of hard links") {
  put("csrc/a/zork.cpp", op_calling("Zork"));
  std::filesystem::create_hard_link("csrc/a/zork.cpp", beside(put("csrc/b/notes", ""), "zork.cpp"));
  CHECK(exit_code(scan()) == 0);
  CHECK(has(said(scan(), "defined-twice"), "csrc/a/zork.cpp:4 and at csrc/b/zork.cpp:4"));
  SECTION("as two PATHs") { options.packages = {"csrc/a", "csrc/b"}; }
  SECTION("by a project file, whose settings do not count") {
    put("csrc/b/optypes.json", R"({"version": 2, "exclude": ["*.cpp"]})");
    CHECK(has(said(scan(), "nested-project"), "csrc/b"));
  }
  CHECK(conflicts(scan()) == Names{"Zork"});
}

TEST_CASE_METHOD(ReviewSandbox, "vendors is advised only where it would settle the conflict") {
  put("csrc/a.cpp", op_calling("Shared"));
  package("theirs/customize", "Shared One Two");
  options.packages.emplace_back("theirs");
  CHECK_FALSE(has(brief(), "\"vendors\""));
  package("theirs/customize", "Shared");
  CHECK(has(brief(), R"("vendors":)"));
  options.config = put("optypes.json", R"({"version": 3, "vendors": ["customize"]})");
  put("csrc/nested/optypes.json", "{}");
  put("csrc/nested/a.cpp", op_calling("Shared"));
  CHECK_FALSE(has(brief(), "\"vendors\""));
}

TEST_CASE_METHOD(ReviewSandbox, "a skipped folder from which something was read is not named") {
  put("csrc/a.cpp", op_calling("Own"));
  put("csrc/tests/a.cpp", "");
  package("csrc/build_out/packages/vendors/mine", "Own");
  options.packages.emplace_back("csrc/build_out/packages");
  CHECK(has(said(scan(), "folders-skipped"), "skipped: tests "));
}

TEST_CASE_METHOD(ReviewSandbox, "what was accepted of one package does not pass for a third") {
  put("csrc/add.cpp", op_calling("Add"));
  put("csrc/own.cpp", op_calling("Own"));
  const bool is_installed = GENERATE(true, false);
  if (is_installed) {
    put(vendor("other", ""), R"({"Add": {"input0": {}, "output0": {}, "attr": {"list": "alpha"},
                                         "attr_alpha": {"type": "int"}}})");
  } else {
    options.packages.push_back(put("other/add.cpp", op_calling("Add", kAlpha)));
  }
  CHECK(write().at(0).reviewed.value() ==
        (is_installed
             ? Names{"attributes: + alpha int (@candidate, other)",
                     "attributes: + alpha int (builtin, other)"}
             : Names{"api: place 2 int64_t / - (@candidate, @candidate)", "attributes: + alpha int",
                     "attributes: + alpha int (@candidate, @candidate)"}));
  CHECK(exit_code(scan()) == 0);
  put("csrc/add.cpp", op_calling("Add", kAlpha));
  CHECK(exit_code(scan()) == 1);
}

TEST_CASE_METHOD(ReviewSandbox, "an entry does not accept a change that hides the inputs") {
  put("csrc/add.cpp", op_calling("Add"));
  write();
  put("csrc/add.cpp", op_calling("Add", "this->Input(second());"));
  CHECK(has(said(scan(), "allow-mismatch"), "inputs: unread in the source"));
  write();
  CHECK(exit_code(scan()) == 0);
}

TEST_CASE_METHOD(ReviewSandbox,
                 "a kernel that disagrees with its REG_OP leaves those aspects unread") {
  const std::string prototype = R"(REG_OP(Pick).INPUT(x, "T").OUTPUT(y, "T").ATTR(alpha, Int, 0)
                                   .OP_END_FACTORY_REG(Pick))";
  put("cann/opp/built-in/op_proto/inc/pick.h", prototype);
  const auto unread = [&](const std::string& calls) {
    put("csrc/pick.cpp", op_calling("Pick", calls) + prototype);
    const InterfaceComparison found = scan().socs.at(0).conflicts.at(0).resolution.interfaces;
    CHECK(found.match == InterfaceMatch::same);
    return internal::difference(found.unread, {Aspect::dtypes});
  };
  CHECK(unread("").empty());
  CHECK(unread(kAlpha).empty());
  CHECK(unread(kBeta) == std::vector{Aspect::attributes});
  CHECK(unread(R"(this->Attr("alpha").AttrType(OPTIONAL).Int(1);)") ==
        std::vector{Aspect::defaults});
  CHECK(unread(R"(this->Input("more");)") == std::vector{Aspect::inputs});
}

TEST_CASE_METHOD(ReviewSandbox, "a conflict with another source than in the base is new") {
  options.packages = {"a", "b", "c"};
  options.base = "base";
  for (const std::string& part : options.packages) {
    for (const std::string top : {"", "base/"})
      put(top + part + "/own.cpp", op_calling("Own" + part));
  }
  for (const char* file : {"a/foo.cpp", "b/foo.cpp", "base/a/foo.cpp", "base/b/foo.cpp"})
    put(file, op_calling("Foo"));
  CHECK(exit_code(scan()) == 0);
  std::filesystem::rename("b/foo.cpp", "c/foo.cpp");
  CHECK(conflicts(scan()) == Names{"Foo"});
}

TEST_CASE_METHOD(ReviewSandbox, "an entry for what this run could not have found is kept") {
  put("csrc/own.cpp", op_calling("Closed"));
  std::string entry = R"("optype": "Closed", "packages": ["@candidate", "builtin"])";
  SECTION("a closed operator, against a derived release") { options.cann = "@9.1"; }
  SECTION("a half-done rename, in the AI Core scope") {
    entry = R"("optype": "Closed", "packages": ["@candidate"])";
    options.scope = Scope::aicore;
  }
  SECTION("a loss, without the installer") {
    entry = R"("optype": "Old", "packages": ["acme"])";
    vendor("acme", "Old");
  }
  SECTION("an operator of another project") {
    entry = R"("optype": "Relu", "packages": ["@candidate", "builtin"])";
    options.packages = {};
    options.config = put("optypes.json", R"({"version": 3, "paths": ["csrc"]})");
  }
  options.write_allow_file =
      put("file.json", R"({"version": 3, "allow": [{"reason": "Kept", )" + entry + "}]}");
  CHECK(exit_code(scan()) == 0);
  CHECK(has(content_of("file.json"), "Kept"));
}

TEST_CASE_METHOD(ReviewSandbox, "an OpDef and its own list are not two definitions") {
  put("csrc/op_host/own.cpp", op_calling("Own"));
  put("csrc/op_info_cfg/ai_core/ascend910b/own.ini", "[Own]\ninput0.name=x\n");
  CHECK(said(scan(), "defined-twice").empty());
}

TEST_CASE_METHOD(ReviewSandbox, "a build in a nested project is not in the outer checkout") {
  options.config = put("optypes.json", R"({"version": 3})");
  put("csrc/foo.cpp", op_def("Foo"));
  package("csrc/dep/customize", "Foo");
  CHECK(exit_code(scan()) == 0);
  put("csrc/dep/optypes.json", "{}");
  CHECK(conflicts(scan()) == Names{"Foo"});
}

TEST_CASE_METHOD(ReviewSandbox, "a file too large for its classes to be read does not pass") {
  put("csrc/own.cpp", op_calling("Own") + std::string(1'000'000, ';'));
  CHECK(has(said(scan(), "limit"), "too much code"));
  CHECK(exit_code(scan()) == 2);
}

TEST_CASE_METHOD(ReviewSandbox, "a provider that a program edits is compared as edited") {
  put("csrc/add.cpp", op_calling("Add"));
  std::vector<Provider> providers = scan().socs.at(0).conflicts.at(0).resolution.providers;
  CHECK(compare_interfaces(providers).match == InterfaceMatch::same);
  providers.at(0).signature = std::make_shared<Signature>(Signature{std::vector<Operand>(5)});
  CHECK(compare_interfaces(providers).differing == std::vector{Aspect::inputs});
}

TEST_CASE_METHOD(ReviewSandbox, "a build stands for one of its sources, and not for two") {
  options.config = put("optypes.json", R"({"version": 3, "vendors": ["acme"]})");
  put("csrc/relu.cpp", op_calling("Relu", kAlpha));
  put("second/relu.cpp", op_calling("Relu", kAlpha));
  package("out/vendors/acme", "Relu");
  options.allow_file = put("allow.json", R"({"version": 1, "allow": [
      {"optype": "Relu", "packages": ["@candidate", "builtin"], "reason": "ours"}]})");
  options.packages = {"csrc", "out"};
  CHECK(exit_code(scan()) == 0);
  options.packages = {"csrc", "second", "out"};
  CHECK(exit_code(scan()) == 1);
}

TEST_CASE_METHOD(ReviewSandbox,
                 "an entry does not accept a change that hides a default or a dtype") {
  whole_builtins("ascend910b", R"(, "attr": {"list": "beta"},
      "attr_beta": {"type": "float", "defaultValue": "0.5"})");
  put("csrc/add.cpp", op_calling("Add", kBeta));
  CHECK(write().at(0).reviewed.value().empty());
  put("csrc/add.cpp",
      op_calling("Add", R"(this->Attr("beta").AttrType(OPTIONAL).Float(1.0 / 16);)"));
  CHECK(has(said(scan(), "allow-mismatch"), "defaults: unread in the source"));
  put("csrc/add.cpp", op_calling("Add", std::string(kBeta) + R"(Input("x").DataType(Types());)"));
  CHECK(has(said(scan(), "allow-mismatch"), "dtypes: unread in the source"));
}

TEST_CASE_METHOD(ReviewSandbox, "an operator that only the build has is entered under its vendor") {
  options.config = put("optypes.json", R"({"version": 3, "vendors": ["acme"]})");
  put("csrc/own.cpp", op_calling("Own"));
  package("out/vendors/acme", "Own Add");
  options.packages = {"csrc", "out"};
  CHECK(write().at(0).packages == Names{"acme", "builtin"});
}

TEST_CASE_METHOD(ReviewSandbox, "a strict diff fails for a conflict that outgrows its entry") {
  put("csrc/add.cpp", op_calling("Add"));
  write();
  std::filesystem::copy("cann", "today", std::filesystem::copy_options::recursive);
  options.mode = Mode::diff;
  options.socs = {"ascend910b"};
  options.cann = "today";
  options.diff_against = "cann";
  CHECK(exit_code(scan_strictly()) == 0);
  whole_builtins("ascend910b", R"(, "input1": {"name": "z", "paramType": "required"})");
  CHECK(has(said(scan(), "conflict-changes"), "Add of csrc"));
  CHECK(exit_code(scan()) == 0);
  options.fail_on = FailOn::breaking;
  CHECK(exit_code(scan_strictly()) == 1);
  whole_builtins("ascend910b",
                 R"(, "attr": {"list": "k"}, "attr_k": {"type": "int", "defaultValue": "1"})");
  put("csrc/add.cpp", op_calling("Add", R"(this->Attr("k").AttrType(OPTIONAL).Int(2);)"));
  CHECK(exit_code(scan_strictly()) == 0);
}

TEST_CASE_METHOD(ReviewSandbox, "a reason that was given for another winner is to be reviewed") {
  put("csrc/add.cpp", op_calling("Add"));
  put("allow.json", R"({"version": 1, "allow": [{"optype": "Add", "winner": "builtin",
      "packages": ["@candidate", "builtin"], "reason": "CANN's runs"}]})");
  CHECK(write().back().reason == "TODO: review the new winner. CANN's runs");
}

}  // namespace
}  // namespace optype_collector::testing
