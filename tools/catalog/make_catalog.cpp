// Usage: make_catalog RELEASES CHECKOUTS
// Prints the catalog. CHECKOUTS has a folder owner/repository@ref for each input that RELEASES
// names.

#include <fmt/format.h>

#include <filesystem>
#include <functional>
#include <iostream>

#include "analysis/completeness.h"
#include "analysis/snapshot.h"
#include "cann/soc_names.h"
#include "formats/catalog_file.h"
#include "formats/ini.h"
#include "load/install.h"
#include "sources/files.h"
#include "sources/search.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// A catalog with a hole in it would pass that name for good, so any gap ends the run.
void require_whole(const Diagnostics& diagnostics) {
  for (const Diagnostic& each : diagnostics) {
    if (each.severity == Severity::error || each.impact == Impact::incomplete)
      throw std::runtime_error(each.message);
  }
}

Install read_install(const std::string& path) {
  Diagnostics diagnostics;
  std::optional<Install> install = open_install(path, Extent::every_kind, diagnostics);
  require_whole(diagnostics);
  for (const Gap& gap : find_gaps(install->builtin, {install->builtin.socs, Scope::full}))
    require_whole({gap.diagnostic});
  return std::move(*install);
}

std::vector<DeclaringFile> read_source(const std::string& path) {
  SearchOptions options;
  options.excludes = {"experimental"};  // Releases do not ship it.
  std::set<FileId> taken;
  SearchResult found = search_path(path, options, taken);
  // CANN's own operators are in the first release or in another input, if a macro defines them.
  for (const Diagnostic& each : found.diagnostics) {
    if (has_code(each, code::kWrappedOpAdd)) std::cerr << each.message << '\n';
  }
  remove_where(found.diagnostics,
               [](const Diagnostic& each) { return has_code(each, code::kWrappedOpAdd); });
  require_whole(found.diagnostics);
  if (!found.source) throw std::runtime_error("no operator source in " + path);
  // CANN generates an API for only half of its operators, so only those written by hand count.
  remove_where(found.source->files, [](const DeclaringFile& file) {
    return file.is_generated && file.kind == Kind::aclnn;
  });
  return std::move(found.source->files);
}

std::vector<SocName> read_soc_names(const std::string& path) {
  std::vector<SocName> names;
  for (const auto& file : std::filesystem::recursive_directory_iterator(path)) {
    if (file.path().extension() == ".ini")
      names.push_back(read_platform_config(read_file(file.path())));
  }
  return names;
}

/// A release that is the first one, plus what was published for it.
class DerivedRelease {
 public:
  explicit DerivedRelease(Install base) : install_(std::move(base)) {}

  void add_soc_names(std::vector<SocName> names) { append(soc_names_, std::move(names)); }

  /// The first declaration of a name wins. So a later input goes in front, unless it does not know
  /// the interface.
  void add_files(std::vector<DeclaringFile> files) {
    std::stable_partition(files.begin(), files.end(), std::not_fn(is_legacy_list));
    std::vector<DeclaringFile> known;
    for (DeclaringFile& file : files) {
      for (std::string& soc : file.socs) soc = soc == "ascend910_95" ? "ascend950" : soc;
      file.location = {};  // A legacy list of this release must still win over the first release.
      const bool knows = !any(file.content->declarations,
                              [](const FileDeclaration& each) { return !each.interface; });
      (knows ? known : install_.builtin.files).push_back(std::move(file));
    }
    install_.builtin.files.insert(install_.builtin.files.begin(), known.begin(), known.end());
  }

  /// A new SoC counts if it has operators and a public name. The source also names chips that
  /// never shipped.
  Snapshot finish() {
    Socs& socs = install_.builtin.socs;
    for (const SocName& name : soc_names_) {
      const auto is_for_it = [&](const DeclaringFile& file) {
        return contains(file.socs, name.folder);
      };
      if (!any(install_.builtin.files, is_for_it)) continue;
      socs.push_back(name.folder);
      install_.platforms.push_back({{}, Lazy<PlatformContent>({name})});
    }
    sort_unique(socs);
    return take_snapshot(install_, socs);
  }

 private:
  Install install_;
  std::vector<SocName> soc_names_;
};

class CatalogMaker {
 public:
  explicit CatalogMaker(std::string checkouts) : checkouts_(std::move(checkouts)) {}

  void add_release(std::string_view line) {
    CatalogRelease release;
    release.name = take_until(line, ' ');
    release.version = take_until(line, ' ');
    release.is_exact = !base_;
    notes_.push_back(release.name + ":");
    std::optional<DerivedRelease> derived;
    if (base_) derived.emplace(*base_);
    while (!line.empty()) add_input(take_until(line, ' '), derived);
    contents_.push_back(derived ? derived->finish()
                                : take_snapshot(base_.value(), base_.value().builtin.socs));
    releases_.push_back(std::move(release));
  }

  [[nodiscard]] std::string text() const { return catalog_text(notes_, releases_, contents_); }

 private:
  void add_input(std::string_view input, std::optional<DerivedRelease>& derived) {
    const std::string_view role = take_until(input, '=');
    const std::string_view repository = take_until(input, ':');
    const std::string path = tidy_path(fmt::format("{}/{}/{}", checkouts_, repository, input));
    notes_.push_back(fmt::format("  {}", repository));
    if (role == "install" && !base_) {
      base_ = read_install(path);
    } else if (role == "install" && derived) {
      derived->add_files(read_install(path).builtin.files);
    } else if (role == "source" && derived) {
      derived->add_files(read_source(path));
    } else if (role == "socs" && derived) {
      derived->add_soc_names(read_soc_names(path));
    } else {
      throw std::runtime_error(fmt::format("the role {} cannot stand here", role));
    }
  }

  std::string checkouts_;
  std::optional<Install> base_;
  std::vector<CatalogRelease> releases_;
  std::vector<Snapshot> contents_;
  std::vector<std::string> notes_ = {
      "The names that Huawei's CANN has built in. Made by tools/dev.sh catalog; do not edit.",
      "These are facts read from the repositories below, on GitHub, whose code is their authors'.",
      ""};
};

}  // namespace
}  // namespace optype_collector::internal

int main(int argc, char** argv) {
  using namespace optype_collector::internal;
  try {
    if (argc != 3) throw std::runtime_error("usage: make_catalog RELEASES CHECKOUTS");
    CatalogMaker maker(argv[2]);
    const std::string releases = read_file(argv[1]);
    for (std::string_view rest = releases; !rest.empty();) {
      const std::string_view line = trim(take_line(rest));
      if (!line.empty() && line.front() != '#') maker.add_release(line);
    }
    return std::cout << maker.text() << std::flush ? 0 : 2;
  } catch (const std::exception& failure) {
    std::cerr << "make_catalog: " << failure.what() << '\n';
    return 2;
  }
}
