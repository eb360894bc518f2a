#pragma once

#include <string>
#include <vector>

#include "formats/cpp_source.h"
#include "model/package.h"

namespace optype_collector::internal {

/// Builds the package of a checkout's source, with what CANN's build would generate from it. Its
/// files are in the order in which reports should point to them.
class SourcePackage {
 public:
  /// `generates` is whether the build makes a prototype and an API of each definition.
  void add_file(const Location& location, CppSource source, bool generates);

  /// Roughly how many bytes the files added so far take.
  [[nodiscard]] std::size_t memory() const { return memory_; }

  Package finish(const std::string& name, const std::string& path);

 private:
  void add(std::vector<DeclaringFile>& files, const Location& location, Kind kind, const Socs& socs,
           Declarations declarations);

  Package package_;
  std::vector<DeclaringFile> generated_;
  std::vector<DeclaringFile> prototypes_;
  std::size_t memory_ = 0;
};

}  // namespace optype_collector::internal
