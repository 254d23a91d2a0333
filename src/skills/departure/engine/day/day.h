#pragma once

// One date's morning: its routine, and all that has been reported or decided since. Pure.

#include "departure/engine/day/routine.h"
#include "departure/engine/morning/result.h"

namespace kept::departure {

// Silence is neither done nor disaster: a task that nobody reports is assumed to go to plan.
enum class Standing { kToDo, kAssumedStarted, kStarted, kAssumedDone, kDone };
constexpr auto NamesOf(Standing) {
  return Names("to_do", "assumed_started", "started", "assumed_done", "done");
}

// For this long after a task should have ended, it may simply be running over.
inline constexpr int kOverrunMinutes = 10;

struct TaskToday {
  Edit edit;  // which also names the task
  Standing standing = Standing::kToDo;
  std::optional<Minute> began;
  bool began_was_reported = false;
  std::optional<Minute> ended;
  std::optional<int> took;  // when both ends are known well enough to learn from

  bool IsAssumed() const {
    return standing == Standing::kAssumedStarted || standing == Standing::kAssumedDone;
  }
  void ClearProgress() { *this = {edit}; }
};
BOOST_DESCRIBE_STRUCT(TaskToday, (), (edit, standing, began, began_was_reported, ended, took))

struct DayState {
  Minute start = 0;
  Minute deadline = 0;
  Minute planned_from = 0;       // a clock that stands still stands here
  std::vector<TaskToday> tasks;  // those that anything is known of
  std::vector<Block> blocks;
  bool left = false;
  std::optional<Minute> last_report;
  Defaulted<Texts, "Who has no part in it today."> absent;
  Defaulted<Texts, "Who has left while others go on."> gone;
  Defaulted<std::vector<Exit>, "Early departures that have another time today."> moved;
  // The last tick, if it came late, and what had been assumed until then.
  Defaulted<std::string, "A task's id."> ran_over;
  Defaulted<std::vector<TaskToday>, "As they stood before."> doubted;

  // Added when it is missing.
  TaskToday& Of(const std::string& task_id);
  TaskToday Get(const std::string& task_id) const;
};
BOOST_DESCRIBE_STRUCT(DayState, (),
                      (start, deadline, planned_from, tasks, blocks, left, last_report, absent,
                       gone, moved, ran_over, doubted))

struct Day {
  static Day Fresh(const Routine& routine, Date date, const TimeZone& zone);

  // What is left, from where the plan begins.
  Morning ToMorning() const;

  // Today's, in order, without those who are absent. None if the routine names none.
  std::vector<Exit> Departures() const;
  // The deadline, unless the departure at it has dropped out today.
  Minute LastLeaving() const;
  // The first that is still to go, if that is before the deadline.
  std::optional<Exit> NextEarlyDeparture(Minute now) const;
  bool HasLeft(const Exit& exit) const {
    return std::ranges::all_of(exit.who,
                               [this](const std::string& person) { return IsOut(person); });
  }
  bool IsOut(const std::string& person) const {
    return Contains(*state.absent, person) || Contains(*state.gone, person);
  }
  // It was reported as begun, and there is no reason yet to think that its end went unreported.
  bool IsStillGoing(const std::string& task_id, Minute now) const;
  // Takes the tasks of `plan`, which is this day's, to have gone as planned until `now`.
  void AssumeUntil(Minute now, const Slots& plan);
  // Begins the next plan now, but not before the start: one early riser does not wake the rest.
  void PlanFrom(Minute now);

  // Makes the changes that led from `from` to `to`, wherever nothing has changed since.
  void Replay(const DayState& from, const DayState& to);

  Date date;
  TimeZone zone;
  Routine routine;
  DayState state;
  Cast cast;
};

}  // namespace kept::departure
