#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "model/declarations.h"
#include "model/package.h"
#include "opdef/api_definitions.h"
#include "opdef/cpp_source.h"
#include "opdef/op_definitions.h"
#include "optype_collector/declaration.h"
#include "optype_collector/resolution.h"

namespace optype_collector::internal {

/// Builds the package of a checkout's source, with what CANN's build would generate from it. Its
/// files are in the order in which reports should point to them.
class SourcePackage {
 public:
  /// What a file declares depends on the others, so this takes them all.
  explicit SourcePackage(const std::vector<const CppSource*>& sources);

  /// Whether the file declares an operator or an API. A file that only registers tiling does not
  /// count.
  /// Otherwise a folder of such files would pass the check, although no operator in it was seen.
  [[nodiscard]] bool is_declared_by(const CppSource& source) const;

  /// Adds what one of the sources declares.
  void add_file(const Location& location, CppSource source);

  /// Roughly how many bytes the files added so far take.
  [[nodiscard]] std::size_t memory() const { return memory_; }

  /// The package, once every file is added. Call it once.
  Package finish(const std::string& name, const std::string& path);

 private:
  /// In `Acme::aclnnFoo…`, `Acme` is a class or a namespace. Only a function of a namespace can be
  /// an API.
  [[nodiscard]] bool is_in_namespace(const QualifiedApi& api) const;
  void add_definitions(const Location& location, std::vector<OpDefinition> definitions);
  void add(std::vector<DeclaringFile>& files, const Location& location, Kind kind, const Socs& socs,
           Declarations declarations);
  void mention(std::vector<Mention>& mentions, std::string name, Location location,
               std::uint32_t line);

  // Each list of names is sorted.

  /// The names that are defined or registered. Projects copy
  /// prototypes of operators that they do not ship, so a `REG_OP` counts only if its name is here.
  std::vector<std::string> shipped_;
  std::vector<std::string> operators_;     ///< those that are defined, or shipped with a `REG_OP`
  std::vector<std::string> prototyped_;    ///< the shipped operators that have a `REG_OP`
  std::vector<std::string> written_apis_;  ///< those that the source defines by hand
  std::vector<std::string> api_namespaces_;
  std::map<std::string, Socs> added_socs_;  ///< by operator; an empty name may be any SoC
  Package package_;
  std::vector<DeclaringFile> generated_;  ///< what the build would generate
  std::vector<DeclaringFile> prototypes_;
  std::size_t memory_ = 0;
};

}  // namespace optype_collector::internal
