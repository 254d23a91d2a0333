#pragma once

#include "departure/engine/day/day.h"

namespace kept::departure {

struct Suggestion : Correction {
  Field<std::string, "What the reports show, in words."> reason;
  int mornings = 0;  // that it was timed on
};
BOOST_DESCRIBE_STRUCT(Suggestion, (Correction), (reason))

// How a past morning ended.
struct PastDay {
  std::string routine;
  DayState state;
};

// Estimates that the reported times keep contradicting. `past` is newest first.
std::vector<Suggestion> SuggestCorrections(const Week& week, const std::vector<PastDay>& past);

}  // namespace kept::departure
