#include "chores/engine/recurrence.h"

namespace kept::chores {
namespace {

using std::chrono::days;

bool FallsOn(const Recurrence& recurrence, Date date) {
  const auto weekday = static_cast<int>(std::chrono::weekday(date).c_encoding());
  return recurrence.every == Every::kNight ||
         std::ranges::count(recurrence.Weekdays(), weekday) > 0;
}

}  // namespace

Recurrence Recurrence::On(std::bitset<7> weekdays) {
  if (weekdays.all()) return {};
  Recurrence recurrence{Every::kWeek};
  std::vector<int> chosen;
  for (int day = 1; day <= 7; ++day) {
    if (weekdays[day % 7]) chosen.push_back(day % 7);
  }
  if (!chosen.empty()) recurrence.weekday = chosen.front();
  if (chosen.size() > 1) recurrence.also_on.emplace(chosen.begin() + 1, chosen.end());
  return recurrence;
}

std::vector<int> Recurrence::Weekdays() const {
  std::vector<int> all = also_on.value_or(std::vector<int>());
  all.insert(all.begin(), weekday);
  return all;
}

Minute Recurrence::LastUpTo(Minute now, const TimeZone& zone) const {
  Date date = zone.DateOf(now);
  while (!FallsOn(*this, date) || zone.At(date, time_of_day) > now) date -= days(1);
  return zone.At(date, time_of_day);
}

Minute Recurrence::NextAfter(Minute now, const TimeZone& zone) const {
  Date date = zone.DateOf(now);
  while (!FallsOn(*this, date) || zone.At(date, time_of_day) <= now) date += days(1);
  return zone.At(date, time_of_day);
}

}  // namespace kept::chores
