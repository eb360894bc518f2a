#include "formats/op_info.h"

#include "formats/json.h"
#include "formats/listed_signature.h"
#include "model/input_limits.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// Finds each `Name` in `{"Name": {"opInfo": …}}`. The key is cleared once it is taken, so that a
/// second `opInfo` does not declare it again.
class AicpuCollector final : public JsonHandler {
 public:
  void key(std::string_view name) override {
    if (depth == 1) top_key_ = name;
    if (depth != 2 || name != "opInfo" || top_key_.empty()) return;
    count_.add(1);
    found.push_back({std::exchange(top_key_, {}), Kind::aicpu});
  }

  Declarations found;

 private:
  DeclarationCount count_;
  std::string top_key_;
};

bool describes_operator(std::string_view section) {
  while (!section.empty()) {
    const std::string_view line = trim(take_line(section));
    if (starts_with(line, "input0.") || starts_with(line, "output0.") ||
        starts_with(line, "opInfo."))
      return true;
  }
  return false;
}

}  // namespace

Declarations read_op_info_ini(std::string_view text, Kind kind, IniContent content) {
  // Only in a folder of operator lists must the file name an operator. Elsewhere an `.ini` file may
  // hold build options.
  const bool is_list = content == IniContent::operators;
  if (text.find('\0') != std::string_view::npos) {
    throw InputError(code::kBadFormat, "it holds NUL bytes, so it is not an ini file",
                     "Save the file as UTF-8.");
  }
  Declarations found;
  DeclarationCount count;
  bool has_text = false;
  text = without_bom(text);
  std::string_view rest = text;
  const auto position = [&] { return static_cast<std::uint32_t>(text.size() - rest.size()); };
  for (std::uint32_t number = 1; !rest.empty(); ++number) {
    const std::uint32_t start = position();
    const std::string_view line = trim(take_line(rest));
    // If the `]` is missing, the name runs to the end of the line.
    const std::string_view name =
        starts_with(line, "[") ? trim(line.substr(1, line.find(']') - 1)) : "";
    has_text = has_text || !(line.empty() || line[0] == '#' || line[0] == ';');
    if (!name.empty()) {
      count.add(1);
      found.emplace_back(FileDeclaration{std::string(name), kind, number}).offset = start;
    }
    // A section's excerpt grows with each line, until the next section starts.
    if (!found.empty()) found.back().length = position() - found.back().offset;
  }
  remove_where(found, [&](const FileDeclaration& each) {
    return !is_list && !describes_operator(text.substr(each.offset, each.length));
  });
  if (found.empty() && has_text && is_list) {
    throw InputError(code::kBadFormat, "it has text, but no section that names an operator",
                     "Start each operator with a line such as [MyOperator].");
  }
  if (kind == Kind::ai_core)
    read_later(found, read_ini_section, Excerpts::from_text(std::string(text)));
  return found;
}

Declarations read_aicpu_info(std::string_view text) {
  AicpuCollector collector;
  stream_json(text, collector);
  find_json_lines(text, collector.found);
  return std::move(collector.found);
}

}  // namespace optype_collector::internal
