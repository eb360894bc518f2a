// The signatures of lists, `.ini` files, msOpGen prototypes and built headers.

#include "formats/listed_signature.h"
#include "formats/op_info.h"
#include "formats/prototype_file.h"
#include "model/input_limits.h"
#include "support/archives.h"
#include "support/catch.h"
#include "support/from_text.h"
#include "support/sandbox.h"
#include "support/signature_text.h"

namespace optype_collector::testing {
namespace {

using namespace internal;

constexpr const char* kGateEntry = R"({
  "input10": {"name": "rest", "paramType": "dynamic"}, "inputs": {},
  "input9": {"name": "bias", "paramType": "optional", "dtype": "float, float32,"},
  "output0": {"dtype": "all", "list": "no"},
  "attr_k": {"type": "int32", "paramType": "required", "defaultValue": "1"},
  "attr_fast": {"type": "bool", "paramType": "optional", "defaultValue": "False"},
  "attr_eps": {"type": "float", "paramType": "optional"},
  "attr_axes": {"type": "listInt", "defaultValue": 1},
  "attr": {"list": "k, fast,eps,axes,bare,"}})";
constexpr const char* kGateSignature =
    "(bias?:float32, rest*:~) -> (~:~) [k:int, fast:bool=false, eps:float~, axes:listInt=[1], "
    "bare:~]";

std::string details_text(const FileDeclaration& declaration) {
  const Details details = details_of(declaration);
  return details.signature ? signature_text(*details.signature) : "unknown";
}

/// The last package's declaration of that name and kind.
Declaration declared(const Workspace& workspace, const std::string& name, Kind kind) {
  const SocDeclarations found = workspace.declarations("ascend910b");
  for (const Declaration& each : found.packages.back().declarations) {
    if (each.name == name && each.kind == kind) return each;
  }
  throw std::runtime_error("nothing declares " + name);
}

Workspace workspace_with(const std::string& candidate) {
  Inputs inputs{{}, "cann"};
  if (!candidate.empty()) inputs.packages = {candidate};
  return Workspace::open(inputs);
}

TEST_CASE("a list's entry is found again by its place, whichever parser read the list") {
  const std::string start = GENERATE(as<std::string>(), "{", "\xEF\xBB\xBF{\"\xE6\xB5\x8B\": 1.5,");
  const std::string text = start + R"("Gate": {"input0": {}}, "Pad": ")" + std::string(20000, ' ') +
                           "\"," + std::string(9000, ' ') + R"("ops": {"Gate": )" + kGateEntry +
                           "}}";
  const Declarations found = operator_list_in(text, Kind::ai_core);
  REQUIRE(found.size() == 1);
  CHECK(text.substr(found[0].offset, found[0].length) == kGateEntry);
  CHECK(signature_text(*read_list_entry(kGateEntry).signature) == kGateSignature);
  CHECK(signature_text(*read_list_entry("{}").signature) == "() -> () []");
}

TEST_CASE("an ini file gives the same signatures and lines with any line end") {
  const std::string end = GENERATE(as<std::string>(), "\n", "\r\n", "\r");
  const Declarations found =
      read_op_info_ini(join({"\xEF\xBB\xBF[A]", "input0.name = x", "input0.dtype=float16, float",
                             "# input1.name=no", "attr.list=k", "attr_k.type=str",
                             "attr_k.defaultValue='avg'", "", "[B]", "output0.paramType=dynamic"},
                            end),
                       Kind::ai_core);
  REQUIRE(found.size() == 2);
  CHECK(details_text(found[0]) == "(x~:float16|float32) -> () [k:str=avg]");
  CHECK((found[1].name == "B" && found[1].line == 9));
  CHECK(details_text(found[1]) == "() -> (*:~) []");
}

TEST_CASE("an msOpGen prototype has a signature, as far as it is well-formed") {
  const Declarations found = read_prototype_file(R"([
    {"op": "A", "input_desc": [{"name": "x", "param_type": "required", "type": ["fp16", "float"]}],
     "output_desc": [{"name": "y", "param_type": "dynamic", "type": "int8"}],
     "attr": [{"name": "axes", "param_type": "optional", "type": "list_int", "default_value": [1]},
              {"name": "k", "param_type": "required", "type": "int"}]},
    {"op": "B", "input_desc": [1], "output_desc": [{"name": "y", "type": [2]}], "attr": {}},
    {"op": "C"}])");
  CHECK(details_text(found.at(0)) == "(x:float16|float32) -> (y*:int8) [axes:listInt=[1], k:int]");
  CHECK(*found.at(0).parameters ==
        Names{"aclTensor*", "aclIntArray*", "int64_t", "aclTensorList*"});
  CHECK(details_text(found.at(1)) == "(~) -> (y~:~) [~]");
  CHECK(details_text(found.at(2)) == "unknown");
}

TEST_CASE_METHOD(Sandbox, "a package's list is completed by its prototype, in an archive too") {
  put(package("mine", ""), std::string(R"({"Gate": )") + kGateEntry + "}");
  put("mine/op_proto/inc/a.h",
      "REG_OP(Gate).INPUT(other, T).ATTR(eps, Float, 0.5).ATTR(fast, Bool, kFast)\n"
      ".REQUIRED_ATTR(more, Int).OP_END_FACTORY_REG(Gate)");
  const Workspace workspace =
      workspace_with(GENERATE(true, false) ? "mine" : put("m.tar", archive_of(members_of("mine"))));
  const Declaration gate = declared(workspace, "Gate", Kind::ai_core);
  CHECK(signature_text(gate.signature.value()) ==
        "(bias?:float32, rest*:~) -> (~:~) [eps:float=0.5, fast:bool=false, more:int, k:int, "
        "axes:listInt=[1], bare:~]");
  CHECK(gate.interface->attributes == Names{"axes", "bare", "eps", "fast", "k", "more"});
  CHECK(declared(workspace, "Gate", Kind::prototype).signature->inputs->at(0).name == "other");
}

TEST_CASE_METHOD(Sandbox, "a library's symbol takes the parameters of the package's header") {
  api_library("mine", "Mine");
  CHECK_FALSE(declared(workspace_with("mine"), "Mine", Kind::aclnn).parameters);
  put("mine/op_api/include/a.h",
      "int aclnnMineGetWorkspaceSize(const aclTensor* x, double k, uint64_t* n, aclOpExecutor** "
      "e);");
  const Declaration api = declared(workspace_with("mine"), "Mine", Kind::aclnn);
  CHECK(api.parameters == Names{"aclTensor*", "double"});
  CHECK((has(api.location.file, "libcust_opapi.so") && api.location.line == 0));
  CHECK_FALSE(declared(workspace_with("mine"), "Mine", Kind::prototype).signature);
}

TEST_CASE_METHOD(Sandbox, "a file that changes after its names were read has unknown signatures") {
  const std::string list = put(package("mine", ""), R"({"Add": {"input0": {}}})");
  const Workspace asked_before = workspace_with("mine");
  const Workspace asked_after = workspace_with("mine");
  CHECK(declared(asked_before, "Add", Kind::ai_core).signature);
  if (GENERATE(true, false)) {
    std::filesystem::remove(list);
  } else {
    const auto earlier = std::filesystem::last_write_time(list);
    put(list, R"({"Add": {"other0": {}}})");
    std::filesystem::last_write_time(list, earlier + std::chrono::seconds(1));
  }
  CHECK(declared(asked_before, "Add", Kind::ai_core).signature->inputs->size() == 1);
  CHECK_FALSE(declared(asked_after, "Add", Kind::ai_core).signature);
  CHECK(conflicts(asked_after.conflicts("ascend910b")) == Names{"Add"});
}

TEST_CASE_METHOD(Sandbox, "a signature past the limit is unknown, and hides no name") {
  std::string attributes;
  for (std::size_t n = 0; n <= kMaxSignatureItems; ++n) attributes += "a,";
  put(package("mine", ""), R"({"Add": {"attr": {"list": ")" + attributes + "\"}}}");
  const Report report = gate("mine");
  CHECK(exit_code(report) == 1);
  CHECK(report.socs[0].conflicts.at(0).resolution.interfaces.match == InterfaceMatch::unknown);
}

TEST_CASE_METHOD(Sandbox, "SoCs whose entries are equal share one signature") {
  for (const char* soc : {"ascend910b", "ascend310p"}) {
    builtin("Add", soc);
    package("mine", "Add", soc);
  }
  put("mine/op_proto/inc/a.h", "REG_OP(Add).ATTR(k, Int, 0).OP_END_FACTORY_REG(Add)");
  options.socs = {"all"};
  const Report report = gate("mine");
  const auto mine = [&](std::size_t soc) {
    return report.socs.at(soc).conflicts.at(0).resolution.providers.at(0).signature;
  };
  CHECK(mine(0)->attributes->size() == 1);
  CHECK(mine(0) == mine(1));
}

TEST_CASE_METHOD(Sandbox, "a supplied signature is respelled, and counts before an interface") {
  Declaration add{"Add", Kind::ai_core, {}, Interface{7, 7, {}}};
  add.signature = {
      {{{"x", Param::required, Names{"float", "DT_BF16"}}}}, {}, {{{"eps", "Float", {}, "2.0f"}}}};
  Declaration api{"Add", Kind::aclnn};
  api.parameters = Names{"aclTensor*"};
  Inputs inputs{{}, "cann"};
  inputs.supplied = {{"mine", {add, api}}};
  const Workspace workspace = Workspace::open(inputs);
  CHECK(signature_text(declared(workspace, "Add", Kind::ai_core).signature.value()) ==
        "(x:bfloat16|float32) -> (~) [eps:float=2]");
  CHECK(declared(workspace, "Add", Kind::aclnn).parameters == api.parameters);
}

}  // namespace
}  // namespace optype_collector::testing
