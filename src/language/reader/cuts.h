#pragma once

// Where a sentence may be cut into requests, and where it takes one back.

#include "language/reading.h"
#include "language/sentence.h"

namespace kept::language {

// What a cut takes off the logarithm of a chance. Two clear requests with a joiner between them are
// likelier than one that happens to hold both.
inline constexpr float kJoinerCost = -0.05F;
inline constexpr float kRunOnCost = 0.8F;

// Of beginning another part at a token; nothing where none can begin.
std::optional<float> CostOfCut(Tokens tokens, std::size_t at);
// Whether the second says no more than the first did, or is part of its words.
bool GoesOn(const Reading& first, const Reading& second, const Token& link);

// It ends in "never mind" or the like.
bool IsTakenBack(Tokens tokens);
// It begins with "don't" or the like.
bool IsForbidding(Tokens tokens);

}  // namespace kept::language
