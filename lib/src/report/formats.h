#pragma once

#include <ostream>
#include <string>
#include <string_view>

#include "optype_collector/report.h"

namespace optype_collector::internal {

// These two grow with the number of SoCs, so they hold no more than one SoC's part at a time.

void write_text_report(std::ostream& stream, const Report& report);
void write_json_report(std::ostream& out, const Report& report);
void write_junit_report(std::ostream& out, const Report& report);
void write_markdown_report(std::ostream& stream, const Report& report);

void write_sarif_report(std::ostream& stream, const Report& report);
std::string brief_report(const Report& report, bool in_colour);
/// The brief format of `--which` and `--doctor`.
std::string short_answer(const Report& report, bool in_colour);
std::string github_report(const Report& report);

/// A path of the report from the top of the repository, where a code host looks for the file. It
/// stays as typed if there is no repository, or if it is absolute and lies outside it.
std::string path_from_top(const Report& report, const std::string& path);

/// What a code-scanning page says of a kind of entry, in whole sentences.
struct RuleText {
  std::string summary;
  std::string consequence;  ///< what it does to the verdict
  std::string help;
};

/// `id` is a diagnostic's code, or `conflict`. A code of a program's own gets a general text.
RuleText rule_text(std::string_view id);

}  // namespace optype_collector::internal
