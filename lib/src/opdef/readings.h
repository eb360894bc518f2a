#pragma once

// A file is read once for each choice of its macros' definitions. This unites those readings.

#include "opdef/cpp_source.h"

namespace optype_collector::internal {

/// Adds a reading that is as likely as the earlier ones. A signature or a list of parameters that
/// they disagree on becomes unknown.
void add_reading(CppSource& source, CppSource more);

/// Adds a reading that is less trusted. It adds the names that `source` lacks, and changes no
/// signature that `source` has.
void add_only_names(CppSource& source, CppSource more);

}  // namespace optype_collector::internal
