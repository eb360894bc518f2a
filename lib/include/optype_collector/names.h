#pragma once

#include <optional>
#include <string_view>

#include "optype_collector/report.h"

namespace optype_collector {

// The spellings of enumerators in reports and stored files.

OPTYPE_COLLECTOR_API const char* name_of(Kind kind);
OPTYPE_COLLECTOR_API const char* name_of(Mode mode);
OPTYPE_COLLECTOR_API const char* name_of(Scope scope);
OPTYPE_COLLECTOR_API const char* name_of(Severity severity);
OPTYPE_COLLECTOR_API const char* name_of(Impact impact);
OPTYPE_COLLECTOR_API const char* name_of(PackageType type);
OPTYPE_COLLECTOR_API const char* name_of(SourceStatus status);
OPTYPE_COLLECTOR_API const char* name_of(Route route);
OPTYPE_COLLECTOR_API const char* name_of(InterfaceMatch match);
OPTYPE_COLLECTOR_API const char* name_of(Form form);
OPTYPE_COLLECTOR_API const char* name_of(Format format);
OPTYPE_COLLECTOR_API const char* name_of(Param param);
OPTYPE_COLLECTOR_API const char* name_of(Aspect aspect);

OPTYPE_COLLECTOR_API std::optional<Kind> kind_named(std::string_view name);
OPTYPE_COLLECTOR_API std::optional<Format> format_named(std::string_view name);
OPTYPE_COLLECTOR_API std::optional<Param> param_named(std::string_view name);
OPTYPE_COLLECTOR_API std::optional<Aspect> aspect_named(std::string_view name);

}  // namespace optype_collector
