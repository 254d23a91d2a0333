#pragma once

// Which near-miss a request is about.

#include "jam/engine/scorer.h"
#include "jam/records.h"

namespace kept::jam {

std::string IdOf(const NearMiss& miss);

// The named one, else the one in focus, else the best; with `next`, the one after that. A marked
// one can be named. Throws Error(kNotFound).
NearMiss Select(const Jam& jam, const Scores& scores, const Focus& focus,
                const std::optional<std::string>& named, bool next);

}  // namespace kept::jam
