#include "departure/engine/morning/fixes.h"

#include <fmt/format.h>

#include "core/text.h"
#include "departure/engine/morning/compile.h"
#include "departure/engine/solver/model.h"

namespace kept::departure {
namespace {

// Of the effort, for each question of whether something fits.
constexpr double kSharePerFix = 0.03;

bool IsOpen(const MorningTask& task) { return task.TakesTime() && !*task.under_way; }

Cost BorneBy(const Morning& morning, const MorningTask& task, CostKind kind, int minutes) {
  return {kind, minutes, morning.OwnerOf(task).value_or(""), *task.id};
}

Cost TimeLost(const Morning& morning, const MorningTask& task, int minutes) {
  return BorneBy(morning, task, CostKind::kLessTime, *task.minutes - minutes);
}

Fix ShortenTask(const Morning& morning, const MorningTask& task, int minutes) {
  return {ChoiceKind::kShorten,
          {.task = *task.id, .minutes = minutes},
          {TimeLost(morning, task, minutes)}};
}

Fix HandOver(const MorningTask& task, const std::string& person) {
  return {ChoiceKind::kHandOver,
          {.task = *task.id, .person = person},
          {{CostKind::kTakesOn, *task.minutes, person, *task.id}}};
}

Fix Skip(const Morning& morning, const MorningTask& task) {
  return {ChoiceKind::kSkip, {.task = *task.id, .skip = true}, {GoingWithout(morning, task)}};
}

// Cuts are at their deepest.
Fixes FixesOf(const Morning& morning, const MorningTask& task) {
  Fixes fixes;
  if (!IsOpen(task)) return fixes;
  if (task.min_minutes->value_or(kHorizon) < *task.minutes) {
    fixes.push_back(ShortenTask(morning, task, **task.min_minutes));
  }
  for (const std::string& person : *task.others) {
    if (!Contains(*task.uses, person)) fixes.push_back(HandOver(task, person));
  }
  if (*task.skippable) fixes.push_back(Skip(morning, task));
  return fixes;
}

// Any fix must touch one of these, or the conflict would remain.
std::vector<int> TasksBehind(const Morning& morning, const Texts& conflict) {
  const Compiled compiled = Compile(morning);
  TaskSet named = 0;
  for (int task = 0; task < std::ssize(compiled.source); ++task) {
    if (Contains(conflict, *morning.tasks[compiled.source[task]].id)) named |= Only(task);
  }
  std::vector<int> behind;
  for (const int task : Each(Model(compiled.problem).WithPrerequisites(named))) {
    behind.push_back(compiled.source[task]);
  }
  return behind;
}

class Finder {
 public:
  Finder(const Morning& morning, const Effort& effort)
      : morning_(morning),
        trial_(effort.Times(kSharePerFix)),
        backstop_(std::chrono::steady_clock::now() +
                  std::chrono::duration_cast<std::chrono::nanoseconds>(effort.limit)) {}

  std::vector<Fixes> Singles(const Texts& conflict) const {
    std::vector<Fixes> found;
    for (const int index : TasksBehind(morning_, conflict)) {
      for (const Fix& fix : FixesOf(morning_, morning_.tasks[index])) {
        if (Fits({fix})) found.push_back(Eased({fix}));
      }
    }
    return found;
  }

  // Takes every fix that helps, and then gives back all that it can.
  std::optional<Fixes> Combination() const {
    Fixes taken = EveryCutAndSkip();
    for (const MorningTask& task : morning_.tasks) {
      for (const Fix& fix : FixesOf(morning_, task)) {
        if (fix.kind == ChoiceKind::kHandOver && !Fits(taken) && Hastens(taken, fix))
          taken.push_back(fix);
      }
    }
    if (!Fits(taken)) return std::nullopt;
    // Going without is the hardest to ask, and then the most minutes.
    std::ranges::stable_sort(
        taken, {}, [](const Fix& fix) { return std::pair(fix.kind, *fix.costs.front().minutes); });
    for (auto i = std::ssize(taken) - 1; i >= 0; --i) {
      Fixes fewer = taken;
      fewer.erase(fewer.begin() + i);
      if (Fits(fewer)) taken = std::move(fewer);
    }
    return Eased(std::move(taken));
  }

 private:
  bool IsLate() const { return std::chrono::steady_clock::now() > backstop_; }
  bool Fits(const Fixes& fixes) const {
    return !IsLate() && IsShownToFit(With(morning_, fixes), trial_);
  }

  bool Hastens(Fixes taken, const Fix& fix) const {
    if (IsLate()) return false;
    const Minute never = morning_.now + kHorizon + 1;
    const Minute before = SoonestFinish(With(morning_, taken), trial_).value_or(never);
    taken.push_back(fix);
    return SoonestFinish(With(morning_, taken), trial_).value_or(never) < before;
  }

  Fixes EveryCutAndSkip() const {
    Fixes all;
    for (const MorningTask& task : morning_.tasks) {
      for (Fix& fix : FixesOf(morning_, task)) {
        if (fix.kind != ChoiceKind::kHandOver) all.push_back(std::move(fix));
      }
    }
    // Where a task has a cut and an alternative, the later of the two edits would win.
    for (Fix& fix : Alternatives(morning_)) {
      const Morning so_far = With(morning_, all);
      if (**fix.edit.minutes < *so_far.Task(*fix.edit.task).minutes) {
        std::erase_if(all, [&](const Fix& old) {
          return *old.edit.task == *fix.edit.task && *old.edit.minutes;
        });
        all.push_back(std::move(fix));
      }
    }
    return all;
  }

  // Makes each cut as shallow as still fits.
  Fixes Eased(Fixes fixes) const {
    for (Fix& fix : fixes) {
      if (fix.kind != ChoiceKind::kShorten) continue;
      const MorningTask& task = morning_.Task(*fix.edit.task);
      int fits = **fix.edit.minutes;
      for (int fails = *task.minutes; fails - fits > 1;) {
        const int middle = (fits + fails) / 2;
        fix = ShortenTask(morning_, task, middle);
        (Fits(fixes) ? fits : fails) = middle;
      }
      fix = ShortenTask(morning_, task, fits);
    }
    return fixes;
  }

  const Morning& morning_;
  const Effort trial_;
  const std::chrono::steady_clock::time_point backstop_;
};

}  // namespace

Cost GoingWithout(const Morning& morning, const MorningTask& task) {
  return BorneBy(morning, task, CostKind::kGoesWithout, *task.minutes);
}

Morning With(Morning morning, const Fixes& fixes) {
  for (const Fix& fix : fixes) morning.Apply(fix.edit);
  return morning;
}

Fixes Alternatives(const Morning& morning) {
  Fixes fixes;
  for (const MorningTask& task : morning.tasks) {
    for (const Alternative& other : *task.alternatives) {
      if (!IsOpen(task) || *other.minutes >= *task.minutes) continue;
      fixes.push_back({ChoiceKind::kAlternative,
                       {.task = *task.id, .minutes = *other.minutes, .label = *other.label},

                       {TimeLost(morning, task, *other.minutes)}});
    }
  }
  return fixes;
}

std::vector<Fixes> SmallestFixes(const Morning& morning, const Texts& conflict,
                                 const Effort& effort) {
  const Finder finder(morning, effort);
  std::vector<Fixes> found = finder.Singles(conflict);
  if (!found.empty()) return found;
  // One of the household's alternatives alone is offered as that.
  if (auto several = finder.Combination(); several && several->size() > 1) {
    found.push_back(std::move(*several));
  }
  return found;
}

}  // namespace kept::departure
