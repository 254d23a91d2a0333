#include "departure/engine/day/board.h"

#include <fmt/format.h>

#include "core/text.h"

namespace kept::departure {
const std::string& MostDoubtful(const Day& day, const Texts& unreported) {
  const Morning morning = day.ToMorning();
  // A task that needs what is busy matters most; otherwise the latest.
  const auto is_held_up = [&](const std::string& id) {
    return std::ranges::any_of(morning.blocks, [&](const Block& block) {
      return block.to > morning.now && Contains(*morning.Task(id).uses, block.resource);
    });
  };
  const auto held_up = std::find_if(unreported.rbegin(), unreported.rend(), is_held_up);
  return held_up == unreported.rend() ? unreported.back() : *held_up;
}

std::vector<PersonBoard> BoardAt(const Day& day, const Outlook& outlook, Minute now) {
  const Morning morning = day.ToMorning();
  const int offset = now - morning.now;
  std::vector<PersonBoard> board;
  for (const std::string& person : morning.people) {
    PersonBoard& row = board.emplace_back(PersonBoard{person});
    for (const Slot& slot : outlook.Followed()) {
      const bool theirs = Contains(*morning.Task(*slot.task).uses, person);
      const bool past =
          *slot.offset + *slot.minutes <= offset && !day.IsStillGoing(*slot.task, now);
      if (!theirs || (past && !*row.now) || *row.next) continue;
      if (*slot.offset <= offset && !*row.now)
        row.now = slot;
      else
        row.next = slot;
    }
  }
  return board;
}

Minute ReadyFor(const Exit& exit, const Morning& morning, const Slots& plan) {
  const auto goes_then = [&](const std::string& used) {
    return Contains(exit.who, used) && morning.LeavesAt(used).value_or(morning.deadline) == exit.at;
  };
  Minute ready = std::min(morning.now, exit.at);
  for (const Slot& slot : plan) {
    if (std::ranges::any_of(*morning.Task(*slot.task).uses, goes_then))
      ready = std::max(ready, morning.now + *slot.offset + *slot.minutes);
  }
  return ready;
}

Texts NotReportedAt(const Day& day, const Outlook& outlook, Minute now) {
  Day assumed = day;
  assumed.AssumeUntil(now, outlook.Followed());
  std::ranges::stable_sort(assumed.state.tasks, {}, &TaskToday::ended);
  const Morning morning = day.ToMorning();
  Texts ids;
  for (const TaskToday& task : assumed.state.tasks) {
    if (task.standing == Standing::kAssumedDone && !*morning.Task(*task.edit.task).skipped)
      ids.push_back(*task.edit.task);
  }
  return ids;
}

}  // namespace kept::departure
