#include "departure/engine/solver/priced_bound.h"

#include <cmath>
#include <span>

namespace kept::departure {
namespace {

// Costs are in 64ths of a minute, so that the bound is exact integer arithmetic.
constexpr int kScale = 64;
constexpr int kInfinite = 1 << 29;
constexpr double kMaxPrice = 500;
// A lane's table doubles with each task, so a longer one is cut into parts that share its resource.
constexpr std::size_t kMaxLaneTasks = 9;

constexpr int kMaxRounds = 200;
constexpr int kRoundsBeforeSmallerSteps = 8;
constexpr double kSmallestStep = 0.02;
constexpr double kMomentum = 0.7;
constexpr std::int64_t kCellsPerNode = 1200;

}  // namespace

PricedBound::PricedBound(const Model& model, TaskSet tasks, const Times& heads, const Times& due)
    : model_(model),
      tasks_(tasks),
      heads_(heads),
      due_(due),
      end_(std::ranges::max(due)),
      price_from_(model.resource_count() * width_),
      start_cost_(model.problem().tasks.size() * width_) {
  ResourceSet used = 0;
  for (const TaskSet whole : model.lanes()) {
    for (TaskSet left = whole & tasks; left != 0;) {
      std::vector<int> part;
      ResourceSet uses = 0;
      for (; left != 0 && part.size() < kMaxLaneTasks; left &= left - 1) {
        part.push_back(*Each(left));
        uses |= model.task(part.back()).uses;
      }
      shared_ |= used & uses;
      used |= uses;
      AddLane(std::move(part));
    }
  }
  Tabulate(std::vector<double>(price_from_.size()));
}

void PricedBound::AddLane(std::vector<int> tasks) {
  Lane lane{.tasks = std::move(tasks)};
  lane.state_of.resize(std::size_t{1} << lane.tasks.size());
  TaskSet whole = 0;
  for (const int task : lane.tasks) whole |= Only(task);
  for (std::size_t subset = 0; subset < lane.state_of.size(); ++subset) {
    TaskSet left = 0;
    TaskSet must_be_left = 0;
    for (const int i : Each(subset)) {
      left |= Only(lane.tasks[i]);
      must_be_left |= model_.descendants(lane.tasks[i]) & whole;
    }
    if (!Covers(left, must_be_left)) continue;
    lane.state_of[subset] = static_cast<std::uint16_t>(lane.moves.size());
    std::vector<Move>& moves = lane.moves.emplace_back();
    for (const int i : Each(subset)) {
      if (!Has(must_be_left, lane.tasks[i])) {
        moves.push_back({lane.tasks[i], lane.state_of[subset & ~Only(i)]});
      }
    }
  }
  lane.cost.resize(lane.moves.size() * width_);
  lanes_.push_back(std::move(lane));
}

std::int64_t PricedBound::Tabulate(const std::vector<double>& prices) {
  for (const int resource : Each(shared_)) {
    for (int minute = end_ - 1; minute >= 0; --minute) {
      const std::size_t cell = Cell(resource, minute);
      price_from_[cell] = price_from_[cell + 1] + static_cast<int>(prices[cell] * kScale);
    }
  }
  for (const int task : Each(tasks_)) {
    for (int start = heads_[task]; start + model_.minutes(task) <= due_[task]; ++start) {
      int cost = start * kScale;
      for (const int resource : Each(model_.task(task).uses & shared_)) {
        cost += price_from_[Cell(resource, start)] -
                price_from_[Cell(resource, start + model_.minutes(task))];
      }
      start_cost_[Cell(task, start)] =
          model_.EarliestStart(task, start) == start ? cost : kInfinite;
    }
  }
  std::size_t cells = 8 * (start_cost_.size() + price_from_.size());
  for (Lane& lane : lanes_) {
    TabulateLane(lane);
    for (const auto& moves : lane.moves) cells += (moves.size() + 2) * width_;
  }
  return static_cast<std::int64_t>(cells);
}

void PricedBound::TabulateLane(Lane& lane) const {
  for (std::size_t state = 1; state < lane.moves.size(); ++state) {
    int* const cost = &lane.cost[Cell(state, 0)];
    std::fill_n(cost, width_, kInfinite);
    for (const auto [task, to_state] : lane.moves[state]) {
      const int* const own = &start_cost_[Cell(task, 0)];
      const int* const rest = &lane.cost[Cell(to_state, model_.minutes(task))];
      const int last_start = due_[task] - model_.minutes(task);
      for (int start = heads_[task]; start <= last_start; ++start) {
        cost[start] = std::min(cost[start], own[start] + rest[start]);
      }
    }
    for (int minute = end_, least = kInfinite; minute >= 0; --minute) {
      cost[minute] = least = std::min(least, cost[minute]);
    }
  }
}

std::vector<int> PricedBound::Demand() const {
  std::vector<int> demand(price_from_.size());
  for (const Lane& lane : lanes_) {
    int now = 0;
    for (std::size_t state = lane.moves.size() - 1; state != 0;) {
      const auto next = std::ranges::find_if(lane.moves[state], [&](const Move& move) {
        const int end = now + model_.minutes(move.task);
        return now >= heads_[move.task] && end <= due_[move.task] &&
               start_cost_[Cell(move.task, now)] + lane.cost[Cell(move.to_state, end)] ==
                   lane.cost[Cell(state, now)];
      });
      if (next == lane.moves[state].end()) {
        ++now;
        continue;
      }
      for (const int end = now + model_.minutes(next->task); now < end; ++now) {
        for (const int resource : Each(model_.task(next->task).uses)) ++demand[Cell(resource, now)];
      }
      state = next->to_state;
    }
  }
  return demand;
}

// Subgradient ascent, with Polyak's step towards the target.
void PricedBound::Tune(int target, const Share& share) {
  std::vector<double> prices(price_from_.size());
  std::vector<double> direction(prices.size());
  std::vector<double> best_prices = prices;
  double best = -1;
  double step = 1;
  for (int round = 0, stalled = 0; round < kMaxRounds && step > kSmallestStep; ++round) {
    const double bound = static_cast<double>(ScaledBound(tasks_, heads_)) / kScale;
    if (bound > target - 1) return;
    if (bound > best) {
      best = bound;
      best_prices = prices;
      stalled = 0;
    } else if (++stalled % kRoundsBeforeSmallerSteps == 0) {
      step /= 2;
    }
    const std::vector<int> demand = Demand();
    double length = 0;
    for (const int resource : Each(shared_)) {
      for (std::size_t cell = Cell(resource, 0); cell < Cell(resource, end_); ++cell) {
        direction[cell] = kMomentum * direction[cell] + demand[cell] - 1;
        if (prices[cell] == 0) direction[cell] = std::max(direction[cell], 0.0);
        length += direction[cell] * direction[cell];
      }
    }
    if (length == 0 || share.IsSpent()) break;
    const double stride = step * (target - bound) / length;
    for (std::size_t cell = 0; cell < prices.size(); ++cell) {
      prices[cell] = std::clamp(prices[cell] + stride * direction[cell], 0.0, kMaxPrice);
    }
    share.Spend(1 + Tabulate(prices) / kCellsPerNode);
  }
  Tabulate(best_prices);
}

std::int64_t PricedBound::ScaledBound(TaskSet left, const Times& heads) const {
  std::int64_t bound = 0;
  for (const Lane& lane : lanes_) {
    std::size_t subset = 0;
    int free_from = end_;
    for (std::size_t i = 0; i < lane.tasks.size(); ++i) {
      if (!Has(left, lane.tasks[i])) continue;
      subset |= std::size_t{1} << i;
      free_from = std::min<int>(free_from, heads[lane.tasks[i]]);
    }
    const int cost = lane.cost[Cell(lane.state_of[subset], free_from)];
    if (cost >= kInfinite) return std::int64_t{kImpossible} * kScale;
    bound += cost;
  }
  for (const int resource : Each(shared_)) {
    int from = end_;
    int until = 0;
    for (const int task : Each(model_.users(resource) & left)) {
      from = std::min<int>(from, heads[task]);
      until = std::max<int>(until, due_[task]);
    }
    if (from < until)
      bound -= price_from_[Cell(resource, from)] - price_from_[Cell(resource, until)];
  }
  return bound;
}

int PricedBound::Bound(TaskSet left, const Times& heads) const {
  const std::int64_t rounded_up = (ScaledBound(left, heads) + kScale - 1) / kScale;
  return static_cast<int>(std::clamp<std::int64_t>(rounded_up, 0, kImpossible));
}

}  // namespace kept::departure
