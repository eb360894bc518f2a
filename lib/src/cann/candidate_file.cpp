#include "cann/candidate_file.h"

#include "formats/makeself.h"
#include "formats/prototype_file.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// Every tar and zip has NUL bytes in its first header.
bool is_text(std::string_view start) {
  return !starts_with(start, "\x1F\x8B") && start.find('\0') == std::string_view::npos;
}

Declarations prototypes_in(std::string_view text) {
  try {
    return read_prototype_file(text);
  } catch (const InputError& failure) {
    throw InputError(
        "bad-format",
        std::string("it is no installer or archive, and as a prototype file: ") + failure.what());
  }
}

Package prototype_package(const std::string& path, std::string_view text) {
  const Declarations declarations = prototypes_in(text);
  Package package;
  package.name = file_stem(path);
  package.path = path;
  for (const Kind kind : {Kind::prototype, Kind::aclnn}) {
    package.entries.push_back(declaring_entry(kind, {}, path, declarations));
  }
  return package;
}

}  // namespace

CandidateFile read_candidate_file(const std::string& path, Extent extent,
                                  const ArchiveLimits& limits) {
  const InputFile file(path);
  if (file.size() == 0) throw InputError("bad-format", "the file is empty");
  std::string text;
  file.read_start(kMaxInstallerHeaderBytes, text);
  const bool is_installer = is_makeself(text);
  if (!is_installer && is_text(text)) {
    file.read_all(text);
    return {{{prototype_package(path, text)}, {}}, CandidateForm::prototype_file};
  }

  const bool is_zip = starts_with(text, "PK\x03\x04") || starts_with(text, "PK\x05\x06");
  ArchiveStream stream(
      file, is_zip ? ArchiveStream::Container::zip : ArchiveStream::Container::tar,
      is_installer ? read_makeself_header(text, file.size()) : Payload{0, file.size()}, limits);
  return {walk_archive(stream, path, extent, limits),
          is_installer ? CandidateForm::installer : CandidateForm::archive};
}

}  // namespace optype_collector::internal
