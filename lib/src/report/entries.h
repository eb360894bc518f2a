#pragma once

#include <string>
#include <vector>

#include "optype_collector/report.h"
#include "report/entry.h"

namespace optype_collector::internal {

/// The one list that the brief, GitHub, SARIF, Markdown and JUnit formats spell. It has each name
/// once, however many SoCs have it. Warnings come first, so that what fails the run stands next to
/// the verdict.
std::vector<Entry> entries_of(const Report& report);

/// A name whose conflicts are allowed on every SoC, or whose loss is.
struct AllowedName {
  std::string optype;
  std::string reason;  ///< on the first of those SoCs
  bool is_loss = false;
};

/// By name.
std::vector<AllowedName> allowed_names(const Report& report);

/// Whether it only says how the run was made, and leaves nothing to act on. It is then no entry.
bool is_about_the_run(const Diagnostic& diagnostic);

}  // namespace optype_collector::internal
