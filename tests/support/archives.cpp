#include <archive.h>
#include <archive_entry.h>

#include <cstdlib>
#include <map>
#include <stdexcept>

#include "archives/packing.h"
#include "archives/utf8_locale.h"
#include "sources/member.h"
#include "support/archives.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

la_ssize_t collect(archive* /*writer*/, void* bytes, const void* block, std::size_t size) {
  static_cast<std::string*>(bytes)->append(static_cast<const char*>(block), size);
  return static_cast<la_ssize_t>(size);
}

void write_member(archive* writer, const Member& member) {
  archive_entry* entry = archive_entry_new();
  archive_entry_set_pathname(entry, member.name.c_str());
  archive_entry_set_mode(entry, (member.type == Member::symlink ? AE_IFLNK : AE_IFREG) | 0644U);
  if (member.type == Member::symlink) archive_entry_set_symlink(entry, member.content.c_str());
  if (member.type == Member::hard_link) archive_entry_set_hardlink(entry, member.content.c_str());
  const std::size_t size = member.type == Member::file ? member.content.size() : 0;
  archive_entry_set_size(entry, static_cast<la_int64_t>(size));
  archive_write_header(writer, entry);
  archive_write_data(writer, member.content.data(), size);
  archive_entry_free(entry);
}

}  // namespace

std::string archive_of(const std::vector<Member>& members, Packing packing) {
  const internal::Utf8Locale locale;
  archive* writer = archive_write_new();
  const std::map<Packing, std::pair<int, int>> kinds = {
      {Packing::tar, {ARCHIVE_FORMAT_TAR_PAX_RESTRICTED, ARCHIVE_FILTER_NONE}},
      {Packing::tar_gz, {ARCHIVE_FORMAT_TAR_PAX_RESTRICTED, ARCHIVE_FILTER_GZIP}},
      {Packing::tar_xz, {ARCHIVE_FORMAT_TAR_PAX_RESTRICTED, ARCHIVE_FILTER_XZ}},
      {Packing::tar_bz2, {ARCHIVE_FORMAT_TAR_PAX_RESTRICTED, ARCHIVE_FILTER_BZIP2}},
      {Packing::tar_zst, {ARCHIVE_FORMAT_TAR_PAX_RESTRICTED, ARCHIVE_FILTER_ZSTD}},
      {Packing::zip, {ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE}},
      {Packing::seven_zip, {ARCHIVE_FORMAT_7ZIP, ARCHIVE_FILTER_NONE}},
      {Packing::ar, {0, ARCHIVE_FILTER_NONE}}};
  const auto [format, filter] = kinds.at(packing);
  if (packing == Packing::ar) archive_write_set_format_ar_bsd(writer);
  if (packing != Packing::ar) archive_write_set_format(writer, format);
  archive_write_add_filter(writer, filter);
  archive_write_set_bytes_in_last_block(writer, 1);
  std::string bytes;
  archive_write_open(writer, &bytes, nullptr, collect, nullptr);
  for (const Member& member : members) write_member(writer, member);
  archive_write_free(writer);
  return bytes;
}

std::vector<Member> members_of(const std::string& folder, const std::string& prefix) {
  std::vector<Member> members;
  for (const auto& item : std::filesystem::recursive_directory_iterator(folder)) {
    const std::string name = prefix + item.path().string().substr(folder.size() + 1);
    if (item.is_symlink()) {
      members.push_back({name, std::filesystem::read_symlink(item).string(), Member::symlink});
    } else if (item.is_regular_file()) {
      members.push_back({name, content_of(item.path())});
    }
  }
  return members;
}

std::string installer_of(const std::string& payload) {
  return "#!/bin/sh\n# Makeself 2.5.0\nfilesizes=\"" + std::to_string(payload.size()) +
         "\"\nskip=\"4\"\n" + payload;
}

Member list_member(const std::string& root, const std::string& names, const std::string& soc) {
  return {root + "/op_impl/ai_core/tbe/config/" + soc + "/ops.json", list_of(names)};
}

std::string make_installer(const std::string& folder, const std::string& path,
                           const std::string& flags) {
  std::filesystem::remove(put(path, ""));  // leaves its folder
  const std::string command = "makeself --quiet " + flags + " " + folder + " " + path +
                              " label touch " + absolute("EXECUTED") + " >/dev/null";
  if (std::system(command.c_str()) != 0)
    throw std::runtime_error("failed (is makeself installed?): " + command);
  return path;
}

}  // namespace optype_collector::testing
