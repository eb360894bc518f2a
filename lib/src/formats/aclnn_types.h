#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace optype_collector::internal {

/// The `ACLNNTYPE`s that CMake code gives an operator, as `aclnn_exclude` in
/// `add_modules_sources(OPTYPE mat_mul ACLNNTYPE aclnn_exclude)`. CMake names an operator as its
/// definition's file does, so `definition` is the name of that file, such as `mat_mul_def.cpp`.
/// A type is an empty string if it cannot be told whether it is this operator's.
std::vector<std::string> read_aclnn_types(std::string_view cmake, std::string_view optype,
                                          std::string_view definition);

/// Whether those types surely keep the build from generating the operator's public APIs.
bool rules_out_public_apis(const std::vector<std::string>& types);

}  // namespace optype_collector::internal
