#include "load/site_packages.h"

#include <unistd.h>

#include <set>

#include "formats/ini.h"
#include "load/python_packages.h"
#include "sources/files.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

using Paths = std::vector<std::string>;

bool is_folder(const std::string& path) { return file_status(path).type == FileType::folder; }

Paths pythons_in(const std::string& lib) {
  Paths names;
  try {
    for (const FolderItem& item :
         is_folder(lib) ? list_folder(lib).items : std::vector<FolderItem>()) {
      if (starts_with(item.name, "python3") || starts_with(item.name, "pypy3"))
        names.push_back(item.name);
    }
  } catch (const InputError&) {
    return {};  // The caller reports a prefix in which nothing was found.
  }
  return names;
}

/// `python` is a name such as `python3.11`; if it is empty, every version counts.
Paths site_folders_in(const std::string& prefix, const std::string& python = {}) {
  Paths folders;
  // Debian and Fedora have pip install below `local`.
  for (const char* lib : {"local/lib", "local/lib64", "lib", "lib64"}) {
    const std::string parent = child_path(prefix, lib);
    const Paths versions = python.empty() ? pythons_in(parent) : Paths{python, "python3"};
    for (const std::string& version : versions) {
      for (const char* name : {"/site-packages", "/dist-packages"}) {
        const std::string folder = child_path(parent, version + name);
        if (may_be_folder(file_status(folder).type)) folders.push_back(folder);
      }
    }
  }
  return folders;
}

/// A venv may also see the packages of the Python that made it.
Paths site_folders_of_environment(const std::string& prefix) {
  Paths folders = site_folders_in(prefix);
  const std::string settings = try_read_file(child_path(prefix, "pyvenv.cfg")).value_or("");
  if (lower_case(read_venv_setting(settings, "include-system-site-packages")) == "true" &&
      !folders.empty()) {
    const std::string python(file_name(parent_path(folders.front())));
    append(folders, site_folders_in(parent_path(read_venv_setting(settings, "home")), python));
  }
  return folders;
}

std::string first_python(std::string_view program_path) {
  while (!program_path.empty()) {
    std::string program = child_path(tidy_path(take_until(program_path, ':')), "python3");
    if (file_status(program).type == FileType::file && ::access(program.c_str(), X_OK) == 0)
      return program;
  }
  return {};
}

Paths site_folders_of_program(const std::string& program, const std::string& user_base) {
  const std::string prefix = parent_path(parent_path(program));
  if (file_status(child_path(prefix, "pyvenv.cfg")).type == FileType::file)
    return site_folders_of_environment(prefix);
  // Outside a venv, Python finds its prefix from where the program really is.
  const std::string real = real_path(program);
  const std::string python(starts_with(file_name(real), "python3.") ? file_name(real) : "");
  Paths folders = user_base.empty() ? Paths() : site_folders_in(user_base, python);
  append(folders, site_folders_in(parent_path(parent_path(real)), python));
  return folders;
}

Paths automatic_folders(const Environment& environment, Diagnostics& diagnostics) {
  std::string source = tidy_path(environment.virtual_env.empty() ? environment.conda_prefix
                                                                 : environment.virtual_env);
  Paths own;
  if (!source.empty()) {
    own = site_folders_of_environment(source);
  } else if (source = first_python(environment.program_path); !source.empty()) {
    own = site_folders_of_program(source, environment.python_user_base);
  }
  if (!source.empty() && own.empty()) {
    diagnostics.push_back(diagnostic(
        code::kPythonNotFound, "No site-packages folder was found for: " + source, source,
        "Name the environment with --python, or run python3 -m ascend_optypes from it."));
  }
  Paths folders;
  for (const std::string_view entry : split(environment.python_path, ':')) {
    if (!entry.empty() && is_folder(std::string(entry))) folders.push_back(tidy_path(entry));
  }
  append(folders, std::move(own));
  return folders;
}

Paths named_folders(const std::string& path, Diagnostics& diagnostics) {
  try {
    const bool has_distribution = any(
        list_folder(path).items, [](const FolderItem& item) { return is_distribution(item.name); });
    Paths folders = site_folders_of_environment(path);
    if (has_distribution || ends_with(folder_name(path), "-packages"))
      folders.insert(folders.begin(), path);
    if (!folders.empty()) return folders;
    throw InputError(code::kBadFormat, "it is no site-packages folder, and has none under lib",
                     "python3 -c 'import sys; print(sys.prefix)' prints the folder to name.");
  } catch (const InputError& failure) {
    diagnostics.push_back(failure.to_diagnostic(code::kBadPython, "Bad --python", path));
    return {};
  }
}

/// The folders that `.pth` files add to a site folder, which is how one environment extends
/// another.
Paths added_folders(const std::string& site) {
  Paths folders;
  try {
    for (const FolderItem& item : list_folder(site).items) {
      if (!ends_with(item.name, ".pth") || starts_with(item.name, ".")) continue;
      const std::string text = try_read_file(child_path(site, item.name)).value_or("");
      for (std::string_view rest = without_bom(text); !rest.empty();) {
        const std::string line(trim(take_line(rest)));
        const std::string folder =
            tidy_path(starts_with(line, "/") ? line : child_path(site, line));
        if (!line.empty() && is_folder(folder)) folders.push_back(folder);
      }
    }
  } catch (const InputError&) {
    return {};  // The search of the folder reports this.
  }
  return folders;
}

}  // namespace

Paths find_site_packages(const Paths& requests, const Environment& environment,
                         Diagnostics& diagnostics) {
  Paths folders;
  for (const std::string& request : requests) {
    if (request == "none") continue;
    for (const std::string& site : request == "auto"
                                       ? automatic_folders(environment, diagnostics)
                                       : named_folders(tidy_path(request), diagnostics)) {
      folders.push_back(site);
      append(folders, added_folders(site));
    }
  }
  // `lib64` and conda's `python3.1` are links to other folders in the list.
  std::set<std::string> seen;
  remove_where(folders,
               [&](const std::string& folder) { return !seen.insert(real_path(folder)).second; });
  return folders;
}

}  // namespace optype_collector::internal
