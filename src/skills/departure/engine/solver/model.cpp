#include "departure/engine/solver/model.h"

namespace kept::departure {

Model::Model(const Problem& problem) : problem_(problem) {
  for (int index = 0; index < std::ssize(problem.tasks); ++index) {
    const Task& each = task(index);
    all_ |= Only(index);
    minutes_[index] = static_cast<std::uint8_t>(each.minutes);
    for (const int resource : Each(each.uses)) users_[resource] |= Only(index);
    ancestors_[index] = WithPrerequisites(each.after);
    for (const int ancestor : Each(ancestors_[index])) descendants_[ancestor] |= Only(index);
    if (!each.optional || each.under_way) required_ |= Only(index) | ancestors_[index];
  }
  for (const int index : Each(all_)) {
    rivals_[index] = Only(index);
    for (const int resource : Each(task(index).uses)) rivals_[index] |= users_[resource];
  }
  TabulateBlocks();
  ChooseLanes();
}

TaskSet Model::WithPrerequisites(TaskSet tasks) const {
  for (const int index : Each(tasks)) tasks |= ancestors_[index];
  return tasks;
}

int Model::PriorityOf(TaskSet tasks) const {
  int priority = 0;
  for (const int index : Each(tasks)) priority += task(index).optional ? task(index).priority : 0;
  return priority;
}

int Model::LatestEnd(int task, int by) const {
  int start = by - minutes(task);
  while (start >= 0 && EarliestStart(task, start) != start) --start;
  return start < 0 ? -1 : start + minutes(task);
}

void Model::TabulateBlocks() {
  free_before_.resize(problem_.blocked.size());
  for (std::size_t resource = 0; resource < free_before_.size(); ++resource) {
    for (int minute = 0, free = 0; minute < kHorizon; ++minute) {
      free += problem_.blocked[resource][minute] ? 0 : 1;
      free_before_[resource][minute + 1] = static_cast<std::uint8_t>(free);
    }
  }
  earliest_start_.resize(problem_.tasks.size());
  for (const int index : Each(all_)) {
    std::bitset<kHorizon> blocked;
    for (const int resource : Each(task(index).uses)) blocked |= problem_.blocked[resource];
    ByMinute& earliest = earliest_start_[index];
    earliest[kHorizon] = kNever;
    for (int minute = kHorizon - 1, clear = 0, start = kNever; minute >= 0; --minute) {
      clear = blocked[minute] ? 0 : clear + 1;
      if (clear >= minutes(index) && (minute == 0 || !task(index).under_way)) start = minute;
      earliest[minute] = static_cast<std::uint8_t>(start);
    }
  }
}

// A person's tasks depend on each other and a bathroom's do not, which is how they are told apart.
void Model::ChooseLanes() {
  for (TaskSet left = all_; left != 0; left &= ~lanes_.back()) {
    TaskSet best = Only(*Each(left));
    int best_score = 0;
    for (int resource = 0; resource < resource_count(); ++resource) {
      const TaskSet lane = users_[resource] & left;
      int links = 0;
      for (const int index : Each(lane)) links += std::popcount(ancestors_[index] & lane);
      const int score = lane == 0 ? 0 : links * 1024 / std::popcount(lane) + std::popcount(lane);
      if (score > best_score) {
        best = lane;
        best_score = score;
      }
    }
    lanes_.push_back(best);
    for (const int index : Each(best)) lane_of_[index] = best;
  }
}

}  // namespace kept::departure
