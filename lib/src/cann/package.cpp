#include "cann/package.h"

#include "formats/cpp_header.h"
#include "formats/ini.h"
#include "formats/operator_list.h"
#include "util/containers.h"
#include "util/parallel.h"

namespace optype_collector::internal {
namespace {

bool has_content(Role role) {
  return role == Role::operator_list || role == Role::header || role == Role::kernel_index ||
         role == Role::version_info;
}

void read_from_disk(Entry& entry, std::string& buffer) {
  entry.unread = false;
  try {
    InputFile(entry.path, FileType::file).read_all(buffer);
    parse_entry(entry, buffer);
  } catch (const InputError& failure) {
    entry.content.failure = failure;
  }
}

}  // namespace

Package empty_builtin_package(std::string path) {
  return {{kBuiltinName, PackageType::builtin, std::move(path), {Route::builtin, 0}}, {}, {}, {}};
}

Entry make_entry(const Location& location, std::string path) {
  if (location.wrong_case && has_content(location.role)) {
    return failed_entry(
        location, std::move(path),
        {"wrong-case", "CANN reads only the suffix .json in lower case", "Rename the file."});
  }
  return {location.role,
          location.kind,
          location.socs,
          std::move(path),
          {},
          has_content(location.role),
          {}};
}

Entry failed_entry(const Location& location, std::string path, const InputError& failure) {
  return {location.role, location.kind,    location.socs, std::move(path), {},
          false,         {{}, {}, failure}};
}

Entry declaring_entry(Kind kind, std::vector<std::string> socs, std::string path,
                      Declarations declarations) {
  return {Role::operator_list,
          kind,
          std::move(socs),
          std::move(path),
          {},
          false,
          {std::move(declarations), {}, {}}};
}

void parse_entry(Entry& entry, std::string_view text) {
  entry.unread = false;
  Content& content = entry.content;
  try {
    if (entry.role == Role::version_info) {
      content.version = read_version_info(text);
    } else if (entry.role != Role::header) {
      content.declarations = read_operator_list(text);
    } else if (entry.kind == Kind::prototype) {
      content.declarations = read_prototype_header(text);
    } else {
      content.declarations = read_aclnn_header(text);
    }
  } catch (const InputError& failure) {
    content.failure = failure;
  }
}

void read_entries(const std::vector<Package*>& packages, const std::vector<std::string>& socs) {
  std::vector<Entry*> needed;
  for (Package* package : packages) {
    for (Entry& entry : package->entries) {
      if (entry.unread && counts_for(entry, socs)) needed.push_back(&entry);
    }
  }
  parallel_for(needed.size(), [&needed, buffer = std::string()](std::size_t index) mutable {
    read_from_disk(*needed[index], buffer);
  });
  for (Package* package : packages) mark_simple_project(*package);
}

void mark_simple_project(Package& package) {
  const auto lists_operators = [](const Entry& entry) {
    return entry.role == Role::operator_list && may_declare(entry);
  };
  if (package.type == PackageType::builtin || any(package.entries, lists_operators)) return;
  for (Entry& entry : package.entries) entry.implies_prototypes = entry.kind == Kind::aclnn;
}

bool may_declare(const Entry& entry) {
  return declares_names(entry.role) &&
         (entry.unread || entry.content.failure || !entry.content.declarations.empty());
}

bool counts_for(const Entry& entry, const std::vector<std::string>& socs) {
  return entry.socs.empty() ||
         any(entry.socs, [&](const std::string& soc) { return contains(socs, soc); });
}

bool is_candidate(const PackageInfo& package) {
  return package.activation.route == Route::candidate;
}

std::vector<std::string> soc_folders(const Package& package) {
  std::vector<std::string> socs;
  for (const Entry& entry : package.entries) {
    if (entry.role != Role::soc_folder) continue;
    if (package.type == PackageType::custom || entry.kind == Kind::ai_core)
      append(socs, entry.socs);
  }
  sort_unique(socs);
  return socs;
}

std::vector<std::string> mentioned_socs(const Package& package) {
  std::vector<std::string> socs;
  for (const Entry& entry : package.entries) append(socs, entry.socs);
  sort_unique(socs);
  return socs;
}

}  // namespace optype_collector::internal
