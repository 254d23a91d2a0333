#pragma once

// Sums over a backup's runs, which allow for a clock that has been wrong. Pure.

#include "chores/catalogue/change.h"

namespace kept::chores {

// Each run's time, never falling. One that is out of step with most of the others, or lies ahead of
// `now`, takes that of the next which is in step.
std::vector<Instant> SteadyTimes(const std::vector<Run>& runs, Instant now);

// The last that had run by then and can still be restored whole.
std::optional<Run> RunAsOf(const std::vector<Run>& runs, Instant limit, Instant now);

// Every run of the last `days`, by the clock and by count; then a week's last for three months, a
// month's for two years, and a year's for good.
std::vector<RunNumber> RunsWorthKeeping(const std::vector<Run>& runs, int days, Instant now);

// How fast these runs have been filling their disk.
double BytesADay(const std::vector<Run>& runs, Instant now);

}  // namespace kept::chores
