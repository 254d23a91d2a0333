#include "agenda/ical/values.h"

#include <libical/ical.h>

#include <chrono>
#include <memory>

#include "core/clock.h"
#include "core/error.h"
#include "core/text.h"

namespace kept::ical {
namespace {

[[noreturn]] void Refuse(std::string_view property, std::string_view text, std::string_view kind) {
  throw Error(Fault::kInvalid, "its {} \"{}\" is not {}", property, Shorten(text, 40), kind);
}

}  // namespace

Stamp StampOf(const icaltimetype& time, std::string_view text, std::string_view property) {
  using namespace std::chrono;
  const year_month_day date{year(time.year), month(static_cast<unsigned>(time.month)),
                            day(static_cast<unsigned>(time.day))};
  const bool is_time = time.hour >= 0 && time.hour <= 24 && time.minute >= 0 && time.minute < 60 &&
                       time.second >= 0 && time.second <= 60;
  if (!date.ok() || time.year < 1 || !is_time) Refuse(property, text, "a date or time");
  return {sys_days(date).time_since_epoch().count() * kDay + Seconds{time.hour} * 3600 +
              Seconds{time.minute} * 60 + time.second,
          time.is_date != 0, icaltime_is_utc(time) != 0};
}

Stamp ParseStamp(std::string_view text, std::string_view property) {
  return StampOf(icaltime_from_string(std::string(Trim(text)).c_str()), text, property);
}

Length ParseLength(std::string_view text, std::string_view property) {
  const icaldurationtype length = icaldurationtype_from_string(std::string(Trim(text)).c_str());
  if (icaldurationtype_is_bad_duration(length) != 0 || length.is_neg != 0) {
    Refuse(property, text, "a length of time");
  }
  return {std::int64_t{length.weeks} * 7 + length.days,
          Seconds{length.hours} * 3600 + Seconds{length.minutes} * 60 + length.seconds};
}

Seconds ParseOffset(std::string_view text) {
  const std::unique_ptr<icalvalue, decltype(&icalvalue_free)> value(
      icalvalue_new_from_string(ICAL_UTCOFFSET_VALUE, std::string(text).c_str()), icalvalue_free);
  if (!value || text.empty()) Refuse("time zone's offset", text, "an offset from UTC");
  return icalvalue_get_utcoffset(value.get());
}

std::string FormatStamp(const Stamp& stamp) {
  std::string text = FormatInstant(FromMillis(stamp.wall * 1000));
  std::erase_if(text, [](char c) { return c == '-' || c == ':'; });
  return text.substr(0, stamp.is_date ? 8 : stamp.is_utc ? 16 : 15);
}

}  // namespace kept::ical
