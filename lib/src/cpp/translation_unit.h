#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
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
  bool lacks_header = false;  ///< one that it includes in quotes was not found
  std::size_t text_hash = 0;
};

/// Stands for an `#include` whose code is not among the tokens.
constexpr std::string_view kUnreadInclude = "#include";

/// A file with its headers in place, before any macro is expanded. It points into their texts.
struct TranslationUnit {
  struct Token {
    std::string_view text;
    std::uint32_t line = 0;          ///< 0 in a header
    std::uint32_t branch = 0;        ///< into `branches`
    bool is_self_reference = false;  ///< it came out of the macro that it names, and so stays
    bool is_undecided = false;       ///< it names a macro that was left as it stands
    bool may_be_macro = false;       ///< it is in capitals, and a missing header may define it
    bool is_guess = false;           ///< it was pasted together from such a word
  };
  /// One side of an `#if`. The first is the whole file, and an include guard makes none.
  struct Branch {
    std::size_t depth = 0;
    std::size_t end = SIZE_MAX;  ///< the token that follows it
    std::string_view condition = {};
    std::uint32_t outer = 0;  ///< the branch around it
    std::uint32_t first = 0;  ///< the first side of its `#if`
    std::uint32_t sides = 0;  ///< of a first side: how many its `#if` has, if one is an `#else`
  };
  /// One `#define`, `#undef` or `pop_macro`.
  struct Definition {
    std::string_view text;  ///< all after the name; null for an `#undef`
    std::size_t start = 0;  ///< the token that follows it
    std::uint32_t branch = 0;
    std::size_t restored = SIZE_MAX;  ///< for a `pop_macro`, how many definitions precede its push
  };

  std::vector<Token> tokens;
  std::vector<Branch> branches = {{}};
  std::unordered_map<std::string_view, std::vector<Definition>> macros;
  std::string unread_headers;  ///< their names, on one line
  bool lacks_header = false;
  /// Set if the file includes a list that was not read, while a wrapper is defined. It has the name
  /// of that wrapper, and the line of the first such `#include`.
  Token unread_list = {};
  /// Set if the file defines a wrapper that nothing uses, and then includes a header that is
  /// missing. It has the name of that wrapper, and the line of the `#include`.
  Token unused_wrapper = {};
};

}  // namespace optype_collector::internal
