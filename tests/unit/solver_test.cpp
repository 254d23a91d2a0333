// The solver against exhaustive search, and each of its bounds alone.

#include "departure/engine/solver/solver.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "departure/engine/solver/bounds.h"
#include "departure/engine/solver/memo.h"
#include "departure/engine/solver/priced_bound.h"
#include "small_problems.h"

namespace kept::departure {
namespace {

using Score = std::array<int, 4>;

Budget Ample() { return {std::chrono::minutes(1), 1}; }

// Less is better: priority, finish, sum of starts, and changes from the old plan.
Score ScoreOf(const Problem& problem, const Schedule& schedule) {
  Score score = {0, schedule.finish, schedule.start_sum, 0};
  if (problem.planned_before != 0)
    score[3] = std::popcount(schedule.tasks ^ problem.planned_before);
  for (const int index : Each(schedule.tasks)) {
    const Task& task = problem.tasks[index];
    score[0] -= task.optional ? task.priority : 0;
    for (const int other : Each(task.came_after & schedule.tasks)) {
      score[3] += schedule.starts[other] > schedule.starts[index] ? 1 : 0;
    }
  }
  return score;
}

TaskSet MandatoryOf(const Problem& problem) {
  TaskSet mandatory = 0;
  for (const int index : Each(AllOf(problem))) {
    if (!problem.tasks[index].optional || problem.tasks[index].under_way) mandatory |= Only(index);
  }
  return mandatory;
}

std::optional<Score> BestScore(const Problem& problem) {
  std::optional<Score> best;
  for (TaskSet tasks = 0; tasks <= AllOf(problem); ++tasks) {
    if (!Covers(tasks, MandatoryOf(problem))) continue;
    ForEachSchedule(problem, tasks, problem.window, [&](const Schedule& schedule) {
      best = std::min(best.value_or(ScoreOf(problem, schedule)), ScoreOf(problem, schedule));
    });
  }
  return best;
}

TEST(Solver, AgreesWithExhaustiveSearch) {
  EXPECT_TRUE(rc::check([] {
    const Problem problem = SmallProblem();
    Budget budget = Ample();
    const Solution solution = Solve(problem, budget);
    const auto best = BestScore(problem);
    RC_ASSERT(solution.status == (best ? Status::kOptimal : Status::kInfeasible));
    if (best) RC_ASSERT(ScoreOf(problem, solution.schedule) == *best);
  }));
}

TEST(Solver, KeepsTheOldOrderAmongEquallyGoodPlans) {
  EXPECT_TRUE(rc::check([] {
    Problem problem = SmallProblem();
    const auto rank =
        *rc::gen::container<std::vector<int>>(problem.tasks.size(), rc::gen::arbitrary<int>());
    problem.window += 10;
    problem.planned_before = AllOf(problem);
    for (const int index : Each(AllOf(problem))) {
      Task& task = problem.tasks[index];
      task.minutes = 2 + task.minutes % 2;
      task.priority += 1;
      for (const int other : Each(AllOf(problem))) {
        if (rank[other] < rank[index] && (task.uses & problem.tasks[other].uses) != 0)
          task.came_after |= Only(other);
      }
    }
    Budget budget = Ample();
    const Solution solution = Solve(problem, budget);
    if (const auto best = BestScore(problem))
      RC_ASSERT(ScoreOf(problem, solution.schedule) == *best);
  }));
}

TEST(Solver, GivesAMinimalConflictAndTheEarliestDeparture) {
  EXPECT_TRUE(rc::check([] {
    Problem problem = SmallProblem();
    problem.window /= 2;
    Budget budget = Ample();
    const Solution solution = Solve(problem, budget);
    RC_PRE(solution.status == Status::kInfeasible);
    const auto fits = [&](TaskSet tasks, int deadline) {
      return LeastStartSum(problem, ClosureOf(problem, tasks), deadline).has_value();
    };
    RC_ASSERT(solution.conflict_is_minimal && Covers(MandatoryOf(problem), solution.conflict));
    RC_ASSERT(!fits(solution.conflict, problem.window));
    for (const int task : Each(solution.conflict))
      RC_ASSERT(fits(solution.conflict & ~Only(task), problem.window));
    RC_ASSERT(solution.soonest.proved);
    const int finish = solution.soonest.schedule ? solution.soonest.schedule->finish : kHorizon + 1;
    RC_ASSERT(!fits(MandatoryOf(problem), finish - 1));
    RC_ASSERT(finish > kHorizon || fits(MandatoryOf(problem), finish));
  }));
}

TEST(Solver, ClaimsOnlyWhatIsTrueWhenItsBudgetRunsOut) {
  EXPECT_TRUE(rc::check([] {
    const Problem problem = SmallProblem();
    Budget budget(std::chrono::microseconds(*rc::gen::inRange(0, 25)), 1);
    const Solution solution = Solve(problem, budget);
    const auto best = BestScore(problem);
    if (solution.status == Status::kUnknown) return;
    RC_ASSERT((solution.status != Status::kInfeasible) == best.has_value());
    for (int level = 0; level < solution.levels_proved; ++level) {
      RC_ASSERT(ScoreOf(problem, solution.schedule)[level] == (*best)[level]);
    }
  }));
}

TEST(Bounds, NoneRulesOutASchedule) {
  EXPECT_TRUE(rc::check([] {
    const Problem problem = SmallProblem();
    const Model model(problem);
    const auto least = LeastStartSum(problem, model.all(), problem.window);
    RC_PRE(least.has_value());
    const Times due = DueTimes(model, model.all(), problem.window).value();
    Times heads{};
    RC_ASSERT(RaiseHeads(model, model.all(), due, heads));
    bool within = true;
    ForEachSchedule(problem, model.all(), problem.window, [&](const Schedule& schedule) {
      for (const int task : Each(model.all())) {
        within &= schedule.starts[task] >= heads[task] &&
                  schedule.starts[task] + model.minutes(task) <= due[task];
      }
    });
    RC_ASSERT(within);
    RC_ASSERT(LoadBound(model, model.all(), due).Holds(model.all(), heads));
    RC_ASSERT(ShortestRemainingTimeBound(model, model.all(), heads) <= *least);
    PricedBound priced(model, model.all(), heads, due);
    Budget budget = Ample();
    priced.Tune(*least + 5, Share(budget));
    RC_ASSERT(priced.Bound(model.all(), heads) <= *least);
  }));
}

// Two people who each wash (resource 2) and then dress.
Problem TwoWashes() {
  return {.tasks = {{6, 0b101}, {4, 0b001, 0b0001}, {6, 0b110}, {4, 0b010, 0b0100}},
          .blocked = std::vector<std::bitset<kHorizon>>(3)};
}

TEST(TailBound, LeavesRoomForWhatFollowsAndStepsBackOverBlocks) {
  Problem problem = TwoWashes();
  problem.blocked[2][15] = true;
  const Model model(problem);
  const Times due = DueTimes(model, model.all(), 20).value();
  EXPECT_EQ(due[1], 20);
  EXPECT_EQ(due[0], 15);
  EXPECT_FALSE(DueTimes(model, model.all(), 9));
}

TEST(HeadBound, WaitsForPrerequisitesAndBlocks) {
  Problem problem = TwoWashes();
  problem.blocked[2][2] = true;
  const Model model(problem);
  Times heads{};
  EXPECT_TRUE(RaiseHeads(model, model.all(), DueTimes(model, model.all(), 30).value(), heads));
  EXPECT_EQ(heads[0], 3);
  EXPECT_EQ(heads[1], 9);
}

TEST(LoadBound, SeesAnOverfullBathroomThatNoChainShows) {
  const Problem problem = TwoWashes();
  const Model model(problem);
  for (const int deadline : {15, 16}) {
    const Times due = DueTimes(model, model.all(), deadline).value();
    Times heads{};
    ASSERT_TRUE(RaiseHeads(model, model.all(), due, heads));
    EXPECT_EQ(LoadBound(model, model.all(), due).Holds(model.all(), heads), deadline == 16);
  }
}

TEST(ShortestRemainingTimeBound, IsExactForOnePersonsUnorderedTasks) {
  const Problem problem{.tasks = {{5, 1}, {1, 1}, {3, 1}}, .blocked = {{}}};
  EXPECT_EQ(ShortestRemainingTimeBound(Model(problem), 0b111, {}), 0 + 1 + 4);
}

TEST(PricedBound, SeesTheQueueThatShortestRemainingTimeCannot) {
  const Problem problem = TwoWashes();
  const Model model(problem);
  const Times due = DueTimes(model, model.all(), 30).value();
  Times heads{};
  RaiseHeads(model, model.all(), due, heads);
  PricedBound priced(model, model.all(), heads, due);
  Budget budget = Ample();
  priced.Tune(24, Share(budget));
  EXPECT_EQ(ShortestRemainingTimeBound(model, model.all(), heads), 12);
  EXPECT_EQ(priced.Bound(model.all(), heads), 24);
}

TEST(Memo, ABoundHoldsOnlyForTheSameTasksNoEarlierAndWithNoMoreTime) {
  Memo memo;
  for (TaskSet other = 4; other < 2000; ++other) memo.Remember(other, {}, 20, 1);
  memo.Remember(0b11, {3, 5}, 20, 7);
  for (TaskSet other = 2000; other < 20'000; ++other) memo.Remember(other, {}, 20, 1);
  EXPECT_EQ(memo.Bound(0b11, {3, 6}, 19, 100), 7);
  EXPECT_EQ(memo.Bound(0b11, {2, 9}, 20, 100), 0);
  EXPECT_EQ(memo.Bound(0b11, {3, 5}, 21, 100), 0);
  EXPECT_EQ(memo.Bound(0b01, {3, 5}, 20, 100), 0);
}

}  // namespace
}  // namespace kept::departure
