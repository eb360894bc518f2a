#pragma once

#include <string>
#include <vector>

#include "optype_collector/options.h"

namespace optype_collector::internal {

constexpr const char* kAllSocs = "all";

/// The SoC names as typed, with comma lists split.
std::vector<std::string> requested_socs(const Options& options);

Scope effective_scope(const Options& options);

/// A snapshot is always strict, since later runs cannot see what it missed.
inline bool is_strict(const Options& options) {
  return options.strict || options.mode == Mode::snapshot;
}

inline bool is_list_mode(Mode mode) {
  return mode == Mode::list_builtin || mode == Mode::list_custom || mode == Mode::list_all;
}

/// The modes of Huawei's tool, whose text and messages we keep.
inline bool is_documented_mode(Mode mode) {
  return is_list_mode(mode) || mode == Mode::detect_conflicts;
}

inline bool finds_conflicts(Mode mode) {
  return mode == Mode::detect_conflicts || mode == Mode::diff;
}

inline bool reads_custom_packages(Mode mode) {
  return mode != Mode::list_builtin && mode != Mode::list_socs && mode != Mode::snapshot;
}

}  // namespace optype_collector::internal
