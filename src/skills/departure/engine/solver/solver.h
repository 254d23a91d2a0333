#pragma once

#include <optional>

#include "core/enum_names.h"
#include "departure/engine/solver/budget.h"
#include "departure/engine/solver/problem.h"

namespace kept::departure {

enum class Status { kOptimal, kFeasible, kInfeasible, kUnknown };
constexpr auto NamesOf(Status) { return Names("OPTIMAL", "FEASIBLE", "INFEASIBLE", "UNKNOWN"); }

// The objective, most important first.
enum class Level { kPriority, kFinish, kStartSum };
constexpr auto NamesOf(Level) { return Names("priority", "finish", "start_sum"); }

// The soonest that the tasks that must be done were seen to end, whatever the deadline.
struct Soonest {
  std::optional<Schedule> schedule;  // nothing if none was found within the horizon
  bool proved = false;
};

struct Solution {
  Status status = Status::kUnknown;
  Schedule schedule;  // when optimal or feasible
  int priority = 0;
  int levels_proved = 0;

  // When infeasible. With their prerequisites, the conflict's tasks cannot fit.
  Soonest soonest;
  TaskSet conflict = 0;
  bool conflict_is_minimal = false;
};

Solution Solve(const Problem& problem, Budget& budget);

// Whether the tasks that must be done are shown to fit in the window.
bool IsShownToFit(const Problem& problem, Budget& budget);
Soonest FindSoonest(const Problem& problem, Budget& budget);

}  // namespace kept::departure
