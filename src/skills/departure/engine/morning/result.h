#pragma once

#include "departure/engine/morning/morning.h"
#include "departure/engine/solver/solver.h"

namespace kept::departure {

struct Slot {
  Field<std::string, "The task's id."> task;
  Field<std::string, "HH:MM."> start;
  Field<std::string, "HH:MM."> end;
  Field<int, "Minutes from the plan's beginning to its start."> offset;
  Field<int, "How long it takes."> minutes;
};
BOOST_DESCRIBE_STRUCT(Slot, (), (task, start, end, offset, minutes))
using Slots = std::vector<Slot>;

enum class CruxKind { kPastDeadline, kTangle, kSqueeze };
constexpr auto NamesOf(CruxKind) { return Names("past_deadline", "tangle", "squeeze"); }

// Why a conflict's tasks cannot fit. Times are minutes from the plan's beginning.
struct Crux {
  Field<CruxKind, "In a squeeze, one resource is needed for longer than it is free."> kind;
  Field<Texts, "Ids of the tasks concerned."> tasks;
  Defaulted<std::string, "That is squeezed."> resource;
  Defaulted<int, "Minutes that the tasks need of it."> needed;
  Defaulted<int, "Minutes that it is free."> free;
  Defaulted<int, "When the tasks could begin."> from;
  Defaulted<int, "When they must end."> until;
  Defaulted<Texts, "Busy resources that hold them up."> busy;
  Defaulted<Texts, "In a tangle: things that they share."> shared;
};
BOOST_DESCRIBE_STRUCT(Crux, (), (kind, tasks, resource, needed, free, from, until, busy, shared))

struct SolveResult {
  Field<std::string, "Which morning."> id;
  Field<Status, "FEASIBLE is a valid plan that may not be the best. UNKNOWN claims nothing.">
      status;
  Field<Slots, "In order of start."> schedule;
  Field<std::optional<int>, "Of the optional tasks planned."> priority;
  Field<std::optional<std::string>, "When the last task ends."> finish;
  Field<std::optional<int>, "The sum of the offsets."> start_sum;
  Field<std::vector<Level>, "The levels proved best."> proved;
  Field<Texts, "Optional tasks that there is no time for."> left_out;
  Field<std::optional<std::string>, "When infeasible, and only if proved."> earliest_departure;
  Field<Texts, "Tasks that, with their prerequisites, cannot fit."> conflict;
  Field<std::optional<bool>, "Without any one of them, the rest fit."> conflict_is_minimal;
  Field<std::optional<std::string>, "The crux, in a sentence."> explanation;
  Field<std::optional<Crux>, "Why they cannot fit."> crux;
  Field<double, "How long solving took."> solve_ms;

  bool HasPlan() const { return *status == Status::kOptimal || *status == Status::kFeasible; }
};
BOOST_DESCRIBE_STRUCT(SolveResult, (),
                      (id, status, schedule, priority, finish, start_sum, proved, left_out,
                       earliest_departure, conflict, conflict_is_minimal, explanation, crux,
                       solve_ms))

// Minutes from the plan's beginning to the end of its last task.
inline int LengthOf(const Slots& slots) {
  int length = 0;
  for (const Slot& slot : slots) length = std::max(length, *slot.offset + *slot.minutes);
  return length;
}

}  // namespace kept::departure
