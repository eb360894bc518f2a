#include "support/archives.h"

#include <archive.h>
#include <archive_entry.h>

#include <cstdlib>
#include <stdexcept>

#include "support/sandbox.h"
#include "util/utf8_locale.h"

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
  archive_write_set_format(
      writer, packing == Packing::zip ? ARCHIVE_FORMAT_ZIP : ARCHIVE_FORMAT_TAR_PAX_RESTRICTED);
  if (packing == Packing::tar_gz) archive_write_add_filter_gzip(writer);
  archive_write_set_bytes_in_last_block(writer, 1);
  std::string bytes;
  archive_write_open(writer, &bytes, nullptr, collect, nullptr);
  for (const Member& member : members) write_member(writer, member);
  archive_write_free(writer);
  return bytes;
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
