// Usage: make_catalog RELEASES CHECKOUTS
// Prints the catalog. CHECKOUTS has a folder owner/repository@ref for each input that RELEASES
// names.

#include <fmt/format.h>

#include <filesystem>
#include <functional>
#include <iostream>

#include "cann/layout.h"
#include "cann/soc_names.h"
#include "catalog_writer.h"
#include "conflicts/completeness.h"
#include "conflicts/snapshot.h"
#include "files/files.h"
#include "formats/ini.h"
#include "formats/snapshot_file.h"
#include "load/install.h"
#include "model/declarations.h"
#include "published_source.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

Install read_install(const std::string& path) {
  Diagnostics diagnostics;
  std::optional<Install> install = open_install(path, Extent::every_kind, diagnostics);
  require_whole(diagnostics);
  for (const Gap& gap : find_gaps(install->builtin, {install->builtin.socs, Scope::full}))
    require_whole({gap.diagnostic});
  return std::move(*install);
}

std::vector<SocName> read_soc_names(const std::string& path) {
  std::vector<SocName> names;
  for (const auto& file : std::filesystem::recursive_directory_iterator(path)) {
    if (file.path().extension() == ".ini")
      names.push_back(read_platform_config(read_file(file.path())));
  }
  return names;
}

/// The line has a folder, and then its public names.
std::vector<SocName> listed_soc_names(std::string_view line) {
  const std::string folder(take_until(line, ' '));
  std::vector<SocName> names;
  while (!line.empty()) names.push_back({std::string(take_until(line, ' ')), folder});
  return names;
}

DeclaringFile listed_apis(std::string_view names) {
  Declarations apis;
  while (!names.empty()) apis.push_back({std::string(take_until(names, ' ')), Kind::aclnn});
  return known_file({}, Kind::aclnn, {}, std::move(apis));
}

bool has_details(const FileDeclaration& declaration) {
  const Details details = details_of(declaration);
  return details.signature || details.parameters;
}

/// A release that is the first one, plus what was published for it.
class DerivedRelease {
 public:
  explicit DerivedRelease(Install base) : install_(std::move(base)) {}

  void add_soc_names(std::vector<SocName> names) { append(soc_names_, std::move(names)); }

  /// The first declaration of a name wins. So a later input goes in front, but for the names whose
  /// details it does not know.
  void add_files(std::vector<DeclaringFile> files) {
    std::stable_partition(files.begin(), files.end(), std::not_fn(is_legacy_list));
    std::vector<DeclaringFile> known;
    for (DeclaringFile& file : files) {
      for (std::string& soc : file.socs) soc = soc == "ascend910_95" ? "ascend950" : soc;
      file.location = {};  // A legacy list of this release must still win over the first release.
      Declarations told = file.content->declarations;
      remove_where(told, std::not_fn(has_details));
      known.push_back(known_file({}, file.kind, file.socs, std::move(told)));
      install_.builtin.files.push_back(std::move(file));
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

  void add_line(std::string_view line) {
    const std::string_view role = take_until(line, ' ');
    if (role == "release") return begin_release(line);
    std::string_view inside = take_until(line, ' ');
    const std::string_view repository = take_until(inside, ':');
    const std::string path = tidy_path(fmt::format("{}/{}/{}", checkouts_, repository, inside));
    if (role == "project") {
      if (catalog_.projects.empty()) catalog_.notes.emplace_back("public projects:");
      catalog_.projects.push_back(
          {std::string(repository.substr(0, repository.find('@'))), read_project_names(path)});
    } else if (derived_) {
      add_to_derived(role, path, line);
    } else if (role == "install" && !base_ && !catalog_.releases.empty()) {
      base_ = read_install(path);
      catalog_.contents.push_back(take_snapshot(*base_, base_->builtin.socs));
    } else {
      throw std::runtime_error(fmt::format("the role {} cannot stand here", role));
    }
    catalog_.notes.push_back(fmt::format("  {}", repository));
  }

  std::string finish() {
    end_release();
    return catalog_text(catalog_);
  }

 private:
  void begin_release(std::string_view line) {
    end_release();
    const std::string name(take_until(line, ' '));
    catalog_.releases.push_back({name, std::string(line), !base_});
    catalog_.notes.push_back(name + ":");
    if (base_) derived_.emplace(*base_);
  }

  void end_release() {
    if (derived_) catalog_.contents.push_back(derived_->finish());
    if (catalog_.contents.size() != catalog_.releases.size())
      throw std::runtime_error("the first release needs an install");
  }

  void add_to_derived(std::string_view role, const std::string& path, std::string_view names) {
    if (role == "install") return derived_->add_files(read_install(path).builtin.files);
    if (role == "source") return derived_->add_files(read_cann_source(path));
    if (role == "socs") return derived_->add_soc_names(read_soc_names(path));
    if (role == "soc") return derived_->add_soc_names(listed_soc_names(names));
    if (role == "prototypes") return derived_->add_files({read_prototypes(path)});
    if (role == "apis") return derived_->add_files({listed_apis(names)});
    throw std::runtime_error(fmt::format("there is no role {}", role));
  }

  std::string checkouts_;
  std::optional<Install> base_;
  std::optional<DerivedRelease> derived_;
  Catalog catalog_ = {
      {"The names that Huawei's CANN has built in. Made by tools/dev.sh catalog; do not edit.",
       "These are facts read from the repositories below, on GitHub, whose code is their authors'.",
       ""}};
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
      if (!line.empty() && line.front() != '#') maker.add_line(line);
    }
    return std::cout << maker.finish() << std::flush ? 0 : 2;
  } catch (const std::exception& failure) {
    std::cerr << "make_catalog: " << failure.what() << '\n';
    return 2;
  }
}
