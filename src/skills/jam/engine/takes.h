#pragma once

// A take is the playing between two pauses.

#include "jam/engine/frames.h"
#include "jam/engine/idea.h"
#include "jam/engine/key.h"
#include "jam/engine/performance.h"

namespace kept::jam {

struct Take {
  Span span;
  std::optional<Key> key;
  std::optional<double> tempo;  // in beats a minute
};

// In order. Sound is judged beside the jam's own loud parts, and notes by whether any are played. A
// take that is among `known` is not measured again.
std::vector<Take> TakesOf(const Frames& frames, const std::optional<Performance>& performance,
                          double duration, const std::vector<Take>& known = {});

// The last that has begun by then; null if there is none.
const Take* TakeAt(const std::vector<Take>& takes, double at);

// The last take or, of a long one, its end from a breath on.
Idea LastPlayed(const Frames& frames, const Span& last_take);

}  // namespace kept::jam
