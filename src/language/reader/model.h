#pragma once

#include "language/network.h"
#include "language/reading.h"

namespace kept::language {

// What was trained with this build. It is read on first use.
const Vocabulary& TheVocabulary();

// One for each of the lexicon's intents, and last that of several requests.
std::vector<float> ChancesOf(Tokens tokens);

// The same, after those readings of the sentence, and where intents that begin with `expected` are.
std::vector<float> ChancesInContext(Tokens tokens, const std::vector<Reading>& earlier,
                                    std::string_view expected, bool has_event_in_mind,
                                    bool is_whole_sentence);

// "task.duplicates", "task.thin" or "task.mend" for words that can only ask for that; otherwise
// empty. Each is read as a kind of task.snapshot.
std::string_view RareChoreIn(Tokens tokens);

}  // namespace kept::language
