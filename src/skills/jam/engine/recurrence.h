#pragma once

// Finds the tunes that come back on several days. docs/jam-memory.md describes the method.

#include "jam/engine/seed_index.h"

namespace kept::jam {

struct Playing {
  std::size_t melody = 0;
  Span span;
};

// The most days first. Each is its playings, one a day, in the order of `melodies`, which have each
// day's together.
std::vector<std::vector<Playing>> FindRecurring(std::span<const DatedMelody> melodies,
                                                std::size_t most);

}  // namespace kept::jam
