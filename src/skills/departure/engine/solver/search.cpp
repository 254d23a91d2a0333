#include "departure/engine/solver/search.h"

#include <span>

#include "departure/engine/solver/bounds.h"
#include "departure/engine/solver/priced_bound.h"

namespace kept::departure {
namespace {

// A cost is the sum of starts times this, plus the changes from the old plan, which are fewer.
constexpr int kMinute = 4096;
constexpr int kNoSchedule = PricedBound::kImpossible * kMinute;
// Most searches end before tuning the priced bound would have.
constexpr std::int64_t kNodesBeforePricing = 600;
constexpr std::int64_t kMemoEntriesPerNode = 100;

// Some tasks have been placed, each after those placed before it on its resources.
struct Node {
  TaskSet left = 0;
  Times heads{};
  int placed = 0;  // the last task
  int cost = 0;    // of those placed
  int bound = 0;   // on the cost of those left
};

// One depth-first walk of the tree of a set of tasks.
class Tree {
 public:
  Tree(const Model& model, Memo& memo, TaskSet tasks, int deadline, const Times& due)
      : model_(model), memo_(memo), deadline_(deadline), due_(due), load_(model, tasks, due) {
    root_.left = tasks;
    path_.tasks = tasks;
    is_open_ = RaiseHeads(model, tasks, due, root_.heads) && load_.Holds(tasks, root_.heads);
  }

  Fit FindAny(const Share& share, Schedule& found) {
    share_ = &share;
    share.Spend(2);
    const Fit fit = is_open_ ? Descend(root_) : Fit::kNo;
    if (fit == Fit::kYes) found = Completed();
    return fit;
  }

  bool Improve(Ties ties, const Share& share, Schedule& best) {
    share.Spend(2);
    if (!is_open_) return true;
    ties_ = ties;
    best_ = &best;
    best_cost_ = CostOf(best);
    root_.cost = ChangesIn(root_.left);
    if (Walk(share.AtMost(kNodesBeforePricing))) return true;
    if (share.IsSpent()) return false;
    priced_.emplace(model_, root_.left, root_.heads, due_);
    priced_->Tune(best.start_sum + (ties == Ties::kKeepOrder ? 1 : 0), share);
    return Walk(share);
  }

 private:
  // Giffler and Thompson: of the tasks that are ready, take the one that can end first. Either it
  // or a rival that can start before that end goes next, in some best schedule.
  TaskSet Candidates(const Node& node) const {
    TaskSet ready = 0;
    int first_end = Model::kNever;
    for (const int task : Each(node.left)) {
      if ((model_.ancestors(task) & node.left) != 0) continue;
      ready |= Only(task);
      first_end = std::min(first_end, EndOf(node, task));
    }
    TaskSet early = 0;
    for (const int task : Each(ready)) early |= node.heads[task] < first_end ? Only(task) : 0;
    TaskSet fewest = early;
    for (const int task : Each(early)) {
      const TaskSet rivals = early & model_.rivals(task);
      if (EndOf(node, task) == first_end && std::popcount(rivals) < std::popcount(fewest)) {
        fewest = rivals;
      }
    }
    return fewest;
  }

  int EndOf(const Node& node, int task) const { return node.heads[task] + model_.minutes(task); }

  // False when the heads show that the rest cannot fit.
  bool Place(const Node& node, int task, Node& child) const {
    share_->Spend(1 + memo_.TakeWork() / kMemoEntriesPerNode);
    child = {.left = node.left & ~Only(task), .heads = node.heads, .placed = task};
    child.heads[task] = 0;
    const auto end = static_cast<std::uint8_t>(EndOf(node, task));
    for (const int other : Each(child.left & (model_.rivals(task) | model_.descendants(task)))) {
      child.heads[other] = std::max(child.heads[other], end);
    }
    return RaiseHeads(model_, child.left, due_, child.heads);
  }

  Fit Descend(const Node& node) {
    if (node.left == 0) return Fit::kYes;
    if (memo_.Bound(node.left, node.heads, deadline_, kNoSchedule) >= kNoSchedule) return Fit::kNo;
    for (TaskSet candidates = Candidates(node); candidates != 0;) {
      if (share_->IsSpent()) return Fit::kUnknown;
      const int task = MostUrgent(node, candidates);
      candidates &= ~Only(task);
      Node child;
      if (!Place(node, task, child) || !load_.Holds(child.left, child.heads)) continue;
      path_.starts[task] = node.heads[task];
      if (const Fit fit = Descend(child); fit != Fit::kNo) return fit;
    }
    memo_.Remember(node.left, node.heads, deadline_, kNoSchedule);
    return Fit::kNo;
  }

  // Least idle time first, and then least slack.
  int MostUrgent(const Node& node, TaskSet candidates) const {
    const auto rank = [&](int task) {
      return 4 * node.heads[task] + due_[task] - model_.minutes(task);
    };
    int best = *Each(candidates);
    for (const int task : Each(candidates)) best = rank(task) < rank(best) ? task : best;
    return best;
  }

  bool Walk(const Share& share) {
    share_ = &share;
    cut_short_ = false;
    if (Estimate(root_) < best_cost_) Minimise(root_);
    return !cut_short_;
  }

  // Sets the node's bound, trying the cheaper ones first, and returns it with the cost so far.
  int Estimate(Node& node) const {
    const int enough = best_cost_ - node.cost;
    node.bound = kMinute * (priced_ ? priced_->Bound(node.left, node.heads) : 0);
    if (node.bound < enough) {
      node.bound =
          std::max(node.bound, kMinute * ShortestRemainingTimeBound(model_, node.left, node.heads));
    }
    if (node.bound < enough && !load_.Holds(node.left, node.heads)) node.bound = kNoSchedule;
    return node.cost + node.bound;
  }

  // Returns a lower bound on the cost of the tasks that are left.
  int Minimise(const Node& node) {
    if (node.left == 0) {
      *best_ = Completed();
      best_cost_ = node.cost;
      return 0;
    }
    const int known = memo_.Bound(node.left, node.heads, deadline_, best_cost_ - node.cost);
    if (node.cost + known >= best_cost_) return known;
    const std::size_t first = children_.size();
    for (const int task : Each(Candidates(node))) {
      Node child;
      if (!Place(node, task, child)) continue;
      child.cost = node.cost + kMinute * node.heads[task] + Overtaken(task, child.left);
      Estimate(child);
      if (child.bound < kNoSchedule) children_.push_back(child);
    }
    std::ranges::sort(std::span(children_).subspan(first), {}, [](const Node& child) {
      return std::pair(child.cost + child.bound, child.placed);
    });
    int least = kNoSchedule;
    for (std::size_t i = first; i < children_.size() && !cut_short_; ++i) {
      Node child = children_[i];
      if (child.cost + child.bound < best_cost_) {
        path_.starts[child.placed] = node.heads[child.placed];
        cut_short_ = share_->IsSpent();
        if (!cut_short_) child.bound = std::max(child.bound, Minimise(child));
      }
      least = std::min(least, child.cost - node.cost + child.bound);
    }
    children_.resize(first);
    if (!cut_short_) memo_.Remember(node.left, node.heads, deadline_, least);
    return least;
  }

  // How many of the tasks that are left went before this one in the old plan.
  int Overtaken(int task, TaskSet left) const {
    return ties_ == Ties::kKeepOrder ? std::popcount(model_.task(task).came_after & left) : 0;
  }

  int ChangesIn(TaskSet tasks) const {
    return ties_ == Ties::kKeepOrder ? std::popcount(tasks ^ model_.problem().planned_before) : 0;
  }

  int CostOf(const Schedule& schedule) const {
    int cost = kMinute * schedule.start_sum + ChangesIn(schedule.tasks);
    for (const int task : Each(schedule.tasks)) {
      for (const int other : Each(schedule.tasks)) {
        if (schedule.starts[other] > schedule.starts[task]) cost += Overtaken(task, Only(other));
      }
    }
    return cost;
  }

  Schedule Completed() const {
    Schedule schedule = path_;
    for (const int task : Each(schedule.tasks)) {
      schedule.finish = std::max(schedule.finish, schedule.starts[task] + model_.minutes(task));
      schedule.start_sum += schedule.starts[task];
    }
    return schedule;
  }

  const Model& model_;
  Memo& memo_;
  const int deadline_;
  const Times due_;
  const LoadBound load_;
  Node root_;
  bool is_open_ = false;
  Schedule path_;
  const Share* share_ = nullptr;

  Ties ties_ = Ties::kAny;
  std::optional<PricedBound> priced_;
  std::vector<Node> children_;  // of every node on the path
  Schedule* best_ = nullptr;
  int best_cost_ = 0;
  bool cut_short_ = false;
};

}  // namespace

Fit Search::FindAny(TaskSet tasks, int deadline, const Share& share, Schedule& found) {
  const auto due = deadline < 0 ? std::nullopt : DueTimes(model_, tasks, deadline);
  return due ? Tree(model_, memo_, tasks, deadline, *due).FindAny(share, found) : Fit::kNo;
}

bool Search::Improve(TaskSet tasks, Ties ties, const Share& share, Schedule& best) {
  const auto due = DueTimes(model_, tasks, best.finish);
  return !due || Tree(model_, memo_, tasks, best.finish, *due).Improve(ties, share, best);
}

}  // namespace kept::departure
