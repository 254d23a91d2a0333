#pragma once

#include <functional>

#include "recovery/engine/day.h"

namespace kept::recovery {

// One way in which lateness reaches a commitment.
struct Cause {
  std::string from;  // a commitment's id; empty for the disruption itself
  std::string who;   // empty for a delivery
  Minute free = 0;
  int travel = 0;
  bool travel_is_saved = false;
};

struct Effect {
  std::string id;
  Minute arrival = 0;  // of the last to get there
  int late = 0;        // beyond any lateness that the day already held
  bool breaks = false;
  int depth = 0;
  std::vector<Cause> causes;
};

// Every commitment that the disruption reaches, in order, whether or not it breaks.
std::vector<Effect> Trace(const Day& day, const Disruption& disruption);

// Those that break, and can still be helped.
std::vector<Effect> Breaks(const Day& day, const Disruption& disruption);
// The same, up to and including the first that `is_last` takes.
std::vector<Effect> BreaksUpTo(const Day& day, const Disruption& disruption,
                               const std::function<bool(const Commitment&)>& is_last);

const Effect* FindEffect(const std::vector<Effect>& effects, std::string_view id);

}  // namespace kept::recovery
