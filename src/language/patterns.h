#pragma once

#include "language/sentence.h"

namespace kept::language {

// `choices` is "a|b|c".
bool IsOneOf(std::string_view word, std::string_view choices);
// By its word or its class.
bool IsOneOf(const Token& token, std::string_view choices);

// How many tokens the pattern takes from `at` on; 0 if it does not fit, or `at` is out of range. A
// pattern is choices separated by spaces, and a final "?" makes one optional.
std::size_t MatchAt(Tokens tokens, std::size_t at, std::string_view pattern);
// Of the first that fits.
std::size_t MatchAt(Tokens tokens, std::size_t at,
                    std::initializer_list<std::string_view> patterns);

}  // namespace kept::language
