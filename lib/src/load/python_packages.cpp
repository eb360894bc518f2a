#include "load/python_packages.h"

#include <map>

#include "cann/layout.h"
#include "formats/python_metadata.h"
#include "model/spelling.h"
#include "sources/files.h"
#include "sources/search.h"
#include "util/containers.h"
#include "util/parallel.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// The package that a recorded file is a declaring file or library of, if any.
std::optional<std::string> package_of(const std::string& recorded) {
  const Layout& layout = Layout::of(Area::custom_package, Extent::every_kind);
  const PathParts parts = path_parts(recorded);
  for (auto part = parts.begin(); part != parts.end(); ++part) {
    if (part == parts.begin() || !is_package_marker(*part) || part[-1] == kBuiltinFolder) continue;
    if (layout.file_at(PathParts(part, parts.end()))) {
      return recorded.substr(0, static_cast<std::size_t>(part->data() - recorded.data()));
    }
  }
  const bool is_loose_library = file_name(recorded) == kApiLibraryName &&
                                !ends_with(recorded, "/op_api/lib/" + std::string(kApiLibraryName));
  return is_loose_library ? std::optional(parent_path(recorded)) : std::nullopt;
}

/// System package managers leave `RECORD` out on purpose, so that pip keeps off their files.
bool is_system_managed(const std::string& info) {
  if (ends_with(parent_path(info), "lib/python3/dist-packages")) return true;
  const std::string installer(trim(try_read_file(child_path(info, "INSTALLER")).value_or("")));
  return installer == "rpm" || installer == "debian" || installer == "dpkg" || installer == "conda";
}

/// Finds the packages of one `*.dist-info` folder, or of one of the older kinds of install.
class DistributionReader {
 public:
  DistributionReader(const std::string& info, std::string& buffer) : info_(info), buffer_(buffer) {}

  PythonPackages read() {
    if (ends_with(info_, ".egg-link")) {
      try_file(info_, [&](std::string_view text) {
        search_checkout(absolute(std::string(take_line(text))));
      });
    } else if (ends_with(info_, ".egg")) {
      if (file_status(info_).type == FileType::folder) search_checkout(info_);
    } else if (ends_with(info_, ".egg-info")) {
      read_egg_info();
    } else {
      read_dist_info();
    }
    sort_unique(folders_);
    if (folders_.empty()) result_.files_read.clear();
    const Distribution distribution = folders_.empty() ? Distribution() : identify();
    for (std::string& folder : folders_)
      result_.packages.push_back({std::move(folder), distribution});
    return std::move(result_);
  }

 private:
  /// Old versions of pip list an install's files here, relative to this folder.
  void read_egg_info() {
    const std::string text = try_read_file(child_path(info_, "installed-files.txt")).value_or("");
    for (std::string_view rest = text; !rest.empty();) {
      const std::string_view line = take_line(rest);
      const auto package =
          starts_with(line, "../") ? package_of(std::string(line.substr(3))) : std::nullopt;
      if (package) folders_.push_back(absolute(*package));
    }
  }

  void read_dist_info() {
    const std::string record = child_path(info_, "RECORD");
    if (file_status(record).type != FileType::missing || !is_system_managed(info_)) {
      try_file(record, [&](std::string_view text) {
        const RecordedFiles files = read_record(text);
        for (const std::string& path : files.paths) {
          if (const auto package = package_of(path)) folders_.push_back(absolute(*package));
        }
        if (files.failure) throw InputError(*files.failure);
      });
    }
    const std::string direct_url = child_path(info_, "direct_url.json");
    if (file_status(direct_url).type == FileType::missing) return;
    try_file(direct_url, [&](std::string_view text) {
      if (const auto checkout = read_editable_folder(text)) search_checkout(tidy_path(*checkout));
    });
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

  /// An editable install leaves its files in the checkout, where no list names them.
  void search_checkout(const std::string& folder) {
    if (file_status(folder).type != FileType::folder) {
      throw InputError(code::kUnreadable, "the editable install's folder is not there: " + folder,
                       "Install the distribution again, or uninstall it.");
    }
    SearchOptions options;
    options.folders_only = true;
    std::set<FileId> no_sources;
    const SearchResult found = search_path(folder, options, no_sources);
    for (const Found& each : found.built) folders_.push_back(each.package.path);
    // The checkout is no candidate, so what is wrong in it only leaves the scan incomplete.
    for (const Diagnostic& each : found.diagnostics) {
      result_.diagnostics.push_back(
          each.severity == Severity::error
              ? diagnostic(code::kUnreadable,
                           "Failed to search an editable install. " + each.message, each.path,
                           each.fix)
              : each);
    }
  }

  [[nodiscard]] std::string absolute(const std::string& path) const {
    return tidy_path(starts_with(path, "/") ? path : child_path(parent_path(info_), path));
  }

  /// The folder's name has `_` for `-`, so `METADATA` is asked first.
  [[nodiscard]] Distribution identify() const {
    Distribution own = read_metadata(try_read_file(child_path(info_, "METADATA")).value_or(""));
    if (!own.name.empty()) return own;
    if (ends_with(info_, ".egg-link")) return {file_stem(info_), {}};
    return distribution_of_folder(file_name(info_));
  }

  const std::string& info_;
  std::string& buffer_;
  std::vector<std::string> folders_;
  PythonPackages result_;
};

}  // namespace

bool is_distribution(std::string_view name) {
  const std::string suffix = lower_suffix(name);
  return suffix == "dist-info" || suffix == "egg-link" || suffix == "egg-info" || suffix == "egg";
}

PythonPackages find_python_packages(const std::vector<std::string>& site_folders) {
  PythonPackages all;
  std::vector<std::string> infos;
  for (const std::string& folder : site_folders) {
    try {
      for (const FolderItem& item : list_folder(folder).items) {
        // pip leaves a `~` in place of the first letter while it upgrades.
        if (starts_with(item.name, ".") || starts_with(item.name, "~")) continue;
        if (is_distribution(item.name)) {
          infos.push_back(child_path(folder, item.name));
        }
      }
    } catch (const InputError& failure) {
      all.diagnostics.push_back(failure.to_gap(folder));
    }
  }
  std::vector<PythonPackages> found(infos.size());
  parallel_for(infos.size(), [&, buffer = std::string()](std::size_t index) mutable {
    found[index] = DistributionReader(infos[index], buffer).read();
  });
  std::map<std::string, std::string> first_folders;
  for (std::size_t index = 0; index < infos.size(); ++index) {
    PythonPackages& each = found[index];
    for (PythonPackage& package : each.packages) {
      const std::string folder = parent_path(infos[index]);
      const auto first =
          first_folders.emplace(pip_spelling(package.distribution.name), folder).first;
      package.is_later_copy = first->second != folder;
    }
    append(all.packages, std::move(each.packages));
    append(all.files_read, std::move(each.files_read));
    append(all.diagnostics, std::move(each.diagnostics));
  }
  return all;
}

}  // namespace optype_collector::internal
