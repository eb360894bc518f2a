#include "model/declarations.h"

#include "model/signature_spelling.h"

namespace optype_collector::internal {
namespace {

void respell(std::vector<Operand>& operands) {
  for (Operand& each : operands) {
    if (each.dtypes) each.dtypes = dtypes_named({each.dtypes->begin(), each.dtypes->end()});
  }
}

void respell(std::vector<Attribute>& attributes) {
  for (Attribute& each : attributes) {
    each.type = attribute_type_named(each.type);
    if (!each.default_value) continue;
    each.has_default = true;
    if (each.type != "str") each.default_value = default_spelling(each.type, *each.default_value);
  }
}

}  // namespace

FileDeclaration supplied_declaration(const Declaration& supplied) {
  FileDeclaration declaration{supplied.name, supplied.kind,
                              static_cast<std::uint32_t>(supplied.location.line)};
  std::optional<Signature> signature = supplied.signature;
  if (signature) {
    if (signature->inputs) respell(*signature->inputs);
    if (signature->outputs) respell(*signature->outputs);
    if (signature->attributes) respell(*signature->attributes);
  } else if (supplied.interface) {
    signature = signature_of(*supplied.interface, supplied.kind);
  }
  declaration.signature = shared(std::move(signature));
  declaration.parameters = shared(supplied.parameters);
  return declaration;
}

}  // namespace optype_collector::internal
