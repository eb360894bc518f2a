#pragma once

// The tables of what the reader knows of CANN: the macros that declare a name, and the methods of
// its class `OpDef`.

#include <array>
#include <string_view>

#include "cpp/tokens.h"

namespace optype_collector::internal {

/// What a macro of CANN does with the name that it is given.
enum class WordRole {
  none,
  op_add,        ///< defines an operator from the `OpDef` class of that name
  prototype,     ///< declares its prototype
  tiling,        ///< registers its tiling function
  registration,  ///< registers another function of it
  auto_mapping,  ///< defines an operator for the graph engine
  config,        ///< adds a SoC to it
};

/// A string that makes a word worth reading.
struct WordForm {
  std::string_view text;  ///< a whole word; for WordRole::none, any part of one
  /// Two letters of the text that are rare in C++. A file is searched for these pairs first.
  std::string_view pair;
  WordRole role = WordRole::none;
};

constexpr std::string_view kRegistrationStart = "IMPL_OP";
/// How the paths of the headers start that define `OpDef`.
constexpr std::string_view kOpDefHeaders = "register/op_def";

/// A file with none of these costs only one quick pass.
inline constexpr std::array kWordForms = {
    // The first three find macros whose names suggest a wrapper, such as `ADD_OP`.
    WordForm{"_OP", "OP"},
    WordForm{"OPDEF", "OP"},
    WordForm{"OP_DEF", "OP"},
    WordForm{"OpDef", "pD"},
    WordForm{kOpDefHeaders, "r/"},
    WordForm{"aclnn", "ln"},
    WordForm{"GetWorkspaceSize", "tW"},
    WordForm{"OP_A", "OP"},
    WordForm{"OP_ADD", "OP", WordRole::op_add},
    WordForm{"REG_OP", "OP", WordRole::prototype},
    WordForm{"IMPL_OP", "OP", WordRole::tiling},
    WordForm{"IMPL_OP_OPTILING", "OP", WordRole::tiling},
    WordForm{"IMPL_OP_INFERSHAPE", "OP", WordRole::registration},
    WordForm{"REG_AUTO_MAPPING_OP", "OP", WordRole::auto_mapping},
    WordForm{"REGISTER_OP_AICORE_CONFIG", "OP", WordRole::config},
};

/// The macros that stand in a `REG_OP` chain. A project's tests may redefine them, so they are
/// never expanded.
inline constexpr std::array<std::string_view, 12> kPrototypeClauses = {
    "INPUT",          "OPTIONAL_INPUT", "DYNAMIC_INPUT",        "OUTPUT",
    "DYNAMIC_OUTPUT", "ATTR",           "REQUIRED_ATTR",        "DATATYPE",
    "GRAPH",          "DYNAMIC_GRAPH",  "INFER_SHAPE_AND_TYPE", "OP_END_FACTORY_REG"};

/// What a method of an `OpDef`, or of one of its parts, does.
enum class Effect {
  unknown,
  none,
  // `draft_builder.cpp` applies these.
  input,
  output,
  attribute,
  ai_core,
  ai_cpu,
  other_part,
  add_config,
  set_tiling,
  // `op_draft.cpp` applies these to an input, an output or an attribute.
  param,
  dtypes,
  dtype_list,
  follow,
  to,
  version,
  scalar,
  scalar_list,
  value_depend,
  value,
};

/// Whether a call is surely made, and only once. In a branch, a loop or an `#if` it is not.
enum class Certainty { sure, unsure };

/// A method of `OpDef`, or of one of its parts.
struct MethodForm {
  std::string_view name;
  Effect effect = Effect::none;
  /// It can add a SoC or an API, so a macro that holds it must be expanded.
  bool adds_names = false;
};

inline constexpr std::array kMethodForms = {
    MethodForm{"Input", Effect::input},
    MethodForm{"Output", Effect::output},
    MethodForm{"Attr", Effect::attribute},
    MethodForm{"ParamType", Effect::param},
    MethodForm{"AttrType", Effect::param},
    MethodForm{"DataType", Effect::dtypes},
    MethodForm{"DataTypeList", Effect::dtype_list},
    MethodForm{"Format"},
    MethodForm{"UnknownShapeFormat"},
    MethodForm{"AutoContiguous"},
    MethodForm{"Follow", Effect::follow},
    MethodForm{"To", Effect::to},
    MethodForm{"Version", Effect::version, true},
    MethodForm{"Scalar", Effect::scalar},
    MethodForm{"ScalarList", Effect::scalar_list},
    MethodForm{"ValueDepend", Effect::value_depend, true},
    MethodForm{"Int", Effect::value},
    MethodForm{"Float", Effect::value},
    MethodForm{"Bool", Effect::value},
    MethodForm{"String", Effect::value},
    MethodForm{"ListInt", Effect::value},
    MethodForm{"ListFloat", Effect::value},
    MethodForm{"ListBool", Effect::value},
    MethodForm{"ListListInt", Effect::value},
    MethodForm{"AICore", Effect::ai_core},
    MethodForm{"AICPU", Effect::ai_cpu},
    MethodForm{"HostCPU", Effect::other_part},
    MethodForm{"MC2", Effect::other_part},
    MethodForm{"AddConfig", Effect::add_config, true},
    MethodForm{"SetTiling", Effect::set_tiling},
    MethodForm{"SetInferShape"},
    MethodForm{"SetInferShapeRange"},
    MethodForm{"SetInferDataType"},
    MethodForm{"SetCheckSupport"},
    MethodForm{"SetOpSelectFormat"},
    MethodForm{"SetOpSupportInfo"},
    MethodForm{"ExtendCfgInfo"},
    MethodForm{"Comment"},
    MethodForm{"FormatMatchMode"},
    MethodForm{"EnableFallBack"},
};

/// The role of one of CANN's declaring macros; `none` for any other word. Those that start with
/// `IMPL_OP` are too many to list, so one that is not listed is a registration.
WordRole role_of(std::string_view word);

/// `Effect::unknown` if the method is not in `kMethodForms`.
Effect effect_of(std::string_view method);

/// Whether a call by this name is known to change only what it is given: it logs, is a keyword, or
/// is of the standard library. Any other name may be a macro from a header that we lack.
bool is_harmless_call(std::string_view name);

/// Whether it includes a header in quotes. CANN's own definition of `OpDef` is never read, even if
/// the project has a copy or a stub of it.
bool is_own_include(const Directive& directive);

}  // namespace optype_collector::internal
