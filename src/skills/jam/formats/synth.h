#pragma once

#include "jam/engine/performance.h"
#include "jam/formats/clip.h"

namespace kept::jam {

// Plays notes on a small built-in set of sounds: keys, bass, pad and drums.
Clip Synthesise(const Performance& performance);

}  // namespace kept::jam
