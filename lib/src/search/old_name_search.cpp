#include "search/old_name_search.h"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <deque>

#include "cann/source_layout.h"
#include "checkout/excludes.h"
#include "checkout/old_name_uses.h"
#include "model/spelling.h"
#include "util/containers.h"
#include "util/text.h"
#include "util/threads.h"

namespace optype_collector::internal {
namespace {

constexpr std::array<std::string_view, 4> kFoldersOfBuilds = {"build", "build_out", "autogen",
                                                              "_CPack_Packages"};

/// Whether CMake made the folder for a build, or Python for an environment. A `CMakeCache.txt`
/// beside a `CMakeLists.txt` shows a build inside the source, which must still be searched.
bool is_made_by_a_tool(const Folder& folder) {
  return folder.find("pyvenv.cfg") != nullptr ||
         (folder.find("CMakeCache.txt") != nullptr && folder.find("CMakeLists.txt") == nullptr);
}

/// Adds PATH and what is under it to `members`. `seen_folders` is shared between PATHs, so that
/// each folder is listed once.
void list_members_to_search(const Member& root, Excludes excludes, std::set<FileId>& seen_folders,
                            std::vector<Member>& members, Diagnostics& gaps) {
  const std::uint64_t max_members = members.size() + SearchLimits().members;
  for (std::deque<Member> queue = {root}; !queue.empty();) {
    Member next = std::move(queue.front());
    queue.pop_front();
    if (members.size() == max_members)
      return gaps.push_back(count_limit("members", SearchLimits().members).to_gap(root.path));
    try {
      Folder folder = next.type == FileType::folder ? list(next) : Folder();
      if (next.type == FileType::folder) {
        const bool is_new = seen_folders.insert(folder.id).second;
        if (!is_new || (next.path != root.path && is_made_by_a_tool(folder))) continue;
      }
      // Each member goes to the front of the queue, so going backwards keeps them in order of name.
      for (auto each = folder.members.rbegin(); each != folder.members.rend(); ++each) {
        // Hidden files are searched, but hidden folders such as `.git` are not.
        const bool is_left_out = each->type != FileType::file &&
                                 (each->is_hidden() || contains(kFoldersOfBuilds, each->name()));
        if (is_left_out || excludes(*each)) continue;
        // Links come last, so that a file is reported by its own path.
        if (each->is_link) {
          queue.push_back(std::move(*each));
        } else {
          queue.push_front(std::move(*each));
        }
      }
      members.push_back(std::move(next));
    } catch (const InputError& failure) {
      gaps.push_back(failure.to_gap(next.path));
    }
  }
}

TextForm text_form_of(std::string_view name) {
  if (SourceFolder().form_of(name) == SourceFolder::FileForm::cpp) return TextForm::cpp;
  const bool is_cmake = name == "CMakeLists.txt" || lower_suffix(name) == "cmake";
  return is_cmake ? TextForm::cmake : TextForm::other;
}

/// As in git, a file is text if it has no NUL near its start. Throws InputError.
OldNameUses old_name_uses_in(const Member& file, const std::vector<std::string>& names,
                             std::string& buffer) {
  const std::string suffix = lower_suffix(file.name());
  // A pipe or a dangling link holds no text, but a link that may not be followed could.
  const bool may_be_text =
      file.type == FileType::file ||
      (file.type == FileType::broken && file_status(file.path).error_number == EACCES);
  // Markdown is prose, where an old name breaks nothing.
  if (!may_be_text || suffix == "md" || suffix == "markdown") return {};
  const TextForm form = text_form_of(file.name());
  InputFile input(file.path, file.type);
  constexpr std::size_t kHeadBytes = 8192;
  constexpr std::size_t kLargeFileBytes = 16 * kHeadBytes;
  const auto is_text = [](std::string_view bytes) {
    return bytes.substr(0, kHeadBytes).find('\0') == std::string_view::npos;
  };
  // A large file is likely to be data, so only its start is read at first. For a small file, `head`
  // stays empty, which passes for text, so the whole file is read.
  std::string head;
  if (input.size() > kLargeFileBytes) input.read_into(head, 0, kHeadBytes);
  const std::string_view bytes = is_text(head) ? read_all(input, buffer) : head;
  if (is_text(bytes)) return find_old_name_uses(bytes, form, names);
  // Other files may be binary data, but C++ or CMake that cannot be searched may hide a use.
  if (form == TextForm::other) return {};
  throw InputError(code::kBadFormat, "it holds NUL bytes, so it is not text");
}

Diagnostic old_name_bound(const std::string& path, const OldNameUse& use) {
  // The binder is a macro's name, or a phrase such as `An API`. A macro that is given an `aclnn…`
  // name is taken to call that API.
  const bool is_call = starts_with(use.word, "aclnn") && is_identifier(use.binder);
  Diagnostic finding = diagnose(code::kOldNameBound,
                                fmt::format("{} still has the old name {}", use.binder, use.word))
                           .naming(path)
                           .with_fix(is_call ? "Call the new API, or --exclude this file if it is "
                                               "meant to run the other operator."
                                             : "");
  finding.line = use.line;
  finding.optype = use.name;
  return finding;
}

/// Gives a finding for each use that binds code to an old name, such as a call, and one warning for
/// all other mentions in the file. Throws InputError.
Diagnostics search_one_file(const Member& file, const std::vector<std::string>& names,
                            std::string& buffer) {
  Diagnostics found;
  std::vector<std::string> words;
  std::vector<std::string> places;
  std::vector<std::size_t> lines;
  const std::string_view stem = file.name().substr(0, file.name().rfind('.'));
  for (const auto& [offset, use] : find_old_name_uses(stem, TextForm::other, names)) {
    words.emplace_back(use.word);
    places = {"in its name"};
  }
  for (const auto& [offset, use] : old_name_uses_in(file, names, buffer)) {
    if (!use.binder.empty()) {
      found.push_back(old_name_bound(file.path, use));
    } else {
      words.emplace_back(use.word);
      lines.push_back(use.line);
    }
  }
  if (words.empty()) return found;
  sort_unique(words);
  sort_unique(lines);
  const auto numbers = mapped(lines, [](std::size_t line) { return std::to_string(line); });
  if (!lines.empty())
    places.push_back(fmt::format("on line{} {}", lines.size() > 1 ? "s" : "", join(numbers)));
  const std::string subject =
      fmt::format("This {} still has {} {}", file.type == FileType::folder ? "folder" : "file",
                  join(words), join(places, " and "));
  // A rename leaves dozens of these, and the same advice under each would bury the errors.
  found.push_back(diagnose(code::kOldNameMentioned, subject)
                      .naming(file.path)
                      .on_line(lines.empty() ? 0 : lines.front())
                      .with_fix(""));
  return found;
}

Diagnostics search_for_old_names(const Inputs& inputs, const SearchOptions& options) {
  std::vector<std::string> names;
  for (const std::string& typed : inputs.renamed) {
    if (const auto problem = old_name_problem(typed)) return {diagnose(code::kUsage, *problem)};
    // An old name may be typed as its API, so `aclnnAdd` is searched for as `Add`.
    names.push_back(api_asked_for(typed).value_or(typed));
  }
  Diagnostics diagnostics;
  std::set<FileId> seen_folders;

  std::vector<Member> files;
  for (const std::string& path : inputs.packages)
    list_members_to_search(options.open_path(tidy_path(path)), {options.excludes, tidy_path(path)},
                           seen_folders, files, diagnostics);

  std::vector<Diagnostics> found(files.size());
  parallel_for(files.size(), [&, buffer = std::string()](std::size_t index) mutable {
    try {
      found[index] = search_one_file(files[index], names, buffer);
    } catch (const InputError& failure) {
      found[index] = {failure.to_gap(files[index].path)};
    }
  });
  // Links can lead to one file by several paths. It is reported only by the first.
  std::set<FileId> reported;
  for (std::size_t index = 0; index < files.size(); ++index) {
    if (found[index].empty()) continue;
    const bool is_new = reported.insert(id_of(files[index])).second;
    if (is_new) append(diagnostics, std::move(found[index]));
  }
  return diagnostics;
}

template <typename Test>
bool has_source_file(const Package& package, Test test) {
  return package.origin.form == Form::source &&
         any(package.files, [&](const DeclaringFile& file) { return test(file.location); });
}

}  // namespace

OldNameSearch::OldNameSearch(const Inputs& inputs, const SearchOptions& options) {
  if (!inputs.renamed.empty())
    found_ = in_background([&inputs, options] { return search_for_old_names(inputs, options); });
}

Diagnostics OldNameSearch::finish(const std::vector<Package>& candidates) {
  if (!found_.valid()) return {};
  Diagnostics found = found_.get();
  const auto is_built = [](const Package& each) { return each.origin.form == Form::built; };
  for (const Package& build : candidates) {
    const auto is_inside = [&](const Location& at) { return is_within(at.file, build.path); };
    // Some projects are built into the folder of their source, which must still be searched.
    if (is_built(build) &&
        !any(candidates, [&](const Package& each) { return has_source_file(each, is_inside); }))
      remove_where(found, [&](const Diagnostic& each) { return is_within(each.path, build.path); });
  }
  // The run must not pass if source lies in an archive, which is not searched, or if the PATHs hold
  // only builds, so that there was no source to search.
  const InputError failure(code::kBadFormat, "--renamed searches no archive and no build",
                           "Name the folder of the source as a PATH.");
  const bool are_all_built = std::all_of(candidates.begin(), candidates.end(), is_built);
  for (const Package& each : candidates) {
    if (are_all_built ||
        has_source_file(each, [](const Location& at) { return !at.containers.empty(); }))
      found.push_back(failure.to_gap(each.path));
  }
  return found;
}

}  // namespace optype_collector::internal
