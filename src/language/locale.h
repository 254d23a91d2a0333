#pragma once

#include <string>

#include "core/time_zone.h"

namespace kept {

// How a household writes times and dates. A small value, safe to use from any thread.
class Locale {
 public:
  Locale() = default;
  // From a name that Named gave.
  explicit Locale(std::string name) : name_(std::move(name)) {}
  // A tag such as "en-GB". Throws Error(kInvalid).
  static Locale Named(std::string_view tag);
  // As the environment says, or else en-US.
  static Locale OfThisProcess();

  const std::string& name() const { return name_; }

  // "8:05" and "17:30", or "8:05 AM" and "5:30 PM".
  std::string Time(int time_of_day) const;
  std::string Time(const TimeZone& zone, Minute minute) const {
    return Time(zone.TimeOfDay(minute));
  }
  // "Mon, 19 Oct", or "Mon, Oct 19".
  std::string Day(Date date) const;
  // Whether "4/5" is in April.
  bool WritesMonthFirst() const;
  std::string Weekday(std::chrono::weekday day) const;

 private:
  std::string name_ = "en-US";
};

}  // namespace kept
