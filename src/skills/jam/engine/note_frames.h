#pragma once

#include "jam/engine/frames.h"
#include "jam/engine/performance.h"

namespace kept::jam {

// Velocity counts only toward the beat, since the same loop played louder is nothing new.
Frames FramesOf(const Performance& performance);

}  // namespace kept::jam
