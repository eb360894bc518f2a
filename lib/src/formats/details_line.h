#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/declarations.h"

namespace optype_collector::internal {

// How snapshots and the catalog store a declaration's details: as one line of plain ASCII.
//
//   x:f16,f32 bias?:^ rest* -> y:bf16 ; k:int eps:float=1e-06 axes:listInt=[0,1]
//
// That is the inputs, the outputs and, if there are any, the attributes. `?` stands for any of the
// three that is unknown, and `;~` starts attributes that are in no order.
//
// After an operand's name, `?` is optional, `*` dynamic and `~` unknown. `-` is a name that is
// unknown. Its dtypes follow if they are known, and `^` repeats the last ones. After an attribute's
// type, `=?` is a default that is unknown, and `~` says that it may or may not have one.
//
// An API's line is its parameter types, with commas between. In both, `%20` is the byte 0x20.

/// The line for a declaration; nothing if its details are unknown.
std::optional<std::string> details_line(const FileDeclaration& declaration);

/// Reads the line of an operator or a prototype. Throws InputError.
Details read_signature_line(std::string_view line);
/// Reads the line of an API. Throws InputError.
Details read_parameters_line(std::string_view line);

}  // namespace optype_collector::internal
