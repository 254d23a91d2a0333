#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/clock.h"

namespace date {
class time_zone;
}

namespace kept {

// Minutes since 1970 in UTC, so that a difference is real time even when the clocks change.
using Minute = int;
// A day on the household's calendar.
using Date = std::chrono::sys_days;

inline constexpr int kMinutesPerDay = 24 * 60;

Minute MinuteOf(Instant instant);
Instant InstantOf(Minute minute);

// From YYYY-MM-DD. Throws Error(kInvalid), naming `place`.
Date ParseDate(std::string_view text, const std::string& place);

// From RFC 3339, as services write it; nothing for anything else.
std::optional<Instant> ParseInstant(const std::string& text);

std::string FormatTimeOfDay(int time);
std::string FormatDate(Date date);
// "Mon 19 Oct", as data. A sentence takes its days from a Locale.
std::string FormatDay(Date date);

// A small value, safe to use from any thread. The default is UTC.
class TimeZone {
 public:
  // An IANA name such as "Europe/London". Throws Error(kInvalid).
  static TimeZone Named(const std::string& name);
  static TimeZone OfThisMachine();

  std::string name() const;
  Date DateOf(Minute minute) const;
  // Minutes after midnight.
  int TimeOfDay(Minute minute) const { return (minute + OffsetAt(minute)) % kMinutesPerDay; }
  // "07:05", as data. A sentence takes its times from a Locale.
  std::string Format(Minute minute) const;

  // When the clocks first show that time on that date. One that they skip is the moment they do.
  Minute At(Date date, int time_of_day) const;
  Minute FirstFrom(Minute from, int time_of_day) const;
  Minute LastUpTo(Minute until, int time_of_day) const;
  Minute NearestTo(Minute around, int time_of_day) const;

  // Minutes ahead of UTC.
  int OffsetAt(Minute minute) const;

 private:
  // In order, from the day before to two days after. A repeated hour gives both.
  std::vector<Minute> Occurrences(Minute around, int time_of_day) const;
  Minute Convert(Date date, int time_of_day, bool latest) const;

  const date::time_zone* zone_ = nullptr;
};

}  // namespace kept
