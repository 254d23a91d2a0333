#pragma once

#include "core/time_zone.h"
#include "household/people.h"
#include "language/locale.h"

namespace kept {

// The household that a data folder is for, and that commands act in.
inline constexpr std::string_view kHomeHousehold = "home";

// What a household is made with, and keeps.
struct Charter {
  std::string id;
  std::string host;           // the household whose adults visit and oversee it; empty for most
  bool is_simulated = false;  // for labels alone
  bool is_sealed = false;     // it reaches no real folder, host, service or model
  std::int64_t cost_cap_cents = 0;  // of a token that is given none
};

// One household as it stood when it was read. Its connectors are the accounts that are stored under
// its id: see connectors::Services.
struct Household : Charter {
  Instant clock;
  // Then time passes only when the clock is set, so nothing is late, assumed or reminded of.
  bool clock_stands_still = false;
  TimeZone zone;  // until it is set, this machine's
  bool has_zone = false;
  Locale locale;  // until it is set, the process's
  std::optional<int> cars;
  People people;

  Minute Now() const { return MinuteOf(clock); }
  Date Today() const { return zone.DateOf(Now()); }
  // For sentences: "17:30", or "5:30 PM".
  std::string Time(Minute minute) const { return locale.Time(zone, minute); }
  // The same, with its day.
  std::string Dated(Minute minute) const {
    return locale.Day(zone.DateOf(minute)) + " " + Time(minute);
  }
  // With the day only if it is not today.
  std::string When(Minute minute) const {
    return zone.DateOf(minute) == Today() ? Time(minute) : Dated(minute);
  }
  // "at 15:30", or "on Wed, 13 Jan at 15:30".
  std::string At(Minute minute) const {
    const Date date = zone.DateOf(minute);
    return (date == Today() ? "at " : "on " + locale.Day(date) + " at ") + Time(minute);
  }
};

// The folder of its recordings, within the data folder.
inline std::string RecordingsFolderOf(std::string_view household) {
  return household == kHomeHousehold ? "recordings" : std::string(household) + "-recordings";
}

}  // namespace kept
