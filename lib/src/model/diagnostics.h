#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "optype_collector/diagnostic.h"

namespace optype_collector::internal {

/// What a diagnostic does to the verdict. It is set where the diagnostic is made, from its row
/// or from what was `Unread`. After that only the policy changes it, for `--strict`.
enum class Weight {
  note,            ///< a warning that changes nothing
  gap,             ///< a warning that makes the scan incomplete; an error with `--strict`
  blocking_gap,    ///< an error that also makes the scan incomplete
  hazard,          ///< exits 1
  strict_finding,  ///< a warning, but exits 1 with `--strict`
  strict_error,    ///< left out, but an error with `--strict`
  error,
};

/// A row of the table of diagnostic codes.
struct Code {
  const char* name;
  Weight weight;
  const char* cause = "";
  const char* fix = "";
};

namespace code {
#define ROW(identifier, name, weight, cause, fix) \
  inline constexpr Code identifier{name, Weight::weight, cause, fix};
#include "model/code_table.h"
#undef ROW

inline constexpr Code kAll[] = {
#define ROW(identifier, name, weight, cause, fix) identifier,
#include "model/code_table.h"
#undef ROW
};

// Causes that reports give under the name of a row, but that weigh more.
inline constexpr Code kTooManyPackages{kLimit.name, Weight::blocking_gap};
inline constexpr Code kCandidateSocNotInCann{kSocNotInCann.name, Weight::error};
}  // namespace code

using Diagnostics = std::vector<Diagnostic>;

/// A diagnostic with the severity and impact of the code's row.
Diagnostic diagnostic(Code code, std::string message, std::string path = {}, std::string fix = {});

/// The same with the usual fix, which is in that row too.
inline Diagnostic with_usual_fix(Code code, std::string message, std::string path = {}) {
  return diagnostic(code, std::move(message), std::move(path), code.fix);
}

/// The same with the message "<subject>: <path>", which it also keeps in parts.
Diagnostic diagnostic_at(Code code, std::string subject, const std::string& path,
                         std::string fix = {});

inline Diagnostic with_usual_fix_at(Code code, std::string subject, const std::string& path) {
  return diagnostic_at(code, std::move(subject), path, code.fix);
}

/// Marks a diagnostic as being about one name, at this line of its path.
Diagnostic about(std::string_view optype, std::size_t line, Diagnostic diagnostic);

/// One of the lines of Huawei's tool that start with "Error: ", which is no part of its subject.
Diagnostic documented_error(Code code, std::string subject, std::string fix = {});

inline bool has_code(const Diagnostic& diagnostic, Code code) {
  return diagnostic.code == code.name;
}

/// The weight in the row of the diagnostic's code.
Weight weight_of(const Diagnostic& diagnostic);

bool has_error(const Diagnostics& diagnostics);

inline void add(Diagnostics& diagnostics, std::optional<Diagnostic> diagnostic) {
  if (diagnostic) diagnostics.push_back(std::move(*diagnostic));
}

/// Keeps the first of equal diagnostics, as an error if any of them is one.
void remove_repeats(Diagnostics& diagnostics);

/// What an input that could not be read was for. Its code says only what went wrong.
enum class Unread {
  declarations,  ///< it may declare a name, so the scan is incomplete
  candidate,     ///< the same in a candidate, which is then not fit to ship: an error
  side_file,     ///< it cannot change the answer, so it is only warned of
};

/// Why one input cannot be used. Readers throw it, and the caller, who knows the path and what
/// the input was for, turns it into a diagnostic. It never leaves the library.
class InputError : public std::runtime_error {
 public:
  InputError(Code code, const std::string& reason, const std::string& fix = {})
      : std::runtime_error(reason), code_(code), fix_(fix) {}

  [[nodiscard]] bool is(Code code) const { return std::string_view(code_.name) == code.name; }

  /// The gap that `path` leaves in a scan.
  [[nodiscard]] Diagnostic to_gap(const std::string& path,
                                  Unread what = Unread::declarations) const;
  /// The same under another code, where `subject` is as in "Bad allow file".
  [[nodiscard]] Diagnostic to_diagnostic(Code code, std::string_view subject,
                                         const std::string& path) const;

 private:
  Code code_;
  std::runtime_error fix_;  ///< only a text, but one that is copied without throwing
};

InputError system_failure(int error_number);
/// "<what> is over the limit of 64 MiB".
InputError size_limit(std::string_view what, std::uint64_t limit_bytes);
/// "it is over the limit of 256 <things>".
InputError count_limit(std::string_view things, std::uint64_t limit);

}  // namespace optype_collector::internal
