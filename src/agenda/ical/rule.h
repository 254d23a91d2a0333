#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "agenda/ical/values.h"

namespace kept::ical {

// A recurrence rule, on a wall clock. libical parses it. Its iterator is not used: it cannot be
// stopped inside a step, so a rule that never matches could run for minutes.
struct Rule {
  enum class Frequency { kSecondly, kMinutely, kHourly, kDaily, kWeekly, kMonthly, kYearly };
  struct Weekday {
    int day = 0;  // 0 is Sunday
    int nth = 0;  // of the month or year, from its end if negative; 0 for every one
  };

  // Throws Error(kInvalid).
  static Rule Parse(std::string_view text);

  // Visits, in order, the starts after `first` that lie from `from` to `to`. UNTIL needs a zone, so
  // it is the caller's to apply. Each step of work is taken from `budget`; Error(kInvalid) is
  // thrown when that runs out.
  void Expand(const Stamp& first, Seconds from, Seconds to, std::int64_t& budget,
              const std::function<void(Seconds)>& visit) const;

  Frequency frequency = Frequency::kDaily;
  int interval = 1;
  int count = 0;
  std::optional<Stamp> until;
  int week_start = 1;
  std::vector<Weekday> weekdays;
  std::vector<int> months, week_numbers, year_days, month_days, hours, minutes, seconds, positions;
};

}  // namespace kept::ical
