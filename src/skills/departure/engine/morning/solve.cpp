#include "departure/engine/morning/solve.h"

#include <cmath>

#include "core/error.h"
#include "departure/engine/morning/checker.h"
#include "departure/engine/morning/crux.h"

namespace kept::departure {
namespace {

Budget BudgetFor(const Morning& morning, const Effort& effort) {
  return {effort.limit, morning.tasks.size(), effort.stop};
}

void AddPlan(const Morning& morning, const Compiled& compiled, const Solution& solution,
             SolveResult& result) {
  const Schedule& schedule = solution.schedule;
  for (int index = 0; index < std::ssize(compiled.source); ++index) {
    const MorningTask& task = morning.tasks[compiled.source[index]];
    if (!Has(schedule.tasks, index)) {
      result.left_out->push_back(*task.id);
      continue;
    }
    const Minute start = morning.now + schedule.starts[index];
    result.schedule->push_back({*task.id, morning.zone.Format(start),
                                morning.zone.Format(start + *task.minutes), start - morning.now,
                                *task.minutes});
  }
  std::ranges::sort(*result.schedule, {},
                    [](const Slot& slot) { return std::tie(*slot.offset, *slot.task); });
  result.priority = solution.priority;
  result.finish = morning.zone.Format(morning.now + schedule.finish);
  result.start_sum = schedule.start_sum;
  for (int level = 0; level < solution.levels_proved; ++level) {
    result.proved->push_back(static_cast<Level>(level));
  }
  if (const auto fault = FaultIn(morning, result)) {
    throw Error(Fault::kFailed,
                "Kept made a plan that fails its own check, so it is not shown: {}.", *fault);
  }
}

void AddConflict(const Morning& morning, const Compiled& compiled, const Solution& solution,
                 SolveResult& result) {
  if (solution.soonest.proved && solution.soonest.schedule) {
    result.earliest_departure =
        morning.zone.Format(morning.now + solution.soonest.schedule->finish);
  }
  for (const int index : Each(solution.conflict)) {
    result.conflict->push_back(*morning.tasks[compiled.source[index]].id);
  }
  result.conflict_is_minimal = solution.conflict_is_minimal;
  result.crux = CruxOf(morning, compiled, solution.conflict);
}

}  // namespace

SolveResult SolveMorning(const Morning& morning, const Effort& effort, const Slots& previous) {
  const auto began = std::chrono::steady_clock::now();
  Budget budget = BudgetFor(morning, effort);
  const Compiled compiled = Compile(morning, previous);
  const Solution solution = Solve(compiled.problem, budget);
  SolveResult result{.id = morning.id, .status = solution.status};
  if (result.HasPlan()) AddPlan(morning, compiled, solution, result);
  if (solution.status == Status::kInfeasible) AddConflict(morning, compiled, solution, result);
  const std::chrono::duration<double, std::micro> took = std::chrono::steady_clock::now() - began;
  result.solve_ms = std::ceil(took.count()) / 1000;
  return result;
}

bool IsShownToFit(const Morning& morning, const Effort& effort) {
  Budget budget = BudgetFor(morning, effort);
  return IsShownToFit(Compile(morning).problem, budget);
}

std::optional<Minute> SoonestFinish(const Morning& morning, const Effort& effort) {
  Budget budget = BudgetFor(morning, effort);
  const Soonest soonest = FindSoonest(Compile(morning).problem, budget);
  if (!soonest.schedule) return std::nullopt;
  return morning.now + soonest.schedule->finish;
}

std::vector<Exit> PutBackDepartures(Morning& morning, const Effort& effort) {
  constexpr int kSteps = 8;
  Morning trial = morning;
  trial.deadline = morning.now + kHorizon;
  trial.early.clear();
  std::vector<Exit> moved;
  for (Exit& exit : morning.early) {
    trial.early.push_back(exit);
    if (IsShownToFit(trial, effort.Times(1.0 / kSteps))) continue;
    Minute fits = trial.deadline;
    for (Minute fails = std::max(exit.at, morning.now); fits - fails > 1;) {
      trial.early.back().at = fails + (fits - fails) / 2;
      (IsShownToFit(trial, effort.Times(1.0 / kSteps)) ? fits : fails) = trial.early.back().at;
    }
    exit.at = trial.early.back().at = fits;
    moved.push_back(exit);
  }
  return moved;
}

std::optional<Minute> LatestStart(Morning morning, const Effort& effort) {
  // Starting sooner never hurts, so the answer can be bisected.
  constexpr int kSteps = 8;
  const Minute first = morning.deadline - kHorizon;
  Minute fits = first - 1;
  for (Minute fails = morning.deadline + 1; fails - fits > 1;) {
    morning.now = fits + (fails - fits) / 2;
    (IsShownToFit(morning, effort.Times(1.0 / kSteps)) ? fits : fails) = morning.now;
  }
  if (fits < first) return std::nullopt;
  return fits;
}

}  // namespace kept::departure
