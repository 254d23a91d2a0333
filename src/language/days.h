#pragma once

#include <bitset>

#include "core/enum_names.h"
#include "core/time_zone.h"

namespace kept::language {

// Dates, and how often something comes round, as they were said.

enum class DayPart { kAny, kMorning, kMidday, kAfternoon, kEvening, kNight };
constexpr auto NamesOf(DayPart) {
  return Names("any", "morning", "midday", "afternoon", "evening", "night");
}

// What the words fix. All but kDate could mean an earlier or a later day as well.
enum class Fixes { kDate, kWeekday, kDayOfMonth, kDayOfYear, kWeek };

struct Days {
  // The same words, taken as the first such day from `date` on, or as the last up to it.
  Days From(Date date) const;
  Days UpTo(Date date) const;
  bool IsOne() const { return first == last; }

  Date first;
  Date last;
  Fixes fixes = Fixes::kDate;
  DayPart part = DayPart::kAny;
};

struct Repeat {
  std::bitset<7> weekdays;  // from Sunday. None for "every week"
  DayPart part = DayPart::kAny;
  bool is_irregular = false;  // hourly, monthly or every other
};

// The time of day around which that part lies, for ClockTime::NearTo.
int MiddleOf(DayPart part);
// From when to when it lasts, in minutes after midnight.
std::pair<int, int> HoursOf(DayPart part);

}  // namespace kept::language
