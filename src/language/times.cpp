#include "language/times.h"

#include "core/error.h"
#include "language/quantities.h"

namespace kept {
namespace {

constexpr int kHalfDay = kMinutesPerDay / 2;

// Kept stores times as "07:05", and reads those by the thousand.
std::optional<int> StoredTime(std::string_view text) {
  if (text.size() != 5 || text[2] != ':') return std::nullopt;
  const auto pair = [&](std::size_t at) {
    return std::isdigit(text[at] & 0xFF) != 0 && std::isdigit(text[at + 1] & 0xFF) != 0
               ? (text[at] - '0') * 10 + text[at + 1] - '0'
               : 99;
  };
  const int time = pair(0) * 60 + pair(3);
  return pair(3) < 60 && time <= kMinutesPerDay ? std::optional(time % kMinutesPerDay)
                                                : std::nullopt;
}

}  // namespace

int ClockTime::NearTo(int time_of_day) const {
  if (is_exact) return minutes;
  const int earliest = time_of_day - kHalfDay / 2 + kMinutesPerDay;
  return (earliest + (minutes - earliest + 2 * kMinutesPerDay) % kHalfDay) % kMinutesPerDay;
}

Minute ClockTime::FirstFrom(Minute from, const TimeZone& zone) const {
  return zone.FirstFrom(from, NearTo((zone.TimeOfDay(from) + kHalfDay / 2) % kMinutesPerDay));
}

ClockTime ParseClockTime(std::string_view text, const std::string& place) {
  std::string field(Trim(Shorten(text, 40)));
  // In a sentence "7h05" is a length, but a field says which it is.
  if (const std::size_t h = field.find('h'); h == 1 || h == 2) {
    if (std::isdigit(field[h - 1] & 0xFF) != 0) field[h] = ':';
  }
  if (const auto stored = StoredTime(field)) return {*stored, true};
  const std::vector<language::Token> tokens = language::ReadSentence(field);
  if (tokens.size() == 1 && tokens.front().word == "#time" && !field.starts_with('-'))
    return *AsClockTime(tokens.front());
  throw Error::In(place, "bad_time", R"(must be a time such as 07:05 or 7:05 am, not "{}".)",
                  Shorten(text, 40));
}

std::optional<ClockTime> AsClockTime(const language::Token& token) {
  if (token.word == "#time") return ClockTime{token.value, token.is_exact};
  const int time = token.word == "#minutes" ? -1 : language::BareClock(token.value);
  return time < 0 ? std::nullopt
                  : std::optional(ClockTime{time, time >= kHalfDay + 60 || time < 60});
}

std::optional<ClockTime> TimeAfter(language::Tokens tokens, const Texts& cues) {
  std::optional<ClockTime> last;
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    const auto time = AsClockTime(tokens[i]);
    if (time && (Contains(cues, tokens[i - 1].word) || (last && tokens[i - 1].word == "#fix")))
      last = time;
  }
  return last;
}

std::optional<int> MinutesIn(language::Tokens tokens) {
  std::optional<int> last;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const bool is_implied = tokens[i].word == "#num" && tokens[i].value >= 0 &&
                            i + 1 < tokens.size() &&
                            Contains({"late", "behind"}, tokens[i + 1].word);
    if (tokens[i].word == "#minutes" || is_implied) last = tokens[i].value;
  }
  return last;
}

std::optional<double> MoneyIn(language::Tokens tokens) {
  std::optional<double> last;
  for (const language::Token& token : tokens) {
    if (token.cents >= 0) last = token.cents / 100.0;
  }
  return last;
}

}  // namespace kept
