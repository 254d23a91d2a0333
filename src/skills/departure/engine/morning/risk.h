#pragma once

#include "departure/engine/morning/result.h"

namespace kept::departure {

struct Risk {
  double on_time_chance = 1;
  std::optional<std::string> most_at_risk;  // the task whose overruns delay the finish most
};

// Plays the plan many times, in its own order, with each task quicker or slower than its estimate.
// The same plan always gives the same answer.
Risk AssessRisk(const Morning& morning, const Slots& plan);

}  // namespace kept::departure
