#pragma once

#include <optional>
#include <span>
#include <vector>

#include "jam/engine/performance.h"

// Finds the beat of playing that came with no tempo map.
namespace kept::jam {

// How strongly something starts, a hundred times a second.
using Attacks = std::vector<double>;

Attacks AttacksOf(std::span<const float> mono, int rate);
Attacks AttacksOf(const Performance& performance);

struct Pulse {
  double first = 0;
  double period = 0;
};

// Nothing for playing that has no steady beat.
std::optional<Pulse> FindPulse(const Attacks& attacks);

}  // namespace kept::jam
