#include "util/diagnostics.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "util/input_limits.h"

namespace optype_collector::internal {

Diagnostic warning(std::string code, std::string message, std::string path, std::string fix) {
  return {Severity::warning,  Impact::none,    std::move(code),
          std::move(message), std::move(path), std::move(fix)};
}

Diagnostic error(std::string code, std::string message, std::string path, std::string fix) {
  return as_error(warning(std::move(code), std::move(message), std::move(path), std::move(fix)));
}

Diagnostic gap(std::string code, std::string message, std::string path, std::string fix) {
  Diagnostic result = warning(std::move(code), std::move(message), std::move(path), std::move(fix));
  result.impact = Impact::incomplete;
  return result;
}

Diagnostic finding(std::string code, std::string message, std::string path, std::string fix) {
  Diagnostic result = warning(std::move(code), std::move(message), std::move(path), std::move(fix));
  result.impact = Impact::finding;
  return result;
}

Diagnostic as_error(Diagnostic diagnostic) {
  diagnostic.severity = Severity::error;
  return diagnostic;
}

void make_strict(Diagnostic& diagnostic) {
  if (diagnostic.impact == Impact::incomplete) diagnostic.severity = Severity::error;
}

bool has_error(const Diagnostics& diagnostics) {
  return std::any_of(diagnostics.begin(), diagnostics.end(),
                     [](const Diagnostic& each) { return each.severity == Severity::error; });
}

Diagnostic InputError::to_gap(const std::string& path) const {
  const bool is_json = std::string_view(code_) == "json-parse";
  const char* subject = is_json ? "Failed to parse JSON" : "Failed to read";
  return gap(code_, fmt::format("{}: {}; reason: {}", subject, path, what()), path, fix_);
}

Diagnostic InputError::to_error(std::string code, std::string_view subject,
                                const std::string& path) const {
  return error(std::move(code), fmt::format("{}: {}; reason: {}", subject, path, what()), path,
               fix_);
}

InputError system_failure(int error_number) {
  return {"unreadable", std::generic_category().message(error_number),
          error_number == EACCES ? "Run as a user who has access, or change the permissions." : ""};
}

InputError size_limit(std::string_view what, std::uint64_t limit_bytes) {
  const std::uint64_t mebibytes = limit_bytes / kMiB;
  const std::string limit = mebibytes >= 1024 ? fmt::format("{} GiB", mebibytes / 1024)
                                              : fmt::format("{} MiB", mebibytes);
  return {"limit", fmt::format("{} is over the limit of {}", what, limit)};
}

}  // namespace optype_collector::internal
