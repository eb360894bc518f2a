#include "model/difference.h"

#include <fmt/format.h>

#include <map>
#include <tuple>

#include "model/spelling.h"
#include "optype_collector/names.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

using Topic = Difference::Topic;
using Values = std::vector<std::string>;

/// Removes the items that the two lists share at their start and at their end. Returns the place,
/// from 1, that the first remaining item had.
std::size_t drop_common_ends(Values& left, Values& right) {
  const auto front = std::mismatch(left.begin(), left.end(), right.begin(), right.end());
  const auto dropped = static_cast<std::size_t>(front.first - left.begin());
  left.erase(left.begin(), front.first);
  right.erase(right.begin(), front.second);
  const auto back = std::mismatch(left.rbegin(), left.rend(), right.rbegin(), right.rend());
  left.erase(back.first.base(), left.end());
  right.erase(back.second.base(), right.end());
  return dropped + 1;
}

/// One side's values as a reviewed line spells them, such as `x, bias?, _`. Each operand is
/// followed by its mark, `_` is one whose name is unknown, and `-` is a side without values.
std::string line_values(const Difference::Side& side) {
  Values values = side.values;
  for (std::size_t at = 0; at < side.marks.size(); ++at) {
    if (values[at].empty()) values[at] = "_";
    if (side.marks[at] != ' ') values[at] += side.marks[at];
  }
  return values.empty() ? "-" : join(values);
}

/// Puts one difference into words.
class Phrase {
 public:
  explicit Phrase(const Difference& difference)
      : difference_(difference), left_(difference.left.values), right_(difference.right.values) {}

  std::string text() {
    switch (difference_.topic) {
      case Topic::operands:
        return left_.size() == right_.size() ? of_places() : of_number();
      case Topic::order:
        return of_order();
      case Topic::presence:
        return fmt::format("attributes in {} but not in {}: ", owner(side_with_values()),
                           owner(left_.empty() ? difference_.left : difference_.right));
      case Topic::value:
        return subject() + " is " + in_each(join(left_), join(right_));
      case Topic::dtypes:
        return of_dtypes();
      case Topic::parameters:
        break;
    }
    return of_parameters();
  }

 private:
  // For two sides that have different numbers of inputs or outputs.
  [[nodiscard]] std::string of_number() const {
    std::string text = fmt::format("{}: {}", name_of(difference_.aspect), counts());
    const bool left_has_more = left_.size() > right_.size();
    const Values& more = left_has_more ? left_ : right_;
    const Values& fewer = left_has_more ? right_ : left_;
    // The extra operands are named only if the shorter side's names are all known and all on the
    // longer side. For `x, y, z` against `a, b`, any of the three may be the extra one.
    const Values extra = missing_from(more, fewer);
    if (!contains(fewer, "") && extra.size() == more.size() - fewer.size())
      text += fmt::format(" (only {} has {})",
                          owner(left_has_more ? difference_.left : difference_.right),
                          join_some(extra));
    return text;
  }

  // For two sides that have equally many operands, of which one stands at another place. If the
  // names that both have are in another order, it shows the two orders. Otherwise it tells of the
  // first that moved, as in `bias is input 2 in a, 3 in b`.
  std::string of_places() {
    // Equally long lists of operands get this topic only if a name has moved, so there is one.
    const auto [from, to] = first_moved(left_, right_).value();
    const std::string moved = left_[from];
    left_ = shared_with(left_, right_);
    right_ = shared_with(right_, difference_.left.values);
    if (left_ != right_ && left_.size() == right_.size()) return of_order();
    return fmt::format("{} is {} {}", moved,
                       difference_.aspect == Aspect::inputs ? "input" : "output",
                       in_each(std::to_string(from + 1), std::to_string(to + 1)));
  }

  std::string of_order() {
    drop_common_ends(left_, right_);
    return fmt::format("{} stand in another order: {}", name_of(difference_.aspect),
                       in_each(bracketed(left_), bracketed(right_)));
  }

  [[nodiscard]] std::string of_dtypes() const {
    Values parts;
    if (!left_.empty()) parts.push_back(join(left_) + " only in " + owner(difference_.left));
    if (!right_.empty()) parts.push_back(join(right_) + " only in " + owner(difference_.right));
    return subject() + " can be " + join(parts, ", and ");
  }

  std::string of_parameters() {
    const std::string start =
        "API parameters: " + (left_.size() == right_.size() ? "" : counts() + "; ");
    const std::size_t place = drop_common_ends(left_, right_);
    if (left_.empty() || right_.empty()) {
      return fmt::format("{}only {} has {} at place {}", start, owner(side_with_values()),
                         bracketed(left_.empty() ? right_ : left_), place);
    }
    return fmt::format("{}from place {} they are {}", start, place,
                       in_each(bracketed(left_), bracketed(right_)));
  }

  [[nodiscard]] std::string subject() const {
    if (difference_.aspect == Aspect::attributes) return "attribute " + difference_.subject;
    if (difference_.aspect == Aspect::defaults) return "the default of " + difference_.subject;
    return with_aside(difference_.subject, difference_.operand_name);
  }

  static std::string owner(const Difference::Side& side) {
    return with_aside(side.package, side.place);
  }

  /// The side that still has values, where only one has.
  [[nodiscard]] const Difference::Side& side_with_values() const {
    return left_.empty() ? difference_.right : difference_.left;
  }

  [[nodiscard]] std::string in_each(const std::string& left, const std::string& right) const {
    return fmt::format("{} in {}, {} in {}", left, owner(difference_.left), right,
                       owner(difference_.right));
  }

  [[nodiscard]] std::string counts() const {
    return in_each(std::to_string(left_.size()), std::to_string(right_.size()));
  }

  static std::string with_aside(const std::string& text, const std::string& aside) {
    return aside.empty() ? text : text + " (" + aside + ")";
  }

  static std::string bracketed(const Values& values) {
    constexpr std::size_t kMostShown = 6;
    return "(" + join_some(values, kMostShown) + ")";
  }

  const Difference& difference_;
  Values left_;
  Values right_;
};

}  // namespace

std::optional<std::pair<std::size_t, std::size_t>> first_moved(const Values& left,
                                                               const Values& right) {
  std::vector<std::pair<std::string, std::size_t>> unmatched;
  std::map<std::string, std::size_t> places;
  for (std::size_t at = 0; at < left.size(); ++at) {
    if (left[at] == right[at] || loose_spelling(left[at]) == loose_spelling(right[at])) continue;
    unmatched.emplace_back(loose_spelling(left[at]), at);
    if (!right[at].empty()) places.emplace(loose_spelling(right[at]), at);
  }
  for (const auto& [name, from] : unmatched) {
    if (const auto to = places.find(name); to != places.end()) return std::pair(from, to->second);
  }
  return std::nullopt;
}

Values aspect_names(const std::vector<Aspect>& aspects) {
  return mapped(aspects, [](Aspect aspect) { return std::string(name_of(aspect)); });
}

std::string reviewed_line(const Difference& difference) {
  Difference::Side left = difference.left;
  Difference::Side right = difference.right;
  // The line is stored, so it must be the same in every run. CANN always stands on the right. The
  // order of two other packages can change between runs, so their values decide the sides.
  if (left.route == Route::builtin ||
      (right.route != Route::builtin &&
       std::tie(left.values, left.marks) < std::tie(right.values, right.marks)))
    std::swap(left, right);
  std::string subject = difference.subject;
  if (difference.topic == Topic::order || difference.topic == Topic::parameters) {
    const std::size_t place = drop_common_ends(left.values, right.values);
    subject = difference.topic == Topic::order ? "order" : fmt::format("place {}", place);
  }
  std::string values = line_values(left) + " / " + line_values(right);
  if (difference.topic == Topic::presence) {
    // `+ axis int before keep_dims` says that only the left side has the attribute `axis`, and
    // where it stands. With `-`, only the right side has it.
    subject.insert(0, left.values.empty() ? "- " : "+ ");
    values = join(left.values.empty() ? right.values : left.values, " before ");
  }
  return printable(fmt::format("{}: {}{}{}{}", name_of(difference.aspect), subject,
                               subject.empty() ? "" : " ", values, difference.parties));
}

Values reviewed_lines(const InterfaceComparison& interfaces) {
  Values lines = interfaces.details ? mapped(*interfaces.details, reviewed_line) : Values();
  sort_unique(lines);
  return lines;
}

Values phrases_of(const Differences& differences) {
  std::vector<std::pair<std::string, Values>> parts;  // Some end in a list of attributes.
  for (const Difference& each : differences) {
    std::string text = Phrase(each).text();
    // Neighbours with the same text share a phrase. The text of a `presence` ends in a colon, and
    // the names of its attributes are added below.
    if (parts.empty() || parts.back().first != text) parts.emplace_back(std::move(text), Values());
    if (each.topic == Topic::presence) parts.back().second.push_back(each.subject);
  }
  Values phrases;
  for (const auto& [text, attributes] : parts) phrases.push_back(text + join_some(attributes));
  return phrases;
}

}  // namespace optype_collector::internal
