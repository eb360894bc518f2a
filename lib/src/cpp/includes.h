#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace optype_collector::internal {

/// A file's text, with the headers that were found for it.
struct CppFile {
  std::string text;
  std::map<std::string, const CppFile*, std::less<>> headers = {};  ///< by their quoted names
};

/// Stands for an `#include` whose code is not among the tokens.
constexpr std::string_view kUnreadInclude = "#include";

/// A file with its headers in place, before any macro is expanded. It points into their texts.
struct TranslationUnit {
  struct Token {
    std::string_view text;
    std::uint32_t line = 0;  ///< 0 in a header
    std::uint32_t branch = 0;
    bool is_spent = false;      ///< it came out of the macro that it names
    bool is_undecided = false;  ///< it names a macro that was left as it stands
  };
  /// One side of an `#if`. The first is the whole file, and an include guard makes none.
  struct Branch {
    std::size_t depth = 0;
    std::size_t end = SIZE_MAX;  ///< the token that follows it
  };
  struct Definition {
    std::string_view text;  ///< all after the name; null for an `#undef`
    std::size_t start = 0;  ///< the token that follows it
    std::uint32_t branch = 0;
  };

  std::vector<Token> tokens;
  std::vector<Branch> branches = {{}};
  std::unordered_map<std::string_view, std::vector<Definition>> macros;
  std::string unread_headers;  ///< their names, on one line
};

/// Without `with_code`, headers give only their macros. Throws InputError.
TranslationUnit read_unit(const CppFile& file, bool with_code);

}  // namespace optype_collector::internal
