#pragma once

// What is measured of one unfamiliar stretch.

#include "jam/engine/familiarity.h"
#include "jam/engine/idea.h"

namespace kept::jam {

// How much less familiar it is than what lies on either side.
double StandingOutOf(const Familiarity& known, const Stretch& stretch);

// Positive for an idea that was played once, whatever follows it. Of at least three seconds.
double EvidenceFor(const Frames& frames, const Familiarity& known, const Stretch& stretch);

Sequel SequelOf(const Familiarity& known, const Stretch& stretch);

// Whether it is only what is played around it, in another key.
bool IsTransposed(const Frames& frames, const Familiarity& known, const Stretch& stretch);

}  // namespace kept::jam
