#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <string>
#include <string_view>

#include "model/input_limits.h"

namespace optype_collector::internal {

/// Skims an operator list in the one form that CANN's build generates: nested objects whose leaves
/// are ASCII strings, with no escape but \". nlohmann_json's lexer alone is several times too slow
/// for our targets. The form is a strict subset of JSON, so what is skimmed gives the same events.
/// This never rejects a file: on any other byte it gives up, and nlohmann_json is the judge.
template <typename Handler>
class GeneratedListSkimmer {
 public:
  GeneratedListSkimmer(std::string_view text, Handler& handler)
      : next_(text.data()), end_(text.data() + text.size()), handler_(handler) {}

  /// If it returns false, the handler has seen only part of the text.
  bool skim() { return take('{') && object(1) && skip_space() == end_; }

 private:
  bool object(std::size_t depth) {
    if (depth > kMaxJsonDepth) return false;
    handler_.open(true);
    if (!take('}')) {
      do {
        if (!member(depth)) return false;
      } while (take(','));
      if (!take('}')) return false;
    }
    handler_.close();
    return true;
  }

  bool member(std::size_t depth) {
    std::string_view text;
    if (!string(text) || !take(':')) return false;
    handler_.key(text);
    if (take('{')) return object(depth + 1);
    if (!string(text)) return false;
    handler_.string(text);
    return true;
  }

  bool string(std::string_view& text) {
    if (!take('"')) return false;
    text = plain_run();
    if (next_ != end_ && *next_ == '\\') {
      unescaped_ = text;
      while (end_ - next_ >= 2 && next_[0] == '\\' && next_[1] == '"') {
        next_ += 2;
        (unescaped_ += '"') += plain_run();
      }
      text = unescaped_;
    }
    return next_ != end_ && *next_++ == '"';
  }

  std::string_view plain_run() {
    static constexpr std::array<bool, 256> kIsPlain = [] {
      std::array<bool, 256> table{};
      for (unsigned char c = ' '; c <= '~'; ++c) table[c] = c != '"' && c != '\\';
      return table;
    }();
    const char* first = next_;
    const char* last = first;
    while (last != end_ && kIsPlain[static_cast<unsigned char>(*last)]) ++last;
    next_ = last;
    return {first, static_cast<std::size_t>(last - first)};
  }

  bool take(char wanted) {
    next_ = skip_space();
    if (next_ == end_ || *next_ != wanted) return false;
    ++next_;
    return true;
  }

  [[nodiscard]] const char* skip_space() const {
    const char* at = next_;
    while (at != end_ && (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')) {
      ++at;
      // A third of a list is indentation.
      while (end_ - at >= 4 && std::memcmp(at, "    ", 4) == 0) at += 4;
    }
    return at;
  }

  const char* next_;
  const char* end_;
  Handler& handler_;
  std::string unescaped_;
};

}  // namespace optype_collector::internal
