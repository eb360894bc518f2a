#pragma once

#include <string_view>
#include <vector>

namespace optype_collector::internal {

/// The whole words of the text that have `_OP`, `OP_A`, `aclnn` or `GetWorkspaceSize` in them, in
/// order, and in comments too. Each form that declares a name has such a word, so this one pass is
/// all that most files cost.
std::vector<std::string_view> find_words_of_interest(std::string_view text);

/// Whether the text has this whole word, in comments too.
bool has_word(std::string_view text, std::string_view word);

/// The text before a piece of it, without the spaces and line ends at its end.
std::string_view text_before(std::string_view text, std::string_view piece);

}  // namespace optype_collector::internal
