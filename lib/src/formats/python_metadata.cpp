#include "formats/python_metadata.h"

#include "formats/json.h"
#include "formats/json_object.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// The first field of a CSV line of three, or nothing if the line is not one.
std::optional<std::string> recorded_path(std::string_view line) {
  // A line is `path,hash,size`. Only the path can hold a comma, so the other two are cut off from
  // the end.
  for (int field = 0; field < 2; ++field) {
    const std::size_t comma = line.rfind(',');
    if (comma == std::string_view::npos) return std::nullopt;
    line = line.substr(0, comma);
  }
  if (!starts_with(line, "\"")) return std::string(line);
  if (line.size() < 2 || line.back() != '"') return std::nullopt;
  std::string path;
  // In a quoted field of CSV, two quotes stand for one.
  for (std::size_t at = 1; at + 1 < line.size(); at += line[at] == '"' ? 2U : 1U) path += line[at];
  return path;
}

std::string_view line_around(std::string_view text, std::size_t at) {
  std::string_view rest = text.substr(text.find_last_of("\r\n", at) + 1);
  return take_line(rest);
}

}  // namespace

RecordedFiles read_record(std::string_view text) {
  text = trim(without_bom(text));
  RecordedFiles files;
  // A file that was cut off shows it in its last line, so not every line need be parsed.
  bool is_whole = !text.empty() && text.find('\0') == std::string_view::npos &&
                  recorded_path(line_around(text, 0)) &&
                  recorded_path(line_around(text, text.size() - 1));
  // These find the files of `op_impl` and its like, an API library, and an installer. The comma
  // after `.run` is the end of the path's field.
  for (const std::string_view piece : {"/op_", "/libcust_opapi.so", ".run,"}) {
    for (std::size_t at = 0; (at = find_text(text, piece, at)) != std::string_view::npos;) {
      const std::string_view line = line_around(text, at);
      at = static_cast<std::size_t>(line.data() - text.data()) + line.size();
      const std::optional<std::string> path = recorded_path(line);
      is_whole = is_whole && path;
      files.paths.push_back(path.value_or(std::string(line.substr(0, line.find(',')))));
    }
  }
  if (!is_whole) {
    files.failure.emplace(code::kBadFormat, "it is not pip's list of path, hash and size",
                          "Install the distribution again.");
  }
  return files;
}

std::vector<std::string> read_recorded_folders(std::string_view text) {
  std::vector<std::string> folders;
  for (text = without_bom(text); !text.empty();) {
    std::string_view line = take_line(text);
    const std::string_view top = take_until(line, '/');
    if (!line.empty() && (folders.empty() || folders.back() != top)) folders.emplace_back(top);
  }
  sort_unique(folders);
  return folders;
}

std::optional<std::string> read_editable_folder(std::string_view text) {
  const nlohmann::json document = parse_document(text, JsonComments::rejected);
  const JsonObject top(document, "the file");
  const std::string url = top.text("url");
  if (!top.has("dir_info") || top.object("dir_info").value("editable", nlohmann::json()) != true) {
    return std::nullopt;
  }
  for (const std::string_view prefix : {"file:///", "file://localhost/"}) {
    if (starts_with(url, prefix)) {
      // The prefix's last slash stays, as the root of the path.
      const std::string folder = percent_decoded(std::string_view(url).substr(prefix.size() - 1));
      return top.has("subdirectory") ? folder + "/" + top.text("subdirectory") : folder;
    }
  }
  top.reject("url", "must be a file: URL, since the install is editable");
}

Distribution read_metadata(std::string_view text) {
  Distribution distribution;
  text = without_bom(text);
  // An empty line ends the headers. The description after it may hold any text.
  for (std::string_view line; !(line = take_line(text)).empty();) {
    const std::string key = lower_case(take_until(line, ':'));
    if (key == "name") distribution.name = trim(line);
    if (key == "version") distribution.version = trim(line);
  }
  return distribution;
}

Distribution distribution_of_folder(std::string_view name) {
  name = name.substr(0, name.rfind('.'));
  const std::string_view project = take_until(name, '-');
  return {std::string(project), std::string(take_until(name, '-'))};
}

}  // namespace optype_collector::internal
