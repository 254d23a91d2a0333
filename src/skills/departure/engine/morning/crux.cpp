#include "departure/engine/morning/crux.h"

#include <fmt/format.h>

#include "core/text.h"
#include "departure/engine/solver/bounds.h"

namespace kept::departure {
namespace {

// Tasks that need more of a resource than is free while they can run.
struct Squeeze {
  int resource = 0;
  TaskSet tasks = 0;
  int from = 0;
  int until = 0;
  int needed = 0;
  int free = 0;
};

class Explainer {
 public:
  Explainer(const Morning& morning, const Compiled& compiled, TaskSet conflict)
      : morning_(morning),
        compiled_(compiled),
        model_(compiled.problem),
        tasks_(model_.WithPrerequisites(conflict)) {
    Times no_due{};
    no_due.fill(kHorizon);
    RaiseHeads(model_, tasks_, no_due, heads_);
    for (int task = kMaxTasks - 1; task >= 0; --task) {
      for (const int later : Each(Has(tasks_, task) ? model_.descendants(task) & tasks_ : 0)) {
        tails_[task] = std::max(tails_[task], tails_[later] + model_.minutes(later));
      }
    }
  }

  Crux Find() const {
    if (morning_.deadline <= morning_.now) return {CruxKind::kPastDeadline, IdsOf(tasks_)};
    const Squeeze worst = WorstSqueeze();
    if (worst.tasks == 0) return Tangle();
    return {CruxKind::kSqueeze, IdsOf(worst.tasks), morning_.resources[worst.resource],
            worst.needed,       worst.free,         worst.from,
            worst.until,        HeldUpBy(worst)};
  }

 private:
  int window() const { return compiled_.problem.window; }

  Squeeze WorstSqueeze() const {
    Squeeze worst;
    for (int resource = 0; resource < model_.resource_count(); ++resource) {
      const TaskSet users = model_.users(resource) & tasks_;
      for (const int first : Each(users)) {
        for (const int last : Each(users)) {
          const Squeeze squeeze = Between(resource, heads_[first], tails_[last]);
          // Of two that are as bad, the one that names more tasks leaves less unexplained.
          if (squeeze.needed > squeeze.free &&
              std::pair(squeeze.needed - squeeze.free, squeeze.needed) >
                  std::pair(worst.needed - worst.free, worst.needed)) {
            worst = squeeze;
          }
        }
      }
    }
    return worst;
  }

  Squeeze Between(int resource, int head, int tail) const {
    Squeeze squeeze{.resource = resource, .from = head, .until = std::max(window() - tail, 0)};
    if (const auto leaves = morning_.LeavesAt(morning_.resources[resource]))
      squeeze.until = std::clamp(*leaves - morning_.now, 0, squeeze.until);
    for (const int task : Each(model_.users(resource) & tasks_)) {
      if (heads_[task] < head || tails_[task] < tail) continue;
      squeeze.tasks |= Only(task);
      squeeze.needed += model_.minutes(task);
    }
    squeeze.free =
        std::max(model_.FreeBefore(resource, squeeze.until) - model_.FreeBefore(resource, head), 0);
    return squeeze;
  }

  Texts HeldUpBy(const Squeeze& squeeze) const {
    for (const int task : Each(squeeze.from > 0 ? squeeze.tasks : 0)) {
      for (const int resource : Each(model_.task(task).uses)) {
        if (resource != squeeze.resource && heads_[task] == squeeze.from &&
            compiled_.problem.blocked[resource][squeeze.from - 1]) {
          return {morning_.resources[resource]};
        }
      }
    }
    return {};
  }

  // What the tasks wait for, when no one resource is overloaded.
  Crux Tangle() const {
    Crux crux{CruxKind::kTangle, IdsOf(tasks_)};
    for (int resource = 0; resource < model_.resource_count(); ++resource) {
      const int users = std::popcount(model_.users(resource) & tasks_);
      const std::string& name = morning_.resources[resource];
      const int here = std::clamp(
          morning_.LeavesAt(name).value_or(morning_.deadline) - morning_.now, 0, window());
      const bool blocked = model_.FreeBefore(resource, here) < here;
      if (users > 0 && blocked) {
        crux.busy->push_back(name);
      } else if (users > 1 && !morning_.IsPerson(name)) {
        crux.shared->push_back(name);
      }
    }
    return crux;
  }

  Texts IdsOf(TaskSet tasks) const {
    Texts ids;
    for (const int index : Each(tasks)) ids.push_back(*morning_.tasks[compiled_.source[index]].id);
    return ids;
  }

  const Morning& morning_;
  const Compiled& compiled_;
  const Model model_;
  const TaskSet tasks_;
  Times heads_{};
  std::array<int, kMaxTasks> tails_{};
};

}  // namespace

Crux CruxOf(const Morning& morning, const Compiled& compiled, TaskSet conflict) {
  return Explainer(morning, compiled, conflict).Find();
}

}  // namespace kept::departure
