#include "checkout/git_folder.h"

#include <string_view>

#include "checkout/git.h"
#include "formats/checkout_files.h"
#include "sources/member.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

std::string text_in_folder(const std::string& folder, std::string_view name) {
  return try_read_text(disk_member(child_path(folder, name))).value_or("");
}

/// In a submodule or a linked work tree, `.git` is a file that says `gitdir: FOLDER`.
std::string git_folder_of(const std::string& top) {
  const std::string pointer = text_in_folder(top, ".git");
  std::string_view rest = pointer;
  const std::string_view key = take_until(rest, ':');
  return key == "gitdir" ? resolved_in(top, trim(rest)) : child_path(top, ".git");
}

bool turns_sparse_checkout_on(std::string_view settings) {
  while (!settings.empty()) {
    std::string_view line = take_line(settings);
    const std::string key = lower_case(trim(take_until(line, '=')));
    if (key == "sparsecheckout" && lower_case(trim(line)) != "false") return true;
  }
  return false;
}

}  // namespace

bool is_sparse_checkout(const std::string& top) {
  const std::string own = git_folder_of(top);
  if (text_in_folder(own, "info/sparse-checkout").empty()) return false;
  // The patterns stay after `git sparse-checkout disable`, so the settings decide. A linked work
  // tree shares `config` with the main one, whose git folder its file `commondir` names.
  const std::string shared = resolved_in(own, trim(text_in_folder(own, "commondir")));
  return turns_sparse_checkout_on(text_in_folder(own, "config.worktree")) ||
         turns_sparse_checkout_on(text_in_folder(shared, "config"));
}

std::vector<std::string> commits_being_merged(const std::string& top) {
  const std::string text = text_in_folder(git_folder_of(top), "MERGE_HEAD");
  std::vector<std::string> commits;
  for (const std::string_view line : split(text, '\n')) {
    if (is_object_name(line)) commits.emplace_back(line);
  }
  return commits;
}

std::vector<std::string> registered_submodules(const std::string& top) {
  try {
    return mapped(read_submodule_paths(text_in_folder(top, ".gitmodules")),
                  [](const std::string& path) { return tidy_path(path); });
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace optype_collector::internal
