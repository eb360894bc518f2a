#pragma once

// A *word of interest* contains one of the strings in `kWordForms`. Most files have none, so this
// one quick search is all that they cost.

#include <cstdint>
#include <string_view>
#include <vector>

namespace optype_collector::internal {

/// The words of interest in the text, in order, and in comments too. Throws InputError.
std::vector<std::string_view> find_words_of_interest(std::string_view text);

/// A set of words as a Bloom filter: each word sets one bit. If a word's bit is clear, the set
/// surely lacks it.
using WordSketch = std::uint64_t;

/// The word's bit. Only a word with `OP` in it has one, since a file's many API names would
/// otherwise set every bit.
WordSketch sketch_of(std::string_view word);

}  // namespace optype_collector::internal
