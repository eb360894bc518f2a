#pragma once

#include <optional>
#include <string_view>

#include "optype_collector/report.h"

namespace optype_collector::internal {

// The spellings of enumerators in reports and stored files. Users depend on them.

const char* name_of(Kind kind);
const char* name_of(Mode mode);
const char* name_of(Scope scope);
const char* name_of(Severity severity);
const char* name_of(Impact impact);
const char* name_of(PackageType type);
const char* name_of(SourceStatus status);
const char* name_of(Route route);
const char* name_of(InterfaceMatch match);

std::optional<Kind> kind_named(std::string_view name);

}  // namespace optype_collector::internal
