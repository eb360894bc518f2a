#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "optype_collector/resolution.h"

namespace optype_collector::internal {

class Excerpts;

/// A declaration as its file holds it. The file knows the SoCs and the rest of the location.
struct FileDeclaration {
  std::string name;
  Kind kind = Kind::ai_core;
  std::uint32_t line = 0;
  /// Set by a reader that knows them at once. Ask `details_of`, which also looks in `excerpts`.
  std::shared_ptr<const Signature> signature = {};
  std::shared_ptr<const Parameters> parameters = {};
  /// The bytes of the file that hold those two, and what reads them there; null if nothing does.
  std::uint32_t offset = 0;
  std::uint32_t length = 0;
  std::shared_ptr<Excerpts> excerpts = {};
};

using Declarations = std::vector<FileDeclaration>;

}  // namespace optype_collector::internal
