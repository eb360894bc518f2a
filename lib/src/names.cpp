#include "optype_collector/names.h"

#include <array>

namespace optype_collector {
namespace {

// Each list is in the order of its enum.
constexpr std::array kKindNames = {"ai_core", "vector_core", "dsa",  "dvpp",
                                   "aicpu",   "prototype",   "aclnn"};
constexpr std::array kModeNames = {"builtin",          "custom",    "all",
                                   "detect-conflicts", "list-socs", "which",
                                   "doctor",           "snapshot",  "diff"};
constexpr std::array kScopeNames = {"aicore", "full"};
constexpr std::array kSeverityNames = {"warning", "error"};
constexpr std::array kImpactNames = {"none", "incomplete", "finding"};
constexpr std::array kTypeNames = {"builtin", "custom"};
constexpr std::array kStatusNames = {"OK", "WARN", "ERROR"};
constexpr std::array kRouteNames = {"candidate", "custom-path",   "load-priority",   "builtin",
                                    "unlisted",  "inactive-root", "below-path-entry"};
constexpr std::array kMatchNames = {"same", "different", "unknown"};

template <typename Names, typename Enum>
const char* pick(const Names& names, Enum value) {
  return names.at(static_cast<std::size_t>(value));
}

}  // namespace

const char* name_of(Kind kind) { return pick(kKindNames, kind); }
const char* name_of(Mode mode) { return pick(kModeNames, mode); }
const char* name_of(Scope scope) { return pick(kScopeNames, scope); }
const char* name_of(Severity severity) { return pick(kSeverityNames, severity); }
const char* name_of(Impact impact) { return pick(kImpactNames, impact); }
const char* name_of(PackageType type) { return pick(kTypeNames, type); }
const char* name_of(SourceStatus status) { return pick(kStatusNames, status); }
const char* name_of(Route route) { return pick(kRouteNames, route); }
const char* name_of(InterfaceMatch match) { return pick(kMatchNames, match); }

std::optional<Kind> kind_named(std::string_view name) {
  for (std::size_t i = 0; i < kKindNames.size(); ++i) {
    if (name == kKindNames[i]) return static_cast<Kind>(i);
  }
  return std::nullopt;
}

}  // namespace optype_collector
