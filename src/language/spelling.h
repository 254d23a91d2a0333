#pragma once

#include "language/sentence.h"

namespace kept::language {

// Each word of the phrases, as it is spelt there, with how often it stands in them.
using Spellings = std::unordered_map<std::string, int>;

// Whether fingers or a weak speller would make `typed` of `meant`. Any other near miss is more
// likely a word in its own right.
bool IsSlipFor(std::string_view typed, std::string_view meant);
// The same for names that a recogniser may write either way, as "Ellie" and "Eli".
std::string SoundOf(std::string_view name);

// Mends the words that neither the phrases, the word lists nor the household have.
void MendSpelling(std::vector<Token>& words, const Spellings& spellings, const Texts& own_words);

}  // namespace kept::language
