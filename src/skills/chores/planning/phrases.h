#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kept::chores {

struct Word {
  std::string text;    // as typed
  std::string folded;  // lower case, without apostrophes; "," for a pause
  bool quoted = false;
};
using Words = std::span<const Word>;

// Text in quotes is one word, and never a keyword.
std::vector<Word> Tokenize(std::string_view text);

std::string TextOf(Words words);

// A pattern is words separated by spaces: "a|b" takes either, a final "?" makes one optional, and
// "*" captures one or more. Returns the captures, each as short as it can be.
std::optional<std::vector<Words>> Match(std::string_view pattern, Words words);

// Takes off every leading, or trailing, phrase that is in the list.
Words DropLeading(Words words, std::span<const std::string_view> phrases);
Words DropTrailing(Words words, std::span<const std::string_view> phrases);

// "and", "then" or a pause.
bool IsConnective(const Word& word);

}  // namespace kept::chores
