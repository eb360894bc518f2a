#include "analysis/renames.h"

#include "model/providers.h"
#include "util/text.h"

namespace optype_collector::internal {

RenameTracer::RenameTracer(const Package& source) : origin_(&source.origin) {
  for (const DeclaringFile& file : source.files) {
    for (const FileDeclaration& each : file.content->declarations) {
      if (is_implementation(each.kind)) implemented_.insert(each.name);
      if (file.is_generated && each.kind == Kind::prototype)
        generating_.emplace(std::pair(path_of(file.location), each.line), each.name);
    }
  }
}

void RenameTracer::trace(Conflict& conflict, const Provider& candidate,
                         const std::string& new_name) const {
  if (origin_->number != candidate.origin.number && !are_one_project(*origin_, candidate.origin))
    return;
  if (implemented_.count(conflict.optype) != 0) return;
  if (implemented_.count(new_name) != 0) conflict.renamed_to = new_name;
  for (auto [each, last] = generating_.equal_range({candidate.file, candidate.line}); each != last;
       ++each) {
    if (each->second != conflict.optype && starts_with(conflict.optype, each->second))
      conflict.generated_from = each->second;
  }
}

}  // namespace optype_collector::internal
