#include "load/distribution.h"

#include <set>

#include "cann/layout.h"
#include "formats/python_metadata.h"
#include "load/site_packages.h"
#include "search/search.h"
#include "sources/sightings.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// The folder of the package that a path from a file list belongs to, such as `a/ops/` for
/// `a/ops/op_api/lib/libcust_opapi.so`. Only a file that CANN's layout knows, or a lone API
/// library, shows that there is one.
std::optional<std::string> package_of(const std::string& recorded) {
  const Layout& layout = Layout::of(Area::custom_package, Extent::every_kind);
  const PathParts parts = path_parts(recorded);
  for (auto part = parts.begin(); part != parts.end(); ++part) {
    // A marker such as `op_api` cannot be the first part, or `site-packages` itself would be the
    // package. A marker directly in `built-in` belongs to a copy of CANN's own package.
    if (part == parts.begin() || !is_package_marker(*part) || part[-1] == kBuiltinFolder) continue;
    if (layout.file_at(PathParts(part, parts.end()))) {
      return recorded.substr(0, static_cast<std::size_t>(part->data() - recorded.data()));
    }
  }
  const bool is_loose_library =
      file_name(recorded) == kApiLibraryName && !is_api_library_folder(parent_path(recorded));
  return is_loose_library ? std::optional(parent_path(recorded)) : std::nullopt;
}

/// Finds a distribution's packages from the best evidence that its kind of install leaves.
class DistributionReader {
 public:
  DistributionReader(const std::string& info, std::string& buffer) : info_(info), buffer_(buffer) {}

  PackageFolders read() {
    // The first line of an `.egg-link` is the folder of an editable install.
    if (ends_with(info_, ".egg-link")) {
      try_file(info_, [&](std::string_view text) {
        search_editable(absolute(std::string(take_line(text))));
      });
    } else if (ends_with(info_, ".egg")) {
      if (is_folder(info_)) search_for_packages(info_, result_);
    } else if (has_own_file("RECORD")) {
      read_own_file("RECORD", &DistributionReader::read_file_list);
    } else if (has_own_file("installed-files.txt")) {
      read_own_file("installed-files.txt", &DistributionReader::read_old_file_list);
    } else if (has_own_file("top_level.txt")) {
      // System package managers leave the list out on purpose, so that pip keeps off their files.
      read_own_file("top_level.txt", &DistributionReader::search_top_folders);
    } else {
      result_.is_located = false;
    }
    if (has_own_file("direct_url.json"))
      read_own_file("direct_url.json", &DistributionReader::read_origin);
    sort_unique(result_.folders);
    return std::move(result_);
  }

 private:
  void add_package_of(const std::string& recorded) {
    if (const auto package = package_of(recorded)) result_.folders.push_back(absolute(*package));
  }

  void read_file_list(std::string_view text) {
    const RecordedFiles files = read_record(text);
    std::set<std::string> with_installer;
    for (const std::string& path : files.paths) {
      add_package_of(path);
      if (ends_with(path, ".run")) with_installer.insert(path.substr(0, path.find('/')));
    }
    // A wheel may ship a `.run` installer and run it later. No list names the files that it
    // unpacks, so the top folder that holds the installer is searched.
    for (const std::string& top : with_installer) search_top_folders(top);
    // The failure is thrown last, so that the packages in the readable rows still count.
    if (files.failure) throw InputError(*files.failure);
  }

  /// Old versions of pip list an install's files relative to the `.egg-info` folder, so `../a/x.so`
  /// is `a/x.so` in `site-packages`. A line without `../` names one of the metadata files.
  void read_old_file_list(std::string_view text) {
    constexpr std::string_view kUp = "../";
    while (!text.empty()) {
      const std::string_view line = take_line(text);
      if (starts_with(line, kUp)) add_package_of(std::string(line.substr(kUp.size())));
    }
  }

  /// Searches the folders beside the metadata that the text names, one on each line, as in
  /// `top_level.txt`.
  void search_top_folders(std::string_view text) {
    for (text = without_bom(text); !text.empty();) {
      const std::string name(trim(take_line(text)));
      if (is_identifier(name) && is_folder(absolute(name)))
        search_for_packages(absolute(name), result_);
    }
  }

  /// Reads `direct_url.json`, in which pip notes the checkout of an editable install.
  void read_origin(std::string_view text) {
    if (const auto checkout = read_editable_folder(text)) search_editable(tidy_path(*checkout));
  }

  /// An editable install leaves its files in the checkout, where no list names them.
  void search_editable(const std::string& folder) {
    if (!is_folder(folder)) {
      throw InputError(code::kDanglingLink, "the editable install's folder is not there: " + folder,
                       "Install the distribution again, or uninstall it.");
    }
    search_for_packages(folder, result_);
    // In its strict mode, setuptools has Python import a tree of links below `build` instead.
    for (const std::string& added : added_folders(parent_path(info_))) {
      if (is_within(added, child_path(folder, "build"))) search_for_packages(added, result_);
    }
  }

  [[nodiscard]] bool has_own_file(const char* name) const {
    return is_there(child_path(info_, name));
  }

  /// Hands the text of a file in the metadata folder to `reader`.
  void read_own_file(const char* name, void (DistributionReader::*reader)(std::string_view)) {
    try_file(child_path(info_, name), [&](std::string_view text) { (this->*reader)(text); });
  }

  template <typename Read>
  void try_file(const std::string& path, Read read) {
    try {
      InputFile file(path, file_status(path).type);
      result_.files_read.push_back(path);
      read(read_all(file, buffer_));
    } catch (const InputError& failure) {
      result_.diagnostics.push_back(failure.to_gap(path));
    }
  }

  [[nodiscard]] std::string absolute(const std::string& path) const {
    return resolved_in(parent_path(info_), path);
  }

  const std::string& info_;
  std::string& buffer_;
  PackageFolders result_;
};

}  // namespace

bool is_distribution(std::string_view name) {
  const std::string suffix = lower_suffix(name);
  return suffix == "dist-info" || suffix == "egg-link" || suffix == "egg-info" || suffix == "egg";
}

PackageFolders read_distribution(const std::string& info, std::string& buffer) {
  return DistributionReader(info, buffer).read();
}

Distribution identify_distribution(const std::string& info) {
  // The name of a metadata folder spells `fast-infer` as `fast_infer`, so `METADATA` is asked
  // first.
  Distribution own = read_metadata(try_read_file(child_path(info, "METADATA")).value_or(""));
  if (!own.name.empty()) return own;
  if (ends_with(info, ".egg-link")) return {file_stem(info), {}};
  return distribution_of_folder(file_name(info));
}

void search_for_packages(const std::string& folder, PackageFolders& found) {
  SearchOptions options;
  options.folders_only = true;
  const SearchResult result = search_path(folder, options);
  for (const FoundPackage& each : result.built) found.folders.push_back(each.package.path);
  for (const Diagnostic& each : result.diagnostics) {
    // A failed search is an error for a PATH that the user named. Nobody named this folder, so here
    // it is only a gap.
    if (has_code(each, code::kBadCandidate)) {
      found.diagnostics.push_back(InputError(code::kUnreadable, each.reason).to_gap(folder));
    } else if (each.impact == Impact::incomplete) {
      found.diagnostics.push_back(each);
    }
  }
}

}  // namespace optype_collector::internal
