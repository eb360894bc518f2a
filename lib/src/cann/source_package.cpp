#include "cann/source_package.h"

#include <map>

#include "util/containers.h"

namespace optype_collector::internal {

void SourcePackage::add_file(const Location& location, CppSource source, bool generates) {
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

Package SourcePackage::finish(const std::string& name, const std::string& path) {
  for (DeclaringFile& file : generated_) file.is_generated = true;
  append(package_.files, std::move(generated_));
  append(package_.files, std::move(prototypes_));
  sort_unique(package_.socs);
  package_.name = name;
  package_.path = path;
  package_.activation.route = Route::candidate;
  package_.origin.form = Form::source;
  limit_declarations(package_);
  return std::move(package_);
}

void SourcePackage::add(std::vector<DeclaringFile>& files, const Location& location, Kind kind,
                        const Socs& socs, Declarations declarations) {
  if (declarations.empty()) return;
  memory_ += sizeof(DeclaringFile) + path_of(location).size() + memory_of(declarations);
  for (FileDeclaration& each : declarations) each.kind = kind;
  files.push_back(known_file(location, kind, socs, std::move(declarations)));
}

}  // namespace optype_collector::internal
