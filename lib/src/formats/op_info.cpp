#include "formats/op_info.h"

#include <set>

#include "formats/declaration_count.h"
#include "formats/json_events.h"
#include "formats/operator_list.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

class AicpuCollector {
 public:
  void open(bool /*is_object*/) { ++depth_; }
  void close() { --depth_; }
  void string(std::string_view /*value*/) {}
  void scalar(const nlohmann::json& /*value*/) {}

  void key(std::string_view name) {
    if (depth_ == 1) top_key_ = name;
    if (depth_ != 2 || name != "opInfo" || top_key_.empty()) return;
    count_.add(1);
    found.push_back({std::exchange(top_key_, {}), Kind::aicpu});
  }

  Declarations found;

 private:
  DeclarationCount count_;
  std::string top_key_;
  std::size_t depth_ = 0;
};

}  // namespace

Declarations read_op_info_ini(std::string_view text, Kind kind) {
  if (text.find('\0') != std::string_view::npos) {
    throw InputError(code::kBadFormat, "it holds NUL bytes, so it is not an ini file",
                     "Save the file as UTF-8.");
  }
  Declarations found;
  DeclarationCount count;
  std::set<std::string_view> slots;  // of the current section, such as `input0`
  text = without_bom(text);
  for (std::uint32_t number = 1; !text.empty(); ++number) {
    std::string_view line = trim(take_line(text));
    if (starts_with(line, "[")) {
      const std::string_view name = trim(line.substr(1, line.find(']') - 1));
      if (!name.empty()) found.push_back({std::string(name), kind, number, Interface()});
      count.add(1);
      slots.clear();
    } else if (!found.empty()) {
      Interface& interface = *found.back().interface;
      std::string_view key = trim(take_until(line, '='));
      if (key == "attr.list") interface.attributes = attribute_names(line, count);
      const std::string_view slot = take_until(key, '.');
      if (is_numbered(slot, "input") && slots.insert(slot).second) ++interface.inputs;
      if (is_numbered(slot, "output") && slots.insert(slot).second) ++interface.outputs;
    }
  }
  return found;
}

Declarations read_aicpu_info(std::string_view text) {
  AicpuCollector collector;
  stream_json(text, collector);
  find_json_lines(text, collector.found);
  return std::move(collector.found);
}

}  // namespace optype_collector::internal
