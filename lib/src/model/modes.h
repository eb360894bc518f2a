#pragma once

#include "optype_collector/options.h"

namespace optype_collector::internal {

// What a mode's report holds. The usage rules and the renderers ask these; what a mode loads and
// does is in the table of commands.

inline bool is_list_mode(Mode mode) {
  return mode == Mode::list_builtin || mode == Mode::list_custom || mode == Mode::list_all;
}

inline bool is_about_the_machine(Mode mode) { return mode == Mode::which || mode == Mode::doctor; }

inline bool finds_conflicts(Mode mode) {
  return mode == Mode::detect_conflicts || mode == Mode::diff || mode == Mode::check;
}

}  // namespace optype_collector::internal
