#include "sources/source_files.h"

#include <fmt/format.h>

#include "cann/source_package.h"
#include "formats/op_info.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

using FileForm = SourceFolder::FileForm;

/// The other forms are read as if they were C++ that defines the same operators.
CppSource parse_source(std::string_view text, FileForm form, const std::string& soc) {
  if (form == FileForm::cpp) return read_cpp_source(text);
  Kind kind = Kind::aicpu;
  if (form == FileForm::ai_core_ini) kind = Kind::ai_core;
  if (form == FileForm::vector_core_ini) kind = Kind::vector_core;
  CppSource source;
  for (FileDeclaration& each :
       form == FileForm::aicpu_json ? read_aicpu_info(text) : read_op_info_ini(text, kind)) {
    source.definitions.push_back({std::move(each), kind == Kind::ai_core ? Socs{soc} : Socs{}});
  }
  return source;
}

std::size_t item_count(const CppSource& source) {
  return source.definitions.size() + source.prototypes.size() + source.apis.size() +
         source.implemented.size() + source.wrappers.size() + source.likely_wrapper_calls.size() +
         source.likely_wrapper_defines.size();
}

/// Whether it declares an operator, given the names that the whole source ships.
bool declares(const CppSource& source, const std::vector<std::string>& shipped) {
  return !source.definitions.empty() || !source.apis.empty() ||
         any(source.prototypes,
             [&](const FileDeclaration& each) { return contains_sorted(shipped, each.name); });
}

/// A simple project's header can define a function, and its package is still no checkout.
bool is_api_header(const Member& file) {
  return ("/" + file.path).find("/op_api/include/") != std::string::npos &&
         starts_with(lower_suffix(file.path), "h");
}

std::unique_ptr<Diagnostic> macro_gap(const Member& file, std::uint32_t line,
                                      const std::string& problem, const std::string& fix) {
  const std::string path = path_of(location_of(file));
  Diagnostic gap = diagnostic(code::kWrappedOpAdd, problem + ": " + path, path, fix);
  gap.line = line;
  return std::make_unique<Diagnostic>(std::move(gap));
}

}  // namespace

bool SourceCollector::offer(const Member& file, const SourceFolder& folder, ReadQueue& reads) {
  const FileForm form = folder.form_of(file.name());
  if (form == FileForm::none) return false;
  budget_->add_declarations(sizeof(File) + file.path.size());
  File& slot = files_.emplace_back(File{file, form, folder.is_for_aicpu(), folder.soc()});
  reads.add(slot.member, [this, &slot](std::string& buffer) { read(slot, buffer); });
  return true;
}

std::vector<std::string> SourceCollector::paths_on_disk() const {
  std::vector<std::string> paths;
  for (const File& file : files_) {
    if (!file.member.archive) paths.push_back(file.member.path);
  }
  return paths;
}

void SourceCollector::read(File& file, std::string& buffer) const {
  try {
    CppSource source = parse_source(read_all(*open(file.member), buffer), file.form, file.soc);
    if (item_count(source) == 0) return;
    budget_->add_declarations(item_count(source) * sizeof(DeclaringFile));
    file.source = std::make_unique<CppSource>(std::move(source));
  } catch (const InputError& failure) {
    file.gap = std::make_unique<Diagnostic>(failure.to_gap(path_of(location_of(file.member))));
  }
}

/// When PATH is only a part of a project, the header that defines a wrapper may lie outside it.
void SourceCollector::find_unseen_wrappers(std::vector<std::string> defined) {
  for (const File& file : files_) {
    if (file.source) append(defined, file.source->likely_wrapper_defines);
  }
  sort_unique(defined);
  for (File& file : files_) {
    if (!file.source) continue;
    for (const FileDeclaration& call : file.source->likely_wrapper_calls) {
      if (file.gap || contains_sorted(defined, call.name)) continue;
      file.gap = macro_gap(
          file.member, call.line,
          fmt::format("The macro {} seems to define an operator, but its #define was not found",
                      call.name),
          "Check a folder that holds its header too, or --exclude the file.");
    }
  }
}

/// A wrapper can be used in a file that has no word of interest, so all must be read once more.
void SourceCollector::find_wrapped_definitions(std::vector<std::string> wrappers) {
  constexpr std::size_t kMaxWrappers = 64;
  for (const File& file : files_) {
    if (file.source) append(wrappers, file.source->wrappers);
  }
  sort_unique(wrappers);
  find_unseen_wrappers(wrappers);
  if (wrappers.empty()) return;
  if (wrappers.size() > kMaxWrappers)
    throw OverBudget(count_limit("macros that wrap OP_ADD", kMaxWrappers));
  const auto find_use = [&wrappers](File& file, std::string& buffer) {
    const std::string_view text = read_all(*open(file.member), buffer);
    for (const std::string& wrapper : wrappers) {
      const std::uint32_t line = find_macro_use(text, wrapper);
      if (line == 0) continue;
      file.gap = macro_gap(
          file.member, line,
          fmt::format(
              "The macro {} wraps OP_ADD, so the operators that it defines were not checked",
              wrapper),
          "Write OP_ADD(Name) out. Or --exclude the file, and give each operator with --name.");
      return;
    }
  };
  ReadQueue reads;
  for (File& file : files_) {
    if (file.form != FileForm::cpp || file.gap) continue;
    reads.add(file.member, [&find_use, &file](std::string& buffer) {
      try {
        find_use(file, buffer);
      } catch (const InputError& failure) {
        file.gap = std::make_unique<Diagnostic>(failure.to_gap(path_of(location_of(file.member))));
      }
    });
  }
  reads.run();
}

/// Projects copy prototypes of operators that they do not ship, so a `REG_OP` needs one of these.
std::vector<std::string> SourceCollector::shipped_names() const {
  std::vector<std::string> shipped;
  for (const File& file : files_) {
    if (!file.source) continue;
    append(shipped, file.source->implemented);
    for (const OpDefinition& each : file.source->definitions)
      shipped.push_back(each.declaration.name);
  }
  sort_unique(shipped);
  return shipped;
}

std::set<TreeNumber> SourceCollector::find_checkouts() const {
  const std::vector<std::string> shipped = shipped_names();
  std::set<TreeNumber> checkouts;
  for (const File& file : files_) {
    if (file.source && declares(*file.source, shipped) && !is_api_header(file.member))
      checkouts.insert(tree_of(file.member));
  }
  return checkouts;
}

std::optional<Package> SourceCollector::finish(const std::string& name, const std::string& path,
                                               std::set<FileId>& taken, Diagnostics& diagnostics) {
  const std::vector<std::string> shipped = shipped_names();
  SourcePackage package;
  const std::set<TreeNumber> checkouts = find_checkouts();
  const bool is_checkout = !checkouts.empty();
  std::vector<FileId> own;
  for (File& file : files_) {
    if (!file.source || !declares(*file.source, shipped)) continue;
    if (checkouts.count(tree_of(file.member)) == 0) continue;
    if (!file.member.archive && taken.count(own.emplace_back(id_of(file.member))) != 0) continue;
    CppSource& source = *file.source;
    remove_where(source.prototypes,
                 [&](const FileDeclaration& each) { return !contains_sorted(shipped, each.name); });
    for (OpDefinition& definition : source.definitions) {
      if (file.is_for_aicpu) definition.declaration.kind = Kind::aicpu;
    }
    const std::size_t memory_before = package.memory();
    package.add_file(location_of(file.member), std::move(source),
                     file.form == FileForm::cpp && !file.is_for_aicpu);
    budget_->add_declarations(package.memory() - memory_before);
  }
  taken.insert(own.begin(), own.end());
  for (const File& file : files_) {
    // Outside a checkout, a dangling link does not matter just because its name ends in `.h`.
    if (file.gap && (is_checkout || !has_code(*file.gap, code::kDanglingLink)))
      diagnostics.push_back(*file.gap);
  }
  return is_checkout ? std::optional(package.finish(name, path)) : std::nullopt;
}

}  // namespace optype_collector::internal
