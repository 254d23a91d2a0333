#include "departure/engine/solver/solver.h"

#include <functional>
#include <limits>
#include <ranges>

#include "departure/engine/solver/oracle.h"

namespace kept::departure {
namespace {

// A level is tried again with ever longer searches, so that one hard question cannot take the
// whole budget while easy ones would have improved the plan.
constexpr std::array<std::int64_t, 4> kSearchLengths = {500, 5'000, 50'000,
                                                        std::numeric_limits<std::int64_t>::max()};

bool WithGrowingSearches(const Share& share, const std::function<bool(std::int64_t)>& attempt) {
  return std::ranges::any_of(
      kSearchLengths, [&](std::int64_t length) { return !share.IsSpent() && attempt(length); });
}

Share PartOf(const Share& share, int percent) { return share.AtMost(share.left() * percent / 100); }

class Solver {
 public:
  Solver(const Problem& problem, Budget& budget) : model_(problem), whole_(budget) {}

  Solution Solve() {
    const Fit fit = FitRequired();
    if (fit == Fit::kUnknown) return {};
    return fit == Fit::kYes ? Optimise() : Explain();
  }

  Fit FitRequired() { return oracle_.Fits(model_.required(), window(), whole_, best_); }

  Soonest FindSoonest(const Share& share) {
    Schedule schedule;
    const Fit fit = oracle_.Fits(model_.required(), kHorizon, share, schedule);
    if (fit != Fit::kYes) return {.proved = fit == Fit::kNo};
    const bool proved = oracle_.Hasten(model_.required(), share, schedule);
    return {schedule, proved};
  }

  const Share& whole() const { return whole_; }

 private:
  // One pass over the choices of optional tasks.
  struct Pass {
    const Share& share;
    std::int64_t search_length;
    std::function<int()> least_priority;
    std::function<int()> deadline;
    // Given each choice that may fit and is worth enough. False if it left a question open.
    std::function<bool(TaskSet, const Share&)> visit;
  };

  int window() const { return model_.problem().window; }

  Solution Optimise() {
    for (const int task : Each(model_.all() & ~model_.required())) {
      if (model_.task(task).priority > 0) extras_.push_back(task);
    }
    std::ranges::stable_sort(extras_, std::greater(),
                             [this](int task) { return model_.task(task).priority; });
    const std::array proved = {MaximisePriority(PartOf(whole_, 50)),
                               MinimiseFinish(PartOf(whole_, 60)),
                               MinimiseStarts(Ties::kAny, whole_)};
    if (model_.problem().planned_before != 0) MinimiseStarts(Ties::kKeepOrder, whole_);
    const auto levels = static_cast<int>(std::ranges::find(proved, false) - proved.begin());
    return {.status = levels == std::ssize(proved) ? Status::kOptimal : Status::kFeasible,
            .schedule = best_,
            .priority = model_.PriorityOf(best_.tasks),
            .levels_proved = levels};
  }

  bool MaximisePriority(const Share& share) {
    return extras_.empty() || WithGrowingSearches(share, [&](std::int64_t length) {
             return Choose({share, length, [this] { return model_.PriorityOf(best_.tasks) + 1; },
                            [this] { return window(); },
                            [this](TaskSet tasks, const Share& part) {
                              return oracle_.Fits(tasks, window(), part, best_) != Fit::kUnknown;
                            }});
           });
  }

  bool MinimiseFinish(const Share& share) {
    return WithGrowingSearches(share, [&](std::int64_t length) {
      return Choose({share, length, [this] { return model_.PriorityOf(best_.tasks); },
                     [this] { return best_.finish - 1; },
                     [this](TaskSet tasks, const Share& part) {
                       return oracle_.Hasten(tasks, part, best_);
                     }});
    });
  }

  bool MinimiseStarts(Ties ties, const Share& share) {
    std::vector<TaskSet> settled;
    const auto improve = [&](TaskSet tasks, const Share& part) {
      if (std::ranges::count(settled, tasks) > 0) return true;
      const bool proved = search_.Improve(tasks, ties, part, best_);
      if (proved) settled.push_back(tasks);
      return proved;
    };
    // A good plan first, so that the other choices have something to beat.
    improve(best_.tasks, PartOf(share, 10));
    return WithGrowingSearches(share, [&](std::int64_t length) {
      return Choose({share, length, [this] { return model_.PriorityOf(best_.tasks); },
                     [this] { return best_.finish; }, improve});
    });
  }

  // True when no question was left open.
  bool Choose(const Pass& pass) { return Choose(pass, 0, model_.required(), 0); }

  // Decides the extras from `next` on, most valuable first. A choice that fails is never added to.
  bool Choose(const Pass& pass, std::size_t next, TaskSet chosen, TaskSet refused) {
    TaskSet most = chosen;
    for (const int task : std::span(extras_).subspan(next)) {
      if ((model_.ancestors(task) & refused) == 0) most |= Only(task) | model_.ancestors(task);
    }
    if (model_.PriorityOf(most) < pass.least_priority()) return true;
    if (pass.share.IsSpent()) return false;
    pass.share.Spend(1);
    if (most == chosen) return pass.visit(chosen, pass.share.AtMost(pass.search_length));
    const int task = extras_[next];
    if (Has(chosen, task) || !Has(most, task)) return Choose(pass, next + 1, chosen, refused);

    const TaskSet with = chosen | Only(task) | model_.ancestors(task);
    const Fit fit = oracle_.Fits(with, pass.deadline(), pass.share.AtMost(pass.search_length));
    const bool settled = fit == Fit::kYes ? Choose(pass, next + 1, with, refused) : fit == Fit::kNo;
    return Choose(pass, next + 1, chosen, refused | Only(task)) && settled;
  }

  Solution Explain() {
    Solution solution{.status = Status::kInfeasible, .soonest = FindSoonest(PartOf(whole_, 50))};
    for (const int task : Each(model_.required())) {
      if (!model_.task(task).optional || model_.task(task).under_way)
        solution.conflict |= Only(task);
    }
    TaskSet needed = 0;
    solution.conflict_is_minimal = WithGrowingSearches(whole_, [&](std::int64_t length) {
      Shrink(solution.conflict, needed, length);
      return solution.conflict == needed;
    });
    return solution;
  }

  // Drops each task without which the rest still cannot fit; the last first, as it brings in most.
  void Shrink(TaskSet& conflict, TaskSet& needed, std::int64_t search_length) {
    for (int task = kMaxTasks - 1; task >= 0; --task) {
      if (!Has(conflict & ~needed, task)) continue;
      const TaskSet rest = model_.WithPrerequisites(conflict & ~Only(task));
      const Fit fit =
          Has(rest, task) ? Fit::kNo : oracle_.Fits(rest, window(), whole_.AtMost(search_length));
      if (fit == Fit::kNo) conflict &= ~Only(task);
      if (fit == Fit::kYes) needed |= Only(task);
    }
  }

  const Model model_;
  const Share whole_;
  Search search_{model_};
  Oracle oracle_{model_, search_};
  std::vector<int> extras_;  // optional tasks that are worth something
  Schedule best_;
};

}  // namespace

Solution Solve(const Problem& problem, Budget& budget) { return Solver(problem, budget).Solve(); }

bool IsShownToFit(const Problem& problem, Budget& budget) {
  return Solver(problem, budget).FitRequired() == Fit::kYes;
}

Soonest FindSoonest(const Problem& problem, Budget& budget) {
  Solver solver(problem, budget);
  return solver.FindSoonest(solver.whole());
}

}  // namespace kept::departure
