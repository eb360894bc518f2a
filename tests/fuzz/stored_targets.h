#pragma once

// The properties of the readers of stored signatures.

#include <string>
#include <string_view>

#include "formats/details_line.h"
#include "formats/op_info.h"
#include "formats/prototype_file.h"
#include "model/diagnostics.h"
#include "util/text.h"

namespace optype_collector::testing {

/// A declaration's line reads back as the same line.
inline bool survives_its_line(internal::FileDeclaration declaration) {
  const std::optional<std::string> line = internal::details_line(declaration);
  if (!line) return true;
  try {
    const internal::Details again = declaration.kind == Kind::aclnn
                                        ? internal::read_parameters_line(*line)
                                        : internal::read_signature_line(*line);
    declaration.excerpts = nullptr;
    declaration.signature = again.signature;
    declaration.parameters = again.parameters;
  } catch (const internal::InputError&) {
    return false;
  }
  return internal::details_line(declaration) == line;
}

/// The input is an msOpGen prototype file, an `.ini` file, or the line of an API or an operator.
inline bool check_stored_signature(std::string_view input) {
  using namespace internal;
  Declarations found(1);
  if (starts_with(input, "[{")) {
    found = read_prototype_file(input);
  } else if (starts_with(input, "[")) {
    found = read_op_info_ini(input, Kind::ai_core);
  } else if (starts_with(input, "acl")) {
    found[0].kind = Kind::aclnn;
    found[0].parameters = read_parameters_line(input).parameters;
  } else {
    found[0].signature = read_signature_line(input).signature;
  }
  return std::all_of(found.begin(), found.end(), survives_its_line);
}

}  // namespace optype_collector::testing
