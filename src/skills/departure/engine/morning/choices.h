#pragma once

#include "core/json.h"
#include "departure/engine/morning/solve.h"

namespace kept::departure {

enum class ChoiceKind {
  kAlternative,
  kShorten,
  kHandOver,
  kSkip,
  kSeveral,
  kStartEarlier,
  kLeaveLater
};
constexpr auto NamesOf(ChoiceKind) {
  return Names("alternative", "shorten", "hand_over", "skip", "several", "start_earlier",
               "leave_later");
}

enum class CostKind { kLessTime, kTakesOn, kGoesWithout, kStartsEarlier, kLeavesLate };
constexpr auto NamesOf(CostKind) {
  return Names("less_time", "takes_on", "goes_without", "starts_earlier", "leaves_late");
}

struct Cost {
  Field<CostKind, "What it is."> kind;
  Field<int, "Minutes given up or taken on."> minutes;
  Field<std::string, "Who bears it."> who;  // the engine leaves it empty for everyone
  Field<std::optional<std::string>, "The task's id."> task;
  Field<std::string, "What it costs them, in words."> what;
};
BOOST_DESCRIBE_STRUCT(Cost, (), (kind, minutes, who, task, what))

struct ChoiceChanges {
  Field<std::optional<std::string>, "When to leave, as HH:MM."> deadline;
  Field<std::optional<std::string>, "When to begin."> start;
  Field<std::optional<std::vector<Edit>>, "Changes to tasks."> edits;
  Field<std::optional<Leavings>, "New times for early departures."> departures;
};
BOOST_DESCRIBE_STRUCT(ChoiceChanges, (), (deadline, start, edits, departures))

struct Choice {
  Field<std::string, "The changes, in words."> label;
  Field<ChoiceKind, "An alternative is the household's own."> kind;
  Field<std::string, "When everyone would be ready."> finish;
  Field<bool, "False when a longer search may yet change the finish."> proved;
  Field<int, "Minutes to spare before today's deadline; negative when late."> buffer_minutes;
  Field<bool, "It meets today's deadline."> on_time;
  Field<bool, "Nothing is spare."> fragile;
  Field<double, "From 0 to 1, by simulation, of leaving when it says."> on_time_chance;
  Field<std::vector<Cost>, "What it costs whom."> costs;
  Field<ChoiceChanges, "Pass to draft_update to choose it."> changes;
  Field<Slots, "The plan that would follow."> schedule;
};
BOOST_DESCRIBE_STRUCT(Choice, (),
                      (label, kind, finish, proved, buffer_minutes, on_time, fragile,
                       on_time_chance, costs, changes, schedule))

struct ChoiceRequest {
  const Morning& morning;
  const SolveResult& as_it_stands;
  Slots previous;
  // For a morning that has not begun: the soonest that it could.
  std::optional<Minute> could_start_from;
};

// Those that are on time come first, cheapest first. Every one has a plan that passed the checker.
std::vector<Choice> RecoveryChoices(const ChoiceRequest& request, const Effort& effort);

// The household's own alternative that is on time at the least cost, if any is.
std::optional<Choice> BestAlternative(const ChoiceRequest& request, const Effort& effort);

}  // namespace kept::departure
