#pragma once

// When a chore comes round again. Pure.

#include <bitset>

#include "core/binding.h"
#include "core/time_zone.h"

namespace kept::chores {

enum class Every { kNight, kWeek };
constexpr auto NamesOf(Every) { return Names("night", "week"); }

struct Recurrence {
  Every every = Every::kNight;
  int time_of_day = 90;
  int weekday = 0;                          // of a weekly one; 0 is Sunday
  std::optional<std::vector<int>> also_on;  // where it has several

  // From Sunday, which is bit 0.
  static Recurrence On(std::bitset<7> weekdays);
  std::vector<int> Weekdays() const;

  // There is one a night, however the clocks change.
  Minute LastUpTo(Minute now, const TimeZone& zone) const;
  Minute NextAfter(Minute now, const TimeZone& zone) const;
};
BOOST_DESCRIBE_STRUCT(Recurrence, (), (every, time_of_day, weekday, also_on))

}  // namespace kept::chores
