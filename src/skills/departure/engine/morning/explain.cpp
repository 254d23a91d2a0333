#include "departure/engine/morning/explain.h"

#include <fmt/format.h>

#include "core/text.h"
#include "departure/engine/solver/bounds.h"

namespace kept::departure {
namespace {

constexpr std::size_t kMaxNamed = 4;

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

  std::string Sentence() const {
    const std::string deadline = morning_.zone.Spoken(morning_.deadline);
    if (morning_.deadline <= morning_.now) {
      return fmt::format("It is already {}, with {} still to do.", Time(0), Listed(tasks_));
    }
    const Squeeze worst = WorstSqueeze();
    if (worst.tasks == 0) {
      return fmt::format("There is no way to fit {} in by {}{}.", Listed(tasks_), deadline,
                         Obstacles());
    }
    const std::string& resource = morning_.resources[worst.resource];
    const bool person = morning_.IsPerson(resource);
    const std::string need =
        fmt::format("{} {} {} for {}", Capitalized(ResourceName(morning_, resource)),
                    person ? "needs" : "is needed for", Count(worst.needed, "minute"),
                    Listed(worst.tasks, resource));
    if (worst.free == 0)
      return fmt::format("{}, but is not free early enough{}.", need, Reason(worst));
    return fmt::format("{}, but {} only {} free between {} and {}{}.", need,
                       person ? "has" : "there are", worst.free, Time(worst.from),
                       Time(worst.until), Reason(worst));
  }

 private:
  int window() const { return compiled_.problem.window; }
  std::string Time(int offset) const { return morning_.zone.Spoken(morning_.now + offset); }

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
    for (const int task : Each(model_.users(resource) & tasks_)) {
      if (heads_[task] < head || tails_[task] < tail) continue;
      squeeze.tasks |= Only(task);
      squeeze.needed += model_.minutes(task);
    }
    squeeze.free =
        std::max(model_.FreeBefore(resource, squeeze.until) - model_.FreeBefore(resource, head), 0);
    return squeeze;
  }

  std::string Reason(const Squeeze& squeeze) const {
    for (const int task : Each(squeeze.from > 0 ? squeeze.tasks : 0)) {
      for (const int resource : Each(model_.task(task).uses)) {
        if (resource != squeeze.resource && heads_[task] == squeeze.from &&
            compiled_.problem.blocked[resource][squeeze.from - 1]) {
          return fmt::format(", as {} is busy until {}",
                             ResourceName(morning_, morning_.resources[resource]),
                             Time(squeeze.from));
        }
      }
    }
    if (squeeze.until < window()) return ", given what must follow";
    return squeeze.from > 0 ? ", given what comes first" : "";
  }

  // What the tasks wait for, when no one resource is overloaded.
  std::string Obstacles() const {
    Texts names;
    for (int resource = 0; resource < model_.resource_count(); ++resource) {
      const int users = std::popcount(model_.users(resource) & tasks_);
      const bool blocked = model_.FreeBefore(resource, window()) < window();
      const std::string& name = morning_.resources[resource];
      if (users > 0 && blocked) {
        names.push_back(ResourceName(morning_, name) + " busy for a while");
      } else if (users > 1 && !morning_.IsPerson(name)) {
        names.push_back(ResourceName(morning_, name) + " shared");
      }
    }
    return names.empty() ? "" : ", with " + JoinWords(names, kMaxNamed);
  }

  // Each says whose it is, unless it is `subject`'s own.
  std::string Listed(TaskSet tasks, const std::string& subject = "") const {
    Texts names;
    for (const int index : Each(tasks)) {
      const MorningTask& task = morning_.tasks[compiled_.source[index]];
      const bool say_whose = task.uses->empty() || task.uses->front() != subject;
      names.push_back(say_whose ? TaskName(morning_, task) : fmt::format("“{}”", task.Title()));
    }
    return JoinWords(names, kMaxNamed);
  }

  const Morning& morning_;
  const Compiled& compiled_;
  const Model model_;
  const TaskSet tasks_;
  Times heads_{};
  std::array<int, kMaxTasks> tails_{};
};

}  // namespace

std::string Explain(const Morning& morning, const Compiled& compiled, TaskSet conflict) {
  return Explainer(morning, compiled, conflict).Sentence();
}

}  // namespace kept::departure
