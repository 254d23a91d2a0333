#include "departure/engine/day/routine.h"

#include <set>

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

void Save(Week& week, const Routine& routine) {
  const auto namesake = Find(week, *routine.name);
  for (auto other = week.routines.begin(); other != week.routines.end(); ++other) {
    const auto taken = [&](Weekday day) { return std::ranges::count(*routine.days, day) > 0; };
    if (other != namesake) std::erase_if(*other->days, taken);
  }
  if (namesake != week.routines.end()) {
    const std::string old_deadline = *namesake->deadline;
    *namesake = routine;
    if (!*namesake->departures) return;
    for (Leaving& leaving : **namesake->departures) {
      if (*leaving.at == old_deadline) leaving.at = *routine.deadline;
    }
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

void ChangeDaysOff(Week& week, const std::vector<DaysOff>& ranges, bool off) {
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
    mark(RangeOf(ranges[i], fmt::format("{}_days_off[{}]", off ? "add" : "remove", i)), off);
  }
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

const Routine* Week::RoutineOn(Date date) const {
  if (IsDayOff(date)) return nullptr;
  const auto found = std::ranges::find_if(routines, [&](const Routine& routine) {
    return std::ranges::count(*routine.days, WeekdayOf(date)) > 0;
  });
  return found == routines.end() ? nullptr : &*found;
}

void ChangeWeek(Week& week, const WeekChanges& changes) {
  if (!*changes.remove && !*changes.routine && !*changes.time_zone &&
      changes.corrections->empty() && changes.remove_days_off->empty() &&
      changes.add_days_off->empty())
    throw Error(Fault::kInvalid, "Give a routine, or something else to change.");
  if (*changes.remove) week.routines.erase(Existing(week, **changes.remove, "remove"));
  if (*changes.routine) Save(week, Checked(**changes.routine));
  for (std::size_t i = 0; i < changes.corrections->size(); ++i)
    Correct(week, (*changes.corrections)[i], fmt::format("corrections[{}]", i));
  ChangeDaysOff(week, *changes.remove_days_off, false);
  ChangeDaysOff(week, *changes.add_days_off, true);
}

Morning MorningOn(const Routine& routine, Date date, const TimeZone& zone) {
  Morning morning{
      .id = *routine.name, .zone = zone, .resources = *routine.people, .people = *routine.people};
  morning.resources.insert(morning.resources.end(), routine.things->begin(), routine.things->end());
  const int deadline = ParseTimeOfDay(*routine.deadline, "routine.deadline");
  const int start = ParseTimeOfDay(*routine.start, "routine.start");
  morning.deadline = zone.At(date, deadline);
  // The tasks take as long as ever on a night that the clocks change, so the start moves instead.
  morning.now = morning.deadline - (deadline - start + kMinutesPerDay) % kMinutesPerDay;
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
