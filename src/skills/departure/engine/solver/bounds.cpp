#include "departure/engine/solver/bounds.h"

#include <algorithm>
#include <span>

namespace kept::departure {
namespace {

int LaneStartSum(const Model& model, TaskSet lane, const Times& heads) {
  Times to_go;
  for (const int task : Each(lane)) to_go[task] = static_cast<std::uint8_t>(model.minutes(task));
  int sum = 0;
  for (int now = 0; lane != 0;) {
    int running = -1;
    int next_arrival = Model::kNever * kMaxTasks;
    for (const int task : Each(lane)) {
      if (heads[task] > now) {
        next_arrival = std::min<int>(next_arrival, heads[task]);
      } else if (running < 0 || to_go[task] < to_go[running]) {
        running = task;
      }
    }
    if (running >= 0 && now + to_go[running] <= next_arrival) {
      now += to_go[running];
      sum += now - model.minutes(running);
      lane &= ~Only(running);
      continue;
    }
    if (running >= 0) to_go[running] -= next_arrival - now;
    now = next_arrival;
  }
  return sum;
}

}  // namespace

std::optional<Times> DueTimes(const Model& model, TaskSet tasks, int deadline) {
  Times due{};
  for (TaskSet left = tasks; left != 0;) {
    const int task = kMaxTasks - 1 - std::countl_zero(left);
    left &= ~Only(task);
    int by = deadline;
    int lane_end = 0;
    int lane_minutes = 0;
    for (const int later : Each(model.descendants(task) & tasks)) {
      by = std::min(by, due[later] - model.minutes(later));
      if (!Has(model.lane_of(task), later)) continue;
      lane_end = std::max<int>(lane_end, due[later]);
      lane_minutes += model.minutes(later);
    }
    by = model.LatestEnd(task, lane_minutes > 0 ? std::min(by, lane_end - lane_minutes) : by);
    if (by < 0) return std::nullopt;
    due[task] = static_cast<std::uint8_t>(by);
  }
  return due;
}

bool RaiseHeads(const Model& model, TaskSet left, const Times& due, Times& heads) {
  for (const int task : Each(left)) {
    int head = heads[task];
    int lane_start = Model::kNever;
    int lane_minutes = 0;
    for (const int earlier : Each(model.ancestors(task) & left)) {
      head = std::max(head, heads[earlier] + model.minutes(earlier));
      if (!Has(model.lane_of(task), earlier)) continue;
      lane_start = std::min<int>(lane_start, heads[earlier]);
      lane_minutes += model.minutes(earlier);
    }
    if (lane_minutes > 0) head = std::max(head, lane_start + lane_minutes);
    head = model.EarliestStart(task, head);
    if (head + model.minutes(task) > due[task]) return false;
    heads[task] = static_cast<std::uint8_t>(head);
  }
  return true;
}

LoadBound::LoadBound(const Model& model, TaskSet tasks, const Times& due)
    : model_(model), due_(due) {
  by_due_.reserve(std::size_t{2} * kMaxTasks);
  for (int resource = 0; resource < model.resource_count(); ++resource) {
    for (const int task : Each(model.users(resource) & tasks)) by_due_.push_back(task);
    std::ranges::sort(std::span(by_due_).subspan(first_[resource]), {},
                      [&](int task) { return due[task] * kMaxTasks + task; });
    first_[resource + 1] = static_cast<std::uint16_t>(by_due_.size());
  }
}

bool LoadBound::Holds(TaskSet left, const Times& heads) const {
  struct Need {
    int from;  // in free minutes, as is `by`, so that blocks need no further thought
    int by;
    int minutes;
  };
  std::array<Need, kMaxTasks> needs;
  for (int resource = 0; resource < model_.resource_count(); ++resource) {
    std::size_t count = 0;
    for (int i = first_[resource]; i < first_[resource + 1]; ++i) {
      const int task = by_due_[i];
      if (!Has(left, task)) continue;
      needs[count++] = {model_.FreeBefore(resource, heads[task]),
                        model_.FreeBefore(resource, due_[task]), model_.minutes(task)};
    }
    std::bitset<kHorizon + 1> tried;
    for (const Need& first : std::span(needs).first(count)) {
      if (tried[first.from]) continue;
      tried[first.from] = true;
      int end = first.from;
      for (const Need& need : std::span(needs).first(count)) {
        if (need.from < first.from) continue;
        end += need.minutes;
        if (end > need.by) return false;
      }
    }
  }
  return true;
}

int ShortestRemainingTimeBound(const Model& model, TaskSet left, const Times& heads) {
  int sum = 0;
  for (const TaskSet lane : model.lanes()) sum += LaneStartSum(model, lane & left, heads);
  return sum;
}

}  // namespace kept::departure
