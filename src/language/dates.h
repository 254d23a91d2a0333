#pragma once

#include "language/sentence.h"

namespace kept::language {

// The grammar of dates, of lengths in days, and of how often something comes round.

// Puts a #date, #past, #days or #repeat in place of the words of each. `words` are normalised.
// "Friday" and "the 18th" are the next such day, and today counts.
std::vector<Token> ReadDates(Tokens words, Date today, bool writes_month_first);

// A whole field: "2027-01-15", "tomorrow" or "next Friday". Throws Error(kInvalid), naming `place`,
// for anything that is not one day.
Date ParseDay(std::string_view text, Date today, const std::string& place);

}  // namespace kept::language
