#include "sources/archive_members.h"

#include "archives/unpacker.h"
#include "cann/layout.h"
#include "formats/checkout_files.h"
#include "formats/makeself.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// A compressed log or data file is not an archive, and need not be reported as a broken one.
bool may_hold_archive(Bytes& bytes, Packing packing) {
  if (packing != Packing::gzip && packing != Packing::compressed) return true;
  std::string start(kSniffBytes, '\0');
  start.resize(unpacked_stream(bytes, packing)(start.data(), start.size()));
  return sniff(start).has_value();
}

}  // namespace

ArchiveGuess guess_archive(const Member& file, std::string& buffer) {
  const Suffix suffix = suffix_of(file.name());
  ArchiveGuess guess;
  guess.is_installer = suffix == Suffix::installer;
  bool is_wheel = lower_suffix(file.name()) == "whl";
  try {
    const std::unique_ptr<Bytes> bytes = open(file);
    bytes->read_into(buffer, 0, kSniffBytes);
    const std::optional<Packing> packing = sniff(buffer);
    guess.is_installer = guess.is_installer || packing == Packing::installer;
    // Projects keep other projects' wheels in Git LFS, which a plain clone does not fetch.
    is_wheel = is_wheel && !starts_with(buffer, "version https://git-lfs");
    const bool is_named_as_archive = suffix == Suffix::archive || suffix == Suffix::installer;
    if (!is_named_as_archive && !(packing && may_hold_archive(*bytes, *packing))) return {};
    if (!packing) refuse_other_script(buffer);
    if (!packing && !contains(buffer, '\0')) {
      throw InputError(code::kBadFormat, "it is text, and no installer or archive",
                       "If it is a Git LFS pointer, run git lfs pull. Otherwise --exclude it.");
    }
    // A binary file that is named as an archive, but starts like none, is tried as a tar. If it is
    // none, opening it fails, so it is reported and not passed over.
    guess.packing = packing.value_or(Packing::tar);
  } catch (const InputError& failure) {
    guess.failure = failure;
  }
  guess.carries_packages = guess.is_installer || is_wheel;
  return guess;
}

Member top_folder_of(const Member& root) {
  Folder top = list(root);
  // The walk starts at the folder that is returned. It must see a `.gitmodules` to report missing
  // submodules, even if the only visible member beside that file is one folder.
  if (top.find(".gitmodules") != nullptr) return root;
  remove_where(top.members, [](const Member& each) { return each.is_hidden(); });
  if (top.members.size() != 1) return root;
  const Member& sole = top.members.front();
  // A sole `op_impl` makes the root itself a package, and a sole `.dist-info` makes it a wheel.
  const bool is_wrapper = sole.type == FileType::folder && !is_package_marker(sole.name()) &&
                          !ends_with(sole.name(), ".dist-info");
  return is_wrapper ? sole : root;
}

bool is_saved_image(const Folder& top) {
  const Member* manifest = top.find("manifest.json");
  try {
    return top.find("oci-layout") != nullptr ||
           (manifest != nullptr && is_image_manifest(read_text(*manifest)));
  } catch (const InputError&) {
    return false;  // Many projects have a file of this name.
  }
}

}  // namespace optype_collector::internal
