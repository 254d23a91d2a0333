#pragma once

#include <span>

#include "language/lexicon.h"

namespace kept::language {

// From text as a recogniser writes it to plain words and quantities.

// A word, or a mark: #minutes, #time (in minutes after midnight), #num, #url, #path, "." at the end
// of a sentence, or #fix where the speaker corrects themselves.
struct Token {
  std::string word;
  int value = -1;
  std::string address;   // of a #url or #path, as it was written
  std::size_t from = 0;  // the bytes of the text that it stands for
  std::size_t to = 0;
  bool is_exact = false;  // of a #time; otherwise it may as well be twelve hours later
  int cents = -1;         // of a #num that is an amount of money
};
using Tokens = std::span<const Token>;

std::vector<Token> ReadSentence(std::string_view text);
// What the classifier sees: no marks, and no openers unless nothing else is left.
Texts CoreWords(Tokens tokens);

}  // namespace kept::language
