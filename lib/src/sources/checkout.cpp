#include "sources/checkout.h"

#include <fmt/format.h>

#include <array>
#include <map>

#include "formats/op_info.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

using FileForm = SourceFolder::FileForm;

constexpr std::array<std::string_view, 13> kSkippedNames = {
    "test", "tests",    "example", "examples",  "stub",    "template",       "third_party",
    "3rd",  "3rdparty", "build",   "build_out", "autogen", "_CPack_Packages"};

constexpr std::array<std::string_view, 20> kCppSuffixes = {
    "cpp", "h",   "cc",  "cxx", "c++",  "c",   "hpp", "hh",  "hxx", "inc",
    "inl", "ipp", "tpp", "tcc", "cppm", "ixx", "asc", "cce", "cu",  "cuh"};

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

std::unique_ptr<Diagnostic> macro_gap(const Member& file, std::uint32_t line,
                                      const std::string& problem, const std::string& fix) {
  const std::string path = path_of(location_of(file));
  Diagnostic gap = diagnostic(code::kWrappedOpAdd, problem + ": " + path, path, fix);
  gap.line = line;
  return std::make_unique<Diagnostic>(std::move(gap));
}

/// Builds the package. Its files are in the order in which reports should point to them.
class SourcePackage {
 public:
  explicit SourcePackage(Budget& budget) : budget_(budget) {}

  /// `generates` is whether the build makes a prototype and an API of each definition.
  void add_file(const Location& location, CppSource source, bool generates) {
    std::map<std::pair<Kind, Socs>, Declarations> definitions;
    Declarations generated;
    for (auto& [declaration, socs] : source.definitions) {
      if (generates) generated.push_back({declaration.name, Kind::prototype, declaration.line});
      if (declaration.kind != Kind::ai_core) {
        declaration.interface.reset();
        socs.clear();
      }
      definitions[{declaration.kind, std::move(socs)}].push_back(std::move(declaration));
    }
    for (auto& [key, declarations] : definitions) {
      const auto& [kind, socs] = key;
      append(package_.socs, socs);
      if (kind == Kind::ai_core && socs.empty()) package_.is_for_every_soc = true;
      add(package_.files, location, kind, socs, std::move(declarations));
    }
    add(package_.files, location, Kind::aclnn, {}, std::move(source.apis));
    add(generated_, location, Kind::prototype, {}, generated);
    add(generated_, location, Kind::aclnn, {}, std::move(generated));
    add(prototypes_, location, Kind::prototype, {}, std::move(source.prototypes));
  }

  Package finish(const std::string& name, const std::string& path) {
    for (DeclaringFile& file : generated_) file.is_generated = true;
    append(package_.files, std::move(generated_));
    append(package_.files, std::move(prototypes_));
    sort_unique(package_.socs);
    package_.name = name;
    package_.path = path;
    package_.origin.form = Form::source;
    limit_declarations(package_);
    return std::move(package_);
  }

 private:
  void add(std::vector<DeclaringFile>& files, const Location& location, Kind kind, const Socs& socs,
           Declarations declarations) {
    if (declarations.empty()) return;
    budget_.add_declarations(sizeof(DeclaringFile) + path_of(location).size() +
                             memory_of(declarations));
    for (FileDeclaration& each : declarations) each.kind = kind;
    files.push_back(known_file(location, kind, socs, std::move(declarations)));
  }

  Budget& budget_;
  Package package_;
  std::vector<DeclaringFile> generated_;
  std::vector<DeclaringFile> prototypes_;
};

}  // namespace

bool is_skipped_in_checkout(std::string_view name) { return contains(kSkippedNames, name); }

SourceFolder SourceFolder::child(std::string_view name) const {
  SourceFolder result;
  if (name == "op_kernel_aicpu") {
    result.step_ = Step::op_kernel_aicpu;
  } else if (name == "op_info_cfg") {
    result.step_ = Step::op_info_cfg;
  } else if (step_ == Step::op_info_cfg && name == "ai_core") {
    result.step_ = Step::ai_core;
  } else if (step_ == Step::op_info_cfg && name == "aicpu_kernel") {
    result.step_ = Step::aicpu_kernel;
  } else if (step_ == Step::vector_core || (step_ == Step::op_info_cfg && name == "vector_core")) {
    result.step_ = Step::vector_core;
  } else if (step_ == Step::ai_core) {
    result.step_ = Step::soc;
    result.soc_ = lower_case(name);
  }
  result.is_for_aicpu_ = is_for_aicpu_ || result.step_ == Step::op_kernel_aicpu;
  return result;
}

FileForm SourceFolder::form_of(std::string_view file_name) const {
  const std::string suffix = lower_suffix(file_name);
  if (contains(kCppSuffixes, suffix)) return FileForm::cpp;
  if (suffix == "json" && step_ == Step::op_kernel_aicpu) return FileForm::aicpu_json;
  if (suffix == "ini" && step_ == Step::soc) return FileForm::ai_core_ini;
  if (suffix == "ini" && step_ == Step::vector_core) return FileForm::vector_core_ini;
  return suffix == "ini" && step_ == Step::aicpu_kernel ? FileForm::aicpu_ini : FileForm::none;
}

bool SourceCollector::offer(const Member& file, const SourceFolder& folder, SourceRole role,
                            ReadQueue& reads) {
  const FileForm form = role == SourceRole::none ? FileForm::none : folder.form_of(file.name());
  if (form == FileForm::none) return false;
  budget_->add_declarations(sizeof(File) + file.path.size());
  File offered{file, form, folder.is_for_aicpu(), folder.soc()};
  if (role == SourceRole::makes_checkout) {
    queue(std::move(offered), reads);
  } else {
    joining_.push_back(std::move(offered));
  }
  return true;
}

void SourceCollector::queue(File file, ReadQueue& reads) {
  File& slot = files_.emplace_back(std::move(file));
  reads.add(slot.member, [this, &slot](std::string& buffer) { read(slot, buffer); });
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

std::set<TreeNumber> SourceCollector::find_checkouts() {
  const std::vector<std::string> shipped = shipped_names();
  std::set<TreeNumber> checkouts;
  for (const File& file : files_) {
    if (file.source && declares(*file.source, shipped)) checkouts.insert(tree_of(file.member));
  }
  ReadQueue reads;
  for (File& file : std::exchange(joining_, {})) {
    if (checkouts.count(tree_of(file.member)) != 0) queue(std::move(file), reads);
  }
  reads.run();
  return checkouts;
}

std::optional<Package> SourceCollector::finish(const std::string& name, const std::string& path,
                                               std::set<FileId>& taken, Diagnostics& diagnostics) {
  const std::vector<std::string> shipped = shipped_names();
  SourcePackage package(*budget_);
  bool is_checkout = false;
  std::vector<FileId> own;
  for (File& file : files_) {
    if (!file.source || !declares(*file.source, shipped)) continue;
    is_checkout = true;
    if (!file.member.archive && taken.count(own.emplace_back(id_of(file.member))) != 0) continue;
    CppSource& source = *file.source;
    remove_where(source.prototypes,
                 [&](const FileDeclaration& each) { return !contains_sorted(shipped, each.name); });
    for (OpDefinition& definition : source.definitions) {
      if (file.is_for_aicpu) definition.declaration.kind = Kind::aicpu;
    }
    package.add_file(location_of(file.member), std::move(source),
                     file.form == FileForm::cpp && !file.is_for_aicpu);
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
