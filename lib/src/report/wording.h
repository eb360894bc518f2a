#pragma once

#include <string>
#include <vector>

#include "optype_collector/report.h"
#include "optype_collector/resolution.h"

namespace optype_collector::internal {

// What the formats for people put in the same words. Nothing here is escaped.

using Row = std::vector<std::string>;

struct Table {
  Row header;
  std::vector<Row> rows;
};

/// "a, b and c". There must be at least one.
std::string listed(std::vector<std::string> words);

/// The winner and why, or why there is none.
std::string winner_text(const Resolution& resolution);

/// The file, with the line if it is source.
std::string place_text(const Provider& provider);

/// The diagnostic's path, with its line if it has one.
std::string place_text(const Diagnostic& diagnostic);

/// The distinct packages, in load order.
std::string packages_text(const Resolution& resolution);

/// A row per provider: whether it wins, is shadowed or is not loaded, its package, kind and file.
Table provider_table(const Resolution& resolution);

/// A sentence for each package that declares the name but is not loaded.
std::vector<std::string> not_loaded_notes(const Resolution& resolution);

/// What else bears on the answer, and what is near a name that has no kernel, a sentence each.
std::vector<std::string> lookup_hints(const Lookup& lookup);

/// A SoC that gets a report, and the others that this report stands for.
struct SharedReport {
  const SocReport* soc;
  std::vector<std::string> also_on = {};
};

/// SoCs that were not named, and give one answer to `--which`, share the report of the first.
std::vector<SharedReport> share_reports(const Report& report);

Table load_order_table(const Report& report);
Table soc_table(const Report& report);

/// What to say when nothing was found: `clean`, unless the scan was incomplete or failed.
std::string result_text(const Report& report, const char* clean);

/// What a clash does to callers, worst first.
enum class Harm { wrong_arguments, other_results, other_dtypes, unknown, none_seen };

Harm harm_of(const InterfaceComparison& interfaces);

/// As many differences as a person takes in. JSON has them all.
constexpr std::size_t kMostDifferences = 6;

/// The first few, and then how many more there are.
std::vector<std::string> some_differences(std::vector<std::string> differences,
                                          std::size_t most = kMostDifferences);

/// `same`, `unknown`, or `different` and how.
std::string interface_text(const InterfaceComparison& interfaces);

/// What follows from the worst difference. With none, what was compared and what was not.
std::string effect_text(const InterfaceComparison& interfaces);

}  // namespace optype_collector::internal
