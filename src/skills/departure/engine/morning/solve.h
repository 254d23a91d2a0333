#pragma once

#include "departure/engine/morning/result.h"

namespace kept::departure {

struct Effort {
  std::chrono::duration<double> limit = std::chrono::seconds(1);
  std::stop_token stop;

  Effort Times(double share) const { return {limit * share, stop}; }
};

// These take a valid morning. A plan has passed the checker, or Error(kFailed) is thrown.
// Among equally good plans, the one that keeps the order of `previous` is chosen.
SolveResult SolveMorning(const Morning& morning, const Effort& effort, const Slots& previous = {});

// Whether what must be done is shown to fit.
bool IsShownToFit(const Morning& morning, const Effort& effort);
// The soonest that it was seen to end, whatever the deadline.
std::optional<Minute> SoonestFinish(const Morning& morning, const Effort& effort);
// With each early departure, in turn, put back until it is shown to work. Gives those that moved.
std::vector<Exit> PutBackDepartures(Morning& morning, const Effort& effort);
// The latest `now` from which it is shown to fit.
std::optional<Minute> LatestStart(Morning morning, const Effort& effort);

}  // namespace kept::departure
