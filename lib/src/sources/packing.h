#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "sources/member.h"

namespace optype_collector::internal {

/// How an archive is packed. `gzip` and `compressed` hold a tar.
enum class Packing { installer, tar, gzip, compressed, zip, deb, rpm, seven_zip };

/// How much of a file's start `sniff` needs.
constexpr std::size_t kSniffBytes = 512;

/// The packing that a file with this start has, if any.
std::optional<Packing> sniff(std::string_view start);

/// What a file's name says of its content.
enum class Suffix {
  other,
  compressed,  ///< such as `.gz`: it may or may not hold a tar
  archive,
  installer,
};

Suffix suffix_of(std::string_view name);

/// What the start and the name of a file say of it as an archive.
struct ArchiveGuess {
  std::optional<Packing> packing;  ///< set if it is to be opened
  std::optional<InputError> failure;
  bool is_installer = false;
  /// Whether it is made to carry packages. In a checkout, any other that cannot be read only warns.
  bool carries_packages = false;
};

/// `buffer` is scratch space. Throws OverBudget.
ArchiveGuess guess_archive(const Member& file, std::string& buffer);

/// The one folder that an archive wraps all its content in, or else its root.
Member top_folder_of(const Member& root);

/// Whether these are the top files of a saved container image.
bool is_saved_image(const Folder& top);

}  // namespace optype_collector::internal
