#pragma once

#include "language/sentence.h"

namespace kept::language {

// The grammar of times of day, lengths and amounts. Others read its results through times.h.

// Stands before a number that was written with a currency's sign.
inline constexpr std::string_view kMoneySign = "#money";

// `words` are plain, with their numbers as numerals.
std::vector<Token> ReadQuantities(Tokens words);
// -1 unless it is one to four digits.
int Whole(const std::string& word);
// "8" is 08:00 and "745" is 07:45; -1 if the number cannot be a time.
int BareClock(int number);

}  // namespace kept::language
