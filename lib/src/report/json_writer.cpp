#include "report/json_writer.h"

#include <sstream>

#include "util/containers.h"
#include "util/json_line.h"

namespace optype_collector::internal {

std::size_t JsonParts::add(const std::function<void(JsonWriter&)>& write_fields) {
  std::ostringstream line;
  line.exceptions(std::ios::badbit);  // Running out of memory must not cut the line short.
  JsonWriter writer(line, *this);
  writer.object([&] { write_fields(writer); });
  const auto [known, is_new] = numbers_.try_emplace(line.str(), numbers_.size());
  if (is_new) out_ << known->first;
  return known->second;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  start_item();
  ((pending_ += '"') += name) += "\": ";
  last_ = Last::key;
  return *this;
}

void JsonWriter::text(std::string_view value) {
  const auto needs_care = [](char c) { return c < ' ' || c > '~' || c == '"' || c == '\\'; };
  if (any(value, needs_care)) return scalar(json_line(std::string(value)));
  // Plain text needs no escaping, so it is appended without a copy. `scalar` writes the opening
  // quote, and any comma before it.
  scalar("\"");
  (pending_ += value) += '"';
}

void JsonWriter::texts(const std::vector<std::string>& values) {
  array(values, [](JsonWriter& out, const std::string& value) { out.text(value); });
}

void JsonWriter::refer_to(std::size_t part_number) {
  object([&] { key("part").number(part_number); });
}

void JsonWriter::open(char bracket) {
  scalar({&bracket, 1});
  ++depth_;
  last_ = Last::bracket;
}

void JsonWriter::close(char bracket) {
  constexpr std::size_t kChunk = 1U << 16U;
  --depth_;
  // An empty object or array stays on one line, as `{}` or `[]`.
  if (last_ != Last::bracket) break_line();
  pending_ += bracket;
  last_ = Last::value;
  if (depth_ == 0) pending_ += '\n';
  if (depth_ == 0 || pending_.size() >= kChunk) {
    out_ << pending_;
    pending_.clear();
  }
}

void JsonWriter::scalar(std::string_view spelling) {
  start_item();
  pending_ += spelling;
  last_ = Last::value;
}

void JsonWriter::start_item() {
  if (last_ == Last::value) pending_ += ',';
  if (last_ != Last::key) break_line();
}

void JsonWriter::break_line() {
  if (parts_ == nullptr) (pending_ += '\n').append(2 * depth_, ' ');
}

}  // namespace optype_collector::internal
