#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "optype_collector/resolution.h"
#include "optype_collector/signature.h"

namespace optype_collector::internal {

/// One way in which two packages' declarations of a name differ. The sentence for people and the
/// line of an allow entry are both made from it.
struct Difference {
  /// What the values of the two sides are.
  enum class Topic {
    operands,    ///< the names of all inputs or outputs, whose number or places differ
    order,       ///< the attributes that both sides have
    presence,    ///< an attribute's type and the shared attribute that it precedes, or nothing
    value,       ///< the one param, type or default of the subject
    dtypes,      ///< the dtypes that only this side takes
    parameters,  ///< all types of the API
  };

  struct Side {
    std::vector<std::string> values;
    std::string marks = {};  ///< for each operand, `?` if it is optional, `*` if dynamic, or ` `
    std::string place = {};  ///< which of the package's definitions it is, if that needs saying
    std::string package = {};
    Route route = Route::unlisted;
  };

  Aspect aspect;
  Topic topic;
  std::string subject;  ///< an attribute's name, or an operand's place such as `input 2`
  Side left;
  Side right;
  std::string operand_name = {};  ///< only for people, since a new name is no difference
  std::string parties = {};  ///< what ends its line, where a conflict has several pairs of projects
};

using Differences = std::vector<Difference>;

/// Finds the first name of `left` that stands at another index in `right`, and gives both indexes.
/// For `x, y` and `y, x` they are 0 and 1. Names are matched by their loose spelling, and an empty
/// name is unknown and matches none. The lists must be equally long.
std::optional<std::pair<std::size_t, std::size_t>> first_moved(
    const std::vector<std::string>& left, const std::vector<std::string>& right);

/// As an allow entry spells them under `differences`.
std::vector<std::string> aspect_names(const std::vector<Aspect>& aspects);

/// Its line in `reviewed`. Users store these, so their spelling never changes.
std::string reviewed_line(const Difference& difference);

/// The lines of all differences, sorted.
std::vector<std::string> reviewed_lines(const InterfaceComparison& interfaces);

/// For people. Attributes that only one side has share a phrase.
std::vector<std::string> phrases_of(const Differences& differences);

}  // namespace optype_collector::internal
