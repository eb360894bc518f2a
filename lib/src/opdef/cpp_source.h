#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/file_declaration.h"
#include "opdef/api_definitions.h"
#include "opdef/macro_defences.h"
#include "opdef/op_definitions.h"

namespace optype_collector::internal {

struct NameOnLine {
  std::string name;
  std::uint32_t line = 0;
};

/// A `REGISTER_OP_AICORE_CONFIG`, which gives a SoC to an operator of any file.
struct AddedConfig {
  std::string optype;
  std::string soc;  ///< empty if it is unknown
};

/// What one C++ file of a checkout says about operators.
struct CppSource {
  std::vector<OpDefinition> definitions;
  Declarations prototypes;              ///< each `REG_OP`, whether or not the project ships it
  Declarations apis;                    ///< aclnn APIs that are defined here, and can be exported
  Declarations registrations;           ///< each `IMPL_OP…`
  std::vector<NameOnLine> tilings;      ///< those of them that register tiling
  std::vector<NameOnLine> auto_mapped;  ///< each `REG_AUTO_MAPPING_OP`
  std::vector<NameOnLine> api_calls;    ///< the first call of each API through a macro
  std::vector<QualifiedApi> qualified_apis;
  std::vector<std::string> api_namespaces;  ///< in CamelCase, if it declares an API with no body
  std::vector<AddedConfig> configs;
  WordSketch words;
  MacroFacts macros;
  std::vector<HiddenDefinition> hidden;
};

/// Lexes only if the text holds a word of interest. Throws InputError.
CppSource read_cpp_source(std::string_view text);

/// How many things it holds. Most files have none.
std::size_t item_count(const CppSource& source);

}  // namespace optype_collector::internal
