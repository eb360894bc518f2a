#include "cann/source_file.h"

#include <string>
#include <utility>

#include "formats/op_info.h"
#include "formats/python_operators.h"
#include "util/paths.h"

namespace optype_collector::internal {

CppSource read_source_file(std::string_view text, SourceFolder::FileForm form,
                           std::string_view name, const SourceFolder& folder) {
  using Written = SourceFolder::FileForm;

  CppSource source;
  if (form == Written::cpp) {
    source = read_cpp_source(text);
  } else if (form == Written::python) {
    source.graph_operators = read_python_operators(text);
    // The caller drops a file whose `items` is 0, so each form must set it.
    source.items = source.graph_operators.size();
  } else {
    // A list is for one SoC if its file, or a folder above it, is named after one.
    const std::string soc = folder.child(file_stem(name)).soc();
    for (FileDeclaration& each :
         form == Written::aicpu_json
             ? read_aicpu_info(text)
             : read_op_info_ini(
                   text, folder.ini_kind(),
                   folder.has_only_lists() ? IniContent::operators : IniContent::anything)) {
      OpDefinition& definition = source.definitions.emplace_back(OpDefinition{std::move(each)});
      if (!soc.empty()) definition.socs[soc] = definition.declaration.signature;
    }
    source.items = source.definitions.size();
  }
  settle_kinds(source, folder);
  return source;
}

void settle_kinds(CppSource& source, const SourceFolder& folder) {
  for (OpDefinition& each : source.definitions) {
    if (folder.is_for_aicpu()) each.declaration.kind = Kind::aicpu;
    if (each.declaration.kind == Kind::aicpu) each.apis.clear();
  }
}

}  // namespace optype_collector::internal
