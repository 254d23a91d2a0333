#pragma once

// Finds what was played once and let go. It is deterministic, and has no clock, store or model.
// docs/jam-accuracy.md describes the method.

#include "jam/engine/curves.h"
#include "jam/engine/idea.h"

namespace kept::jam {

struct Scores : Curves {
  // Marked or not, best first.
  std::vector<Idea> excursions;
  std::vector<Idea> guesses;
};

// Gives the same scores whatever it has scored before, but sooner for a jam that has only grown.
class Scorer {
 public:
  Scores Score(const Frames& frames, Source source);

 private:
  Comparer comparer_;
};

// Those with no marker near them.
std::vector<Idea> Unmarked(std::vector<Idea> ideas, const std::vector<double>& markers);

}  // namespace kept::jam
