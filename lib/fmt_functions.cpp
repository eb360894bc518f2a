// fmt is taken from its headers, so that it follows our string ABI. Its functions take seconds to
// compile, so only this file has them, and the library's other files see fmt as if it were built.
// They stay inline, so they clash with no fmt of a program that links us. Only
// `fmt::format` is served: the templates behind `fmt::join` and `fmt::format_to` would not link.

#define FMT_FORMAT_INL_H_  // NOLINT(readability-identifier-naming): fmt's own include guard
#include <fmt/format.h>
#undef FMT_FORMAT_INL_H_

#undef FMT_FUNC
#define FMT_FUNC __attribute__((used)) inline
#include <fmt/format-inl.h>
