#pragma once

// The one reader of sentences. Pure, but for what the setting's own functions do.

#include "language/reading.h"

namespace kept::language {

// Throws Error(kInvalid) for text past kMaxCharacters.
void RequireShort(std::string_view text);

// A reading for each thing that the text asks for, in order, or else one of kNone. `answers` are
// what has been said to its doubts so far. Throws as RequireShort does.
std::vector<Reading> Read(std::string_view text, const Setting& setting,
                          const std::vector<Answer>& answers = {});

// The same, where it was given as a chore, so that terse words are likelier to be one.
std::vector<Reading> ReadChores(std::string_view text, const Setting& setting);

// The same, where it is known to be one request whose intent begins with one of `intents`. With
// nothing to go on it is the first of them, and doubts it.
Reading ReadAmong(const Texts& intents, std::string_view text, const Setting& setting);

// Those of the labels that the text picks, by place or by name: "the last one", "the quick wash",
// "both". None for "neither", and nothing if it is no answer to "which one?". The first `spoken` of
// them were read out.
std::optional<std::vector<std::size_t>> Pick(std::string_view text, const Texts& labels,
                                             std::size_t spoken = 4);

// One sentence that holds both, if the second is such as "no, Thursday" or "sorry, I meant Mia".
std::optional<std::string> Amended(std::string_view said, std::string_view correction);

// The digits that were said, as of a PIN.
std::string DigitsIn(std::string_view text);
// Four digits or more in a row, in figures or in words.
bool MayHoldAPin(std::string_view text);
// The words before a PIN that ends the text; nothing if none does.
std::optional<std::string> WordsBeforeAPin(std::string_view text);

// Throws Error(kInvalid) unless what it means is understood, and it could approve nothing.
void RequireTeachable(const Wording& wording, Setting setting);

}  // namespace kept::language
