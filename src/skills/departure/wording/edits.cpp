#include "departure/wording/wording.h"

namespace kept::departure {

// What a change to a day, or to the routines, does.
namespace {

std::string EditClause(const std::string& task, const Edit& edit, const std::string& day) {
  Texts parts;
  if (*edit.label) parts.push_back(fmt::format("becomes “{}”", **edit.label));
  if (*edit.minutes) parts.push_back("takes " + Count(**edit.minutes, "minute"));
  if (*edit.person) parts.push_back("is done by " + Capitalized(**edit.person));
  if (*edit.skip) parts.emplace_back(**edit.skip ? "is skipped" : "is back in the plan");
  return fmt::format("{} {} {}", task, JoinWords(parts, parts.size()), day);
}

std::string DaysText(const Locale& locale, const std::vector<Weekday>& weekdays) {
  Texts names;
  for (const Weekday day : weekdays)
    names.push_back(locale.Weekday(std::chrono::weekday(static_cast<unsigned>(day) + 1)));
  return names.empty() ? "no day yet" : JoinWords(names, names.size());
}

void AddRemoved(const Locale& locale, const Routine& removed, const Week& after, WeekWords& words) {
  words.sentences.push_back(fmt::format("Remove “{}”.", *removed.name));
  std::vector<Weekday> bare = *removed.days;
  bool has_another = false;
  for (const Routine& other : after.routines) {
    if (other.StaysIn() != removed.StaysIn()) continue;
    has_another = true;
    for (const Weekday day : *other.days) std::erase(bare, day);
  }
  if (has_another && !bare.empty())
    words.sentences.push_back(
        fmt::format("Nothing takes its place on {}.", DaysText(locale, bare)));
}

void AddSaved(const Locale& locale, const Week& before, const Routine& saved, const Week& after,
              WeekWords& words) {
  const auto time = [&](const std::string& stored) {
    return locale.Time(ParseTimeOfDay(stored, ""));
  };
  words.title = fmt::format("Save “{}”", *saved.name);
  words.sentences.push_back(fmt::format("{}: {} for {}, from {} to {}, on {}.", words.title,
                                        Count(std::ssize(*saved.tasks), "task"),
                                        JoinWords(*saved.people, 6), time(*saved.start),
                                        time(*saved.deadline), DaysText(locale, *saved.days)));
  for (const Routine& other : after.routines) {
    const Routine* was = before.Named(*other.name);
    if (&other != &saved && was != nullptr && *was->days != *other.days)
      words.sentences.push_back(
          fmt::format("“{}” is then on {}.", *other.name, DaysText(locale, *other.days)));
  }
}

}  // namespace

std::string ClauseFor(const Locale& locale, const Morning& morning, const Changed& change,
                      const std::string& day) {
  const auto time = [&](const auto& stored) {
    return locale.Time(ParseTimeOfDay(stored->value(), ""));
  };
  const std::string subject = *change.task ? TaskName(morning, morning.Task(**change.task))
                                           : ResourceName(morning, change.resource->value_or(""));
  switch (*change.what) {
    case Change::kNow:
      return "it is " + time(change.to);
    case Change::kStart:
      return fmt::format("start at {} {}", time(change.to), day);
    case Change::kDeadline:
      return fmt::format("{} at {} {}", morning.stays_in ? "finish" : "leave", time(change.to),
                         day);
    case Change::kDeparture:
      return fmt::format("{} is at {} {}", **change.resource, time(change.to), day);
    case Change::kGone:
      return subject + " has left";
    case Change::kOnTime:
      return subject + " was done on time";
    case Change::kEdited:
      return EditClause(subject, change.edit->value(), day);
    case Change::kNotDone:
      return subject + " is still to do";
    case Change::kDone:
      return subject + " is done";
    case Change::kStarted:
      return subject + (*change.to ? " goes on until " + time(change.to) : " has begun");
    case Change::kFree:
      return subject + " is free";
    case Change::kBusy:
      return fmt::format("{} is busy from {} until {}", subject, time(change.from),
                         time(change.to));
    default:
      return morning.stays_in ? "it's all done" : "everyone has left";
  }
}

std::string DaysClause(const Locale& locale, Date first, Date last) {
  return first == last ? "on " + locale.Day(first)
                       : fmt::format("from {} to {}", locale.Day(first), locale.Day(last));
}

WeekWords WordsFor(const Locale& locale, const Week& before, const WeekChanges& changes,
                   const Week& after) {
  WeekWords words;
  Texts& said = words.sentences;
  if (*changes.remove) AddRemoved(locale, *before.Named(**changes.remove), after, words);
  if (*changes.routine)
    AddSaved(locale, before, *after.Named(*changes.routine->value().name), after, words);
  for (const Correction& correction : *changes.corrections) {
    const Routine* was = before.Named(*correction.routine);
    const Morning old = was != nullptr ? MorningOn(*was, kAnyDate, {}) : Morning();
    const std::string title =
        MorningOn(*after.Named(*correction.routine), kAnyDate, {}).Task(*correction.task).Title();
    said.push_back(fmt::format("Allow {} for “{}”{}.", Count(*correction.minutes, "minute"), title,
                               old.IndexOf(*correction.task) < 0
                                   ? ""
                                   : fmt::format(", not {}", *old.Task(*correction.task).minutes)));
  }
  for (const auto& [ranges, what] : {std::pair{&*changes.remove_days_off, "The usual morning"},
                                     {&*changes.add_days_off, "No morning"}}) {
    for (const DaysOff& range : *ranges) {
      const auto [first, last] = RangeOf(range, "");
      said.push_back(fmt::format("{} {}.", what, DaysClause(locale, first, last)));
    }
  }
  if (const auto& zone = *changes.time_zone) {
    std::string city = zone->substr(zone->rfind('/') + 1);
    std::ranges::replace(city, '_', ' ');
    said.push_back(fmt::format("Go by the clocks of {}.", city));
  }
  if (words.title.empty()) words.title = said.front();
  return words;
}

}  // namespace kept::departure
