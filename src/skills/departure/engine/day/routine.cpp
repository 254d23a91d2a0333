#include "departure/engine/day/routine.h"

#include <ranges>
#include <set>

#include "core/binding.h"
#include "core/error.h"
#include "core/text.h"

namespace kept::departure {
namespace {

using std::chrono::days;

constexpr std::size_t kMaxRoutines = 20;
constexpr days kLongestBreak{366};
constexpr auto kDayNames =
    Names("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday");

Weekday WeekdayOf(Date date) {
  return static_cast<Weekday>(std::chrono::weekday(date).iso_encoding() - 1);
}

auto Find(Week& week, const std::string& name) {
  const Routine* found = week.Named(name);
  return found == nullptr ? week.routines.end()
                          : week.routines.begin() + (found - week.routines.data());
}

auto Existing(Week& week, const std::string& name, const std::string& place) {
  const auto found = Find(week, name);
  if (found != week.routines.end()) return found;
  throw Error::In(place, "unknown_name", R"(names an unknown routine, "{}".)", name)
      .Hint("get_routines lists them.")
      .Worded("That routine is no longer there.");
}

// A different Friday is for the same people, or mostly of the same tasks, at about the same time.
bool IsAVariant(const Routine& routine, const Routine& other) {
  const auto copied = std::ranges::count_if(*routine.tasks, [&](const RoutineTask& task) {
    return std::ranges::any_of(*other.tasks, [&](const RoutineTask& its) {
      return its.Title() == task.Title() && *its.uses == *task.uses;
    });
  });
  const bool is_mostly_copied = 2 * copied > std::ssize(*routine.tasks);
  const int apart =
      std::abs(ParseTimeOfDay(*routine.deadline, "") - ParseTimeOfDay(*other.deadline, ""));
  return routine.StaysIn() == other.StaysIn() &&
         (is_mostly_copied ? apart <= kHorizon
                           : Overlap(routine, other) &&
                                 std::ranges::is_permutation(*routine.people, *other.people));
}

void CheckDepartures(Routine& routine, const std::string& place) {
  if (!*routine.departures || routine.departures->value().empty())
    return routine.departures->reset();
  if (routine.StaysIn())
    throw Error::In(place + "departures", "invalid",
                    "cannot be given for a routine that nobody leaves from.");
  Texts names;
  for (Leaving& leaving : **routine.departures) {
    const std::string at = fmt::format("{}departures[{}].", place, names.size());
    leaving.at = FormatTimeOfDay(ParseTimeOfDay(*leaving.at, at + "at"));
    // One that is further off than any plan reaches cannot be the deadline.
    const int after_start =
        (routine.Length() - routine.MinutesLeftAt(*leaving.at) + kMinutesPerDay) % kMinutesPerDay;
    if (after_start == 0 || (after_start > routine.Length() &&
                             (after_start <= kHorizon || after_start > kMinutesPerDay / 2)))
      throw Error::In(at + "at", "out_of_range",
                      "must be after the start, {}, and no later than the deadline, {}.",
                      *routine.start, *routine.deadline)
          .Worded("This must be after the start, and no later than the last departure.");
    if (leaving.who->empty()) throw Error::In(at + "who", "missing", "names nobody.");
    for (const std::string& person : *leaving.who) {
      if (!Contains(*routine.people, person))
        throw Error::In(at + "who", "unknown_name", "names \"{}\", who is not in the routine.",
                        Shorten(person, 80));
    }
    if (Contains(names, FoldCase(*leaving.name)))
      throw Error::In(at + "name", "duplicate", "is another departure's name too.");
    names.push_back(FoldCase(*leaving.name));
  }
}

// A routine that is saved or copied with a new deadline takes its last departure along.
Routine WithDeadlineFollowed(Routine routine, const Week& week) {
  const Routine* namesake = week.Named(*routine.name);
  for (const Routine& other : week.routines) {
    if (namesake == nullptr && ToJson(*other.departures) == ToJson(*routine.departures))
      namesake = &other;
  }
  if (namesake == nullptr || !*routine.departures) return routine;
  const auto is_at = [&](const std::string& time) {
    return [&](const Leaving& leaving) { return *leaving.at == time; };
  };
  if (std::ranges::any_of(**routine.departures, is_at(*routine.deadline))) return routine;
  for (Leaving& leaving : **routine.departures | std::views::filter(is_at(*namesake->deadline)))
    leaving.at = *routine.deadline;
  return routine;
}

void Save(Week& week, const Routine& routine) {
  const auto namesake = Find(week, *routine.name);
  for (auto other = week.routines.begin(); other != week.routines.end(); ++other) {
    const auto taken = [&](Weekday day) { return std::ranges::count(*routine.days, day) > 0; };
    if (other != namesake && IsAVariant(routine, *other)) std::erase_if(*other->days, taken);
  }
  if (namesake != week.routines.end()) {
    *namesake = routine;
  } else if (week.routines.size() < kMaxRoutines) {
    week.routines.push_back(routine);
  } else {
    throw Error(Fault::kInvalid, "There are already {} routines. Remove one first.", kMaxRoutines)
        .Plain();
  }
}

void Correct(Week& week, const Correction& correction, const std::string& place) {
  auto& tasks = *Existing(week, *correction.routine, place + ".routine")->tasks;
  const auto task =
      std::ranges::find_if(tasks, [&](const auto& each) { return *each.id == *correction.task; });
  if (task == tasks.end()) {
    throw Error::In(place + ".task", "unknown_name", R"(names an unknown task, "{}".)",
                    *correction.task);
  }

  task->minutes = *correction.minutes;
  if (*task->min_minutes) task->min_minutes = std::min(**task->min_minutes, *task->minutes);
}

// Those that are past are dropped.
void ChangeDaysOff(Week& week, const std::vector<DaysOff>& ranges, bool off, Date today) {
  std::set<Date> dates;
  const auto mark = [&](std::pair<Date, Date> range, bool is_off) {
    for (Date date = range.first; date <= range.second; date += days(1)) {
      if (is_off)
        dates.insert(date);
      else
        dates.erase(date);
    }
  };
  for (const DaysOff& range : week.days_off)
    mark({ParseDate(*range.from, ""), ParseDate(*range.to, "")}, true);
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    const std::string place = fmt::format("{}_days_off[{}]", off ? "add" : "remove", i);
    const auto range = RangeOf(ranges[i], place);
    if (off && range.second < today)
      throw Error::In(place + ".from", "past", "is {}, which has passed.", *ranges[i].from)
          .Worded("That date has passed. Check the year.")
          .Plain();
    mark(range, off);
  }
  dates.erase(dates.begin(), dates.lower_bound(today));
  week.days_off.clear();
  for (const Date date : dates) {
    if (!dates.contains(date - days(1))) week.days_off.push_back({FormatDate(date)});
    week.days_off.back().to = FormatDate(date);
  }
}

}  // namespace

Routine Checked(Routine routine, const std::string& place) {
  routine.name = std::string(Trim(*routine.name));
  if (routine.name->empty()) throw Error::In(place + "name", "missing", "is blank.");
  const int start = ParseTimeOfDay(*routine.start, place + "start");
  const int deadline = ParseTimeOfDay(*routine.deadline, place + "deadline");
  routine.start = FormatTimeOfDay(start);
  routine.deadline = FormatTimeOfDay(deadline);
  const int window = (deadline - start + kMinutesPerDay) % kMinutesPerDay;
  if (window == 0 || window > kHorizon) {
    throw Error::In(place + "deadline", "out_of_range",
                    "must be from 1 to {} minutes after {}, and {} is not.", kHorizon,
                    *routine.start, *routine.deadline)
        .Worded("This must be after the start, and within three hours of it.");
  }
  CheckDepartures(routine, place);
  const std::set<Weekday> weekdays(routine.days->begin(), routine.days->end());
  routine.days->assign(weekdays.begin(), weekdays.end());
  for (std::size_t i = 0; i < routine.tasks->size(); ++i) {
    RoutineTask& task = (*routine.tasks)[i];
    // An optional task that is worth nothing would never be planned.
    if (*task.optional) task.priority = std::max(*task.priority, 1);
    if (task.min_minutes->value_or(0) > *task.minutes)
      throw Error::In(fmt::format("{}tasks[{}].min_minutes", place, i), "out_of_range",
                      "is more than its minutes.");
  }
  const Morning morning = MorningOn(routine, kAnyDate, {});
  Validate(morning, place);
  for (std::size_t i = 0; i < morning.blocks.size(); ++i) {
    (*routine.blocks)[i].from = morning.zone.Format(morning.blocks[i].from);
    (*routine.blocks)[i].to = morning.zone.Format(morning.blocks[i].to);
  }
  return routine;
}

std::pair<Date, Date> RangeOf(const DaysOff& range, const std::string& place) {
  const Date first = ParseDate(*range.from, place + ".from");
  const Date last = range.to->empty() ? first : ParseDate(*range.to, place + ".to");
  if (last < first || last - first > kLongestBreak) {
    throw Error::In(place + ".to", "out_of_range",
                    "must be on or after its from, and within a year of it.")
        .Worded("This must be on or after the first day, and within a year of it.");
  }
  return {first, last};
}

const Routine* Week::Named(std::string_view name) const {
  const auto found = std::ranges::find(routines, FoldCase(Trim(name)), [](const Routine& routine) {
    return FoldCase(*routine.name);
  });
  return found == routines.end() ? nullptr : &*found;
}

bool Week::IsDayOff(Date date) const {
  const std::string day = FormatDate(date);
  return std::ranges::any_of(
      days_off, [&](const DaysOff& off) { return *off.from <= day && day <= *off.to; });
}

std::vector<Routine> Week::RoutinesOn(Date date) const {
  std::vector<Routine> on;
  std::ranges::copy_if(routines, std::back_inserter(on), [&](const Routine& routine) {
    return std::ranges::count(*routine.days, WeekdayOf(date)) > 0 &&
           (routine.StaysIn() || !IsDayOff(date));
  });
  std::ranges::stable_sort(on, {}, [](const Routine& routine) { return *routine.deadline; });
  return on;
}

int Routine::Length() const { return MinutesLeftAt(*start); }

int Routine::MinutesLeftAt(const std::string& time) const {
  return (ParseTimeOfDay(*deadline, "routine.deadline") - ParseTimeOfDay(time, "routine.start") +
          kMinutesPerDay) %
         kMinutesPerDay;
}

bool Routine::NamesItsLastDeparture() const {
  return std::ranges::any_of(departures->value_or(Leavings()),
                             [this](const Leaving& leaving) { return *leaving.at == *deadline; });
}

bool Overlap(const Routine& a, const Routine& b) {
  const int a_ends = ParseTimeOfDay(*a.deadline, "");
  const int b_ends = ParseTimeOfDay(*b.deadline, "");
  return a_ends - a.Length() < b_ends && b_ends - b.Length() < a_ends;
}

void ChangeWeek(Week& week, const WeekChanges& changes, Date today) {
  if (!*changes.remove && !*changes.routine && !*changes.time_zone &&
      changes.corrections->empty() && changes.remove_days_off->empty() &&
      changes.add_days_off->empty())
    throw Error(Fault::kInvalid, "Give a routine, or something else to change.");
  if (*changes.remove) week.routines.erase(Existing(week, **changes.remove, "remove"));
  if (*changes.routine) Save(week, Checked(WithDeadlineFollowed(**changes.routine, week)));
  for (std::size_t i = 0; i < changes.corrections->size(); ++i)
    Correct(week, (*changes.corrections)[i], fmt::format("corrections[{}]", i));
  ChangeDaysOff(week, *changes.remove_days_off, false, today);
  ChangeDaysOff(week, *changes.add_days_off, true, today);
}

Morning MorningOn(const Routine& routine, Date date, const TimeZone& zone) {
  Morning morning{.id = *routine.name,
                  .zone = zone,
                  .resources = *routine.people,
                  .people = *routine.people,
                  .stays_in = routine.StaysIn()};
  morning.resources.insert(morning.resources.end(), routine.things->begin(), routine.things->end());
  morning.deadline = zone.At(date, ParseTimeOfDay(*routine.deadline, "routine.deadline"));
  // The tasks take as long as ever on a night that the clocks change, so the start moves instead.
  morning.now = morning.deadline - routine.Length();
  for (const RoutineTask& task : *routine.tasks) morning.tasks.push_back({task});
  for (const BlockText& block : *routine.blocks) {
    morning.blocks.push_back(
        ResolveBlock(block, zone, morning.deadline - kHorizon, morning.now,
                     fmt::format("routine.blocks[{}]", morning.blocks.size())));
  }
  return morning;
}

std::string_view DayName(Date date) { return kDayNames[static_cast<std::size_t>(WeekdayOf(date))]; }

}  // namespace kept::departure
