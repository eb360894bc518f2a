#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cpp/outline.h"
#include "model/api_names.h"

namespace optype_collector::internal {

constexpr std::string_view kOpAdd = "OP_ADD";
constexpr std::string_view kApiResult = "aclnnStatus";
constexpr std::string_view kAddConfig = "REGISTER_OP_AICORE_CONFIG";

/// A macro whose use may define an operator or an API.
struct Wrapper {
  enum class Form {
    calls_op_add,
    is_op_add,
    passes_op_add,
    defines_api,
    names_api,
    registers,
    adds_config
  };
  std::string name;
  Form form = Form::calls_op_add;
  bool is_beside_op_def = false;  ///< its file speaks of CANN's `OpDef`
  bool takes_api_name = false;    ///< its function is an API only if an argument names one
};

inline bool mentions(const Macro& macro, std::string_view piece) {
  return macro.body.find(piece) != std::string_view::npos;
}

/// One for each way in which the macro is a wrapper. Throws InputError.
std::vector<Wrapper> wrappers_of(const Macro& macro);

/// CANN's macros that are given an operator's name, and hide nothing.
bool is_known_macro(std::string_view name);

/// The macro that has the token as one of its arguments; empty if none has.
std::string_view macro_given(Expression tokens, std::size_t at);

/// Whether the word stands where a definition can: in no function or class, and in no value.
bool is_outermost(const CppOutline& outline, std::string_view word);

/// The token that uses the wrapper, or the name of another macro that does; empty if none.
std::string_view first_use(const Wrapper& wrapper, const CppOutline& outline, bool is_suspect,
                           const std::vector<std::string>& operators);

}  // namespace optype_collector::internal
