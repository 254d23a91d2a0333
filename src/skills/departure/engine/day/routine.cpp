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

std::string DaysText(const std::vector<Weekday>& weekdays) {
  Texts names;
  for (const Weekday day : weekdays) names.emplace_back(kDayNames[static_cast<std::size_t>(day)]);
  return names.empty() ? "no day yet" : JoinWords(names, names.size());
}

// Puts times in one form, and refuses what no day could be made from.
Routine Checked(Routine routine) {
  routine.name = std::string(Trim(*routine.name));
  if (routine.name->empty()) throw Error(Fault::kInvalid, "\"routine.name\" is blank.");
  const int start = ParseTimeOfDay(*routine.start, "routine.start");
  const int deadline = ParseTimeOfDay(*routine.deadline, "routine.deadline");
  routine.start = FormatTimeOfDay(start);
  routine.deadline = FormatTimeOfDay(deadline);
  const int window = (deadline - start + kMinutesPerDay) % kMinutesPerDay;
  if (window == 0 || window > kHorizon) {
    throw Error(Fault::kInvalid,
                "\"routine.deadline\" must be from 1 to {} minutes after {}, and {} is not.",
                kHorizon, *routine.start, *routine.deadline);
  }
  const std::set<Weekday> weekdays(routine.days->begin(), routine.days->end());
  routine.days->assign(weekdays.begin(), weekdays.end());
  for (std::size_t i = 0; i < routine.tasks->size(); ++i) {
    RoutineTask& task = (*routine.tasks)[i];
    // An optional task that is worth nothing would never be planned.
    if (*task.optional) task.priority = std::max(*task.priority, 1);
    if (task.min_minutes->value_or(0) > *task.minutes) {
      throw Error(Fault::kInvalid, "\"routine.tasks[{}].min_minutes\" is more than its minutes.",
                  i);
    }
  }
  const Morning morning = MorningOn(routine, kAnyDate, {});
  Validate(morning, "routine.");
  for (std::size_t i = 0; i < morning.blocks.size(); ++i) {
    (*routine.blocks)[i].from = morning.zone.Format(morning.blocks[i].from);
    (*routine.blocks)[i].to = morning.zone.Format(morning.blocks[i].to);
  }
  return routine;
}

auto Find(Week& week, const std::string& name) {
  return std::ranges::find_if(week.routines, [&](const Routine& routine) {
    return FoldCase(*routine.name) == FoldCase(Trim(name));
  });
}

auto Existing(Week& week, const std::string& name, const std::string& place) {
  const auto found = Find(week, name);
  if (found != week.routines.end()) return found;
  throw Error(Fault::kInvalid, R"("{}" names an unknown routine, "{}". get_routines lists them.)",
              place, name);
}

void Save(Week& week, const Routine& routine, Texts& said) {
  said.push_back(fmt::format("Save “{}”: {} for {}, from {} to {}, on {}.", *routine.name,
                             Count(std::ssize(*routine.tasks), "task"),
                             JoinWords(*routine.people, 6), *routine.start, *routine.deadline,
                             DaysText(*routine.days)));
  const auto namesake = Find(week, *routine.name);
  for (auto other = week.routines.begin(); other != week.routines.end(); ++other) {
    const auto taken = [&](Weekday day) { return std::ranges::count(*routine.days, day) > 0; };
    if (other != namesake && std::erase_if(*other->days, taken) > 0) {
      said.push_back(fmt::format("“{}” is then on {}.", *other->name, DaysText(*other->days)));
    }
  }
  if (namesake != week.routines.end()) {
    *namesake = routine;
  } else if (week.routines.size() < kMaxRoutines) {
    week.routines.push_back(routine);
  } else {
    throw Error(Fault::kInvalid, "There are already {} routines. Remove one first.", kMaxRoutines);
  }
}

void Correct(Week& week, const Correction& correction, const std::string& place, Texts& said) {
  auto& tasks = *Existing(week, *correction.routine, place + ".routine")->tasks;
  const auto task =
      std::ranges::find_if(tasks, [&](const auto& each) { return *each.id == *correction.task; });
  if (task == tasks.end()) {
    throw Error(Fault::kInvalid, R"("{}.task" names an unknown task, "{}".)", place,
                *correction.task);
  }
  said.push_back(fmt::format("Allow {} for “{}”, not {}.", Count(*correction.minutes, "minute"),
                             task->Title(), *task->minutes));
  task->minutes = *correction.minutes;
  if (*task->min_minutes) task->min_minutes = std::min(**task->min_minutes, *task->minutes);
}

std::pair<Date, Date> RangeOf(const DaysOff& range, const std::string& place) {
  const Date first = ParseDate(*range.from, place + ".from");
  const Date last = range.to->empty() ? first : ParseDate(*range.to, place + ".to");
  if (last < first || last - first > kLongestBreak) {
    throw Error(Fault::kInvalid, "\"{}.to\" must be on or after its from, and within a year of it.",
                place);
  }
  return {first, last};
}

void ChangeDaysOff(Week& week, const std::vector<DaysOff>& ranges, bool off, Texts& said) {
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
    const auto [first, last] =
        RangeOf(ranges[i], fmt::format("{}_days_off[{}]", off ? "add" : "remove", i));
    mark({first, last}, off);
    const std::string when = first == last
                                 ? "on " + FormatDay(first)
                                 : fmt::format("from {} to {}", FormatDay(first), FormatDay(last));
    said.push_back(fmt::format("{} {}.", off ? "No morning" : "The usual morning", when));
  }
  week.days_off.clear();
  for (const Date date : dates) {
    if (!dates.contains(date - days(1))) week.days_off.push_back({FormatDate(date)});
    week.days_off.back().to = FormatDate(date);
  }
}

}  // namespace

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

Texts ChangeWeek(Week& week, const WeekChanges& changes) {
  Texts said;
  if (*changes.remove) {
    const auto removed = Existing(week, **changes.remove, "remove");
    said.push_back(fmt::format("Remove “{}”.", *removed->name));
    week.routines.erase(removed);
  }
  if (*changes.routine) Save(week, Checked(**changes.routine), said);
  for (std::size_t i = 0; i < changes.corrections->size(); ++i) {
    Correct(week, (*changes.corrections)[i], fmt::format("corrections[{}]", i), said);
  }
  ChangeDaysOff(week, *changes.remove_days_off, false, said);
  ChangeDaysOff(week, *changes.add_days_off, true, said);
  if (*changes.time_zone) {
    said.push_back(
        fmt::format("Go by the clocks of {}.", TimeZone::Named(**changes.time_zone).name()));
  }
  if (said.empty()) throw Error(Fault::kInvalid, "Give a routine, or something else to change.");
  return said;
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
