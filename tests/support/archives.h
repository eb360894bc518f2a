#pragma once

#include <string>
#include <vector>

namespace optype_collector::testing {

struct Member {
  enum Type { file, symlink, hard_link };

  std::string name;
  std::string content;  ///< the target, for a link
  Type type = file;
};

enum class Packing { tar, tar_gz, tar_xz, tar_bz2, tar_zst, zip, seven_zip, ar };

/// The bytes of an archive with exactly these members, whatever their names.
std::string archive_of(const std::vector<Member>& members, Packing packing = Packing::tar_gz);

/// The files and symlinks under a folder, named from `prefix` on.
std::vector<Member> members_of(const std::string& folder, const std::string& prefix = "");

/// The bytes of the smallest installer with this payload.
std::string installer_of(const std::string& payload);

/// The member that holds a package's operator list.
Member list_member(const std::string& root, const std::string& names,
                   const std::string& soc = "ascend910b");

/// Packs a folder with the real makeself. If the installer runs, it creates the file EXECUTED.
std::string make_installer(const std::string& folder, const std::string& path,
                           const std::string& flags = "");

}  // namespace optype_collector::testing
