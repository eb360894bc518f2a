#pragma once

#include <cstddef>
#include <set>
#include <string_view>
#include <vector>

#include "cpp/macro_choices.h"
#include "cpp/macros.h"
#include "cpp/translation_unit.h"
#include "opdef/cpp_source.h"
#include "opdef/hidden_names.h"
#include "opdef/words_of_interest.h"

namespace optype_collector::internal {

/// How many combinations of its macros' definitions a file is read with.
constexpr std::size_t kMostReadings = 64;

/// The macros of all the files under a PATH. The *plain reading* of a file expands none of them.
/// This tells for which files that may miss something, and reads those again with their macros
/// expanded. A *wrapper* is a macro that leads to a declaring macro, such as `OP_ADD`, or to an
/// API's name. Any thread may call it.
class ProjectMacros {
 public:
  /// `sources` are the plain readings, and must outlive this. Throws InputError if there are too
  /// many wrappers.
  explicit ProjectMacros(const std::vector<const CppSource*>& sources);

  /// Whether the plain reading of a file shows that its macros must be expanded. If not, they must
  /// be only if the file uses a wrapper.
  [[nodiscard]] bool must_expand(const CppSource& plain) const;
  /// False if a file with these words of interest surely uses no wrapper. That spares most files a
  /// second read.
  [[nodiscard]] bool may_use_wrapper(WordSketch words) const {
    return !is_sketch_whole_ || (words & sketch_) != 0;
  }
  /// Whether the text has the name of a wrapper, in comments too.
  [[nodiscard]] bool uses_wrapper(std::string_view text) const;

  /// What the file declares with its macros expanded. `plain` is its plain reading. Throws
  /// InputError.
  [[nodiscard]] CppSource read(const CppFile& file, const CppSource& plain) const;

 private:
  /// All the readings of a unit, united.
  struct Readings {
    CppSource source;
    bool project_may_add_names = false;  ///< as in `MacroChoices`
  };

  [[nodiscard]] Bearing bearing_of(std::string_view word) const;
  [[nodiscard]] bool is_wrapper(std::string_view name, std::string_view text) const;
  /// Reads the unit once for each choice of definitions. `hidden` are the uses that an earlier
  /// reading could not expand, so their macros are needed.
  [[nodiscard]] Readings read_each_way(const TranslationUnit& unit,
                                       const std::vector<HiddenName>& hidden,
                                       MacroSources sources) const;
  /// Reads the unit with macros from files that it does not include, and adds the names found.
  void add_names_from_project(const TranslationUnit& unit, CppSource& source) const;

  MacroIndex index_;       ///< every definition in the project
  MacroIndex includable_;  ///< the same without the wrappers in files that nothing includes
  std::set<std::string_view> wrappers_;
  std::set<std::string_view> only_in_skipped_folders_;  ///< the macros that no other file defines
  WordSketch sketch_ = 0;                               ///< of the wrappers' names
  bool is_sketch_whole_ = true;                         ///< false if the name of one has no bit
  /// The methods, and the macros that use them, that may add a SoC or an API to an operator.
  std::set<std::string_view> name_adders_;
};

}  // namespace optype_collector::internal
