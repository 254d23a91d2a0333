#pragma once

#include <span>

#include "language/days.h"
#include "language/lexicon.h"

namespace kept::language {

// From text as it is typed, or as a recogniser writes it, to plain words and quantities.

// How a word stands for people.
enum class Refers { kNobody, kNamed, kSpeaker, kUs, kKids, kEveryone, kOneBefore, kThoseBefore };

// A word, or a mark: #minutes, #time (in minutes after midnight), #num, #days, #date, #past,
// #repeat, #url, #path, #file, #quote, #child, #adult, #helper, #kids, #folder, or #fix where the
// speaker corrects themselves.
struct Token {
  bool IsMark() const { return word.starts_with('#'); }

  std::string word;
  int value = -1;
  std::size_t from = 0;  // the bytes of the text that it stands for
  std::size_t to = 0;
  std::string group;    // its class, as "@backup"
  std::string address;  // of a #url, #path, #file or #quote, as it was written
  bool follows_pause = false;
  bool is_exact = false;       // of a #time; otherwise it may as well be twelve hours later
  bool is_ruled_out = false;   // "not Leo", "instead of Friday"
  bool is_of_a_task = false;   // the household has a task with this word
  bool is_of_a_title = false;  // or a coming event
  int cents = -1;              // of a #num that is an amount of money
  Days days;
  Repeat repeat;
  Refers refers = Refers::kNobody;
  Texts people;  // none where the words do not settle who
};
using Tokens = std::span<const Token>;

// The stages, in order. Parse has others between them.
std::vector<Token> PlainWords(std::string_view text);
// With contractions written out, fillers dropped, and numbers as numerals.
std::vector<Token> Normalised(std::vector<Token> words);
// All that can be read without a household or a date.
std::vector<Token> ReadSentence(std::string_view text);

Texts SpellingsOf(Tokens tokens);
// One token in place of several.
Token Merged(Tokens tokens, std::string word);
// Replaces each of the table's phrases by its meaning.
std::vector<Token> Rewritten(const std::vector<Token>& tokens, const PhraseTable& table);

}  // namespace kept::language
