#include <array>

#include "optype_collector/names.h"

namespace optype_collector {
namespace {

// Each list is in the order of its enum.
constexpr std::array kKindNames = {"ai_core", "vector_core", "dsa",   "dvpp",
                                   "aicpu",   "prototype",   "aclnn", "registration"};
constexpr std::array kModeNames = {"builtin",   "custom", "all",    "detect-conflicts",
                                   "list-socs", "which",  "doctor", "snapshot",
                                   "diff",      "check"};
constexpr std::array kScopeNames = {"aicore", "full"};
constexpr std::array kSeverityNames = {"warning", "error"};
constexpr std::array kImpactNames = {"none", "incomplete", "finding"};
constexpr std::array kTypeNames = {"builtin", "custom"};
constexpr std::array kStatusNames = {"OK", "WARN", "ERROR"};
constexpr std::array kRouteNames = {"candidate",        "custom-path",       "load-priority",
                                    "builtin",          "unlisted",          "inactive-root",
                                    "below-path-entry", "library-entry",     "python",
                                    "python-copy",      "unloadable-library"};
constexpr std::array kMatchNames = {"same", "different", "unknown"};
constexpr std::array kFormNames = {"built", "source", "proposal"};
constexpr std::array kFormatNames = {"text",  "json",  "junit", "markdown",
                                     "brief", "sarif", "github"};
constexpr std::array kParamNames = {"required", "optional", "dynamic"};
constexpr std::array kAspectNames = {"api",    "attributes", "defaults",
                                     "dtypes", "inputs",     "outputs"};

template <typename Names, typename Enum>
const char* pick(const Names& names, Enum value) {
  return names.at(static_cast<std::size_t>(value));
}

template <typename Enum, typename Names>
std::optional<Enum> find_named(const Names& names, std::string_view name) {
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (name == names[i]) return static_cast<Enum>(i);
  }
  return std::nullopt;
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
const char* name_of(Form form) { return pick(kFormNames, form); }
const char* name_of(Format format) { return pick(kFormatNames, format); }
const char* name_of(Param param) { return pick(kParamNames, param); }
const char* name_of(Aspect aspect) { return pick(kAspectNames, aspect); }

std::optional<Kind> kind_named(std::string_view name) { return find_named<Kind>(kKindNames, name); }

std::optional<Format> format_named(std::string_view name) {
  return find_named<Format>(kFormatNames, name);
}

std::optional<Param> param_named(std::string_view name) {
  return find_named<Param>(kParamNames, name);
}

std::optional<Aspect> aspect_named(std::string_view name) {
  return find_named<Aspect>(kAspectNames, name);
}

}  // namespace optype_collector
