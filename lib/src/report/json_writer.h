#pragma once

#include <cstddef>
#include <functional>
#include <ostream>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace optype_collector::internal {

class JsonWriter;

/// Writes objects a line each, and equal ones only once.
class JsonParts {
 public:
  explicit JsonParts(std::ostream& out) : out_(out) {}

  /// Returns the number of the object's line, from 0. The parts that it holds come before it.
  std::size_t add(const std::function<void(JsonWriter&)>& write_fields);

 private:
  std::ostream& out_;
  std::unordered_map<std::string, std::size_t> numbers_;
};

/// Writes JSON as it is made, laid out as nlohmann's `dump(2)` does. A tree of a large report would
/// take many times the memory of the report.
class JsonWriter {
 public:
  explicit JsonWriter(std::ostream& out) : out_(out) {}
  /// Writes all on one line instead, and leaves each `part` to `parts`.
  JsonWriter(std::ostream& out, JsonParts& parts) : out_(out), parts_(&parts) {}

  /// Starts a field. `name` must need no escapes.
  JsonWriter& key(std::string_view name);

  void null() { scalar("null"); }
  void boolean(bool value) { scalar(value ? "true" : "false"); }
  void number(std::size_t value) { scalar(std::to_string(value)); }
  /// Bytes that are not UTF-8 become U+FFFD.
  void text(std::string_view value);
  void text_or_null(std::string_view value) { value.empty() ? null() : text(value); }
  void texts(const std::vector<std::string>& values);

  /// `write_fields()` writes what stands between the braces.
  template <typename Write>
  void object(Write write_fields) {
    open('{');
    write_fields();
    close('}');
  }

  /// The same with `write_fields(writer, item)`.
  template <typename Item, typename Write>
  void object(const Item& item, Write write_fields) {
    object([&] { write_fields(*this, item); });
  }

  /// The same for an object that a report may hold many times.
  template <typename Item, typename Write>
  void part(const Item& item, Write write_fields) {
    if (parts_ == nullptr) return object(item, write_fields);
    refer_to(parts_->add([&](JsonWriter& own) { write_fields(own, item); }));
  }

  /// Writes what stands for the part of this number.
  void refer_to(std::size_t part_number);

  /// An array that holds one such object.
  template <typename Write>
  void array_of_one(Write write_fields) {
    open('[');
    object(write_fields);
    close(']');
  }

  template <typename Item, typename Write>
  void array(const std::vector<Item>& items, Write write_item) {
    open('[');
    for (const Item& item : items) write_item(*this, item);
    close(']');
  }

  template <typename Item, typename Write>
  void objects(const std::vector<Item>& items, Write write_fields) {
    array(items, [&](JsonWriter& out, const Item& item) { out.object(item, write_fields); });
  }

  template <typename Item, typename Write>
  void parts(const std::vector<Item>& items, Write write_fields) {
    array(items, [&](JsonWriter& out, const Item& item) { out.part(item, write_fields); });
  }

 private:
  /// What was written last, which decides what must stand before the next value.
  enum class Last { bracket, key, value };

  void open(char bracket);
  void close(char bracket);
  void scalar(std::string_view spelling);
  void start_item();
  void break_line();

  std::ostream& out_;
  JsonParts* parts_ = nullptr;
  std::string pending_;
  std::size_t depth_ = 0;
  Last last_ = Last::key;
};

}  // namespace optype_collector::internal
