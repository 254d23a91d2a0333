#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <stop_token>

namespace kept::departure {

// How much searching is allowed. It is counted in nodes, so that the same input gives the same
// plan; the clock only stops a machine that is slower than the count assumes.
class Budget {
 public:
  Budget(std::chrono::duration<double> limit, std::size_t task_count, std::stop_token stop = {})
      : nodes_(static_cast<std::int64_t>(limit.count() * kTaskVisitsPerSecond /
                                         static_cast<double>(task_count + kVisitsPerNode))),
        backstop_(Clock::now() + std::chrono::duration_cast<Clock::duration>(limit)),
        stop_(std::move(stop)) {}

  std::int64_t spent() const { return spent_; }
  std::int64_t left() const {
    return out_of_time_ ? 0 : std::max<std::int64_t>(nodes_ - spent_, 0);
  }

  void Spend(std::int64_t nodes) {
    spent_ += nodes;
    if (spent_ < next_look_) return;
    next_look_ = spent_ + kNodesBetweenLooks;
    out_of_time_ = Clock::now() >= backstop_ || stop_.stop_requested();
  }

 private:
  using Clock = std::chrono::steady_clock;

  // A node costs a fixed part, and a visit to each task.
  static constexpr double kTaskVisitsPerSecond = 40e6;
  static constexpr std::size_t kVisitsPerNode = 8;
  static constexpr std::int64_t kNodesBetweenLooks = 128;

  std::int64_t nodes_;
  Clock::time_point backstop_;
  std::stop_token stop_;
  std::int64_t spent_ = 0;
  std::int64_t next_look_ = kNodesBetweenLooks;
  bool out_of_time_ = false;
};

// A part of a budget, for one search or one level of the objective.
class Share {
 public:
  Share(Budget& budget, std::int64_t nodes) : budget_(&budget), end_(budget.spent() + nodes) {}
  explicit Share(Budget& budget) : Share(budget, budget.left()) {}

  std::int64_t left() const { return std::min(budget_->left(), end_ - budget_->spent()); }
  bool IsSpent() const { return left() <= 0; }
  void Spend(std::int64_t nodes) const { budget_->Spend(nodes); }
  Share AtMost(std::int64_t nodes) const { return {*budget_, std::min(nodes, left())}; }

 private:
  Budget* budget_;
  std::int64_t end_;
};

}  // namespace kept::departure
