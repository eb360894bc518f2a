#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "formats/bytes.h"
#include "formats/json.h"
#include "model/input_limits.h"
#include "util/byte_block.h"
#include "util/text.h"

namespace optype_collector::internal {

/// Skims JSON in the plain form that CANN's build and our snapshots have: ASCII strings with no
/// escape but \", small whole numbers, and the three literals. nlohmann_json's lexer alone is
/// several times too slow for our targets. The form is a strict subset of JSON, so what is skimmed
/// gives the events of `stream_json`. This never rejects a file: on any other byte it gives up, and
/// nlohmann_json is the judge.
///
/// It reads through a small window, since filling fresh memory with a whole list takes longer than
/// skimming it.
template <typename Handler>
class JsonSkimmer {
 public:
  /// `window` is scratch space.
  JsonSkimmer(Bytes& bytes, std::string& window, Handler& handler)
      : bytes_(bytes), handler_(handler) {
    // The extra block has room for the NUL after the text, and lets `advance_to` load a whole block
    // there.
    const std::size_t needed =
        std::min<std::uint64_t>(bytes.size(), kWindowBytes) + sizeof(ByteBlock);
    if (window.size() < needed) window.resize(needed);
    next_ = end_ = start_ = window.data();
    slide();
  }

  /// Returns whether the whole text was in the plain form. If not, the handler has seen only part
  /// of it, and must be thrown away.
  bool skim() {
    if (!value()) return false;
    skip_space();
    return next_ == end_ && offset_ == bytes_.size();
  }

 private:
  static constexpr std::size_t kWindowBytes = 98304;
  /// A key and its value must fit in this, or we give up.
  static constexpr std::ptrdiff_t kMarginBytes = 32768;

  /// This and the next functions each read one piece of JSON, and return false to give up.
  bool value() {
    skip_space();
    if (*next_ == '{' || *next_ == '[') return container();
    if (*next_ != '"') return scalar();
    std::string_view text;
    if (!string(text)) return false;
    handler_.string(text);
    return true;
  }

  bool container() {
    ++handler_.depth;
    if (handler_.depth > kMaxJsonDepth) return false;
    const bool is_object = *next_++ == '{';
    const char closer = is_object ? '}' : ']';
    tell_offset();
    handler_.open(is_object);
    if (!take(closer)) {
      do {
        if (end_ - next_ < kMarginBytes && offset_ < bytes_.size()) slide();
        if ((is_object && !key()) || !value()) return false;
      } while (take(','));
      if (!take(closer)) return false;
    }
    tell_offset();
    handler_.close();
    --handler_.depth;
    return true;
  }

  void tell_offset() { handler_.offset = offset_ - static_cast<std::size_t>(end_ - next_); }

  bool key() {
    skip_space();
    std::string_view text;
    if (*next_ != '"' || !string(text) || !take(':')) return false;
    handler_.key(text);
    return true;
  }

  bool scalar() {
    constexpr std::size_t kMaxDigits = 9;
    const char* first = next_;
    while (is_alphanumeric(*next_)) ++next_;
    const std::string_view word(first, static_cast<std::size_t>(next_ - first));
    if (word == "true" || word == "false" || word == "null") {
      handler_.scalar(word == "null" ? nlohmann::json() : nlohmann::json(word == "true"));
      return true;
    }
    // A long number could overflow, and JSON forbids a leading zero. nlohmann_json judges both.
    if (word.empty() || word.size() > kMaxDigits || (word.size() > 1 && word.front() == '0'))
      return false;
    std::uint64_t number = 0;
    for (const char digit : word) {
      if (!is_digit(digit)) return false;
      number = number * 10 + static_cast<std::uint64_t>(digit - '0');
    }
    handler_.scalar(number);
    return true;
  }

  bool string(std::string_view& text) {
    ++next_;
    text = plain_run();
    if (*next_ == '\\') {
      unescaped_ = text;
      while (next_[0] == '\\' && next_[1] == '"') {
        next_ += 2;
        (unescaped_ += '"') += plain_run();
      }
      text = unescaped_;
    }
    if (*next_ != '"') return false;
    ++next_;
    return true;
  }

  /// Bytes beyond ASCII are negative here, so they end the run as control characters do.
  std::string_view plain_run() {
    const char* first = next_;
    advance_to([](ByteBlock block) { return (block < ' ') | (block == '"') | (block == '\\'); });
    return {first, static_cast<std::size_t>(next_ - first)};
  }

  /// Moves past this character if it comes next.
  bool take(char wanted) {
    skip_space();
    if (*next_ != wanted) return false;
    ++next_;
    return true;
  }

  void skip_space() {
    if (*next_ > ' ') return;
    advance_to([](ByteBlock block) {
      return (block != ' ') & (block != '\n') & (block != '\r') & (block != '\t');
    });
  }

  /// Moves to the first byte that `stops` marks. It must mark NUL, which ends the window.
  template <typename Stops>
  void advance_to(Stops stops) {
    while (!has_mark(stops(block_at(next_)))) next_ += sizeof(ByteBlock);
    next_ += first_mark(stops(block_at(next_)));
  }

  /// Moves what is left to the window's start, and fills the rest.
  void slide() {
    const auto left = static_cast<std::size_t>(end_ - next_);
    const std::size_t more = std::min<std::uint64_t>(kWindowBytes - left, bytes_.size() - offset_);
    std::memmove(start_, next_, left);
    bytes_.read(offset_, start_ + left, more);
    offset_ += more;
    start_[left + more] = '\0';
    next_ = start_;
    end_ = start_ + left + more;
  }

  Bytes& bytes_;
  Handler& handler_;
  char* start_;
  const char* next_;
  const char* end_;
  std::uint64_t offset_ = 0;  ///< of `end_` in the file
  std::string unescaped_;
};

/// Skims the file, or else has nlohmann_json read it. Each try has a fresh handler, made of the
/// `arguments`, and the result is its `finish()`. `buffer` is scratch space. Throws InputError.
template <typename Handler, typename... Arguments>
auto read_json(Bytes& file, std::string& buffer, const Arguments&... arguments) {
  check_file_size(file);
  if (auto handler = Handler(arguments...); JsonSkimmer(file, buffer, handler).skim())
    return handler.finish();
  auto handler = Handler(arguments...);
  stream_json(read_all(file, buffer), handler);
  return handler.finish();
}

}  // namespace optype_collector::internal
