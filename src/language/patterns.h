#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "language/tokeniser.h"

namespace kept::language {

// Exact phrases, matched against words.
using Phrase = std::span<const Word>;

std::string TextOf(Phrase words);

// A pattern is words separated by spaces: "a|b" takes either, a final "?" makes one optional, and
// "*" captures one or more. Returns the captures, each as short as it can be.
std::optional<std::vector<Phrase>> Match(std::string_view pattern, Phrase words);

// Takes off every leading, or trailing, phrase that is in the list.
Phrase DropLeading(Phrase words, std::span<const std::string_view> phrases);
Phrase DropTrailing(Phrase words, std::span<const std::string_view> phrases);

// "and", "then" or a pause.
bool IsConnective(const Word& word);

}  // namespace kept::language
