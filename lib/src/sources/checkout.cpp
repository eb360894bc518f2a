#include "sources/checkout.h"

#include <fmt/format.h>

#include <array>

#include "formats/op_info.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

using FileForm = SourceFolder::FileForm;

constexpr std::array<std::string_view, 13> kSkippedNames = {
    "test", "tests",    "example", "examples",  "stub",    "template",       "third_party",
    "3rd",  "3rdparty", "build",   "build_out", "autogen", "_CPack_Packages"};

constexpr std::array<std::string_view, 15> kCppSuffixes = {"cpp", "h",   "cc",  "cxx", "c++",
                                                           "c",   "hpp", "hh",  "hxx", "inc",
                                                           "inl", "ipp", "tpp", "asc", "cce"};

/// The other forms are read as if they were C++ that defines the same operators.
CppSource parse_source(std::string_view text, FileForm form, const std::string& soc) {
  if (form == FileForm::cpp) return read_cpp_source(text);
  const Kind kind = form == FileForm::ai_core_ini ? Kind::ai_core : Kind::aicpu;
  CppSource source;
  for (Declared& each :
       form == FileForm::aicpu_json ? read_aicpu_info(text) : read_op_info_ini(text, kind)) {
    source.definitions.push_back({std::move(each), kind == Kind::ai_core ? Socs{soc} : Socs{}});
  }
  return source;
}

std::size_t item_count(const CppSource& source) {
  return source.definitions.size() + source.prototypes.size() + source.apis.size() +
         source.implemented.size() + source.wrappers.size();
}

/// Builds the package. Its files are in the order in which reports should point to them.
class SourcePackage {
 public:
  void add_definition(const Location& location, OpDefinition definition, bool generates) {
    Declared& declared = definition.declared;
    if (generates) {
      for (const Kind kind : {Kind::prototype, Kind::aclnn}) {
        generated_.push_back(
            known_file(location, kind, {}, {{declared.name, kind, declared.line}}));
        generated_.back().is_generated = true;
      }
    }
    if (declared.kind == Kind::ai_core) {
      append(package_.socs, definition.socs);
      package_.is_for_every_soc = package_.is_for_every_soc || definition.socs.empty();
    } else {
      declared.interface.reset();
      definition.socs.clear();
    }
    const Kind kind = declared.kind;
    package_.files.push_back(
        known_file(location, kind, std::move(definition.socs), {std::move(declared)}));
  }

  void add_names(const Location& location, Kind kind, Declarations names) {
    if (names.empty()) return;
    (kind == Kind::aclnn ? package_.files : prototypes_)
        .push_back(known_file(location, kind, {}, std::move(names)));
  }

  Package finish() {
    append(package_.files, std::move(generated_));
    append(package_.files, std::move(prototypes_));
    sort_unique(package_.socs);
    package_.origin.form = Form::source;
    return std::move(package_);
  }

 private:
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
  return suffix == "ini" && step_ == Step::aicpu_kernel ? FileForm::aicpu_ini : FileForm::none;
}

bool SourceCollector::offer(const Member& file, const SourceFolder& folder, ReadQueue& reads) {
  const FileForm form = folder.form_of(file.name());
  if (form == FileForm::none) return false;
  File& slot = files_.emplace_back(File{file, form, folder.is_for_aicpu(), folder.soc()});
  reads.add(file, [this, &slot](std::string& buffer) { read(slot, buffer); });
  return true;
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

/// A wrapper can be used in a file that has no word of interest, so all must be read once more.
void SourceCollector::find_wrapped_definitions() {
  constexpr std::size_t kMaxWrappers = 64;
  std::vector<std::string> wrappers;
  for (const File& file : files_) {
    if (file.source) append(wrappers, file.source->wrappers);
  }
  sort_unique(wrappers);
  if (wrappers.empty()) return;
  if (wrappers.size() > kMaxWrappers)
    throw OverBudget{count_limit("macros that wrap OP_ADD", kMaxWrappers)};
  const auto find_use = [&wrappers](File& file, std::string& buffer) {
    const std::string_view text = read_all(*open(file.member), buffer);
    for (const std::string& wrapper : wrappers) {
      const std::uint32_t line = find_macro_use(text, wrapper);
      if (line == 0) continue;
      const std::string path = path_of(location_of(file.member));
      file.gap = std::make_unique<Diagnostic>(diagnostic(
          code::kWrappedOpAdd,
          fmt::format(
              "The macro {} wraps OP_ADD, so the operators that it defines were not checked: {}",
              wrapper, path),
          path,
          "Write OP_ADD(Name) out. Or --exclude the file, and give each operator with --name."));
      file.gap->line = line;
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

std::optional<Package> SourceCollector::finish(std::set<FileId>& taken, Diagnostics& diagnostics) {
  find_wrapped_definitions();
  // Projects copy prototypes of operators that they do not ship, so a REG_OP alone does not count.
  std::vector<std::string> shipped;
  for (const File& file : files_) {
    if (!file.source) continue;
    append(shipped, file.source->implemented);
    for (const OpDefinition& each : file.source->definitions) shipped.push_back(each.declared.name);
  }
  sort_unique(shipped);

  SourcePackage package;
  bool declares = false;
  std::vector<FileId> own;
  for (File& file : files_) {
    if (!file.source) continue;
    CppSource& source = *file.source;
    remove_where(source.prototypes,
                 [&](const Declared& each) { return !contains_sorted(shipped, each.name); });
    if (source.definitions.empty() && source.prototypes.empty() && source.apis.empty()) continue;
    declares = true;
    if (!file.member.archive && taken.count(own.emplace_back(id_of(file.member))) != 0) continue;
    const Location location = location_of(file.member);
    for (OpDefinition& definition : source.definitions) {
      if (file.is_for_aicpu) definition.declared.kind = Kind::aicpu;
      package.add_definition(location, std::move(definition),
                             file.form == FileForm::cpp && !file.is_for_aicpu);
    }
    package.add_names(location, Kind::aclnn, std::move(source.apis));
    package.add_names(location, Kind::prototype, std::move(source.prototypes));
  }
  taken.insert(own.begin(), own.end());
  for (const File& file : files_) {
    // Outside a checkout, a dangling link is no matter just because its name ends in `.h`.
    if (file.gap && (declares || !has_code(*file.gap, code::kDanglingLink)))
      diagnostics.push_back(*file.gap);
  }
  return declares ? std::optional(package.finish()) : std::nullopt;
}

}  // namespace optype_collector::internal
