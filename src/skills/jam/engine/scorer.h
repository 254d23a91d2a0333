#pragma once

// Finds what was played once and let go. It is deterministic, and has no clock, store or model.
// docs/jam.md describes the method.

#include "jam/engine/frames.h"
#include "jam/engine/profile.h"

namespace kept::jam {

// In seconds, and a score from 0 to 1.
struct NearMiss {
  double approach = 0;
  double peak = 0;
  double abandon = 0;
  double safe_loop = 0;
  double score = 0;
};

struct Scores {
  // From 0 to 1, for each frame.
  std::vector<float> novelty, repetition, commitment;
  std::vector<NearMiss> excursions;  // marked or not, best first
};

// Gives the same scores whatever it has scored before, but sooner for a jam that has only grown.
class Scorer {
 public:
  Scores Score(const Frames& frames);

 private:
  Matches Match(const Frames& frames);

  Profiler pitches_{kKeys};
  Profiler rhythm_{kHitBands};
};

// Those with no marker near them.
std::vector<NearMiss> Unmarked(const Scores& scores, const std::vector<double>& markers);

}  // namespace kept::jam
