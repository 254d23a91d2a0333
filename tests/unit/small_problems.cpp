#include "small_problems.h"

#include <rapidcheck.h>

namespace kept::departure {
namespace {

int Below(int limit) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, limit)); }

bool IsBlocked(const Problem& problem, const Task& task, int start) {
  for (const int resource : Each(task.uses)) {
    for (int minute = start; minute < std::min(start + task.minutes, kHorizon); ++minute) {
      if (problem.blocked[resource][minute]) return true;
    }
  }
  return false;
}

void Extend(const Problem& problem, TaskSet left, int deadline, const Schedule& so_far,
            const std::function<void(const Schedule&)>& visit) {
  if (left == 0) return visit(so_far);
  for (const int index : Each(left)) {
    const Task& task = problem.tasks[index];
    if (!Covers(so_far.tasks, task.after)) continue;
    int start = 0;
    for (const int placed : Each(so_far.tasks)) {
      if (!Has(task.after, placed) && (task.uses & problem.tasks[placed].uses) == 0) continue;
      start = std::max(start, so_far.starts[placed] + problem.tasks[placed].minutes);
    }
    while (IsBlocked(problem, task, start)) ++start;
    if (start + task.minutes > deadline || (task.under_way && start > 0)) continue;
    Schedule next = so_far;
    next.tasks |= Only(index);
    next.starts[index] = static_cast<std::uint8_t>(start);
    next.finish = std::max(next.finish, start + task.minutes);
    next.start_sum += start;
    Extend(problem, left & ~Only(index), deadline, next, visit);
  }
}

}  // namespace

Problem SmallProblem() {
  Problem problem{.window = 4 + Below(30)};
  problem.blocked.resize(2 + Below(3));
  for (auto& blocked : problem.blocked) {
    for (int blocks = Below(3); blocks > 0; --blocks) {
      for (int minute = Below(25), end = minute + Below(6); minute < end; ++minute)
        blocked[minute] = true;
    }
  }
  const auto resources = static_cast<int>(problem.blocked.size());
  for (int index = 0, count = 1 + Below(7); index < count; ++index) {
    Task task{.minutes = 1 + Below(7), .priority = Below(4), .optional = Below(3) == 0};
    for (int uses = Below(8) == 0 ? 0 : 1 + Below(2); uses > 0; --uses)
      task.uses |= Only(Below(resources));
    for (int earlier = 0; earlier < index; ++earlier)
      task.after |= Below(5) == 0 ? Only(earlier) : 0;
    task.under_way = index == 0 && Below(6) == 0;
    problem.tasks.push_back(task);
  }
  return problem;
}

void ForEachSchedule(const Problem& problem, TaskSet tasks, int deadline,
                     const std::function<void(const Schedule&)>& visit) {
  Extend(problem, tasks, deadline, {}, visit);
}

std::optional<int> LeastStartSum(const Problem& problem, TaskSet tasks, int deadline) {
  std::optional<int> least;
  ForEachSchedule(problem, tasks, deadline, [&](const Schedule& schedule) {
    least = std::min(least.value_or(schedule.start_sum), schedule.start_sum);
  });
  return least;
}

TaskSet ClosureOf(const Problem& problem, TaskSet tasks) {
  for (auto index = std::ssize(problem.tasks) - 1; index >= 0; --index) {
    if (Has(tasks, static_cast<int>(index))) tasks |= problem.tasks[index].after;
  }
  return tasks;
}

}  // namespace kept::departure
