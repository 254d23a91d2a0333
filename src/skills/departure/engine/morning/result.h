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
  Field<std::optional<std::string>, "Why they cannot fit."> explanation;
  Field<double, "How long solving took."> solve_ms;

  bool HasPlan() const { return *status == Status::kOptimal || *status == Status::kFeasible; }
};
BOOST_DESCRIBE_STRUCT(SolveResult, (),
                      (id, status, schedule, priority, finish, start_sum, proved, left_out,
                       earliest_departure, conflict, conflict_is_minimal, explanation, solve_ms))

// Minutes from the plan's beginning to the end of its last task.
inline int LengthOf(const Slots& slots) {
  int length = 0;
  for (const Slot& slot : slots) length = std::max(length, *slot.offset + *slot.minutes);
  return length;
}

}  // namespace kept::departure
