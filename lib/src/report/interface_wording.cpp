#include "report/interface_wording.h"

#include <fmt/format.h>

#include <array>

#include "optype_collector/names.h"
#include "report/wording.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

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
  return (words.empty() ? "the outlines" : listed(std::move(words))) +
         " agree; behaviour was not compared";
}

}  // namespace

Harm harm_of(const InterfaceComparison& interfaces) {
  if (interfaces.match == InterfaceMatch::unknown) return Harm::unknown;
  if (interfaces.match == InterfaceMatch::same) return Harm::none_seen;
  // A program that makes its own comparison may name no aspect.
  if (interfaces.differing.empty() || any(interfaces.differing, is_breaking))
    return Harm::wrong_arguments;
  return contains(interfaces.differing, Aspect::defaults) ? Harm::other_results
                                                          : Harm::other_dtypes;
}

std::vector<std::string> some_differences(std::vector<std::string> differences) {
  constexpr std::size_t kMost = 6;
  if (differences.size() <= kMost) return differences;
  const std::size_t more = differences.size() - kMost;
  differences.resize(kMost);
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
