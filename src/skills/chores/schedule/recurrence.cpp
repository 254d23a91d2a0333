#include "chores/schedule/recurrence.h"

#include "chores/planning/phrases.h"
#include "core/spoken.h"
#include "core/text.h"

namespace kept::chores {
namespace {

using std::chrono::days;

constexpr auto kWeekdays =
    Names("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday");
constexpr std::size_t kLongestTimeInWords = 5;

bool FallsOn(const Recurrence& recurrence, Date date) {
  return recurrence.every == Every::kNight ||
         std::chrono::weekday(date).c_encoding() == static_cast<unsigned>(recurrence.weekday);
}

// How many words at the start say how often; 0 if they do not.
std::size_t ReadPeriod(Words words, Recurrence& recurrence) {
  const auto starts = [&](std::size_t count, std::string_view pattern) {
    return words.size() >= count && Match(pattern, words.first(count));
  };
  if (starts(1, "nightly|daily")) return 1;
  if (starts(2, "every|each night|day|evening")) return 2;
  if (starts(3, "once a day|night") || starts(3, "every single night|day")) return 3;
  recurrence.every = Every::kWeek;
  if (starts(1, "weekly")) return 1;
  if (starts(2, "every|each week")) return 2;
  if (starts(3, "once a week")) return 3;
  for (recurrence.weekday = 0; recurrence.weekday < 7; ++recurrence.weekday) {
    const std::string day = FoldCase(kWeekdays.at(recurrence.weekday));
    if (starts(3, "every|each " + day + " night|morning|evening")) return 3;
    if (starts(2, "every|each " + day) || starts(2, "on " + day + "s")) return 2;
  }
  if (starts(1, "hourly|monthly") || starts(2, "every|each hour|month|year|morning|other"))
    throw Error(Fault::kInvalid, "Kept repeats a chore every night or every week.");
  return 0;
}

std::size_t ReadTime(Words words, Recurrence& recurrence) {
  if (words.empty() || words.front().folded != "at") return 0;
  const auto end = std::ranges::find_if(words, IsConnective);
  const Words said = words.first(std::min<std::size_t>(end - words.begin(), kLongestTimeInWords));
  if (Match("at midnight", said)) {
    recurrence.time_of_day = 0;
    return said.size();
  }
  const auto times = SpokenText(TextOf(said)).Times();
  if (times.empty()) return 0;
  // "Every night at eleven" is not the morning.
  const int time = times.back().minutes;
  const bool is_evening = !times.back().is_exact && time >= 7 * 60 && time < 13 * 60;
  recurrence.time_of_day = is_evening ? (time + 12 * 60) % kMinutesPerDay : time;
  return said.size();
}

}  // namespace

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

std::string Recurrence::Describe() const {
  return fmt::format("every {} at {}", every == Every::kNight ? "night" : kWeekdays.at(weekday),
                     FormatTimeOfDay(time_of_day));
}

std::optional<Recurrence> TakeRecurrence(std::string& task) {
  std::vector<Word> words = Tokenize(task);
  for (auto at = words.begin(); at != words.end(); ++at) {
    // "The nightly backup" and "my weekly reports" name things.
    if (at != words.begin() && Match("the|my|our|a", {at - 1, at})) continue;
    Recurrence recurrence;
    const auto period = static_cast<std::ptrdiff_t>(ReadPeriod({at, words.end()}, recurrence));
    if (period == 0 || (period == 1 && at + 1 != words.end() && at[1].folded != "at")) continue;
    const auto time = static_cast<std::ptrdiff_t>(ReadTime({at + period, words.end()}, recurrence));
    words.erase(at, at + period + time);
    task.clear();
    for (const Word& word : words) task += word.quoted ? '"' + word.text + "\" " : word.text + " ";
    return recurrence;
  }
  return std::nullopt;
}

}  // namespace kept::chores
