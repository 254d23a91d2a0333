#pragma once

#include <cstdint>
#include <string>
#include <string_view>

struct icaltimetype;

namespace kept::ical {

// Since 1970: in UTC, or on a wall clock where the name says so.
using Seconds = std::int64_t;
inline constexpr Seconds kDay = 86'400;

inline Seconds StartOfDay(Seconds wall) { return wall - (wall % kDay + kDay) % kDay; }

// A DATE or DATE-TIME as it was written.
struct Stamp {
  Seconds wall = 0;
  bool is_date = false;
  bool is_utc = false;
};

// Days are as long as the calendar makes them; seconds are exact.
struct Length {
  std::int64_t days = 0;
  Seconds seconds = 0;
};

// These throw Error(kInvalid), naming the property.
Stamp ParseStamp(std::string_view text, std::string_view property);
Stamp StampOf(const icaltimetype& time, std::string_view text, std::string_view property);
Length ParseLength(std::string_view text, std::string_view property);
Seconds ParseOffset(std::string_view text);

std::string FormatStamp(const Stamp& stamp);

}  // namespace kept::ical
