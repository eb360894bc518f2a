#pragma once

#include <cstdint>
#include <memory>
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
  strict_error,    ///< not reported, except as an error with `--strict`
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

// How many a message lists before it ends in "and 12 more".
constexpr std::size_t kMostOperatorsNamed = 20;
constexpr std::size_t kMostSymbolsNamed = 4;

/// What to do about a diagnostic. Either part may be empty.
struct Fix {
  std::string words;
  /// What to type, after the words: a shell command, or flags for this tool. It works as it stands.
  std::string command = {};
};

class InputError;

/// A diagnostic that is being put together. Each step returns it with one more thing said.
struct Diagnosis : Diagnostic {
  /// The file or folder that it is about.
  Diagnosis in(std::string place) &&;
  /// The same, and the message gains ": <place>".
  Diagnosis naming(std::string place) &&;
  /// The message gains "; reason: <cause>". It takes the cause's fix, if that has one.
  Diagnosis because(const InputError& cause) &&;
  Diagnosis on_line(std::size_t number) &&;
  /// The one name that it is about.
  Diagnosis about(std::string_view name) &&;
  /// The names or paths that the message lists, for a report that joins several of its kind.
  Diagnosis listing(std::vector<std::string> listed) &&;
  Diagnosis with_fix(std::string words) &&;
  Diagnosis with_fix(const Fix& own) &&;
};

/// The one way to make a diagnostic. It starts with the weight and the fix of the code's row.
Diagnosis diagnose(Code code, std::string message);

/// Gives a diagnostic another fix.
void set_fix(Diagnostic& diagnostic, const Fix& fix);

/// Words it as Huawei's tool does its errors, with "Error: " in front of the message.
inline Diagnostic documented_error(Diagnostic error) {
  error.subject = error.message;
  error.message.insert(0, "Error: ");
  return error;
}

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
  InputError(Code code, const std::string& reason, const Fix& fix)
      : std::runtime_error(reason), code_(code), fix_(std::make_shared<Fix>(fix)) {}
  InputError(Code code, const std::string& reason, std::string fix = {})
      : InputError(code, reason, Fix{std::move(fix)}) {}

  [[nodiscard]] const Fix& fix() const { return *fix_; }
  [[nodiscard]] bool is(Code code) const { return std::string_view(code_.name) == code.name; }

  /// The gap that `path` leaves in a scan.
  [[nodiscard]] Diagnostic to_gap(const std::string& path,
                                  Unread what = Unread::declarations) const;

 private:
  Code code_;
  std::shared_ptr<const Fix> fix_;  ///< shared, since an exception must be copied without throwing
};

InputError system_failure(int error_number);
/// "<what> is over the limit of 64 MiB".
InputError size_limit(std::string_view what, std::uint64_t limit_bytes);
/// "it is over the limit of 256 <things>".
InputError count_limit(std::string_view things, std::uint64_t limit);

}  // namespace optype_collector::internal
