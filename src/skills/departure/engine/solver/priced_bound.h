#pragma once

#include "departure/engine/solver/budget.h"
#include "departure/engine/solver/model.h"

namespace kept::departure {

// The priced bound on the sum of starts, a Lagrangian relaxation. Each lane is scheduled alone and
// exactly, but pays for every minute of a resource that it shares with another lane. A real
// schedule buys each minute at most once, so the lanes' costs less all the prices is a lower bound,
// whatever the prices are. Unlike the shortest-remaining-time bound, it sees the bathroom's queue.
class PricedBound {
 public:
  // What Bound gives when the tasks cannot fit.
  static constexpr int kImpossible = 1 << 15;

  // `heads` and `due` are those of all the `tasks`, before any is placed.
  PricedBound(const Model& model, TaskSet tasks, const Times& heads, const Times& due);

  // Raises the prices of minutes that lanes compete for, until the bound for all the tasks stops
  // rising or reaches `target`.
  void Tune(int target, const Share& share);

  int Bound(TaskSet left, const Times& heads) const;

 private:
  struct Move {
    int task;
    std::size_t to_state;
  };
  // A state is the set of the lane's tasks that are left. State 0 is none, and the last is all.
  struct Lane {
    std::vector<int> tasks;
    std::vector<std::uint16_t> state_of;   // by subset of `tasks`
    std::vector<std::vector<Move>> moves;  // by state: the tasks that can go next
    std::vector<int> cost;                 // by state, then by the minute that the lane is free
  };

  void AddLane(std::vector<int> tasks);
  // Returns the work done, in table cells.
  std::int64_t Tabulate(const std::vector<double>& prices);
  void TabulateLane(Lane& lane) const;
  // By resource and minute, how many lanes want it in their cheapest schedules.
  std::vector<int> Demand() const;
  std::int64_t ScaledBound(TaskSet left, const Times& heads) const;
  std::size_t Cell(std::size_t row, int minute) const { return row * width_ + minute; }

  const Model& model_;
  const TaskSet tasks_;
  const Times heads_;
  const Times due_;
  const int end_;
  const std::size_t width_ = end_ + 1;
  std::vector<Lane> lanes_;
  ResourceSet shared_ = 0;
  std::vector<int> price_from_;  // by resource and minute: the sum of the prices from then on
  std::vector<int> start_cost_;  // by task and minute
};

}  // namespace kept::departure
