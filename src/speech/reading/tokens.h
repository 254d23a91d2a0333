#pragma once

// From text as a recogniser writes it to plain words and quantities.

#include "reading/lexicon.h"

namespace kept::speech {

// A word, or a mark: #minutes, #time (in minutes after midnight), #num, #url, #path, "." at the end
// of a sentence, or #fix where the speaker corrects themselves.
struct Token {
  std::string word;
  int value = -1;
  std::string address;  // of a #url or #path, as it was written
};
using Tokens = std::span<const Token>;

std::vector<Token> Tokenise(const Lexicon& lexicon, std::string_view text);

// What the classifier sees: no marks, and no openers unless nothing else is left.
Texts CoreWords(const Lexicon& lexicon, Tokens tokens);

// For tokens.cpp and slots.cpp.
std::vector<Token> ReadQuantities(const Texts& words);
// "8" is 08:00 and "745" is 07:45; -1 if the number cannot be a time.
int BareClock(int number);

}  // namespace kept::speech
