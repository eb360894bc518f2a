#pragma once

#include <set>
#include <vector>

#include "cpp/macros.h"
#include "cpp/translation_unit.h"
#include "opdef/cpp_source.h"
#include "opdef/hidden_names.h"

namespace optype_collector::internal {

constexpr std::size_t kMostReadings = 64;

/// The macros of all the files under a PATH. It reads again, with its macros expanded, each file
/// whose plain text may not tell all. A wrapper is a macro that leads to a declaring macro or to an
/// API's name. Any thread may call it.
class ProjectMacros {
 public:
  /// Points into the sources' `macros`. Throws InputError if there are too many wrappers.
  explicit ProjectMacros(const std::vector<const CppSource*>& sources);

  /// Whether the plain reading of a file shows that it needs more.
  [[nodiscard]] bool must_expand(const CppSource& plain) const;
  /// Otherwise the file needs more only if it uses a wrapper. This spares most files a look.
  [[nodiscard]] bool may_use_wrapper(WordSketch words) const {
    return !is_sketch_whole_ || (words & sketch_) != 0;
  }
  [[nodiscard]] bool uses_wrapper(std::string_view text) const;

  /// What the file declares. `plain` is its plain reading. Throws InputError.
  [[nodiscard]] CppSource read(const CppFile& file, const CppSource& plain) const;

 private:
  [[nodiscard]] Bearing bearing_of(std::string_view word) const;
  [[nodiscard]] bool is_wrapper(std::string_view name, std::string_view text) const;
  /// Unites the readings for each choice of definitions. It says whether to borrow some too.
  [[nodiscard]] CppSource read_each_way(const TranslationUnit& unit,
                                        const std::vector<HiddenName>& hidden, bool& borrows) const;

  MacroIndex index_;
  MacroIndex shared_;  ///< the same without the wrappers that their files keep
  std::set<std::string_view> wrappers_;
  std::set<std::string_view> lent_only_;  ///< the macros that only skipped folders define
  WordSketch sketch_ = 0;                 ///< of the wrappers
  bool is_sketch_whole_ = true;           ///< false if the name of one has no bit
  std::set<std::string_view> shapers_;  ///< the macros that may add a SoC or an API to an operator
};

}  // namespace optype_collector::internal
