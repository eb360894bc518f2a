#pragma once

#include <cstddef>
#include <string_view>

#include "util/input_limits.h"

namespace optype_collector::internal {

/// Skims an operator list in the one form that CANN's build generates: nested objects whose leaves
/// are ASCII strings without escapes. That is a strict subset of JSON, so whatever this accepts,
/// nlohmann_json accepts with the same events, at a fraction of the speed. It rejects nothing: on
/// any other byte it gives up, and nlohmann_json judges the file.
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
    const char* last = next_;
    while (last != end_ && *last >= ' ' && *last <= '~' && *last != '"' && *last != '\\') ++last;
    if (last == end_ || *last != '"') return false;
    text = {next_, static_cast<std::size_t>(last - next_)};
    next_ = last + 1;
    return true;
  }

  bool take(char wanted) {
    next_ = skip_space();
    if (next_ == end_ || *next_ != wanted) return false;
    ++next_;
    return true;
  }

  [[nodiscard]] const char* skip_space() const {
    const char* at = next_;
    while (at != end_ && (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')) ++at;
    return at;
  }

  const char* next_;
  const char* end_;
  Handler& handler_;
};

}  // namespace optype_collector::internal
