#include "support/generated_operator.h"

#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>

#include "support/sandbox.h"
#include "util/text.h"

namespace optype_collector::testing {
namespace {

std::string dtype_list(const Operand& operand) {
  Names names;
  for (const std::string& dtype : *operand.dtypes)
    names.push_back(dtype == "int8" ? "DT_INT8" : dtype == "int32" ? "DT_INT32" : "DT_FLOAT16");
  return "{" + internal::join(names) + "}";
}

std::string operand_call(const char* method, const Operand& operand) {
  constexpr std::array kParams = {"REQUIRED", "OPTIONAL", "DYNAMIC"};
  return fmt::format("{}(\"{}\").ParamType({}).DataType({});\n", method, operand.name,
                     kParams.at(static_cast<std::size_t>(*operand.param)), dtype_list(operand));
}

const char* type_word(const Attribute& attribute) {
  return attribute.type == "int" ? "Int" : "Float";
}

std::string op_def_of(const std::string& name, const GeneratedDefinition& definition) {
  std::string body;
  for (const Operand& each : *definition.signature.inputs)
    body += operand_call("this->Input", each);
  for (const Operand& each : *definition.signature.outputs)
    body += operand_call("this->Output", each);
  for (const Attribute& each : *definition.signature.attributes) {
    body += fmt::format("this->Attr(\"{}\").AttrType({}).{}({});\n", each.name,
                        each.default_value ? "OPTIONAL" : "REQUIRED", type_word(each),
                        each.default_value.value_or(""));
  }
  for (const std::string& soc : definition.socs) {
    const bool overrides = definition.override_of_first_input && soc != definition.socs.front();
    if (overrides) {
      Operand input = *definition.override_of_first_input;
      input.name = definition.signature.inputs->front().name;
      body += "OpAICoreConfig config;\n" + operand_call("config.Input", input);
    }
    body += fmt::format("this->AICore().AddConfig(\"{}\"{});\n", soc, overrides ? ", config" : "");
  }
  return fmt::format(
      "class {0} : public OpDef {{\n public:\n{0}(const char* n) : OpDef(n) {{\n{1}}}\n}};\n"
      "OP_ADD({0});\n",
      name, body);
}

/// One that a build generates names no dtypes.
std::string reg_op_of(const std::string& name, const Signature& signature, bool is_generated) {
  std::string text = "REG_OP(" + name + ")\n";
  const auto add_operand = [&](const Operand& each, const char* optional, const char* kind) {
    text += fmt::format(
        ".{}{}({}, {})\n",
        each.param == Param::dynamic    ? "DYNAMIC_"
        : each.param == Param::optional ? optional
                                        : "",
        kind, each.name,
        is_generated ? "ge::TensorType::ALL()" : "TensorType(" + dtype_list(each) + ")");
  };
  for (const Operand& each : *signature.inputs) add_operand(each, "OPTIONAL_", "INPUT");
  for (const Operand& each : *signature.outputs) add_operand(each, "", "OUTPUT");
  for (const Attribute& each : *signature.attributes) {
    text +=
        each.default_value
            ? fmt::format(".ATTR({}, {}, {})\n", each.name, type_word(each), *each.default_value)
            : fmt::format(".REQUIRED_ATTR({}, {})\n", each.name, type_word(each));
  }
  return text + ".OP_END_FACTORY_REG(" + name + ")\n";
}

nlohmann::json list_entry_of(const GeneratedDefinition& definition, const std::string& soc) {
  Signature signature = definition.signature;
  if (definition.override_of_first_input && soc != definition.socs.front()) {
    Operand& first = signature.inputs->front();
    first = {first.name, definition.override_of_first_input->param,
             definition.override_of_first_input->dtypes};
  }
  nlohmann::json entry;
  for (const auto& [stem, operands] :
       {std::pair("input", *signature.inputs), std::pair("output", *signature.outputs)}) {
    for (std::size_t at = 0; at < operands.size(); ++at) {
      entry[stem + std::to_string(at)] = {{"name", operands[at].name},
                                          {"paramType", name_of(*operands[at].param)},
                                          {"dtype", internal::join(*operands[at].dtypes, ",")}};
    }
  }
  Names attributes;
  for (const Attribute& each : *signature.attributes) {
    attributes.push_back(each.name);
    nlohmann::json& fields = entry["attr_" + each.name];
    fields = {{"type", each.type}, {"paramType", each.default_value ? "optional" : "required"}};
    // A list keeps six digits.
    if (each.default_value)
      fields["defaultValue"] = fmt::format("{:g}", std::stod(*each.default_value));
  }
  entry["attr"]["list"] = internal::join(attributes, ",");
  return entry;
}

}  // namespace

Operand OperatorGenerator::operand(const char* stem) {
  const std::array<Names, 3> dtypes = {{{"float16"}, {"float16", "int32"}, {"int32", "int8"}}};
  return {stem + std::to_string(next_number_++), static_cast<Param>(below(3)), dtypes.at(below(3))};
}

Attribute OperatorGenerator::attribute() {
  Attribute made{"a" + std::to_string(next_number_++), below(2) == 0 ? "int" : "float"};
  if (below(3) != 0)
    made.default_value = std::to_string(below(50)) + (made.type == "int" ? "" : ".1234567");
  return made;
}

void OperatorGenerator::change(Signature& signature) {
  std::vector<Operand>& operands = below(2) == 0 ? *signature.inputs : *signature.outputs;
  std::vector<Attribute>& attributes = *signature.attributes;
  Operand& chosen = operands[below(operands.size())];
  const std::size_t place = below(attributes.size());
  const std::string name = attributes[place].name;
  switch (below(7)) {
    case 0:
      return operands.push_back(operand("more"));
    case 1:
      return std::swap(chosen, operands.front());
    case 2:
      chosen.param = operand("").param;
      return;
    case 3:
      chosen.dtypes = operand("").dtypes;
      return;
    case 4:
      attributes.insert(attributes.begin() + static_cast<std::ptrdiff_t>(place), attribute());
      return;
    case 5:
      return std::swap(attributes[place], attributes.back());
    default:
      (attributes[place] = attribute()).name = name;
  }
}

GeneratedOperator OperatorGenerator::make(const std::string& name, bool may_have_two_definitions) {
  GeneratedDefinition first{
      {{{operand("x"), operand("x")}}, {{operand("y")}}, {{attribute(), attribute()}}},
      {"ascend910b"}};
  if (below(3) != 0) first.socs.emplace_back("ascend310p");
  if (below(2) == 0) first.override_of_first_input = operand("");
  GeneratedOperator op{name, {first}};
  if (below(2) == 0) change(op.reg_op.emplace(first.signature));
  if (may_have_two_definitions && below(3) == 0)
    change(op.definitions.emplace_back(first).signature);
  return op;
}

void write_source(const std::string& folder, const GeneratedOperator& op) {
  for (std::size_t at = 0; at < op.definitions.size(); ++at)
    put(fmt::format("{}/{}/v{}/def.cpp", folder, op.name, at),
        op_def_of(op.name, op.definitions[at]));
  if (op.reg_op) put(folder + "/" + op.name + "/proto.h", reg_op_of(op.name, *op.reg_op, false));
}

void write_build(const std::string& package, const GeneratedOperator& op) {
  for (std::size_t at = 0; at < op.definitions.size(); ++at) {
    const GeneratedDefinition& definition = op.definitions[at];
    for (const std::string& soc : definition.socs) {
      put(fmt::format("{}/op_impl/ai_core/tbe/config/{}/{}{}.json", package, soc, op.name, at),
          nlohmann::json{{op.name, list_entry_of(definition, soc)}}.dump());
    }
    put(fmt::format("{}/op_proto/inc/{}{}.h", package, op.name, at),
        reg_op_of(op.name, op.reg_op.value_or(definition.signature), !op.reg_op));
  }
}

}  // namespace optype_collector::testing
