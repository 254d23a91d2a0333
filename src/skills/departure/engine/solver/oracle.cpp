#include "departure/engine/solver/oracle.h"

#include <ranges>

namespace kept::departure {
namespace {

constexpr std::size_t kRecentSuccesses = 64;
constexpr std::int64_t kFailuresPerNode = 500;
// A failure that the first bounds show is as quick to find again as to look up.
constexpr std::int64_t kTrivialNodes = 2;

Schedule PartOf(const Model& model, const Schedule& whole, TaskSet tasks) {
  Schedule part{.tasks = tasks, .starts = whole.starts};
  for (const int task : Each(tasks)) {
    part.finish = std::max(part.finish, part.starts[task] + model.minutes(task));
    part.start_sum += part.starts[task];
  }
  return part;
}

}  // namespace

Fit Oracle::Fits(TaskSet tasks, int deadline, const Share& share, Schedule& found) {
  share.Spend(1 + std::ssize(failures_) / kFailuresPerNode);
  for (const Failure& failure : failures_) {
    if (Covers(tasks, failure.tasks) && deadline <= failure.deadline) return Fit::kNo;
  }
  for (const Schedule& known :
       successes_ | std::views::reverse | std::views::take(kRecentSuccesses)) {
    if (Covers(known.tasks, tasks) && known.finish <= deadline) {
      found = PartOf(model_, known, tasks);
      return Fit::kYes;
    }
  }
  const std::int64_t before = share.left();
  const Fit fit = search_.FindAny(tasks, deadline, share, found);
  if (fit == Fit::kYes) successes_.push_back(found);
  if (fit == Fit::kNo && before - share.left() > kTrivialNodes) {
    failures_.push_back({tasks, deadline});
  }
  return fit;
}

bool Oracle::Hasten(TaskSet tasks, const Share& share, Schedule& best) {
  Fit fit = Fit::kYes;
  while (fit == Fit::kYes) fit = Fits(tasks, best.finish - 1, share, best);
  return fit == Fit::kNo;
}

}  // namespace kept::departure
