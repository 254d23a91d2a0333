#pragma once

// What a household's mornings usually are.

#include "departure/engine/morning/morning.h"

namespace kept::departure {

enum class Weekday { kMonday, kTuesday, kWednesday, kThursday, kFriday, kSaturday, kSunday };
constexpr auto NamesOf(Weekday) { return Names("mon", "tue", "wed", "thu", "fri", "sat", "sun"); }

struct Routine {
  Field<std::string, "Such as \"School morning\".", 1, 80> name;
  Field<std::vector<Weekday>, "When it applies, by the day of its deadline.", 0, 7> days;
  Field<std::string, "When it usually begins, as HH:MM."> start;
  Field<std::string, "When the last must leave, or all must be done."> deadline;
  Field<Texts, "Their names.", 1, kMaxResources> people;
  Defaulted<Texts, "Shared things, such as a bathroom.", 0, kMaxResources> things;
  Field<std::vector<RoutineTask>, "What is to be done.", 1, kMaxTasks> tasks;
  Defaulted<std::vector<BlockText>, "When someone or something is never free.", 0, 50> blocks;
  Field<std::optional<Leavings>, "Who leaves when. The last is at the deadline.", 0, 20> departures;
  Field<std::optional<bool>, "Nobody leaves from it, as at bedtime."> stays_in;

  bool StaysIn() const { return *stays_in == true; }
  // Otherwise whoever is in no departure leaves at the deadline.
  bool NamesItsLastDeparture() const;
  // From its start to its deadline.
  int Length() const;
  // From one of its times to its deadline.
  int MinutesLeftAt(const std::string& time) const;
};
BOOST_DESCRIBE_STRUCT(Routine, (),
                      (name, days, start, deadline, people, things, tasks, blocks, departures,
                       stays_in))

// The person whom a name in a routine stood for when it was stored.
struct Part {
  std::string person_id;
  std::string name;
  std::optional<Minute> joined_at;  // if they came after the routines were last saved
};
BOOST_DESCRIBE_STRUCT(Part, (), (person_id, name, joined_at))
using Cast = std::vector<Part>;

struct DaysOff {
  Field<std::string, "The first, as YYYY-MM-DD."> from;
  Defaulted<std::string, "The last; the same by default."> to;
};
BOOST_DESCRIBE_STRUCT(DaysOff, (), (from, to))

struct Week {
  std::vector<Routine> routines;
  std::vector<DaysOff> days_off;

  bool IsDayOff(Date date) const;
  // By its name, in any case; null when there is none.
  const Routine* Named(std::string_view name) const;
  // By their deadlines. On a day off, only those that nobody leaves from.
  std::vector<Routine> RoutinesOn(Date date) const;
};
BOOST_DESCRIBE_STRUCT(Week, (), (routines, days_off))

struct Correction {
  Field<std::string, "The routine's name.", 1, 80> routine;
  Field<std::string, "The task's id.", 1, kMaxLabel> task;
  Field<int, "Its new estimate.", 1, kHorizon> minutes;
};
BOOST_DESCRIBE_STRUCT(Correction, (), (routine, task, minutes))

struct WeekChanges {
  Field<std::optional<Routine>,
        "Saves it whole, replacing one of that name. It takes its days from any that it is a "
        "variant of.">
      routine;
  Field<std::optional<std::string>, "The name of a routine to remove.", 1, 80> remove;
  Defaulted<std::vector<Correction>, "New estimates for tasks.", 0, kMaxTasks> corrections;
  Defaulted<std::vector<DaysOff>, "Dates with no morning.", 0, 100> add_days_off;
  Defaulted<std::vector<DaysOff>, "Dates that have their morning again.", 0, 100> remove_days_off;
  Field<std::optional<std::string>, "Such as Europe/London.", 1, 80> time_zone;
  Field<std::optional<std::int64_t>, "From get_routines: refuse if that routine has changed since.",
        0>
      version;
};
BOOST_DESCRIBE_STRUCT(WeekChanges, (),
                      (routine, remove, corrections, add_days_off, remove_days_off, time_zone,
                       version))

// These throw Error(kInvalid), naming the place. Checked puts a routine's times in one form, and
// refuses what no day could be made from.
Routine Checked(Routine routine, const std::string& place = "routine.");
std::pair<Date, Date> RangeOf(const DaysOff& range, const std::string& place);
void ChangeWeek(Week& week, const WeekChanges& changes, Date today);

// Whether the two are under way at one time, on a day that has both.
bool Overlap(const Routine& a, const Routine& b);

// The routine on a date, before anything has happened.
Morning MorningOn(const Routine& routine, Date date, const TimeZone& zone);

// "Monday".
std::string_view DayName(Date date);

// Routines to start from, with stand-in names.
std::vector<Routine> Templates();

}  // namespace kept::departure
