#include "report/conflict_entry.h"

#include <fmt/format.h>

#include <array>
#include <map>
#include <set>
#include <tuple>

#include "model/difference.h"
#include "model/package.h"
#include "model/providers.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// Another package that has the name.
struct OtherParty {
  const Provider* first = nullptr;
  std::set<Kind> kinds;
};

std::string kinds_text(const std::set<Kind>& kinds) {
  // These are in the order of `Kind`, which indexes them.
  constexpr std::array kWords = {"an AI Core operator", "a vector core operator",
                                 "a DSA operator",      "a DVPP operator",
                                 "an AI CPU operator",  "a prototype",
                                 "an aclnn API",        "a tiling or shape function"};
  std::vector<std::string> words;
  for (const Kind kind : kinds) {
    // Every operator has a prototype, so it is not named beside an implementation. Those come first
    // in `Kind`, so the first of the set tells whether there is one.
    if (kind != Kind::prototype || !is_implementation(*kinds.begin()))
      words.emplace_back(kWords.at(static_cast<std::size_t>(kind)));
  }
  return listed(std::move(words));
}

std::string since_text(const std::string& release) {
  if (release.empty()) return "";
  if (release == "next") return "'s development branch";
  // The catalog starts at 8.1, and knows nothing of what came before.
  return " since " + release + (release == "8.1" ? " or earlier" : "");
}

/// Of a name's conflicts on its SoCs, the one that tells the most. They are ranked by, in turn:
/// having a difference, its harm, the number of differences, whether a breaking one may be hidden
/// in what was unread, whether anything was compared, how much was, and whether the first provider
/// is an implementation. `conflicts` must not be empty.
const Conflict& most_telling(const std::vector<const Conflict*>& conflicts) {
  const auto rank = [](const Conflict* conflict) {
    const InterfaceComparison& interfaces = conflict->resolution.interfaces;
    // `Harm` lists the worst first, so it is negated to rank the worst highest.
    const int gravity =
        interfaces.match == InterfaceMatch::different ? -static_cast<int>(harm_of(interfaces)) : 0;
    return std::tuple(
        !interfaces.differences.empty(), gravity, interfaces.differences.size(),
        any(interfaces.unread, is_breaking) && interfaces.match != InterfaceMatch::unknown,
        interfaces.match != InterfaceMatch::unknown, interfaces.compared.size(),
        is_implementation(conflict->resolution.providers.front().kind));
  };
  return **std::max_element(
      conflicts.begin(), conflicts.end(),
      [&](const Conflict* left, const Conflict* right) { return rank(left) < rank(right); });
}

/// A package's index differs from SoC to SoC, but its name and its place in the load order do not.
using PackageKey = std::tuple<Route, std::size_t, std::string>;

PackageKey key_of(const Provider& provider) {
  return {provider.activation.route, provider.activation.position, label_of(provider)};
}

std::map<PackageKey, OtherParty> other_parties(const Conflict& main, const Provider& subject,
                                               const std::vector<const Conflict*>& all) {
  std::map<PackageKey, OtherParty> rivals;
  for (const Conflict* conflict : all) {
    for (const Provider& provider : conflict->resolution.providers) {
      // `subject` is one of `main`'s providers, so its index is valid only in that conflict.
      const bool is_subject = conflict == &main ? provider.package_index == subject.package_index
                                                : key_of(provider) == key_of(subject);
      if (is_subject || are_one_project(provider.origin, subject.origin)) continue;
      OtherParty& rival = rivals[key_of(provider)];
      if (rival.first == nullptr) rival.first = &provider;
      rival.kinds.insert(provider.kind);
    }
  }
  return rivals;
}

/// A difference, and the SoCs on which it holds.
using SocDifference = std::pair<Difference, Socs>;

/// Those of the most telling SoC come first.
std::vector<SocDifference> differences_by_soc(const Conflict& main, const NameConflicts& name) {
  std::vector<const Conflict*> conflicts = name.conflicts;
  std::stable_partition(conflicts.begin(), conflicts.end(),
                        [&](const Conflict* each) { return each == &main; });
  std::vector<SocDifference> found;
  std::map<std::string, std::size_t> places;
  for (const Conflict* conflict : conflicts) {
    if (!conflict->resolution.interfaces.details) continue;
    for (const Difference& each : *conflict->resolution.interfaces.details) {
      const auto [place, is_new] = places.try_emplace(reviewed_line(each), found.size());
      if (is_new) found.emplace_back(each, Socs());
      for (std::size_t at = 0; at < name.socs.size(); ++at) {
        if (name.conflict_on[at] == conflict) found[place->second].second.push_back(name.socs[at]);
      }
    }
  }
  std::stable_partition(found.begin(), found.end(),
                        [](const SocDifference& each) { return is_breaking(each.first.aspect); });
  return found;
}

std::vector<std::string> phrases_on_all_socs(const Conflict& main, const NameConflicts& name,
                                             Reader reader) {
  const bool has_one_candidate = reader == Reader::sole_author;
  // `details` is null if nothing differs, or if a user of the library filled in only the phrases.
  if (!main.resolution.interfaces.details) return main.resolution.interfaces.differences;
  std::vector<SocDifference> found = differences_by_soc(main, name);
  std::vector<std::string> phrases;
  Differences run;  // Neighbours that hold on the same SoCs may share a phrase.
  for (auto each = found.begin(); each != found.end(); ++each) {
    auto& [difference, socs] = *each;
    for (Difference::Side* side : {&difference.left, &difference.right}) {
      if (side->route == Route::builtin) side->package = has_one_candidate ? "CANN's" : "CANN";
      if (side->route == Route::candidate && has_one_candidate) side->package = "yours";
    }
    run.push_back(std::move(difference));
    // The run goes on while the next difference holds on the same SoCs.
    if (each + 1 != found.end() && each[1].second == socs) continue;
    const bool is_everywhere = socs.size() == name.socs.size();
    sort_unique(socs);
    const std::string where = is_everywhere ? "" : "on " + join(socs) + ": ";
    for (const std::string& phrase : phrases_of(std::exchange(run, {}))) {
      // Two candidates can differ from CANN in the same way.
      if (!contains(phrases, where + phrase)) phrases.push_back(where + phrase);
    }
  }
  return phrases;
}

std::string interface_line(const InterfaceComparison& interfaces) {
  if (interfaces.match == InterfaceMatch::different)
    return "DIFFERENT, so " + effect_text(interfaces);
  if (interfaces.match == InterfaceMatch::unknown) return "unknown; " + effect_text(interfaces);
  return interfaces.unread.empty() ? "the same; behaviour was not compared"
                                   : effect_text(interfaces);
}

void add_interface(const Conflict& main, const NameConflicts& name, Reader reader,
                   std::vector<EntryLine>& details) {
  details.push_back({"Interface", interface_line(main.resolution.interfaces)});
  // A bystander mends nothing, and only needs to see what kind of difference it is.
  const std::size_t most = reader == Reader::bystander ? kMostDifferences / 2 : kMostDifferences;
  for (const std::string& phrase : some_differences(phrases_on_all_socs(main, name, reader), most))
    details.push_back({"", phrase, {}, /*is_item=*/true});
}

/// A rename must reach the other files in which the author's source declares the name.
void add_other_places(const Resolution& resolution, const Provider& subject,
                      std::vector<EntryLine>& details) {
  std::set<std::string_view> files = {subject.file};
  for (const Provider& provider : resolution.providers) {
    if (provider.package_index == subject.package_index && subject.origin.form == Form::source &&
        files.insert(provider.file).second)
      details.push_back(
          // The set began with the subject's file, so a size of 2 marks the first line, which has
          // the label.
          {files.size() == 2 ? "Yours too" : "", {}, {Literal::Role::path, place_text(provider)}});
  }
}

/// Adds a line for each other package that has the name, and returns what they are called.
std::vector<std::string> add_parties(const Conflict& main, const Provider& subject,
                                     const NameConflicts& name, std::vector<EntryLine>& details) {
  std::vector<std::string> parties;
  for (const auto& [key, party] : other_parties(main, subject, name.conflicts)) {
    const bool is_builtin = party.first->activation.route == Route::builtin;
    parties.push_back(is_builtin ? "CANN" : label_of(*party.first));
    const std::string place = is_builtin ? "" : place_text(*party.first);
    details.push_back({parties.size() == 1 ? "Also in" : "",
                       fmt::format("{}{}, as {}{}", parties.back(),
                                   is_builtin ? since_text(main.builtin_since) : "",
                                   kinds_text(party.kinds), place.empty() ? "" : ", at"),
                       {Literal::Role::path, place}});
  }
  return parties;
}

void add_socs(const Report& report, const NameConflicts& name, std::vector<EntryLine>& details) {
  constexpr std::size_t kMostWorthNaming = 4;
  const bool is_everywhere = name.socs.size() == report.socs.size();
  // Whoever named one SoC knows which it is.
  if (report.socs.size() == 1 && report.socs.front().is_named) return;
  details.push_back({"SoCs", is_everywhere && name.socs.size() > kMostWorthNaming
                                 ? fmt::format("all {} that were checked", name.socs.size())
                                 : join(name.socs)});
}

/// Adds the warnings about the name as notes, and then the advice. A warning's own fix is shown
/// only if there is advice too, and the fix has a command that the advice does not give.
void add_advice(const std::optional<EntryLine>& advice, const NameConflicts& name,
                std::vector<EntryLine>& details) {
  std::vector<EntryLine> notes;
  for (const Diagnostic* warning : name.warnings) {
    if (any(notes, [&](const EntryLine& each) { return each.words == warning->message; })) continue;
    notes.push_back({"Note", warning->message});
    if (warning->command.empty() || !advice || advice->literal.text == warning->command) continue;
    notes.emplace_back(fix_line(*warning)).label.clear();
  }
  append(details, std::move(notes));
  if (advice) details.push_back(*advice);
}

}  // namespace

Entry conflict_entry(const Report& report, const NameConflicts& name, Reader reader) {
  const Conflict& main = most_telling(name.conflicts);
  const Provider& subject = subject_of(main.resolution);
  Entry entry{name.fails ? Severity::error : Severity::warning,
              kConflictRule,
              subject.file,
              subject.line,
              {}};
  entry.optype = main.optype;
  entry.conflicts = {main.optype};
  std::vector<EntryLine>& details = entry.details;
  constexpr std::size_t kMostInMessage = 3;
  const std::string parties = join_some(add_parties(main, subject, name, details), kMostInMessage);
  add_socs(report, name, details);
  const bool is_authors = is_candidate(subject.activation);
  // A registration has no interface to compare, so its entry tells the effect instead.
  if (subject.kind == Kind::registration) {
    entry.message = fmt::format("{} is declared by {}, but a function is registered for it here",
                                main.optype, parties);
    entry.harm = Harm::wrong_arguments;
    details.push_back({"Effect",
                       "CANN keeps the first tiling or shape function of a name, so this "
                       "one can run for the other operator"});
  } else {
    entry.message = fmt::format("{}{} is also declared by {}", main.optype,
                                is_authors ? "" : " of " + label_of(subject), parties);
    entry.harm = harm_of(main.resolution.interfaces);
    add_interface(main, name, reader, details);
  }
  if (reader != Reader::bystander) add_other_places(main.resolution, subject, details);
  if (!is_authors) details.push_back({"Winner", winner_text(main.resolution)});
  add_advice(advice_on(report, main, reader), name, details);
  return entry;
}

}  // namespace optype_collector::internal
