#pragma once

namespace optype_collector::internal {

/// What a checkout's source holds besides declarations.
struct SourceFacts {};

}  // namespace optype_collector::internal
