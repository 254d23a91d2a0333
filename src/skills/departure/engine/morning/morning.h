#pragma once

// A morning in the household's own names and clock times.

#include "core/enum_names.h"
#include "core/field.h"
#include "core/time_zone.h"
#include "departure/engine/solver/problem.h"
#include "language/times.h"

namespace kept::departure {

inline constexpr int kMaxBlocks = 200;
inline constexpr int kMaxLabel = 200;

// For a morning that has no date of its own. It is read in UTC, so the clocks do not change.
inline constexpr Date kAnyDate{std::chrono::days(10)};

bool HasAny(const Texts& texts, const Texts& wanted);

struct Alternative {
  Field<std::string, "Such as \"Three-minute wash\".", 1, kMaxLabel> label;
  Field<int, "How long it takes.", 1, kHorizon> minutes;
};
BOOST_DESCRIBE_STRUCT(Alternative, (), (label, minutes))

struct RoutineTask {
  Field<std::string, "Unique among the tasks.", 1, kMaxLabel> id;
  Defaulted<std::string, "What people call it.", 0, kMaxLabel> label;
  Field<int, "How long it takes.", 1, kHorizon> minutes;
  Defaulted<Texts, "The people and things that it holds.", 0, kMaxResources> uses;
  Defaulted<Texts, "Ids of tasks that must end first.", 0, kMaxTasks> after;
  Defaulted<bool, "Planned only if there is time."> optional;
  Defaulted<int, "What an optional task is worth.", 0, 1'000'000> priority;
  Field<std::optional<int>, "The least that it could be cut to.", 1, kHorizon> min_minutes;
  Defaulted<Texts, "People who may stand in for the last person in uses.", 0, kMaxResources> others;
  Defaulted<bool, "Skipping it may be offered."> skippable;
  Defaulted<std::vector<Alternative>, "Quicker ways to do it.", 0, 4> alternatives;

  const std::string& Title() const { return label->empty() ? *id : *label; }
};
BOOST_DESCRIBE_STRUCT(RoutineTask, (),
                      (id, label, minutes, uses, after, optional, priority, min_minutes, others,
                       skippable, alternatives))

struct MorningTask : RoutineTask {
  Defaulted<bool, "Reported done."> done;
  Defaulted<bool, "Not reported, and taken to have gone to plan."> assumed;
  Defaulted<bool, "Not today. What follows it still waits for what came before it."> skipped;
  Defaulted<bool, "Begun, so it is not moved; minutes is what is left."> under_way;

  bool TakesTime() const { return !*done && !*assumed && !*skipped; }
};
BOOST_DESCRIBE_STRUCT(MorningTask, (RoutineTask), (done, assumed, skipped, under_way))

struct BlockText {
  Field<std::string, "The person or thing that is not free.", 1, kMaxLabel> resource;
  Field<std::optional<std::string>, "HH:MM; now by default."> from;
  Field<std::string, "HH:MM."> to;
};
BOOST_DESCRIBE_STRUCT(BlockText, (), (resource, from, to))

struct Block {
  std::string resource;
  Minute from = 0;
  Minute to = 0;
  bool operator==(const Block&) const = default;
};
BOOST_DESCRIBE_STRUCT(Block, (), (resource, from, to))

struct Leaving {
  Field<std::string, "Such as \"School run\".", 1, 80> name;
  Field<std::string, "HH:MM."> at;
  Defaulted<Texts, "Who goes.", 0, kMaxResources> who;
};
BOOST_DESCRIBE_STRUCT(Leaving, (), (name, at, who))
using Leavings = std::vector<Leaving>;

struct Exit {
  std::string name;
  Minute at = 0;
  Texts who;
};
BOOST_DESCRIBE_STRUCT(Exit, (), (name, at, who))

// A change to one task, for one day.
struct Edit {
  Field<std::string, "The task's id.", 1, kMaxLabel> task;
  Field<std::optional<int>, "How long it takes today.", 1, kHorizon> minutes;
  Field<std::optional<std::string>, "What to call it today.", 1, kMaxLabel> label;
  Field<std::optional<std::string>, "Who does it today.", 1, kMaxLabel> person;
  Field<std::optional<bool>, "Leave it out today."> skip;
};
BOOST_DESCRIBE_STRUCT(Edit, (), (task, minutes, label, person, skip))

struct Morning {
  std::string id;
  TimeZone zone;
  Minute now = 0;
  Minute deadline = 0;
  Texts resources;
  Texts people;  // those of the resources that are people
  std::vector<MorningTask> tasks;
  std::vector<Block> blocks;
  std::vector<Exit> early;  // those before the deadline, in order; nobody is in two
  bool stays_in = false;    // it affects only the wording

  // Whoever is in several departures has until the last of them.
  void SetDepartures(std::vector<Exit> all);
  // When all that needs this person or thing must have ended, if that is before the deadline.
  std::optional<Minute> LeavesAt(std::string_view resource) const;
  // -1 when there is none.
  int IndexOf(std::string_view task_id) const;
  const MorningTask& Task(std::string_view task_id) const { return tasks.at(IndexOf(task_id)); }
  bool IsPerson(std::string_view resource) const;
  // Whose task it is: the first person that it uses.
  std::optional<std::string> OwnerOf(const RoutineTask& task) const;
  // Whom a hand-over would relieve: the last person that it uses, or "".
  std::string DoerOf(const RoutineTask& task) const;
  void Apply(const Edit& edit);
};

// The block's first occurrence that ends after `after`. With no start it begins at `now`.
// Throws Error(kInvalid).
Block ResolveBlock(const BlockText& text, const TimeZone& zone, Minute after, Minute now,
                   const std::string& place);

// Throws Error(kInvalid), naming the place below `place`, for a duplicate or unknown name, a cycle,
// or more than the solver takes.
void Validate(const Morning& morning, const std::string& place);

}  // namespace kept::departure
