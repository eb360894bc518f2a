// The dynamic loader binds each use of a symbol to the first library that exports it. So of two
// packages that export one function, the later one runs the code of the earlier.

#include "hazards/symbol_hazards.h"

#include <cxxabi.h>
#include <fmt/format.h>

#include <array>
#include <cstdlib>

#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// Whether it is an aclnn API, or what CANN or the linker puts into every package.
bool is_expected_export(std::string_view symbol) {
  constexpr std::array kRegistry = {"GetOpImplFunctions", "GetOpImplFunctionsV2",
                                    "GetOpCtImplFunctions", "GetRegisteredOpNum",
                                    "GetRegisteredOpCtNum"};
  // CANN's namespaces as a mangled symbol spells them, each after its length.
  constexpr std::array kNamespaces = {"4gert", "3ops", "16platform_ascendc"};
  if (symbol == "_init" || symbol == "_fini" || contains(kRegistry, symbol)) return true;
  if (!starts_with(symbol, "_Z")) return starts_with(symbol, "aclnn");
  // In a mangled symbol, each name follows its length, as in `_ZN3ops`. So the first digit starts
  // the outermost name, except in a thunk such as `_ZThn8_N3ops`, whose offset comes before the
  // `N`.
  const bool is_thunk = starts_with(symbol, "_ZTh") || starts_with(symbol, "_ZTv");
  const std::size_t length = symbol.find_first_of("0123456789", is_thunk ? symbol.find('N') : 0);
  symbol.remove_prefix(std::min(length, symbol.size()));
  // The second test finds an outermost name that starts with `aclnn`, as in `_Z13aclnnInnerAddv`.
  return any(kNamespaces, [&](const char* name) { return starts_with(symbol, name); }) ||
         (!symbol.empty() && symbol.find("aclnn") == symbol.find_first_not_of("0123456789"));
}

std::string demangled(const std::string& symbol) {
  // A back reference, such as `S0_`, repeats an earlier part of the symbol, and can double the
  // length of the result. So a symbol with many stays mangled. They are counted by the underscore
  // that ends each.
  constexpr std::ptrdiff_t kMostUnderscores = 24;
  if (!starts_with(symbol, "_Z") ||
      std::count(symbol.begin(), symbol.end(), '_') > kMostUnderscores)
    return symbol;
  const std::unique_ptr<char, void (*)(void*)> name(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  return name ? name.get() : symbol;
}

/// A package's libraries. Only the hashes of their symbols are kept, to save memory.
struct Exporter {
  std::string label;
  std::vector<Library> libraries;
  std::vector<std::size_t> hashes = {};  ///< sorted

  /// Visits each unexpected export. Its hash includes the library's role and CPU, since only
  /// libraries that agree in both can clash.
  template <typename Visit>
  void visit_symbols(Diagnostics& warnings, Visit visit) const {
    const std::hash<std::string_view> hash;
    for (const Library& library : libraries) {
      const std::size_t salt = hash(library.content->cpu) + static_cast<std::size_t>(library.role);
      try {
        library.visit_exports([&](std::string_view symbol) {
          if (!is_expected_export(symbol)) visit(hash(symbol) ^ salt, symbol, library);
        });
      } catch (const InputError& failure) {
        warnings.push_back(diagnose({code::kLibraryUnreadable.name, Weight::note},
                                    "Failed to compare the symbols of")
                               .naming(path_of(library.location))
                               .because(failure));
      }
    }
  }
};

std::vector<Exporter> exporters_of(const WorkspaceState& workspace) {
  const Install& install = *workspace.install;
  std::vector<Exporter> exporters;
  for (const Package& package : workspace.custom) {
    std::vector<Library> libraries = package.runtime.libraries;
    // Only API and tiling libraries have `visit_exports`. A library that is unreadable, needs an
    // undefined symbol or is for another CPU is left to `find_library_hazards`.
    remove_where(libraries, [&](const Library& each) {
      return !each.visit_exports || each.content->failure || !each.content->unresolved.empty() ||
             (!install.cpu.empty() && each.content->cpu != install.cpu);
    });
    if (is_loaded(package.activation) && !libraries.empty())
      exporters.push_back({label_of(package), std::move(libraries)});
  }
  if (install.api_library) exporters.push_back({"CANN", {*install.api_library}});
  return exporters;
}

void compare_exports(const Exporter& one, const Exporter& other, Diagnostics& warnings) {
  constexpr std::size_t kMostNamed = 3;
  // A minus (A minus B) is what A and B have in common.
  const std::vector<std::size_t> shared =
      difference(one.hashes, difference(one.hashes, other.hashes));
  if (shared.empty()) return;
  std::vector<std::string> names;
  std::string path;
  // Only hashes were kept, so the library is read again for the names of a few shared symbols.
  const auto take = [&](std::size_t hash, std::string_view symbol, const Library& library) {
    if (names.size() == kMostNamed || !contains_sorted(shared, hash)) return;
    if (path.empty()) path = path_of(library.location);
    names.push_back(demangled(std::string(symbol)));
    sort_unique(names);
  };
  one.visit_symbols(warnings, take);
  warnings.push_back(
      diagnose(
          code::kSymbolClash,
          fmt::format(
              "The libraries of {} and {} have {} in common, so the code of the one that loads "
              "first can serve both: {}{}",
              one.label, other.label, counted(shared.size(), "exported symbol"), join(names, "; "),
              shared.size() > kMostNamed ? "; and others" : ""))
          .in(path)
          .with_fix("Hide these symbols, or put them in a namespace of the project's own, and "
                    "build again."));
}

}  // namespace

Diagnostics find_symbol_clashes(const WorkspaceState& workspace) {
  std::vector<Exporter> exporters = exporters_of(workspace);
  if (exporters.size() < 2) return {};
  // A library may lie in an archive, which only one thread at a time can read.
  const std::lock_guard<std::mutex> lock(*workspace.exports_mutex);
  Diagnostics warnings;
  for (auto later = exporters.begin(); later != exporters.end(); ++later) {
    later->visit_symbols(
        warnings, [&](std::size_t hash, auto&&... /*rest*/) { later->hashes.push_back(hash); });
    sort_unique(later->hashes);
    for (auto earlier = exporters.begin(); earlier != later; ++earlier)
      compare_exports(*earlier, *later, warnings);
  }
  return warnings;
}

}  // namespace optype_collector::internal
