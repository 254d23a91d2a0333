#pragma once

#include "language/setting.h"
#include "language/spelling.h"

namespace kept::language {

// A name or a label as normalised words, without accents.
Texts WordsOf(std::string_view name);

// Says of each of the words whom it stands for. A name becomes #child, #adult or #helper, followed
// by "s" where it had one, and "the kids" becomes #kids. `text` is what was typed.
std::vector<Token> ReadPeople(Tokens words, std::string_view text, const Setting& setting,
                              const Spellings& spellings);

}  // namespace kept::language
