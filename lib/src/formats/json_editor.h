#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace optype_collector::internal {

/// Where a value stands in a text, and with it the member or item that it is the value of.
struct JsonPlace {
  std::string key;        ///< empty unless it is a member of an object
  std::size_t start = 0;  ///< of the key, or else of the value
  std::size_t value = 0;  ///< where the value starts
  std::size_t end = 0;    ///< just after the value
};

/// Changes parts of a JSON text that may have comments, and leaves every other byte as it is. No
/// comment is lost, not even one inside what is removed.
class JsonEditor {
 public:
  /// The text must have been parsed without error, and must outlive this.
  explicit JsonEditor(std::string_view text) : text_(text) {}

  [[nodiscard]] JsonPlace root() const;
  /// The members of an object, or the items of an array.
  [[nodiscard]] std::vector<JsonPlace> children(const JsonPlace& parent) const;

  /// Replaces a value, which must be no array and no object, with this JSON text.
  void replace(const JsonPlace& place, std::string value);
  /// Removes the children with these sorted indexes, and adds `more` after the rest. Each of those
  /// is the text of one child, with the white space that goes before it. `closing` is the white
  /// space that goes before the closing bracket, if that has none yet. Call it once for a parent.
  void change_children(const JsonPlace& parent, const std::vector<std::size_t>& removed,
                       const std::vector<std::string>& more, std::string_view closing = {});

  /// The text with all changes made.
  [[nodiscard]] std::string result() const;

 private:
  struct Change {
    std::size_t start;
    std::size_t end;
    std::string text;
  };

  [[nodiscard]] std::size_t end_of_comment(std::size_t at) const;
  [[nodiscard]] std::size_t end_of_token(std::size_t at) const;
  [[nodiscard]] std::size_t end_of_value(std::size_t at) const;
  [[nodiscard]] std::size_t next_token(std::size_t at) const;

  void remove_keeping_comments(const JsonPlace& child);

  std::string_view text_;
  std::vector<Change> changes_;
};

}  // namespace optype_collector::internal
