#include "language/days.h"

#include <array>

namespace kept::language {
namespace {

Days Sought(Days said, Date from, int step) {
  using std::chrono::year_month_day;
  if (said.fixes == Fixes::kDate || said.fixes == Fixes::kWeek) return said;
  const year_month_day named(said.first);
  const auto fits = [&](Date date) {
    if (said.fixes == Fixes::kWeekday)
      return std::chrono::weekday(date) == std::chrono::weekday(said.first);
    return year_month_day(date).day() == named.day() &&
           (said.fixes == Fixes::kDayOfMonth || year_month_day(date).month() == named.month());
  };
  while (!fits(from)) from += std::chrono::days(step);
  said.first = said.last = from;
  return said;
}

}  // namespace

Days Days::From(Date date) const { return Sought(*this, date, 1); }
Days Days::UpTo(Date date) const { return Sought(*this, date, -1); }

int MiddleOf(DayPart part) {
  constexpr std::array kMiddles = {780, 390, 780, 1020, 1200, 1410};
  return kMiddles.at(static_cast<std::size_t>(part));
}

std::pair<int, int> HoursOf(DayPart part) {
  constexpr auto kHours = std::to_array<std::pair<int, int>>(
      {{0, 24}, {0, 12}, {11, 14}, {12, 18}, {16, 24}, {16, 24}});
  const auto [from, to] = kHours.at(static_cast<std::size_t>(part));
  return {from * 60, to * 60};
}

}  // namespace kept::language
