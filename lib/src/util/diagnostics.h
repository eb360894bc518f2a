#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "optype_collector/diagnostic.h"

namespace optype_collector::internal {

using Diagnostics = std::vector<Diagnostic>;

Diagnostic warning(std::string code, std::string message, std::string path = {},
                   std::string fix = {});
Diagnostic error(std::string code, std::string message, std::string path = {},
                 std::string fix = {});
/// A warning that makes the scan incomplete.
Diagnostic gap(std::string code, std::string message, std::string path = {}, std::string fix = {});
/// A warning that fails the check.
Diagnostic finding(std::string code, std::string message, std::string path = {},
                   std::string fix = {});

Diagnostic as_error(Diagnostic diagnostic);
/// What `--strict` does: a gap becomes an error.
void make_strict(Diagnostic& diagnostic);
bool has_error(const Diagnostics& diagnostics);

/// Why one input cannot be used. Readers throw it, and the caller, who knows the path and what
/// the input was for, turns it into a diagnostic. It never leaves the library.
class InputError : public std::runtime_error {
 public:
  InputError(const char* code, const std::string& reason, const char* fix = "")
      : std::runtime_error(reason), code_(code), fix_(fix) {}

  /// The gap that `path` leaves in a scan.
  [[nodiscard]] Diagnostic to_gap(const std::string& path) const;
  /// The error for a file that the run cannot do without; `subject` is as in "Bad allow file".
  [[nodiscard]] Diagnostic to_error(std::string code, std::string_view subject,
                                    const std::string& path) const;

 private:
  const char* code_;
  const char* fix_;
};

InputError system_failure(int error_number);
/// "<what> is over the limit of 64 MiB".
InputError size_limit(std::string_view what, std::uint64_t limit_bytes);

}  // namespace optype_collector::internal
