#include "sources/source_files.h"

#include "cann/source_package.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// A simple project's header can define a function, and its package is still no checkout.
bool is_api_header(const Member& file) {
  return ("/" + file.path).find("/op_api/include/") != std::string::npos &&
         starts_with(lower_suffix(file.path), "h");
}

std::unique_ptr<Diagnostic> gap_of(const Member& file, const InputError& failure) {
  return std::make_unique<Diagnostic>(failure.to_gap(path_of(location_of(file))));
}

std::unique_ptr<Diagnostic> gap_of(const Member& file, const HiddenDefinition& hidden) {
  auto gap = std::make_unique<Diagnostic>(
      diagnostic_at(code::kWrappedOpAdd, hidden.problem, path_of(location_of(file)), hidden.fix));
  gap->line = hidden.line;
  return gap;
}

}  // namespace

bool SourceCollector::offer(const Member& file, const SourceFolder& folder, ReadQueue& reads) {
  const SourceFolder::FileForm form = folder.form_of(file.name());
  if (form == SourceFolder::FileForm::none) return false;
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
  return paths;
}

void SourceCollector::read(File& file, std::string& buffer) const {
  try {
    CppSource source =
        read_source_file(read_all(*open(file.member), buffer), file.form, file.folder);
    file.words = source.words;
    if (item_count(source) == 0) return;
    budget_->add_declarations(item_count(source) * sizeof(DeclaringFile));
    file.source = std::make_unique<CppSource>(std::move(source));
    file.id = id_of(file.member);
  } catch (const InputError& failure) {
    file.gap = gap_of(file.member, failure);
  }
}

void SourceCollector::find_wrapped_definitions(MacroFacts macros) {
  for (const CppSource* source : sources()) merge(macros, source->macros);
  const MacroDefences defences(std::move(macros));
  if (const std::optional<InputError> limit = defences.passed_limit()) throw OverBudget(*limit);
  ReadQueue reads;
  for (File& file : files_) {
    const HiddenDefinition* hidden = file.source ? defences.first_of(file.source->hidden) : nullptr;
    if (hidden != nullptr) file.gap = gap_of(file.member, *hidden);
    if (file.gap || file.form != SourceFolder::FileForm::cpp ||
        !defences.may_be_used_in(file.words))
      continue;
    reads.add(file.member, [&defences, &file](std::string& buffer) {
      try {
        if (const auto use = defences.find_use(read_all(*open(file.member), buffer)))
          file.gap = gap_of(file.member, *use);
      } catch (const InputError& failure) {
        file.gap = gap_of(file.member, failure);
      }
    });
  }
  reads.run();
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

std::optional<Package> SourceCollector::finish(const std::string& name, const std::string& path,
                                               std::set<FileId>& taken, Diagnostics& diagnostics) {
  SourcePackage package(sources());
  const std::set<TreeNumber> checkouts = find_checkouts();
  const bool is_checkout = !checkouts.empty();
  std::vector<FileId> own;
  for (File& file : files_) {
    if (!file.source || checkouts.count(tree_of(file.member)) == 0) continue;
    if (!file.member.archive && taken.count(own.emplace_back(file.id)) != 0) continue;
    const std::size_t memory_before = package.memory();
    package.add_file(location_of(file.member), std::move(*file.source));
    budget_->add_declarations(package.memory() - memory_before);
    file.source.reset();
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
