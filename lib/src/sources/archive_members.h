#pragma once

#include <optional>
#include <string>

#include "archives/packing.h"
#include "model/diagnostics.h"
#include "sources/member.h"

namespace optype_collector::internal {

/// What the start and the name of a file say of it as an archive.
struct ArchiveGuess {
  std::optional<Packing> packing;     ///< set if it is to be opened
  std::optional<InputError> failure;  ///< set if it may be an archive, but cannot be read
  bool is_installer = false;
  /// It is an installer or a wheel. In a checkout, any other archive that cannot be read only
  /// warns.
  bool carries_packages = false;
};

/// Reads the start of the file to tell whether to open it. `buffer` is scratch space. Throws
/// OverBudget.
ArchiveGuess guess_archive(const Member& file, std::string& buffer);

/// The one folder that an archive wraps all its content in, or else its root.
Member top_folder_of(const Member& root);

/// Whether these are the top files of a saved container image.
bool is_saved_image(const Folder& top);

}  // namespace optype_collector::internal
