#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "optype_collector/resolution.h"

namespace optype_collector::internal {

/// A declaration as its file holds it. The file knows the SoCs and the rest of the location.
struct FileDeclaration {
  std::string name;
  Kind kind = Kind::ai_core;
  std::uint32_t line = 0;
  /// An AI Core operator's interface, or just the attributes of a prototype. Nothing if unknown.
  std::optional<Interface> interface = {};
  /// Null where they do not apply, are unknown, or have not been read with the name.
  std::shared_ptr<const Signature> signature = {};
  std::shared_ptr<const Parameters> parameters = {};
  std::uint32_t offset = 0;  ///< in bytes, of where its signature can be read later
};

using Declarations = std::vector<FileDeclaration>;

}  // namespace optype_collector::internal
