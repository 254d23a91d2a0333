#include "departure/engine/morning/compile.h"

namespace kept::departure {
namespace {

class Compiler {
 public:
  explicit Compiler(const Morning& morning) : morning_(morning) {
    compiled_.problem.window = std::max(morning.deadline - morning.now, 0);
    compiled_.problem.blocked.resize(morning.resources.size());
    for (const Block& block : morning.blocks) {
      auto& blocked = compiled_.problem.blocked[ResourceOf(block.resource)];
      const int end = std::min(block.to - morning.now, kHorizon);
      for (int minute = std::max(block.from - morning.now, 0); minute < end; ++minute)
        blocked[minute] = true;
    }
    for (int index = 0; index < std::ssize(morning.tasks); ++index) Visit(index);
    // Whoever has left is never free again, even for what has begun.
    for (const Exit& exit : morning.early) {
      for (const std::string& person : exit.who)
        compiled_.problem.blocked[ResourceOf(person)] |= std::bitset<kHorizon>().set()
                                                         << std::max(exit.at - morning.now, 0);
    }
  }

  void RememberOrder(const Slots& previous) {
    Problem& problem = compiled_.problem;
    for (const Slot& slot : previous) {
      const int index = morning_.IndexOf(*slot.task);
      if (index < 0 || !morning_.tasks[index].TakesTime()) continue;
      Task& task = problem.tasks[*Each(*stands_for_[index])];
      for (const int earlier : Each(problem.planned_before)) {
        if ((problem.tasks[earlier].uses & task.uses) != 0) task.came_after |= Only(earlier);
      }
      problem.planned_before |= *stands_for_[index];
    }
  }

  Compiled Take() { return std::move(compiled_); }

 private:
  int ResourceOf(const std::string& name) const {
    return static_cast<int>(std::ranges::find(morning_.resources, name) -
                            morning_.resources.begin());
  }

  // Adds the task behind its prerequisites. Returns what must end before a task that follows it.
  TaskSet Visit(int index) {
    if (stands_for_[index]) return *stands_for_[index];
    const MorningTask& named = morning_.tasks[index];
    if (*named.done || *named.assumed) return stands_for_[index].emplace(0);
    Task task{.minutes = *named.minutes,
              .priority = *named.priority,
              .optional = *named.optional,
              .under_way = *named.under_way};
    if (!task.under_way) {
      for (const std::string& id : *named.after) task.after |= Visit(morning_.IndexOf(id));
    }
    if (*named.skipped) return stands_for_[index].emplace(task.after);
    for (const std::string& name : *named.uses) task.uses |= Only(ResourceOf(name));
    // A block does not interrupt what has begun.
    for (const int resource : Each(task.under_way ? task.uses : 0)) {
      compiled_.problem.blocked[resource] &= std::bitset<kHorizon>().set() << task.minutes;
    }
    compiled_.problem.tasks.push_back(task);
    compiled_.source.push_back(index);
    return stands_for_[index].emplace(Only(static_cast<int>(compiled_.source.size()) - 1));
  }

  const Morning& morning_;
  Compiled compiled_;
  std::array<std::optional<TaskSet>, kMaxTasks> stands_for_;
};

}  // namespace

Compiled Compile(const Morning& morning, const Slots& previous) {
  Compiler compiler(morning);
  compiler.RememberOrder(previous);
  return compiler.Take();
}

}  // namespace kept::departure
