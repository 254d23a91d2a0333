#pragma once

// Small random mornings, and their answers by exhaustive search.

#include <functional>
#include <optional>

#include "departure/engine/solver/problem.h"

namespace kept::departure {

// For use inside a RapidCheck property.
Problem SmallProblem();

// Every schedule of exactly these tasks, by the deadline, in which no task could simply start
// sooner. It tries each order, and knows nothing of the solver.
void ForEachSchedule(const Problem& problem, TaskSet tasks, int deadline,
                     const std::function<void(const Schedule&)>& visit);

std::optional<int> LeastStartSum(const Problem& problem, TaskSet tasks, int deadline);
TaskSet ClosureOf(const Problem& problem, TaskSet tasks);
inline TaskSet AllOf(const Problem& problem) {
  return Only(static_cast<int>(problem.tasks.size())) - 1;
}

}  // namespace kept::departure
