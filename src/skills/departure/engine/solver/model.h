#pragma once

#include "departure/engine/solver/problem.h"

namespace kept::departure {

// A problem, with the tables that the search looks things up in. The problem must outlive it.
class Model {
 public:
  // What EarliestStart gives for a task that cannot fit before the horizon.
  static constexpr int kNever = 255;

  explicit Model(const Problem& problem);

  const Problem& problem() const { return problem_; }
  const Task& task(int index) const { return problem_.tasks[index]; }
  int minutes(int task) const { return minutes_[task]; }
  int resource_count() const { return static_cast<int>(problem_.blocked.size()); }

  TaskSet all() const { return all_; }
  // Those that are not optional, with their prerequisites.
  TaskSet required() const { return required_; }
  TaskSet users(int resource) const { return users_[resource]; }
  // Those that share a resource with it, and itself.
  TaskSet rivals(int task) const { return rivals_[task]; }
  TaskSet ancestors(int task) const { return ancestors_[task]; }
  TaskSet descendants(int task) const { return descendants_[task]; }
  // The tasks, split so that each part runs one at a time. Usually a part is one person's.
  const std::vector<TaskSet>& lanes() const { return lanes_; }
  TaskSet lane_of(int task) const { return lane_of_[task]; }

  TaskSet WithPrerequisites(TaskSet tasks) const;
  int PriorityOf(TaskSet tasks) const;

  // The first minute from `from` at which the task can run without meeting a block.
  int EarliestStart(int task, int from) const {
    return from > kHorizon ? kNever : earliest_start_[task][from];
  }
  // The last minute up to `by` at which it can end; negative if there is none.
  int LatestEnd(int task, int by) const;
  // How many of the minutes before `minute` are not blocked.
  int FreeBefore(int resource, int minute) const { return free_before_[resource][minute]; }

 private:
  using ByMinute = std::array<std::uint8_t, kHorizon + 1>;

  void TabulateBlocks();
  void ChooseLanes();

  const Problem& problem_;
  TaskSet all_ = 0;
  TaskSet required_ = 0;
  Times minutes_{};
  std::array<TaskSet, kMaxResources> users_{};
  std::array<TaskSet, kMaxTasks> rivals_{};
  std::array<TaskSet, kMaxTasks> ancestors_{};
  std::array<TaskSet, kMaxTasks> descendants_{};
  std::array<TaskSet, kMaxTasks> lane_of_{};
  std::vector<TaskSet> lanes_;
  std::vector<ByMinute> earliest_start_;
  std::vector<ByMinute> free_before_;
};

}  // namespace kept::departure
