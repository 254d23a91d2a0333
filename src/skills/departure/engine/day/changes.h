#pragma once

#include "departure/engine/day/day.h"

namespace kept::departure {

struct Running {
  Field<std::string, "The task's id.", 1, kMaxLabel> task;
  Field<std::string, "HH:MM: when it will end."> until;
};
BOOST_DESCRIBE_STRUCT(Running, (), (task, until))

struct Changes {
  Field<
      std::optional<std::string>,
      "HH:MM. Sets a clock that stands still, as the demo's does; elsewhere makes this a what-if.">
      now;
  Field<std::optional<std::string>, "When to leave today, as HH:MM."> deadline;
  Field<std::optional<std::string>, "When to begin today, as HH:MM."> start;
  Defaulted<Texts, "Tasks that are finished: each an id, or a person and a label.", 0, kMaxTasks>
      done;
  Defaulted<Texts, "Tasks that are under way, and not yet done.", 0, kMaxTasks> started;
  Defaulted<Texts, "Tasks that are still to do, whatever was said or assumed.", 0, kMaxTasks>
      not_done;
  Defaulted<std::vector<BlockText>, "Who or what is busy, and until when.", 0, kMaxBlocks> blocks;
  Defaulted<Texts, "People or things that are free again now.", 0, kMaxResources> unblock;
  Defaulted<bool, "Everyone has left, which closes the morning."> left;
  Defaulted<std::vector<Edit>, "Changes to tasks, for today only.", 0, 256> edits;
  Defaulted<Texts, "People who have left while the others go on.", 0, kMaxResources> gone;
  Defaulted<Texts, "Ids of tasks that were done when they were due, though nobody said so then.", 0,
            kMaxTasks>
      on_time;
  Defaulted<Leavings, "Today's times for departures, by name.", 0, 20> departures;
  Field<std::optional<std::string>, "YYYY-MM-DD or as said (\"Friday\"), if not the next.", 1, 40>
      date;
  Field<std::optional<std::string>, "A routine's name, where the day has several.", 1, 80> routine;
  Defaulted<std::vector<Running>, "Tasks that are under way until a known time.", 0, kMaxTasks>
      running;

  // It only says how things stand, and decides nothing.
  bool IsReport() const {
    return !*now && !*deadline && !*start && edits->empty() && departures->empty();
  }
};
BOOST_DESCRIBE_STRUCT(Changes, (),
                      (now, deadline, start, done, started, not_done, blocks, unblock, left, edits,
                       gone, on_time, departures, date, routine, running))

enum class Change {
  kNow,
  kStart,
  kDeadline,
  kEdited,
  kNotDone,
  kDone,
  kStarted,
  kFree,
  kBusy,
  kLeft,
  kGone,
  kOnTime,
  kDeparture
};
constexpr auto NamesOf(Change) {
  return Names("now", "start", "deadline", "edited", "not_done", "done", "started", "free", "busy",
               "left", "gone", "on_time", "departure");
}

// One change as it was made, with every name and time resolved.
struct Changed {
  Field<Change, "What it was."> what;
  Field<std::optional<std::string>, "The task's id."> task;
  Field<std::optional<std::string>, "The person, thing or departure."> resource;
  Field<std::optional<std::string>, "HH:MM."> from;
  Field<std::optional<std::string>, "HH:MM: when a block ends, or the new time."> to;
  Field<std::optional<Edit>, "What was edited."> edit;
};
BOOST_DESCRIBE_STRUCT(Changed, (), (what, task, resource, from, to, edit))

// The time that `changes.now` names, near the day's deadline. Throws Error(kInvalid).
std::optional<Minute> GivenNow(const Day& day, const std::optional<std::string>& now,
                               const std::string& place);

// Makes the changes as of `now`, and gives each. Throws Error(kInvalid), naming the
// place, after which the day must be thrown away.
std::vector<Changed> ChangeDay(Day& day, const Changes& changes, Minute now);

}  // namespace kept::departure
