#pragma once

#include "language/sentence.h"

namespace kept::language {

// Makes the speaker's own corrections: "at eight, no wait, nine", and "Mia, not Leo". A #fix that
// is left is where they began again.
std::vector<Token> Repaired(std::vector<Token> tokens);

// "Neither Mia nor Leo is dressed" becomes "Mia and Leo is not dressed", where every later stage
// looks for a denial.
std::vector<Token> WithoutNeither(std::vector<Token> words);

}  // namespace kept::language
