#pragma once

#include "jam/engine/familiarity.h"

namespace kept::jam {

// What a page draws: from 0 to 1, for each frame.
struct Curves {
  Series novelty, repetition, commitment;
};

Curves CurvesOf(const Frames& frames, const Familiarity& known);

}  // namespace kept::jam
