#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "optype_collector/resolution.h"

namespace optype_collector::internal {

// Lists, `.ini` files, prototypes and C++ each spell a signature in their own way. Every reader
// passes what it finds through these, so that equal things are equal strings.

/// `float`, `fp32` and `DT_FLOAT` each give `float32`. The result is sorted and has no repeats.
/// Blank items are passed over. Nothing if no item is left, or if one is no dtype.
std::optional<std::vector<std::string>> dtypes_named(const std::vector<std::string_view>& items);

/// The same for a comma list.
std::optional<std::vector<std::string>> dtypes_listed(std::string_view list);

/// `ListInt`, `list_int` and `listInt` each give `listInt`. Empty if it is no type.
std::string attribute_type_named(std::string_view name);

/// The one spelling of a literal of this type: `2.0f` gives `2`, a bool's `0` gives `false`,
/// `{1,2}` gives `[1, 2]`, `DT_INT8` gives its number, and a string loses its quotes. Nothing if it
/// is no such literal.
std::optional<std::string> default_spelling(std::string_view type, std::string_view literal);

/// What a build's list keeps of a result of `default_spelling`: six digits of a float.
std::string listed_default(std::string_view type, const std::string& value);

/// Whether two such results are one value. A value equals what a list keeps of it.
bool are_equal_defaults(std::string_view type, const std::string& left, const std::string& right);

/// One spelling for each integer type of 64-bit Linux: `int` gives `int32_t`.
std::string parameter_type_spelling(std::string_view type);

/// Throws InputError if these are too many inputs, outputs or attributes.
void check_signature_size(std::size_t items);

/// The signature as far as an `Interface` tells it: the numbers of inputs and outputs, and the
/// names of the attributes in no order.
Signature signature_of(const Interface& interface);

/// The same by kind. A prototype's `Interface` tells only its attributes, and that of any other
/// kind but AI Core tells nothing.
std::optional<Signature> signature_of(const Interface& interface, Kind kind);

/// The `Interface` of a signature; nothing unless its inputs, outputs and attributes are all known.
std::optional<Interface> interface_of(const Signature& signature);

}  // namespace optype_collector::internal
