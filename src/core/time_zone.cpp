#include "core/time_zone.h"

#include <date/tz.h>

#include <algorithm>
#include <ranges>
#include <sstream>

#include "core/error.h"
#include "core/text.h"

namespace kept {
using std::chrono::days;
using std::chrono::minutes;

Minute MinuteOf(Instant instant) {
  return static_cast<Minute>(std::chrono::floor<minutes>(instant).time_since_epoch().count());
}

Instant InstantOf(Minute minute) { return Instant(minutes(minute)); }

Date ParseDate(std::string_view text, const std::string& place) {
  std::istringstream stream{std::string(Trim(text))};
  date::year_month_day day{};
  date::from_stream(stream, "%F", day);
  if (stream && stream.peek() == EOF && day.ok() && day.year() >= date::year(1970) &&
      day.year() < date::year(3000)) {
    return date::sys_days(day);
  }
  throw Error::In(place, "bad_date", R"(must be a date such as 2026-10-19, not "{}".)",
                  Shorten(text, 40));
}

std::optional<Instant> ParseInstant(const std::string& text) {
  std::istringstream stream(text.ends_with('Z') ? text.substr(0, text.size() - 1) + "+00:00"
                                                : text);
  date::sys_time<std::chrono::microseconds> time;
  date::from_stream(stream, "%FT%T%Ez", time);
  return stream ? std::optional(std::chrono::floor<std::chrono::milliseconds>(time)) : std::nullopt;
}

std::string FormatTimeOfDay(int time) { return fmt::format("{:02}:{:02}", time / 60, time % 60); }

std::string FormatDate(Date date) { return FormatInstant(date).substr(0, 10); }

std::string FormatDay(Date date) {
  return fmt::format("{} {} {}", date::format("%a", date),
                     unsigned(date::year_month_day(date).day()), date::format("%b", date));
}

TimeZone TimeZone::Named(const std::string& name) {
  TimeZone zone;
  try {
    if (name != "UTC") zone.zone_ = date::locate_zone(name);
  } catch (const std::runtime_error&) {
    throw Error(Fault::kInvalid, "There is no time zone \"{}\". Give one such as Europe/London.",
                Shorten(name, 80));
  }
  return zone;
}

TimeZone TimeZone::OfThisMachine() {
  try {
    const char* chosen = secure_getenv("TZ");
    return Named(chosen != nullptr && *chosen != '\0' ? chosen + (*chosen == ':' ? 1 : 0)
                                                      : date::current_zone()->name());
  } catch (const std::runtime_error&) {
    return {};  // the zone is shown wherever it is used, and can be set
  }
}

std::string TimeZone::name() const { return zone_ == nullptr ? "UTC" : zone_->name(); }

int TimeZone::OffsetAt(Minute minute) const {
  if (zone_ == nullptr) return 0;
  return static_cast<int>(zone_->get_info(date::sys_seconds(minutes(minute))).offset / minutes(1));
}

Date TimeZone::DateOf(Minute minute) const {
  return std::chrono::floor<days>(InstantOf(minute + OffsetAt(minute)));
}

std::string TimeZone::Format(Minute minute) const { return FormatTimeOfDay(TimeOfDay(minute)); }

Minute TimeZone::Convert(Date date, int time_of_day, bool latest) const {
  const minutes local = date.time_since_epoch() + minutes(time_of_day);
  if (zone_ == nullptr) return static_cast<Minute>(local.count());
  return MinuteOf(zone_->to_sys(date::local_seconds(local),
                                latest ? date::choose::latest : date::choose::earliest));
}

Minute TimeZone::At(Date date, int time_of_day) const { return Convert(date, time_of_day, false); }

std::vector<Minute> TimeZone::Occurrences(Minute around, int time_of_day) const {
  std::vector<Minute> found;
  for (int day = -1; day <= 2; ++day) {
    for (const bool latest : {false, true}) {
      found.push_back(Convert(DateOf(around) + days(day), time_of_day, latest));
    }
  }
  return found;
}

Minute TimeZone::FirstFrom(Minute from, int time_of_day) const {
  const std::vector<Minute> found = Occurrences(from, time_of_day);
  return *std::ranges::lower_bound(found, from);
}

Minute TimeZone::LastUpTo(Minute until, int time_of_day) const {
  const std::vector<Minute> found = Occurrences(until, time_of_day);
  return *std::prev(std::ranges::upper_bound(found, until));
}

Minute TimeZone::NearestTo(Minute around, int time_of_day) const {
  return std::ranges::min(Occurrences(around, time_of_day), {},
                          [&](Minute each) { return std::abs(each - around); });
}

}  // namespace kept
