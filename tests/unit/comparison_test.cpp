#include <functional>

#include "model/difference.h"
#include "optype_collector/resolution.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

using Aspects = std::vector<Aspect>;

Signature gate_signature() {
  return {{{{"x", Param::required, Names{"float16", "float32"}},
            {"bias", Param::optional, Names{"float32"}}}},
          {{{"y", Param::required, Names{"float32"}}}},
          {{{"k", "int", false}, {"eps", "float", true, "1e-06"}}}};
}

Provider provider_of(const std::string& package, const std::optional<Signature>& signature,
                     const std::optional<Parameters>& parameters = {}) {
  Provider provider;
  provider.package = package;
  provider.kind = signature ? Kind::ai_core : Kind::aclnn;
  if (signature) provider.signature = std::make_shared<Signature>(*signature);
  if (parameters) provider.parameters = std::make_shared<Parameters>(*parameters);
  return provider;
}

Names phrases(const Provider& mine, const Provider& theirs) {
  const InterfaceComparison result = compare_interfaces({mine, theirs});
  Names found;
  for (std::size_t at = 0; at < result.differences.size(); ++at)
    found.push_back(name_of(result.details->at(at).aspect) + (": " + result.differences[at]));
  return found;
}

Names against_gate(const std::function<void(Signature&)>& change) {
  Signature mine = gate_signature();
  const Signature theirs = gate_signature();
  change(mine);
  return phrases(provider_of("A", mine), provider_of("B", theirs));
}

TEST_CASE("inputs and outputs differ in number, param and order, but not in names") {
  CHECK(against_gate([](Signature& s) { s.inputs->front().name = "self"; }).empty());
  CHECK(against_gate([](Signature& s) { s.inputs->pop_back(); }) ==
        Names{"inputs: inputs: 1 in A, 2 in B (only B has bias)"});
  CHECK(against_gate([](Signature& s) { std::swap(s.inputs->front(), s.inputs->back()); }) ==
        Names{"inputs: inputs stand in another order: (bias, x) in A, (x, bias) in B"});
  CHECK(against_gate([](Signature& s) { s.outputs->front().param = Param::dynamic; }) ==
        Names{"outputs: output 1 (y) is dynamic in A, required in B"});
}

TEST_CASE("a name that has moved is a difference, even if its neighbour has a new one") {
  CHECK(against_gate([](Signature& s) {
          s.inputs->front().name = "Bias";
          s.inputs->back().name = "self";
        }) == Names{"inputs: Bias is input 1 in A, 2 in B"});
}

TEST_CASE_METHOD(Sandbox, "each definition of a name in one package is compared") {
  builtin_headers();
  options.mode = Mode::check;
  std::string longer = op_def("Add");
  longer.insert(longer.find("this->Output"), R"(this->Input("more"); )");
  const bool is_first = GENERATE(true, false);
  put(is_first ? "repo/a.cpp" : "repo/z.cpp", longer);
  put("repo/m.cpp", op_def("Add"));
  package("repo/out/own", "Add");
  put("repo/CMakePresets.json",
      R"({"configurePresets": [{"cacheVariables": {"vendor_name": "own"}}]})");
  const Report report = gate("repo");
  CHECK(report.socs.at(0).conflicts.at(0).resolution.interfaces.differing ==
        Aspects{Aspect::inputs});
  CHECK(conflict_groups(report.socs[0]).size() ==
        2);  // Either definition may be the one that was built.

  package("dist/m/mine", "Add");
  put(package(is_first ? "dist/a/mine" : "dist/z/mine", "Add"), R"({"Add": {"output0": {}}})");
  CHECK(gate("dist").socs.at(0).conflicts.at(0).resolution.interfaces.differing ==
        Aspects{Aspect::inputs});
}

TEST_CASE_METHOD(Sandbox, "a source's own REG_OP is compared beside its OpDef") {
  put("repo/a.cpp", op_def("Add") +
                        "REG_OP(Add).INPUT(x, \"T\").OUTPUT(y, \"T\").ATTR(alpha, Int, "
                        "1).OP_END_FACTORY_REG(Add)");
  CHECK(gate("repo").socs.at(0).conflicts.at(0).resolution.interfaces.differing ==
        Aspects{Aspect::attributes});
}

TEST_CASE("attributes differ in names, order and types") {
  CHECK(against_gate([](Signature& s) { s.attributes->front().name = "n"; }) ==
        Names{"attributes: attributes in A but not in B: n",
              "attributes: attributes in B but not in A: k"});
  CHECK(against_gate([](Signature& s) { s.attributes->front().type = "listInt"; }) ==
        Names{"attributes: attribute k is listInt in A, int in B"});
  const bool has_order = GENERATE(true, false);
  CHECK(against_gate([&](Signature& s) {
          std::swap(s.attributes->front(), s.attributes->back());
          s.has_attribute_order = has_order;
        }).size() == (has_order ? 1 : 0));
}

TEST_CASE("defaults and dtypes differ without breaking, and are told last") {
  CHECK(against_gate([](Signature& s) {
          s.inputs->front().dtypes = Names{"bfloat16", "float32"};
          s.attributes->back().default_value = "0.5";
          s.attributes->push_back({"more"});
        }) == Names{"attributes: attributes in A but not in B: more",
                    "defaults: the default of eps is 0.5 in A, 1e-06 in B",
                    "dtypes: input 1 (x) can be bfloat16 only in A, and float16 only in B"});
  CHECK(against_gate([](Signature& s) { s.attributes->front().has_default = true; }) ==
        Names{"defaults: the default of k is set in A, none in B"});
}

TEST_CASE("what one side does not know is neither compared nor different") {
  const Signature theirs = gate_signature();
  const Signature mine{std::vector<Operand>(2), {}, {{{"k"}, {"eps", "", true}}}};
  const InterfaceComparison result =
      compare_interfaces({provider_of("A", mine), provider_of("B", theirs)});
  CHECK(result.unread == Aspects{Aspect::attributes, Aspect::defaults, Aspect::dtypes,
                                 Aspect::inputs, Aspect::outputs});
  CHECK(result.compared == Aspects{Aspect::attributes, Aspect::inputs});
  CHECK(result.differences.empty());
}

TEST_CASE("an API's difference is told by its place") {
  const Parameters theirs = {"aclTensor*", "int64_t", "aclTensor*"};
  const auto against = [&](const Parameters& mine) {
    return phrases(provider_of("A", {}, mine), provider_of("B", {}, theirs));
  };
  CHECK(against(theirs).empty());
  CHECK(against({"aclTensor*", "long", "aclTensor*"}).empty());
  CHECK(against({"aclTensor*", "double", "int64_t", "aclTensor*"}) ==
        Names{"api: API parameters: 4 in A, 3 in B; only A has (double) at place 2"});
  CHECK(against({"aclTensor*", "bool", "aclTensor*"}) ==
        Names{"api: API parameters: from place 2 they are (bool) in A, (int64_t) in B"});
}

TEST_CASE("two later packages are compared in what the first does not know") {
  std::vector<Provider> providers(3);
  for (std::size_t index = 0; index < providers.size(); ++index) {
    Signature signature = gate_signature();
    signature.attributes->back().default_value = std::to_string(index);
    if (index == 0) signature.attributes.reset();
    providers[index].package_index = index;
    providers[index].signature = std::make_shared<Signature>(signature);
  }
  CHECK(compare_interfaces(providers).differing == Aspects{Aspect::defaults});
}

}  // namespace
}  // namespace optype_collector::testing
