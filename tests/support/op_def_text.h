#pragma once

#include <string>
#include <vector>

#include "opdef/cpp_source.h"
#include "opdef/op_definitions.h"
#include "opdef/project_macros.h"
#include "support/signature_text.h"

namespace optype_collector::testing {

/// What a project of one file declares, with its macros expanded.
inline internal::CppSource read_expanded(const std::string& text) {
  const internal::CppSource plain = internal::read_cpp_source(text);
  return internal::ProjectMacros({&plain}).read({text}, plain);
}

/// The operator `A`, with this body in its constructor.
inline internal::OpDefinition op_with(const std::string& body, const std::string& before = "",
                                      const std::string& members = "") {
  return read_expanded(before + "\nnamespace ops {\nclass A : public OpDef {\n public:\n" +
                       "explicit A(const char* name) : OpDef(name) {\n" + body + "\n}\n" + members +
                       "};\nOP_ADD(A);\n}")
      .definitions.at(0);
}

inline std::string signature_on(const internal::OpDefinition& op, const std::string& soc = "") {
  const auto found = op.socs.find(soc);
  const auto& signature = found == op.socs.end() ? op.declaration.signature : found->second;
  return signature ? internal::signature_text(*signature) : "none";
}

inline std::string apis_with(const std::string& body, const std::string& before = "") {
  std::vector<std::string> apis;
  for (const internal::FileDeclaration& api : op_with(body, before).apis)
    apis.push_back(api.name + "(" + (api.parameters ? internal::join(*api.parameters) : "~") + ")");
  return internal::join(apis, " ");
}

}  // namespace optype_collector::testing
