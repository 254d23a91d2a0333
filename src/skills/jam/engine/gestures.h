#pragma once

#include "jam/engine/performance.h"

namespace kept::jam {

// Turns the signs by which a player says "keep that" into markers: the soft or middle pedal twice,
// the sustain pedal three times with no note between, or a group of three black keys struck
// together twice. Those keys are no music, so they are taken out. Doing it again changes nothing.
void MarkGestures(Performance& performance);

}  // namespace kept::jam
