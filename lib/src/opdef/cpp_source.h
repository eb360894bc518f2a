#pragma once

// One reading of a source file: its operators, its APIs, and what may hide either.

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "cpp/outline.h"
#include "model/declarations.h"
#include "opdef/forms.h"

namespace optype_collector::internal {

/// An operator that `OP_ADD` registers.
struct OpDefinition {
  FileDeclaration declaration;  ///< as AI Core or AI CPU
  /// Its SoCs, each with the signature under its config. Empty means every SoC.
  std::map<std::string, std::shared_ptr<const Signature>> socs = {};
  Declarations apis = {};       ///< those that the build generates
  bool has_public_apis = true;  ///< false if its CMake file keeps the build from generating those
  bool may_set_tiling = true;   ///< false if its class is seen whole, and has no `SetTiling`
  bool is_seen_whole = false;   ///< false if another file may add inputs or attributes
  std::uint32_t unread_version_line = 0;
};

/// Gives the line of a token in its file, or 0 if it is a header's.
using LineFinder = std::function<std::uint32_t(std::string_view token)>;

/// Fills in each definition, which has a name and a line, from its class. Throws InputError.
void describe_definitions(const CppOutline& outline, const CppConstants& constants,
                          const LineFinder& line_of, std::vector<OpDefinition>& definitions);

// These add what another reading of the file gave. What the two disagree on is unknown.

void unite(OpDefinition& definition, OpDefinition other);
void unite(Declarations& declarations, Declarations others);

/// Reads on from a function's name, and says whether parameters follow, and then a body or the
/// attribute `alias`. Throws InputError.
bool has_body(CppTokens tokens);

/// A quick test of whether a function that is defined at one of these names, which are in the order
/// of the text, could be `static` or a member.
bool may_have_private_apis(std::string_view text, const std::vector<std::string_view>& names);

/// The definition of `Qualifier::aclnn…`, which is an API if a header makes that a namespace.
struct QualifiedApi {
  std::string qualifier;
  FileDeclaration api;
};

/// Removes the APIs that no library can export, since they are `static` or members of a class.
/// `names` are their places in the text. Returns those that only look like members: classes are in
/// CamelCase, and namespaces seldom are.
std::vector<QualifiedApi> drop_private_apis(const CppOutline& outline,
                                            const std::vector<std::string_view>& names,
                                            Declarations& apis);

/// The namespaces of the text whose names look like a class's. Throws InputError.
std::vector<std::string> camel_case_namespaces(std::string_view text);

/// A use of a macro that may declare a name, and was not expanded.
struct HiddenName {
  std::uint32_t line = 0;
  std::string macro;
  std::string sign;                  ///< as in "The macro X <sign>"
  std::string unless_operator = {};  ///< it hides nothing if the project has this `OP_ADD`
};

/// Goes by whole parts of the name, since CANN's own `IMPL_OP_DEFAULT` defines no operator.
bool sounds_like_wrapper(std::string_view word);

/// Whether a word of interest that is none of CANN's macros or APIs may show a hidden name.
bool is_suspect(std::string_view text, std::string_view word);

/// Reads on from an argument, and says whether a body follows its call. Throws InputError.
bool is_in_head(CppTokens tokens);

// Projects have arithmetic called `OP_ADD`, which takes two arguments, in a function or a value.
// The word is CANN's if either of these holds.

bool stands_as_definition(const CppOutline& outline, std::string_view word);
bool speaks_of_op_def(std::string_view text);

/// Judges the suspects, which are words of the text. `wrappers` stand in it with no arguments.
/// `has_header` says that it includes CANN's `op_def` headers.
std::vector<HiddenName> find_hidden_names(const CppOutline& outline, const LineFinder& line_of,
                                          std::vector<std::string_view> suspects,
                                          const std::set<std::string_view>& wrappers,
                                          bool has_header, bool has_definitions);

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
  Declarations prototypes;            ///< each `REG_OP`, whether or not the project ships it
  Declarations graph_operators;       ///< each `REG_AUTO_MAPPING_OP`, or Python's like of it
  Declarations apis;                  ///< aclnn APIs that are defined here, and can be exported
  Declarations registrations;         ///< each `IMPL_OP…`
  std::vector<NameOnLine> tilings;    ///< those of them that register tiling
  std::vector<NameOnLine> api_calls;  ///< the first call of each API through a macro
  std::vector<QualifiedApi> qualified_apis;
  std::vector<std::string> api_namespaces;  ///< in CamelCase, if it declares an API with no body
  std::vector<AddedConfig> configs;
  std::vector<HiddenName> hidden;

  // These say whether the file must be read again, with its macros expanded.
  std::vector<std::pair<std::string, std::string>> macros;  ///< each name, and all that follows it
  std::vector<NameOnLine> lists;  ///< the files in quotes that it includes, other than headers
  bool has_includes = false;
  bool passes_names = false;    ///< it gives a macro the name of a declaring macro, or of an API
  bool keeps_wrappers = false;  ///< it is compiled by itself, so other files lack its wrappers
  bool is_lent = false;         ///< it lies in a skipped folder
  bool has_op_add = false;  ///< or its like for the graph engine, whether or not the name was read
  WordSketch words = 0;

  std::size_t text_hash = 0;  ///< of the file and of the headers that were read with it
  std::size_t items = 0;      ///< how many words and macros were read; in most files, none
};

/// Each name that it declares, of any kind.
std::vector<NameOnLine> names_in(const CppSource& source);

/// What the reader is told of a text that is an expansion.
struct Expanded {
  std::vector<std::uint32_t> lines = {};     ///< as in `Expansion`
  std::set<std::string_view> macros = {};    ///< those that are left in it
  std::set<std::string_view> wrappers = {};  ///< those that stand in it with no arguments
};

/// Reads the text as it stands. It lexes only as far as there are words of interest or macros.
/// Throws InputError.
CppSource read_cpp_source(std::string_view text, const Expanded& expanded = {});

}  // namespace optype_collector::internal
