#include "formats/makeself.h"

#include <fmt/format.h>

#include <charconv>

#include "model/input_limits.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

InputError bad_header(const std::string& reason) {
  return {code::kBadFormat, reason, "Build or download the installer again."};
}

/// The length of the first shell command, newline included. Help and licence texts are quoted
/// values of many lines, and may hold anything.
std::size_t command_length(std::string_view script) {
  const bool is_comment = starts_with(script, "#");
  char quote = '\0';
  for (std::size_t at = 0; at < script.size(); ++at) {
    const char c = script[at];
    if (c == '\n' && quote == '\0') return at + 1;
    if (is_comment) continue;
    if (c == '\\' && quote != '\'') {
      ++at;
    } else if (c == quote) {
      quote = '\0';
    } else if (quote == '\0' && (c == '"' || c == '\'')) {
      quote = c;
    }
  }
  return script.size();
}

/// The value of the first `name="value"` command.
std::string_view variable(std::string_view script, const char* name) {
  const std::string opening = fmt::format("{}=\"", name);
  for (; !script.empty(); script.remove_prefix(command_length(script))) {
    if (!starts_with(script, opening)) continue;
    script.remove_prefix(opening.size());
    return script.substr(0, script.find('"'));
  }
  throw bad_header(fmt::format(
      "its makeself header has no {}= line, so it is cut short or older than makeself 2.4.2",
      name));
}

std::uint64_t whole_number(std::string_view text, const char* name) {
  std::uint64_t value = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (failure != std::errc() || end != text.data() + text.size()) {
    throw bad_header(fmt::format("{}= in its makeself header is not a number", name));
  }
  return value;
}

}  // namespace

bool is_makeself(std::string_view start) {
  constexpr std::size_t kBannerBytes = 512;
  return starts_with(start, "#!") &&
         start.substr(0, kBannerBytes).find("Makeself") != std::string_view::npos;
}

void refuse_other_script(std::string_view start) {
  if (!starts_with(start, "#!") || is_makeself(start)) return;
  throw InputError(code::kBadFormat,
                   "it is a shell script, but no makeself installer, so an archive that is "
                   "appended to it cannot be read",
                   "Name the archive or the package folder that the script was made from.");
}

Payload read_makeself_header(std::string_view start, std::uint64_t file_size) {
  Payload payload;
  for (std::uint64_t lines = whole_number(variable(start, "skip"), "skip"); lines > 0; --lines) {
    const std::size_t line_end = start.find('\n', payload.offset);
    if (line_end != std::string_view::npos) {
      payload.offset = line_end + 1;
    } else if (start.size() < file_size) {
      throw size_limit("its makeself header", kMaxInstallerHeaderBytes);
    } else {
      throw bad_header("it is truncated inside its makeself header");
    }
  }
  // `makeself --append` lists one size per archive.
  const std::uint64_t available = file_size - payload.offset;
  for (const std::string_view item : split(trim(variable(start, "filesizes")), ' ')) {
    const std::uint64_t size = whole_number(item, "filesizes");
    if (size > available - payload.size) {
      throw bad_header(fmt::format("it is truncated: its header promises {} bytes, and {} follow",
                                   size, available - payload.size));
    }
    payload.size += size;
  }
  return payload;
}

}  // namespace optype_collector::internal
