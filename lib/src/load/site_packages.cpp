#include "load/site_packages.h"

#include <unistd.h>

#include <set>

#include "formats/ini.h"
#include "load/distribution.h"
#include "sources/member.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

using Paths = std::vector<std::string>;

/// The names such as `python3.11` in a `lib` folder; none if it cannot be listed.
Paths pythons_in(const std::string& lib) {
  Paths names;
  for (const Member& item : try_list_folder(lib)) {
    if (starts_with(item.name(), "python3") || starts_with(item.name(), "pypy3"))
      names.emplace_back(item.name());
  }
  return names;
}

/// The site folders below a prefix such as `/usr`. `python` is a name such as `python3.11`; if it
/// is empty, every version counts.
Paths site_folders_in(const std::string& prefix, const std::string& python = {}) {
  Paths folders;
  // Debian and Fedora have pip install below `local`.
  for (const char* lib : {"local/lib", "local/lib64", "lib", "lib64"}) {
    const std::string parent = child_path(prefix, lib);
    // Debian keeps the packages for all versions in `lib/python3`.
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

/// Puts the user's site folders before `own`, those of the Python itself, as `sys.path` does. Only
/// the user's folders for the same versions count, or all if `own` is empty. `user_base` is a
/// prefix such as `~/.local`, and may be empty.
Paths with_user_site(Paths own, const std::string& user_base) {
  if (user_base.empty()) return own;
  Paths folders = own.empty() ? site_folders_in(user_base) : Paths();
  for (const std::string& site : own)
    append(folders, site_folders_in(user_base, std::string(file_name(parent_path(site)))));
  append(folders, std::move(own));
  return folders;
}

/// The prefix of the Python that made a venv, from the text of its `pyvenv.cfg`. There `home` is
/// the folder of the program, which may be a link into the real prefix.
std::string base_prefix(const std::string& settings) {
  const std::string program = child_path(read_setting(settings, "home"), "python3");
  return parent_path(parent_path(is_file(program) ? real_path(program) : program));
}

/// A venv sees the user's packages, and those of the Python that made it, only if it says so.
Paths site_folders_of_environment(const std::string& prefix, const std::string& user_base = {}) {
  Paths folders = site_folders_in(prefix);
  const std::string settings = try_read_file(child_path(prefix, "pyvenv.cfg")).value_or("");
  if (lower_case(read_setting(settings, "include-system-site-packages")) == "true" &&
      !folders.empty()) {
    const std::string python(file_name(parent_path(folders.front())));
    if (!user_base.empty()) append(folders, site_folders_in(user_base, python));
    append(folders, site_folders_in(base_prefix(settings), python));
  }
  return folders;
}

/// The `python3` that a shell would find on this value of PATH; empty if there is none.
std::string first_python(std::string_view program_path) {
  while (!program_path.empty()) {
    std::string program = child_path(tidy_path(take_until(program_path, ':')), "python3");
    if (is_file(program) && ::access(program.c_str(), X_OK) == 0) return program;
  }
  return {};
}

/// Outside a venv, Python finds its prefix from where the program really is.
Paths site_folders_of_program(const std::string& program) {
  const std::string real = real_path(program);
  return site_folders_in(
      parent_path(parent_path(real)),
      std::string(starts_with(file_name(real), "python3.") ? file_name(real) : ""));
}

/// The site folders of the Python that would run.
Paths automatic_folders(const Environment& environment, Diagnostics& diagnostics) {
  const std::string& user_base = environment.python_user_base;
  const std::string program = first_python(environment.program_path);
  std::string source = tidy_path(environment.virtual_env);
  const std::string prefix = parent_path(parent_path(program));
  // A venv whose `bin` is on PATH is in use, even if VIRTUAL_ENV is not set.
  if (source.empty() && !program.empty() && is_file(child_path(prefix, "pyvenv.cfg")))
    source = prefix;
  const bool is_virtual = !source.empty();
  Paths folders;
  if (is_virtual) {
    folders = site_folders_of_environment(source, user_base);
  } else if (const std::string conda = tidy_path(environment.conda_prefix); !conda.empty()) {
    source = conda;
    folders = site_folders_in(source);
  } else if (!program.empty()) {
    source = program;
    folders = site_folders_of_program(program);
  }
  if (!source.empty() && folders.empty()) {
    diagnostics.push_back(
        diagnose(code::kPythonNotFound, "No site-packages folder was found for").naming(source));
  }
  return is_virtual || source.empty() ? folders : with_user_site(std::move(folders), user_base);
}

/// The site folders for a value of `--python` that names a site folder or an environment.
Paths named_folders(const std::string& path, Diagnostics& diagnostics) {
  try {
    const bool has_distribution = any(
        list_folder(path).members, [](const Member& item) { return is_distribution(item.name()); });
    Paths folders = site_folders_of_environment(path);
    if (has_distribution || ends_with(folder_name(path), "-packages"))
      folders.insert(folders.begin(), path);
    if (!folders.empty()) return folders;
    throw InputError(code::kBadFormat, "it is no site-packages folder, and has none under lib",
                     "python3 -c 'import sys; print(sys.prefix)' prints the folder to name.");
  } catch (const InputError& failure) {
    diagnostics.push_back(diagnose(code::kBadPython, "Bad --python").naming(path).because(failure));
    return {};
  }
}

}  // namespace

Paths added_folders(const std::string& site) {
  Paths folders;
  for (const Member& item : try_list_folder(site)) {
    if (!ends_with(item.name(), ".pth") || starts_with(item.name(), ".")) continue;
    const std::string text = try_read_file(item.path).value_or("");
    for (std::string_view rest = without_bom(text); !rest.empty();) {
      const std::string line(trim(take_line(rest)));
      const std::string folder = resolved_in(site, line);
      // A comment or an `import` line names no folder, so it drops out here.
      if (!line.empty() && is_folder(folder)) folders.push_back(folder);
    }
  }
  return folders;
}

std::vector<SiteFolder> find_site_packages(const Paths& requests, const Environment& environment,
                                           Diagnostics& diagnostics) {
  std::vector<SiteFolder> folders;
  // `lib64` and conda's `python3.1` are links to other folders in the list.
  std::set<std::string> seen_by_name;
  // The current folder is searched only in part, so it must not stand in for an entry that names
  // it.
  std::set<std::string> seen_as_current;
  const auto add_folder = [&](const std::string& path, SiteOrigin origin) {
    auto& seen = origin == SiteOrigin::current_folder ? seen_as_current : seen_by_name;
    const bool is_new = seen.insert(real_path(path)).second;
    if (is_new) folders.push_back({path, origin});
  };
  for (const std::string& request : requests) {
    if (request == "none") continue;
    const bool is_automatic = request == "auto";
    if (is_automatic && !environment.python_path.empty()) {
      for (const std::string_view entry : split(environment.python_path, ':')) {
        const std::string path = entry.empty() ? real_path(".") : tidy_path(entry);
        if (is_folder(path))
          add_folder(path, entry.empty() ? SiteOrigin::current_folder : SiteOrigin::added);
      }
    }
    for (const std::string& site : is_automatic ? automatic_folders(environment, diagnostics)
                                                : named_folders(tidy_path(request), diagnostics)) {
      add_folder(site, SiteOrigin::environment);
      for (const std::string& added : added_folders(site)) add_folder(added, SiteOrigin::added);
    }
  }
  return folders;
}

}  // namespace optype_collector::internal
