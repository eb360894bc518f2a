#include "report/entries.h"

#include <fmt/format.h>

#include <array>
#include <map>
#include <set>

#include "model/package.h"
#include "model/providers.h"
#include "model/verdict.h"
#include "report/wording.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// One name's conflicts on all SoCs.
struct NameConflicts {
  std::vector<const Conflict*> conflicts;
  std::vector<std::string> socs;
  std::vector<std::string> notes;
};

/// Another package that has the name.
struct Rival {
  const Provider* first = nullptr;
  std::set<Kind> kinds;
};

std::string kinds_text(const std::set<Kind>& kinds) {
  constexpr std::array kWords = {"an AI Core operator", "a vector core operator",
                                 "a DSA operator",      "a DVPP operator",
                                 "an AI CPU operator",  "a prototype",
                                 "an aclnn API",        "a tiling or shape function"};
  std::vector<std::string> words;
  for (const Kind kind : kinds) {
    // Every operator has a prototype, so it is worth a word only by itself.
    if (kind != Kind::prototype || !is_implementation(*kinds.begin()))
      words.emplace_back(kWords.at(static_cast<std::size_t>(kind)));
  }
  const std::string last = words.back();
  words.pop_back();
  return words.empty() ? last : join(words) + " and " + last;
}

std::string since_text(const std::string& release) {
  if (release.empty()) return "";
  if (release == "next") return "'s development branch";
  // The catalog starts at 8.1, and knows nothing of what came before.
  return " since " + release + (release == "8.1" ? " or earlier" : "");
}

/// The SoC's conflict that tells the most: a different interface, or else a known one.
const Conflict& most_telling(const std::vector<const Conflict*>& conflicts) {
  const auto rank = [](const Conflict* conflict) {
    const InterfaceMatch match = conflict->resolution.interfaces.match;
    return std::pair(match == InterfaceMatch::different ? 0
                     : match == InterfaceMatch::same    ? 1
                                                        : 2,
                     !is_implementation(conflict->resolution.providers.front().kind));
  };
  return **std::min_element(
      conflicts.begin(), conflicts.end(),
      [&](const Conflict* left, const Conflict* right) { return rank(left) < rank(right); });
}

/// The declaration that an entry points at: a candidate's, or else the first custom package's.
const Provider& subject_of(const Resolution& resolution) {
  // Candidates come first in the load order.
  for (const Provider& provider : resolution.providers) {
    const auto is_rival = [&](const Provider& other) { return are_rivals(provider, other); };
    if (provider.activation.route != Route::builtin && any(resolution.providers, is_rival))
      return provider;
  }
  return resolution.providers.front();
}

/// A package's index differs from SoC to SoC, but its name and its place in the load order do not.
using PackageKey = std::tuple<Route, std::size_t, std::string>;

PackageKey key_of(const Provider& provider) {
  return {provider.activation.route, provider.activation.position, label_of(provider)};
}

std::map<PackageKey, Rival> rivals_of(const Conflict& main, const Provider& subject,
                                      const std::vector<const Conflict*>& all) {
  std::map<PackageKey, Rival> rivals;
  for (const Conflict* conflict : all) {
    for (const Provider& provider : conflict->resolution.providers) {
      const bool is_subject = conflict == &main ? provider.package_index == subject.package_index
                                                : key_of(provider) == key_of(subject);
      if (is_subject || are_one_project(provider.origin, subject.origin)) continue;
      Rival& rival = rivals[key_of(provider)];
      if (rival.first == nullptr) rival.first = &provider;
      rival.kinds.insert(provider.kind);
    }
  }
  return rivals;
}

void add_interface(const Resolution& resolution, std::vector<Detail>& details) {
  const InterfaceComparison& interfaces = resolution.interfaces;
  if (interfaces.match == InterfaceMatch::same) {
    details.push_back({"Interface", "the same, so one silently runs in place of the other"});
  } else if (interfaces.match == InterfaceMatch::different) {
    details.push_back(
        {"Interface", "DIFFERENT, so callers of the one that loses pass wrong arguments"});
    for (const std::string& difference : interfaces.differences)
      details.push_back({"", difference});
  } else {
    details.push_back({"Interface", "unknown; callers of both will get the one that loads first"});
  }
}

/// A rename must reach the other files in which the author's source declares the name.
void add_other_places(const Resolution& resolution, const Provider& subject,
                      std::vector<Detail>& details) {
  std::set<std::string_view> files = {subject.file};
  for (const Provider& provider : resolution.providers) {
    if (provider.package_index == subject.package_index && subject.origin.form == Form::source &&
        files.insert(provider.file).second)
      details.push_back({files.size() == 2 ? "Yours too" : "", place_text(provider)});
  }
}

std::string advice(const Report& report, const Conflict& conflict, bool has_custom_rival) {
  if (!report.written_allow_file.empty()) {
    return fmt::format("Say in {} why it is acceptable, and pass that file with --allow.",
                       report.written_allow_file);
  }
  if (first_candidate(conflict.resolution) != nullptr) {
    const std::string free =
        conflict.suggestion.empty() ? "" : " (" + conflict.suggestion + " is free)";
    return "Rename it" + free + ", or accept it with --write-allow.";
  }
  if (has_custom_rival) {
    return "One process can use only one of them. Put the one that you need first on "
           "ASCEND_CUSTOM_OPP_PATH, "
           "or keep the packages in separate environments.";
  }
  return "A loaded package comes before CANN in the load order. If you need CANN's operator, use a "
         "separate "
         "environment without that package.";
}

Entry conflict_entry(const Report& report, const NameConflicts& name) {
  const Conflict& main = most_telling(name.conflicts);
  const Provider& subject = subject_of(main.resolution);
  const bool fails = outcome_of(report, main) == Outcome::failed;
  Entry entry{
      fails ? Severity::error : Severity::warning, "conflict", subject.file, subject.line, {}, {}};
  std::vector<std::string> parties;
  bool has_custom_rival = false;
  for (const auto& [key, rival] : rivals_of(main, subject, name.conflicts)) {
    const bool is_builtin = rival.first->activation.route == Route::builtin;
    has_custom_rival = has_custom_rival || !is_builtin;
    parties.push_back(is_builtin ? "CANN" : label_of(*rival.first));
    const std::string place =
        is_builtin || rival.first->file.empty() ? "" : ", at " + place_text(*rival.first);
    entry.details.push_back({parties.size() == 1 ? "Also in" : "",
                             fmt::format("{}{}, as {}{}", parties.back(),
                                         is_builtin ? since_text(main.builtin_since) : "",
                                         kinds_text(rival.kinds), place)});
  }
  const bool is_authors = is_candidate(subject.activation);
  entry.message = fmt::format("{}{} is also declared by {}", main.optype,
                              is_authors ? "" : " of " + label_of(subject), join_some(parties, 3));
  const bool is_everywhere = name.socs.size() == report.socs.size() && name.socs.size() > 4;
  entry.details.push_back({"SoCs", is_everywhere
                                       ? fmt::format("all {} that were checked", name.socs.size())
                                       : join(name.socs)});
  add_interface(main.resolution, entry.details);
  add_other_places(main.resolution, subject, entry.details);
  if (!is_authors) entry.details.push_back({"Winner", winner_text(main.resolution)});
  for (const std::string& note : name.notes) entry.details.push_back({"Note", note});
  entry.details.push_back({"Fix", advice(report, main, has_custom_rival)});
  return entry;
}

Entry diagnostic_entry(const Report& report, const Diagnostic& diagnostic) {
  const bool fails = outcome_of(report, diagnostic) != Outcome::passed;
  Entry entry{fails ? Severity::error : Severity::warning,
              diagnostic.code,
              diagnostic.path,
              diagnostic.line,
              diagnostic.message,
              {}};
  // The text format has only the message, so that names the path too. Here it would stand twice.
  const std::string named = ": " + diagnostic.path;
  if (!diagnostic.path.empty() && ends_with(entry.message, named)) {
    entry.message.resize(entry.message.size() - named.size());
  } else if (const std::size_t at = entry.message.find(named + "; reason");
             at != std::string::npos) {
    entry.message.erase(at, named.size() + std::string_view("; reason").size());
  }
  // Huawei's wording, which the text format keeps.
  constexpr std::string_view kOwnLevel = "Error: ";
  if (starts_with(entry.message, kOwnLevel)) entry.message.erase(0, kOwnLevel.size());
  if (entry.file == ".") entry.file.clear();
  if (!diagnostic.fix.empty()) entry.details.push_back({"Fix", diagnostic.fix});
  return entry;
}

std::map<std::string, NameConflicts> conflicts_by_name(const Report& report) {
  std::map<std::string, NameConflicts> names;
  for (const SocReport& soc : report.socs) {
    for (const Conflict& conflict : soc.conflicts) {
      if (conflict.allowed_reason || conflict.resolution.providers.empty()) continue;
      names[conflict.optype].conflicts.push_back(&conflict);
      names[conflict.optype].socs.push_back(soc.soc);
    }
  }
  return names;
}

std::string what_was_found(const Report& report) {
  std::set<std::string> allowed;
  for (const SocReport& soc : report.socs) {
    for (const Conflict& conflict : soc.conflicts) {
      if (conflict.allowed_reason) allowed.insert(conflict.optype);
    }
  }
  const std::size_t conflicts = conflicts_by_name(report).size();
  if (exit_code(report) == 2) return "ERROR: not a whole check";
  if (!report.written_allow_file.empty())
    return fmt::format("OK: {} written to the allow file", counted(conflicts, "conflict"));
  const std::string found = (conflicts == 0 ? "no conflict" : counted(conflicts, "conflict")) +
                            (allowed.empty() ? "" : fmt::format(", {} allowed", allowed.size()));
  if (exit_code(report) == 1) return conflicts == 0 ? "FAILED: see above" : "FAILED: " + found;
  return is_complete(report) ? "OK: " + found : "OK, but not all was read";
}

}  // namespace

std::vector<Entry> entries_of(const Report& report) {
  std::map<std::string, NameConflicts> names = conflicts_by_name(report);
  std::vector<Entry> entries;
  std::vector<Entry> errors;
  for (const Diagnostic& diagnostic : report.diagnostics) {
    const auto name = names.find(diagnostic.optype);
    Entry entry = diagnostic_entry(report, diagnostic);
    if (entry.level == Severity::error) {
      errors.push_back(std::move(entry));
    } else if (!diagnostic.optype.empty() && name != names.end()) {
      name->second.notes.push_back(diagnostic.message);
    } else {
      entries.push_back(std::move(entry));
    }
  }
  for (const auto& [optype, name] : names) entries.push_back(conflict_entry(report, name));
  append(entries, std::move(errors));
  return entries;
}

std::string entry_text(const Entry& entry) {
  std::string text = printable(entry.message);
  for (const Detail& detail : entry.details) {
    text += fmt::format("\n{}{}", detail.label.empty() ? "  " : detail.label + ": ",
                        printable(detail.text));
  }
  return text;
}

std::string verdict_line(const Report& report) {
  // A check is of the candidates, against everything else. The other modes check every package.
  std::set<std::string_view> operators;
  std::set<std::string_view> installed;
  for (const SocReport& soc : report.socs) {
    for (const PackageReport& package : soc.packages) {
      if (package.type == PackageType::builtin) continue;
      if (report.mode == Mode::check && !is_candidate(package.activation)) {
        installed.insert(package.path);
      } else {
        operators.insert(package.optypes.begin(), package.optypes.end());
      }
    }
  }
  const std::string& cann = report.mode == Mode::diff ? report.diff_against : report.cann;
  return fmt::format("{}; {} checked against {}{}", what_was_found(report),
                     counted(operators.size(), "operator"),
                     cann.empty()             ? "no CANN"
                     : starts_with(cann, "@") ? "CANN " + cann
                                              : "the CANN in " + cann,
                     installed.empty() ? "" : " and " + counted(installed.size(), "package"));
}

}  // namespace optype_collector::internal
