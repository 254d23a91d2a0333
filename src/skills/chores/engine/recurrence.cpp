#include "chores/engine/recurrence.h"

#include "core/text.h"
#include "language/dates.h"
#include "language/patterns.h"
#include "language/times.h"

namespace kept::chores {
namespace {

using std::chrono::days;

// "Every night at eleven" is the evening, and "at two" the small hours.
constexpr int kDeadOfNight = 60;

bool FallsOn(const Recurrence& recurrence, Date date) {
  return recurrence.every == Every::kNight ||
         std::chrono::weekday(date).c_encoding() == static_cast<unsigned>(recurrence.weekday);
}

// Takes "at two" off the front of what follows the period.
void TakeTime(std::string& rest, Recurrence& recurrence) {
  const std::vector<language::Token> tokens = language::ReadSentence(rest);
  const auto time =
      tokens.size() > 1 && tokens[0].word == "at" ? AsClockTime(tokens[1]) : std::nullopt;
  if (!time) return;
  recurrence.time_of_day = time->NearTo(kDeadOfNight);
  rest.erase(0, tokens[1].to);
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

std::optional<Recurrence> TakeRecurrence(std::string& task) {
  const std::vector<language::Word> words = language::Tokenise(task);
  for (auto at = words.begin(); at != words.end(); ++at) {
    // "The nightly backup" and "my weekly reports" name things.
    if (at != words.begin() && language::Match("the|my|our|a", {at - 1, at})) continue;
    const auto repeat = language::RepeatAt({at, words.end()});
    if (!repeat) continue;
    if (repeat->period == language::Period::kOther)
      throw Error(Fault::kInvalid, "Kept repeats a chore every night or every week.");
    const auto next = at + static_cast<std::ptrdiff_t>(repeat->words);
    if (repeat->words == 1 && next != words.end() && next->folded != "at" && !next->IsPause())
      continue;
    Recurrence recurrence{
        .every = repeat->period == language::Period::kWeekly ? Every::kWeek : Every::kNight,
        .weekday = static_cast<int>(repeat->weekday.value_or(std::chrono::Sunday).c_encoding())};
    std::string rest = task.substr((next - 1)->to);
    TakeTime(rest, recurrence);
    task.replace(at->from, task.npos, rest);
    return recurrence;
  }
  return std::nullopt;
}

}  // namespace kept::chores
