#include "load/revision.h"

#include <fmt/format.h>

#include "checkout/git_folder.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

bool is_shallow(Git& git, const std::string& top) {
  return trim(git.ask(top, {"rev-parse", "--is-shallow-repository"})) == "true";
}

/// The arguments of a git command that fetches an unknown revision. Empty if no fetch would help.
std::string fetch_arguments(Git& git, const std::string& top, const std::string& revision) {
  // In `main~3`, the name is `main`. If the clone has that, only its history can be missing.
  const std::size_t ancestry = revision.find_first_of("~^");
  const std::string name = revision.substr(0, ancestry);
  if (ancestry != std::string::npos && commit_named(git, top, name))
    return is_shallow(git, top) ? "fetch --unshallow" : "";
  // A shallow clone needs only the named commit, unless the revision counts back from it.
  const std::string fetch =
      ancestry == std::string::npos && is_shallow(git, top) ? "fetch --depth=1 " : "fetch ";
  // Git would take a name with a leading dash for an option.
  if (name.empty() || starts_with(name, "-")) return "";
  if (is_object_name(name)) return fetch + "origin " + name;
  // `origin/main` is the branch `main` of that remote. Any other name is fetched from `origin` into
  // a local ref of the same name.
  const std::string remotes = git.ask(top, {"remote"});
  std::string_view branch = name;
  const std::string remote(take_until(branch, '/'));
  if (branch.empty() || !contains(split(remotes, '\n'), remote))
    return remotes.empty() ? "" : fetch + "origin " + shell_word(name + ":" + name);
  return fetch + shell_word(remote) + " " +
         shell_word(fmt::format("{}:refs/remotes/{}", branch, name));
}

}  // namespace

std::optional<std::string> commit_named(Git& git, const std::string& top,
                                        const std::string& revision) {
  // Git reads one revision from each line, so it would answer for only a part of such a text.
  const auto ends_line = [](char each) { return each == '\n' || each == '\r' || each == '\0'; };
  if (any(revision, ends_line)) return std::nullopt;
  // On standard input, no revision can be taken for an option.
  GitProcess process(git, top, {"cat-file", "--batch-check"});
  process.send(revision + "^{commit}\n");
  std::string_view answer = process.read_until('\n');
  if (ends_with(answer, " missing") || ends_with(answer, " ambiguous")) return std::nullopt;
  const std::string_view object = take_until(answer, ' ');
  if (!is_object_name(object) || !starts_with(answer, "commit ")) throw process.unexpected_output();
  return std::string(object);
}

BaseCommit find_base_commit(Git& git, const std::string& top, const std::string& revision) {
  const std::optional<std::string> named = commit_named(git, top, revision);
  if (!named) {
    const std::string arguments = fetch_arguments(git, top, revision);
    throw InputError(code::kBadBase, "it is no folder, and no revision that this clone has",
                     arguments.empty()
                         ? Fix{"Name a commit or a branch, or the folder of an earlier checkout."}
                         : Fix{{}, git_command(top, arguments)});
  }
  // Given `A B C`, `git merge-base` finds where A branched from a merge of B and C. During an
  // uncommitted merge, the checkout holds just such a merge of HEAD and the incoming commits.
  std::vector<std::string> merge_base = {"merge-base", *named, "HEAD"};
  append(merge_base, commits_being_merged(top));
  std::string answer;
  try {
    answer = trim(git.ask(top, merge_base));
  } catch (const InputError&) {
    // Git fails if it finds no common commit, which a shallow clone may merely have cut off.
    if (!is_shallow(git, top))
      throw InputError(code::kBadBase, "HEAD did not branch from it",
                       "Name a commit or a branch that shares history with HEAD.");
    return {
        *named,
        diagnose(code::kBaseShallow, fmt::format("This shallow clone lacks the commit where HEAD "
                                                 "branched from {0}, so the base is {0} itself.",
                                                 revision))
            .with_fix(Fix{"For an exact base:", git_command(top, "fetch --unshallow")})};
  }
  if (!is_object_name(answer)) throw InputError(code::kBadBase, "git merge-base named no commit");
  return {answer};
}

}  // namespace optype_collector::internal
