#include "checkout/source_files.h"

#include <fmt/format.h>

#include <unordered_map>

#include "cann/source_file.h"
#include "cann/source_package.h"
#include "checkout/headers.h"
#include "cpp/translation_unit.h"
#include "formats/aclnn_types.h"
#include "opdef/hidden_names.h"
#include "opdef/op_definitions.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/threads.h"

namespace optype_collector::internal {
namespace {

/// Whether it is one of a built package's API headers. Such a header can define a function, which
/// must not make the package count as a checkout.
bool is_api_header(const Member& file) {
  return ("/" + file.path).find("/op_api/include/") != std::string::npos &&
         starts_with(lower_suffix(file.path), "h");
}

std::unique_ptr<Diagnostic> gap_of(const Member& file, const InputError& failure,
                                   Unread what = Unread::declarations) {
  return std::make_unique<Diagnostic>(failure.to_gap(path_of(file), what));
}

std::unique_ptr<Diagnostic> gap_of(const Member& file, const HiddenName& hidden) {
  auto gap = std::make_unique<Diagnostic>(
      diagnose(
          code::kWrappedOpAdd,
          fmt::format("The macro {} {}. It cannot be expanded, so what it declares was not checked",
                      hidden.macro, hidden.reason))
          .naming(path_of(file)));
  gap->line = hidden.line;
  return gap;
}

/// A hash of the file's text and of all that it includes, in any order.
std::size_t hash_with_headers(const CppFile& file) {
  std::size_t hash = 0;
  std::set<const CppFile*> seen = {&file};
  for (std::vector<const CppFile*> waiting = {&file}; !waiting.empty();) {
    const CppFile& next = *waiting.back();
    waiting.pop_back();
    // A sum does not depend on the order in which the headers are met.
    hash += next.text_hash;
    for (const auto& [name, header] : next.headers) {
      if (seen.insert(header).second) waiting.push_back(header);
    }
  }
  return hash;
}

/// A walk meets a folder before those below it, so the last root that fits is the nearest. Root 0
/// is PATH, which takes all the other files.
std::size_t nearest_root(const Member& file, const std::vector<SourceRoot>& roots) {
  std::size_t index = roots.size() - 1;
  while (index > 0 && !is_within(path_of(file), roots[index].path)) --index;
  return index;
}

}  // namespace

bool SourceCollector::offer(const Member& file, const SourceFolder& folder, ReadQueue& reads) {
  const SourceFolder::FileForm form = folder.form_of(file.name());
  // A dangling link with no suffix may have been a folder of source, so it is reported too.
  const bool may_be_lost_folder = file.type == FileType::broken && !contains(file.name(), '.') &&
                                  !is_skipped_in_checkout(file.name());
  if (form == SourceFolder::FileForm::none && !may_be_lost_folder) {
    (file.name() == "CMakeLists.txt" ? cmake_files_ : other_files_).push_back(file);
    return false;
  }
  budget_->add_declarations(sizeof(File) + file.path.size());
  File& slot = files_.emplace_back(File{file, form, folder});
  reads.add(slot.member, [this, &slot](std::string& buffer) { read(slot, buffer); });
  return true;
}

std::vector<std::string> SourceCollector::paths_on_disk() const {
  std::vector<std::string> paths;
  for (const File& file : files_) {
    if (!file.member.archive) paths.push_back(file.member.path);
  }
  for (const Member& file : cmake_files_) {
    if (!file.archive) paths.push_back(file.path);
  }
  return paths;
}

void SourceCollector::read(File& file, std::string& buffer) const {
  try {
    const std::string_view text = read_all(*open(file.member), buffer);
    CppSource source = read_source_file(text, file.form, file.member.name(), file.folder);
    file.words = source.words;
    if (source.items == 0) return;
    // The policy compares this hash with the base's, to tell whether the source of a name has
    // changed.
    if (!names_in(source).empty()) source.text_hash = std::hash<std::string_view>()(text);
    // This estimates the memory that the file will take, as if each item became a `DeclaringFile`.
    std::size_t bytes = source.items * sizeof(DeclaringFile);
    for (const auto& [name, body] : source.macros) bytes += name.size() + body.size();
    budget_->add_declarations(bytes);
    file.source = std::make_unique<CppSource>(std::move(source));
  } catch (const InputError& failure) {
    // Builds leave dangling links behind, so one whose name is not that of source only warns.
    const bool is_source = file.form != SourceFolder::FileForm::none;
    file.gap = gap_of(file.member, failure, is_source ? Unread::declarations : Unread::side_file);
  }
}

/// A file without a C++ suffix, such as `ops.in`, is C++ all the same if a C++ file includes it.
void SourceCollector::adopt_included_lists() {
  HeaderFinder finder(mapped(other_files_, [](const Member& each) { return &each; }),
                      HeaderFinder::Search::among_files, *budget_);
  std::set<const Member*> adopted;
  // The files grow in number, and an adopted one may include another.
  for (std::size_t at = 0; at < files_.size(); ++at) {
    File& file = files_[at];
    if (!file.source) continue;
    for (const auto& [name, line] : file.source->lists) {
      // A list with a C++ suffix is source by its name, and needs no adopting.
      if (file.folder.form_of(name) == SourceFolder::FileForm::cpp) continue;
      const Member* list = finder.header_of(file.member, name);
      // A missing list may declare operators through this file's macros, as when `#define X(n)
      // OP_ADD(n)` precedes `#include "ops.def"`. The gap names the file's last macro.
      if (list == nullptr && !file.source->macros.empty()) {
        file.gap = gap_of(file.member, {line, file.source->macros.back().first,
                                        "may be used by " + name + ", which was not found"});
      }
      if (list == nullptr) continue;
      const bool is_new = adopted.insert(list).second;
      if (!is_new) continue;
      std::string buffer;
      read(files_.emplace_back(File{*list, SourceFolder::FileForm::cpp, file.folder}), buffer);
    }
  }
  other_files_ = {};
}

void SourceCollector::apply_aclnn_types() {
  std::map<std::pair<TreeNumber, std::string>, const Member*> by_folder;
  for (const Member& each : cmake_files_)
    by_folder[{tree_of(each), parent_path(each.path)}] = &each;
  // An operator's CMake file lies beside its definition, or in the folder above.
  const auto cmake_files_of = [&](const Member& definition) {
    std::vector<const Member*> found;
    const std::string folder = parent_path(definition.path);
    for (const std::string& each : {folder, parent_path(folder)}) {
      const auto known = by_folder.find({tree_of(definition), each});
      if (known != by_folder.end()) found.push_back(known->second);
    }
    return found;
  };

  std::unordered_map<const Member*, std::string> texts;
  ReadQueue reads;
  for (const File& file : files_) {
    if (!file.source || file.source->definitions.empty()) continue;
    for (const Member* cmake : cmake_files_of(file.member)) {
      const auto [slot, is_new] = texts.try_emplace(cmake);
      if (!is_new) continue;
      reads.add(*cmake, [cmake, &text = slot->second](std::string& buffer) {
        try {
          text = read_all(*open(*cmake), buffer);
        } catch (const InputError&) {
          return;  // Its APIs then count as public, so no conflict is missed.
        }
      });
    }
  }
  reads.run();

  for (const File& file : files_) {
    if (!file.source) continue;
    for (OpDefinition& definition : file.source->definitions) {
      std::vector<std::string> types;
      for (const Member* cmake : cmake_files_of(file.member))
        append(types,
               read_aclnn_types(texts[cmake], definition.declaration.name, file.member.name()));
      definition.has_public_apis = !rules_out_public_apis(types);
    }
  }
}

void SourceCollector::read_other_headers(std::vector<Member> headers) {
  ReadQueue reads;
  for (Member& header : headers) {
    File& slot =
        other_headers_.emplace_back(File{std::move(header), SourceFolder::FileForm::cpp, {}});
    reads.add(slot.member, [this, &slot](std::string& buffer) { read(slot, buffer); });
  }
  reads.run();
}

bool SourceCollector::has_cpp_files() const {
  return any(files_, [](const File& file) { return file.form == SourceFolder::FileForm::cpp; });
}

std::vector<const Member*> SourceCollector::cpp_members() const {
  std::vector<const Member*> members;
  for (const File& file : files_) {
    if (file.form == SourceFolder::FileForm::cpp) members.push_back(&file.member);
  }
  return members;
}

std::vector<const Member*> SourceCollector::includable_members() const {
  std::vector<const Member*> members = cpp_members();
  for (const File& file : other_headers_) members.push_back(&file.member);
  return members;
}

/// If the source includes a header that defines an operator, it ships that operator, even from a
/// skipped folder. Such a header joins `files_`.
void SourceCollector::adopt_included_operators() {
  const auto has_operator = [](const File& file) { return file.source && file.source->has_op_add; };
  if (!any(other_headers_, has_operator)) return;
  HeaderFinder headers(includable_members(), HeaderFinder::Search::among_files, *budget_);
  headers.read(cpp_members(), HeaderFinder::Store::only_includes);
  for (File& file : std::exchange(other_headers_, {})) {
    const bool is_shipped = has_operator(file) && headers.has_read(file.member);
    (is_shipped ? files_ : other_headers_).push_back(std::move(file));
  }
}

void SourceCollector::expand_macros(std::vector<Member> skipped_headers,
                                    OtherHeaders other_headers) {
  adopt_included_lists();
  std::vector<Member> others = std::move(skipped_headers);
  if (other_headers == OtherHeaders::beside_the_file) {
    HeaderFinder beside(cpp_members(), HeaderFinder::Search::also_on_disk, *budget_);
    beside.read(cpp_members(), HeaderFinder::Store::only_includes);
    others.assign(beside.found_on_disk().begin(), beside.found_on_disk().end());
  }
  read_other_headers(std::move(others));
  adopt_included_operators();
  std::vector<const CppSource*> all = sources();
  for (const File& file : other_headers_) {
    if (!file.source) continue;
    file.source->is_in_skipped_folder = other_headers == OtherHeaders::in_skipped_folders;
    all.push_back(file.source.get());
  }
  mark_files_never_included();
  const ProjectMacros macros(all);
  const std::vector<File*> files = files_to_expand(macros);

  HeaderFinder headers(includable_members(), HeaderFinder::Search::among_files, *budget_);
  headers.read(mapped(files, [](const File* file) { return &file->member; }),
               HeaderFinder::Store::text_and_includes);
  // `macros` points into the plain readings, so those are replaced only at the end.
  std::vector<std::unique_ptr<CppSource>> expanded(files.size());
  parallel_for(files.size(), [&](std::size_t at) {
    File& file = *files[at];
    try {
      expanded[at] = std::make_unique<CppSource>(
          macros.read(headers.text_of(file.member), file.source ? *file.source : CppSource()));
      settle_kinds(*expanded[at], file.folder);
      expanded[at]->text_hash = hash_with_headers(headers.text_of(file.member));
      budget_->add_declarations(expanded[at]->items * sizeof(DeclaringFile));
    } catch (const InputError& failure) {
      file.gap = gap_of(file.member, failure);
    }
  });
  for (std::size_t at = 0; at < files.size(); ++at) {
    if (expanded[at]) files[at]->source = std::move(expanded[at]);
  }
  report_hidden_names();
}

/// A `.cpp` file is taken to be included by nothing, unless some file includes one of its name.
void SourceCollector::mark_files_never_included() {
  std::set<std::string_view> included;
  for (const CppSource* source : sources()) {
    for (const NameOnLine& list : source->lists) included.insert(file_name(list.name));
  }
  for (File& file : files_) {
    const std::string_view name = file.member.name();
    if (file.source && is_compiled_alone(name))
      file.source->is_never_included = included.count(name) == 0;
  }
}

/// The files whose plain reading may miss something. To tell, some are searched for wrappers.
std::vector<SourceCollector::File*> SourceCollector::files_to_expand(const ProjectMacros& macros) {
  std::vector<File*> files(files_.size());
  ReadQueue reads;
  for (std::size_t at = 0; at < files.size(); ++at) {
    File& file = files_[at];
    if (file.gap || file.form != SourceFolder::FileForm::cpp) continue;
    if (file.source && macros.must_expand(*file.source)) files[at] = &file;
    if (files[at] != nullptr || !macros.may_use_wrapper(file.words)) continue;
    reads.add(file.member, [&macros, &file, &slot = files[at]](std::string& buffer) {
      try {
        if (macros.uses_wrapper(read_all(*open(file.member), buffer))) slot = &file;
      } catch (const InputError& failure) {
        file.gap = gap_of(file.member, failure);
      }
    });
  }
  reads.run();
  remove_where(files, [](const File* file) { return file == nullptr; });
  return files;
}

/// Gives each file that has no gap yet one for its first hidden name.
void SourceCollector::report_hidden_names() {
  std::set<std::string_view> operators;
  for (const CppSource* source : sources()) {
    for (const OpDefinition& each : source->definitions) operators.insert(each.declaration.name);
  }
  for (File& file : files_) {
    if (!file.source) continue;
    for (const HiddenName& each : file.source->hidden) {
      // Some uses hide nothing if the project defines a certain operator. For all others,
      // `unless_operator` is empty, which is no operator's name.
      if (!file.gap && operators.count(each.unless_operator) == 0)
        file.gap = gap_of(file.member, each);
    }
  }
}

std::vector<const CppSource*> SourceCollector::sources() const {
  std::vector<const CppSource*> sources;
  for (const File& file : files_) {
    if (file.source) sources.push_back(file.source.get());
  }
  return sources;
}

std::set<TreeNumber> SourceCollector::find_checkouts() const {
  const SourcePackage package(sources());
  std::set<TreeNumber> checkouts;
  for (const File& file : files_) {
    if (file.source && package.is_declared_by(*file.source) && !is_api_header(file.member))
      checkouts.insert(tree_of(file.member));
  }
  return checkouts;
}

/// Records the file in `taken`, and returns false if a deeper PATH has it already. That PATH lacked
/// our headers, so a name that only we found becomes a gap.
bool SourceCollector::take(File& file, const std::string& path, TakenSources& taken) {
  const auto [earlier, is_new] = taken.try_emplace(path);
  for (const auto& [name, line] : names_in(*file.source)) {
    const bool is_new_name = earlier->second.insert(name).second;
    // If no earlier PATH had the file, its names are only recorded.
    if (!is_new_name || is_new || file.gap) continue;
    file.gap = gap_of(file.member, {line, "that declares " + name,
                                    "is defined outside the deeper PATH, which has this file"});
  }
  return is_new;
}

std::vector<Package> SourceCollector::finish(const std::vector<SourceRoot>& roots,
                                             const std::set<TreeNumber>& checkouts,
                                             TakenSources* taken, Diagnostics& diagnostics) {
  const bool is_checkout = !checkouts.empty();
  std::vector<std::vector<File*>> members(is_checkout ? roots.size() : 0);
  const std::string& path = roots.front().path;
  const std::string real_root = real_path(path);
  for (File& file : files_) {
    if (!file.source || checkouts.count(tree_of(file.member)) == 0) continue;
    // Two PATHs share a file only if its path is the same once PATH itself is resolved. A link to
    // it below PATH, hard or soft, is another project's copy.
    const auto real_name = [&](const std::string& own) {
      if (path != "." && !starts_with(own, path)) return real_path(own);  // A header beside PATH.
      return tidy_path(real_root + "/" + own.substr(path == "." ? 0 : path.size()));
    };
    if (taken != nullptr && !file.member.archive) {
      // A file is left to the deeper PATH that gave it first, so that it is no rival of itself.
      const bool is_ours = take(file, real_name(file.member.path), *taken);
      if (!is_ours) continue;
    }
    members[nearest_root(file.member, roots)].push_back(&file);
  }
  std::vector<Package> packages;
  for (const std::vector<File*>& files : members) {
    SourcePackage package(
        mapped(files, [](const File* file) -> const CppSource* { return file->source.get(); }));
    for (File* file : files) {
      const std::size_t memory_before = package.memory();
      package.add_file(location_of(file->member), std::move(*file->source));
      budget_->add_declarations(package.memory() - memory_before);
      file->source.reset();
    }
    // Each root gives one package, in order, so the count so far is this root's index.
    const SourceRoot& root = roots[packages.size()];
    packages.push_back(package.finish(root.name, root.path));
  }
  for (const File& file : files_) {
    // Outside a checkout, a dangling link does not matter just because its name ends in `.h`.
    if (file.gap && (is_checkout || !has_code(*file.gap, code::kDanglingLink)))
      diagnostics.push_back(*file.gap);
  }
  return packages;
}

}  // namespace optype_collector::internal
