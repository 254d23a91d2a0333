#pragma once

// When a chore comes round again. Pure.

#include "core/binding.h"
#include "core/time_zone.h"

namespace kept::chores {

enum class Every { kNight, kWeek };
constexpr auto NamesOf(Every) { return Names("night", "week"); }

struct Recurrence {
  Every every = Every::kNight;
  int time_of_day = 90;
  int weekday = 0;  // of a weekly one; 0 is Sunday

  // There is one a night, however the clocks change.
  Minute LastUpTo(Minute now, const TimeZone& zone) const;
  Minute NextAfter(Minute now, const TimeZone& zone) const;
};
BOOST_DESCRIBE_STRUCT(Recurrence, (), (every, time_of_day, weekday))

// Takes "every night at two" or the like out of a task. Throws Error(kInvalid) for a period that
// Kept has no schedule for.
std::optional<Recurrence> TakeRecurrence(std::string& task);

}  // namespace kept::chores
