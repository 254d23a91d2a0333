#pragma once

#include <optional>
#include <span>

#include "core/text.h"
#include "core/time_zone.h"

namespace kept {

// Most of Kept reads fields with this, and need not be rebuilt for a change to the grammar.
namespace language {
struct Token;
using Tokens = std::span<const Token>;
}  // namespace language

// Times of day, lengths and amounts, as people type and say them. Where a sentence holds several,
// the last counts, since that is how people correct themselves.

struct ClockTime {
  int minutes = 0;        // after midnight
  bool is_exact = false;  // otherwise it may as well be twelve hours later

  // The one rule for a time with no am or pm: of its two readings, the nearer to the time of day
  // that the talk is about.
  int NearTo(int time_of_day) const;
  // The first time from `from` on that it could mean.
  Minute FirstFrom(Minute from, const TimeZone& zone) const;
};

// A whole field: "07:05", "7.05", "7:05 am", "five past seven". They throw Error(kInvalid), naming
// `place`. ParseTimeOfDay reads one with no am or pm by the 24-hour clock.
ClockTime ParseClockTime(std::string_view text, const std::string& place);
inline int ParseTimeOfDay(std::string_view text, const std::string& place) {
  return ParseClockTime(text, place).minutes;
}

// A #time, or a bare number that could be one.
std::optional<ClockTime> AsClockTime(const language::Token& token);
// A time that follows one of the cues: "by half five", "by 6".
std::optional<ClockTime> TimeAfter(language::Tokens tokens, const Texts& cues);
// "25 minutes", "an hour and a half", "running twenty late".
std::optional<int> MinutesIn(language::Tokens tokens);
// "$25", "20 pounds".
std::optional<double> MoneyIn(language::Tokens tokens);

}  // namespace kept
