#include "report/wording.h"

#include <fmt/format.h>

#include <array>
#include <map>

#include "model/diagnostics.h"
#include "model/package.h"
#include "model/providers.h"
#include "model/verdict.h"
#include "optype_collector/names.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

const char* status_of(const Resolution& resolution, const Provider& provider) {
  if (!is_loaded(provider.activation)) return "not loaded";
  if (provider.kind == Kind::registration) {
    // A registration is no operator, so it neither wins nor loses. CANN keeps the first function
    // registered. An API registers none, so one that loads earlier does not count.
    const bool is_late = any(resolution.providers, [&](const Provider& other) {
      return other.kind != Kind::aclnn && loads_before(other.activation, provider.activation);
    });
    return is_late ? "registers later" : "registers first";
  }
  // The provider is loaded, so the lack of a winner means that the order of Python imports decides.
  // Only a Python package can then come first.
  if (!resolution.winner)
    return provider.activation.route == Route::python ? "may win" : "shadowed";
  const Provider& winner = *winner_of(resolution);
  // An API goes to the first loaded package that has it, which need not be the operator's winner.
  const Provider& of_its_kind =
      provider.kind == Kind::aclnn ? *first_loaded(resolution, Kind::aclnn) : winner;
  if (of_its_kind.package_index != provider.package_index) return "shadowed";
  return winner.package_index == provider.package_index ? "winner" : "API winner";
}

std::vector<std::string> aspect_words(const std::vector<Aspect>& aspects) {
  constexpr std::array kInReadingOrder = {Aspect::inputs,   Aspect::outputs, Aspect::attributes,
                                          Aspect::defaults, Aspect::dtypes,  Aspect::api};
  std::vector<std::string> words;
  for (const Aspect aspect : kInReadingOrder) {
    if (contains(aspects, aspect))
      words.emplace_back(aspect == Aspect::api ? "API parameters" : name_of(aspect));
  }
  return words;
}

std::string agreement_text(const InterfaceComparison& interfaces) {
  std::vector<std::string> words = aspect_words(interfaces.unread);
  if (!words.empty()) {
    words.emplace_back("behaviour");
    return "the same as far as could be read; not compared: " + listed(std::move(words));
  }
  words = aspect_words(interfaces.compared);
  // An outline is an `Interface`, the short form of an operator's signature.
  return (words.empty() ? "the outlines" : listed(std::move(words))) +
         " agree; behaviour was not compared";
}

/// The key by which SoCs share a report: all that this SoC's answers say, and the names that an
/// install would remove there. Files are left out, since their paths hold the SoC's name.
std::vector<Row> answer_of(const SocReport& soc) {
  std::vector<Row> answer;
  for (const Lookup& lookup : soc.lookups) {
    const Resolution& resolution = lookup.resolution;
    answer.push_back({lookup.name, winner_text(resolution), interface_text(resolution.interfaces),
                      effect_text(resolution.interfaces)});
    for (Row& row : provider_table(resolution).rows) {
      // The last column is the file.
      row.pop_back();
      answer.push_back(std::move(row));
    }
    answer.push_back(lookup_hints(lookup));
  }
  for (const Overwrite& overwrite : soc.overwrites) {
    Row& losses = answer.emplace_back(Row{overwrite.installed_path});
    for (const Loss& loss : overwrite.losses) losses.push_back(loss.optype);
  }
  return answer;
}

}  // namespace

std::string listed(std::vector<std::string> words) {
  const std::string last = std::move(words.back());
  words.pop_back();
  return words.empty() ? last : join(words) + " and " + last;
}

std::string winner_text(const Resolution& resolution) {
  std::string name = any(resolution.providers, can_serve) ? "undecided" : "none";
  if (const Provider* winner = winner_of(resolution)) name = label_of(*winner);
  return fmt::format("{} ({})", name, resolution.reason);
}

std::string place_text(const Provider& provider) {
  const bool has_line = provider.origin.form == Form::source && provider.line != 0;
  return has_line ? fmt::format("{}:{}", provider.file, provider.line) : provider.file;
}

std::string place_text(const Diagnostic& diagnostic) {
  return diagnostic.line == 0 ? diagnostic.path
                              : fmt::format("{}:{}", diagnostic.path, diagnostic.line);
}

std::string packages_text(const Resolution& resolution) {
  std::vector<std::string> names;
  for (const Provider* provider : one_provider_per_package(resolution))
    names.push_back(label_of(*provider));
  return join(names);
}

Table provider_table(const Resolution& resolution) {
  Table table{{"Status", "Package", "Kind", "File"}, {}};
  for (const Provider& provider : resolution.providers) {
    table.rows.push_back({status_of(resolution, provider), label_of(provider),
                          name_of(provider.kind), place_text(provider)});
  }
  return table;
}

std::vector<std::string> not_loaded_notes(const Resolution& resolution) {
  std::vector<std::string> notes;
  for (const Provider* provider : one_provider_per_package(resolution)) {
    if (is_loaded(provider->activation)) continue;
    notes.push_back(fmt::format("{} is not loaded: {}. --doctor gives the fix.",
                                label_of(*provider), describe(provider->activation)));
  }
  return notes;
}

std::vector<std::string> lookup_hints(const Lookup& lookup) {
  std::vector<std::string> hints;
  if (!lookup.typed.empty() && lookup.typed != lookup.name)
    hints.push_back(fmt::format("\"{}\" was taken for {}.", lookup.typed, lookup.name));
  if (lookup.lacks_api && !lookup.resolution.providers.empty()) {
    hints.push_back(
        fmt::format("An API was asked for, but no loaded package exports "
                    "aclnn{}GetWorkspaceSize.",
                    lookup.name));
  }
  const std::size_t about_the_question = hints.size();
  append(hints, lookup.notes);
  // Most built-in APIs are made of other operators, and need no kernel of their own name. But if a
  // package has the name for other SoCs, the missing kernel is worth a hint.
  const bool is_plain_api =
      first_loaded(lookup.resolution, Kind::aclnn) != nullptr && lookup.other_socs.empty();
  if (any(lookup.resolution.providers, can_serve) && !has_loaded_kernel(lookup.resolution) &&
      !is_plain_api) {
    hints.emplace_back("It is declared, but no loaded package lists a kernel for it on this SoC.");
  }
  for (const OtherSocs& other : lookup.other_socs) {
    hints.push_back(fmt::format("{} has it for other SoCs: {}", other.package, join(other.socs)));
  }
  if (!lookup.similar_names.empty()) {
    hints.push_back("Names are matched exactly. Similar: " + join(lookup.similar_names));
  }
  // Nothing has the name, and no hint says why. The first hints only tell how the question was
  // read.
  if (hints.size() == about_the_question && lookup.resolution.providers.empty()) {
    hints.emplace_back("If a Python package ships it, name that environment with --python.");
  }
  return hints;
}

std::vector<SharedReport> share_reports(const Report& report) {
  std::vector<SharedReport> shared;
  std::map<std::vector<Row>, std::size_t> index_by_answer;
  for (const SocReport& soc : report.socs) {
    std::size_t index = shared.size();
    if (!soc.is_named && !soc.lookups.empty())
      index = index_by_answer.try_emplace(answer_of(soc), index).first->second;
    if (index == shared.size()) {
      shared.push_back({&soc});
    } else {
      shared[index].also_on.push_back(soc.soc);
    }
  }
  return shared;
}

Table load_order_table(const Report& report) {
  Table table{{"Order", "Package", "Why", "Path"}, {}};
  for (const PackageInfo& package : report.load_order) {
    const bool loaded = is_loaded(package.activation);
    table.rows.push_back({loaded ? std::to_string(table.rows.size() + 1) : "not loaded",
                          label_of(package), describe(package.activation), package.path});
  }
  return table;
}

Table soc_table(const Report& report) {
  Table table{{"Folder", "Names"}, {}};
  for (const SupportedSoc& soc : report.supported_socs) {
    table.rows.push_back({soc.folder, soc.names.empty() ? "-" : join(soc.names)});
  }
  return table;
}

std::string result_text(const Report& report, const char* clean) {
  if (has_error(report.diagnostics)) return "The check failed; see the errors.";
  return is_complete(report) ? clean : "The check was incomplete; see the warnings.";
}

Harm harm_of(const InterfaceComparison& interfaces) {
  if (interfaces.match == InterfaceMatch::unknown) return Harm::unknown;
  if (interfaces.match == InterfaceMatch::same) return Harm::none_seen;
  // A program that links the library may fill in a comparison itself, and name no aspect. The worst
  // is then assumed.
  if (interfaces.differing.empty() || any(interfaces.differing, is_breaking))
    return Harm::wrong_arguments;
  return contains(interfaces.differing, Aspect::defaults) ? Harm::other_results
                                                          : Harm::other_dtypes;
}

std::vector<std::string> some_differences(std::vector<std::string> differences, std::size_t most) {
  if (differences.size() <= most) return differences;
  const std::size_t more = differences.size() - most;
  differences.resize(most);
  differences.push_back(fmt::format("and {} more, which --format json lists", more));
  return differences;
}

std::string interface_text(const InterfaceComparison& interfaces) {
  if (interfaces.differences.empty()) return name_of(interfaces.match);
  return fmt::format("{} ({})", name_of(interfaces.match),
                     join(some_differences(interfaces.differences), "; "));
}

std::string effect_text(const InterfaceComparison& interfaces) {
  switch (harm_of(interfaces)) {
    case Harm::wrong_arguments:
      return "callers of the one that loses pass wrong arguments";
    case Harm::other_results:
      return "calls that rely on a default can get other results";
    case Harm::other_dtypes:
      return "one side takes dtypes that the other does not";
    case Harm::none_seen:
      return agreement_text(interfaces);
    case Harm::unknown:
      break;
  }
  return "callers of both will get the one that loads first";
}

}  // namespace optype_collector::internal
