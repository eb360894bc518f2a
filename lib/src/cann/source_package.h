#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "cann/source_layout.h"
#include "model/declarations.h"
#include "model/package.h"
#include "opdef/api_definitions.h"
#include "opdef/cpp_source.h"
#include "opdef/op_definitions.h"
#include "optype_collector/declaration.h"
#include "optype_collector/resolution.h"

namespace optype_collector::internal {

/// The other forms are read as if they were C++ that defines the same operators. Throws InputError.
CppSource read_source_file(std::string_view text, SourceFolder::FileForm form,
                           std::string_view name, const SourceFolder& folder);

/// Makes AI CPU operators of those that the folder says are, and takes their APIs away.
void settle_kinds(CppSource& source, const SourceFolder& folder);

/// Builds the package of a checkout's source, with what CANN's build would generate from it. Its
/// files are in the order in which reports should point to them.
class SourcePackage {
 public:
  /// What a file declares depends on the others, so this takes them all.
  explicit SourcePackage(const std::vector<const CppSource*>& sources);

  /// Whether the file declares an operator or an API. Registrations alone make no checkout: with
  /// the operators elsewhere, a pass would have checked nothing.
  [[nodiscard]] bool is_declared_by(const CppSource& source) const;

  void add_file(const Location& location, CppSource source);

  /// Roughly how many bytes the files added so far take.
  [[nodiscard]] std::size_t memory() const { return memory_; }

  Package finish(const std::string& name, const std::string& path);

 private:
  [[nodiscard]] bool is_in_namespace(const QualifiedApi& api) const;
  void add_definitions(const Location& location, std::vector<OpDefinition> definitions);
  void add(std::vector<DeclaringFile>& files, const Location& location, Kind kind, const Socs& socs,
           Declarations declarations);
  void mention(std::vector<Mention>& mentions, std::string name, Location location,
               std::uint32_t line);

  /// Projects copy prototypes of operators that they do not ship, so a `REG_OP` needs one of these.
  std::vector<std::string> shipped_;
  std::vector<std::string> operators_;
  std::vector<std::string> prototyped_;    ///< the shipped operators that have a `REG_OP`
  std::vector<std::string> written_apis_;  ///< those that the source defines by hand
  std::vector<std::string> api_namespaces_;
  std::map<std::string, Socs> added_socs_;  ///< by operator; an empty name may be any SoC
  Package package_;
  std::vector<DeclaringFile> generated_;
  std::vector<DeclaringFile> prototypes_;
  std::size_t memory_ = 0;
};

}  // namespace optype_collector::internal
