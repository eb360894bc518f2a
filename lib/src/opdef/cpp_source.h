#pragma once

// One reading of a source file: its operators, its APIs, and what may hide either.

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/declarations.h"
#include "opdef/api_definitions.h"
#include "opdef/hidden_names.h"
#include "opdef/op_definitions.h"
#include "opdef/words_of_interest.h"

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
  Declarations prototypes;  ///< each `REG_OP`, whether or not the project ships it
  /// The operators that are defined for the graph engine: each `REG_AUTO_MAPPING_OP`. A Python file
  /// is held in a `CppSource` too, and then this has what `read_python_operators` finds in it.
  Declarations graph_operators;
  Declarations apis;                  ///< aclnn APIs that are defined here, and can be exported
  Declarations registrations;         ///< each `IMPL_OP…`
  std::vector<NameOnLine> tilings;    ///< the registrations that are for tiling
  std::vector<NameOnLine> api_calls;  ///< the first call of each API through a macro
  std::vector<QualifiedApi> qualified_apis;
  /// Its namespaces in CamelCase, if it declares an API with no body. See `QualifiedApi`.
  std::vector<std::string> api_namespaces;
  std::vector<AddedConfig> configs;
  std::vector<HiddenName> hidden;

  // These say whether the file must be read again, with its macros expanded.
  std::vector<std::pair<std::string, std::string>> macros;  ///< each name, and all that follows it
  std::vector<NameOnLine> lists;  ///< the files in quotes that it includes, other than headers
  bool has_includes = false;      ///< it includes a header of the project
  /// A macro may complete a declaration. It is given the name of a declaring macro or of an API, as
  /// in `APPLY(OP_ADD, Add)`, or it follows an API's parameters and may be the body.
  bool passes_names = false;
  bool is_never_included = false;  ///< it is compiled by itself, so no other file sees its macros
  /// It lies in a folder such as `tests`, so it declares nothing, and only its macros count.
  bool is_in_skipped_folder = false;
  /// It has an `OP_ADD` or a `REG_AUTO_MAPPING_OP`, whether or not the name could be read.
  bool has_op_add = false;
  WordSketch words = 0;  ///< its words of interest

  std::size_t text_hash = 0;  ///< of the file and of the headers that were read with it
  std::size_t items = 0;      ///< how many words and macros were read; in most files, none
};

/// Each name that the file declares, of any kind.
std::vector<NameOnLine> names_in(const CppSource& source);

/// What the reader is told of a text that is an expansion.
struct Expanded {
  std::vector<std::uint32_t> lines = {};     ///< as in `Expansion`
  std::set<std::string_view> macros = {};    ///< the macros that were left unexpanded
  std::set<std::string_view> wrappers = {};  ///< the wrappers that stand with no arguments
};

/// Reads the text as it stands. It lexes only as far as there are words of interest or macros.
/// Throws InputError.
CppSource read_cpp_source(std::string_view text, const Expanded& expanded = {});

}  // namespace optype_collector::internal
