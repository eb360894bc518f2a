#pragma once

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

}  // namespace optype_collector::internal
