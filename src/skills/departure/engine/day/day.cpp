#include "departure/engine/day/day.h"

#include "core/binding.h"
#include "core/text.h"

namespace kept::departure {
namespace {

template <class T>
bool Same(const T& a, const T& b) {
  return ToJson(a) == ToJson(b);
}

template <class T>
void ReplayValue(T& value, const T& from, const T& to) {
  if (Same(value, from)) value = to;
}

// Progress and edits are told apart, so that a tick since does not stop an edit being undone.
void ReplayTask(TaskToday& task, TaskToday from, const TaskToday& to) {
  Edit edit = task.edit;
  ReplayValue(edit, from.edit, to.edit);
  from.edit = task.edit;
  // An assumption that was made since is no reason to keep what a person wants changed.
  if (Same(task, from) || (task.IsAssumed() && from.standing != to.standing)) task = to;
  task.edit = edit;
}

}  // namespace

TaskToday& DayState::Of(const std::string& task_id) {
  const auto found = std::ranges::find_if(
      tasks, [&](const TaskToday& task) { return *task.edit.task == task_id; });
  return found != tasks.end() ? *found : tasks.emplace_back(TaskToday{{task_id}});
}

TaskToday DayState::Get(const std::string& task_id) const {
  const auto found = std::ranges::find_if(
      tasks, [&](const TaskToday& task) { return *task.edit.task == task_id; });
  return found != tasks.end() ? *found : TaskToday{{task_id}};
}

Day Day::Fresh(const Routine& routine, Date date, const TimeZone& zone) {
  const Morning morning = MorningOn(routine, date, zone);
  return {date,
          zone,
          routine,
          {.start = morning.now,
           .deadline = morning.deadline,
           .planned_from = morning.now,
           .blocks = morning.blocks}};
}

Morning Day::ToMorning() const {
  Morning morning = MorningOn(routine, date, zone);
  morning.now = state.planned_from;
  morning.deadline = state.deadline;
  morning.blocks = state.blocks;
  for (const TaskToday& today : state.tasks) morning.Apply(today.edit);
  for (MorningTask& task : morning.tasks) {
    const auto is_out = [this](const std::string& name) { return IsOut(name); };
    std::erase_if(*task.others, is_out);
    if (is_out(morning.OwnerOf(task).value_or(""))) {
      task.skipped = state.Get(*task.id).standing != Standing::kDone;
    } else {
      std::erase_if(*task.uses, is_out);
    }
  }
  std::erase_if(morning.people,
                [this](const std::string& name) { return Contains(*state.absent, name); });
  morning.SetDepartures(Departures());
  Texts held;
  for (const TaskToday& today : state.tasks) {
    MorningTask& task = morning.tasks[morning.IndexOf(*today.edit.task)];
    task.done = today.standing == Standing::kDone;
    task.assumed = today.standing == Standing::kAssumedDone && !*task.skipped;
    const bool begun =
        today.standing == Standing::kStarted || today.standing == Standing::kAssumedStarted;
    if (!begun || HasAny(held, *task.uses) || *task.skipped) continue;
    task.under_way = true;
    task.minutes = std::clamp(*task.minutes - (morning.now - *today.began), 1, *task.minutes);
    held.insert(held.end(), task.uses->begin(), task.uses->end());
  }
  return morning;
}

std::vector<Exit> Day::Departures() const {
  const Minute usual = zone.At(date, ParseTimeOfDay(*routine.deadline, ""));
  std::vector<Exit> exits;
  for (const Leaving& leaving : routine.departures->value_or(Leavings())) {
    const int before = routine.MinutesLeftAt(*leaving.at);
    const auto moved = std::ranges::find(*state.moved, *leaving.name, &Exit::name);
    Exit exit{*leaving.name,
              before == 0 ? state.deadline
                          : std::min(moved != state.moved->end() ? moved->at : usual - before,
                                     state.deadline),
              *leaving.who};
    if (before > routine.Length()) exit.at = usual + kMinutesPerDay - before;
    std::erase_if(exit.who,
                  [this](const std::string& name) { return Contains(*state.absent, name); });
    if (!exit.who.empty()) exits.push_back(std::move(exit));
  }
  std::ranges::stable_sort(exits, {}, &Exit::at);
  return exits;
}

Minute Day::LastLeaving() const {
  const std::vector<Exit> exits = Departures();
  return exits.empty() || !routine.NamesItsLastDeparture()
             ? state.deadline
             : std::min(exits.back().at, state.deadline);
}

std::optional<Exit> Day::NextEarlyDeparture(Minute now) const {
  for (const Exit& exit : Departures()) {
    if (exit.at >= now && exit.at < state.deadline && !HasLeft(exit)) return exit;
  }
  return std::nullopt;
}

bool Day::IsStillGoing(const std::string& task_id, Minute now) const {
  const TaskToday today = state.Get(task_id);
  if (today.standing != Standing::kStarted) return false;
  const auto task = std::ranges::find_if(
      *routine.tasks, [&](const RoutineTask& each) { return *each.id == task_id; });
  return now <= *today.began + today.edit.minutes->value_or(*task->minutes) + kOverrunMinutes;
}

void Day::AssumeUntil(Minute now, const Slots& plan) {
  const Morning morning = ToMorning();
  Texts waiting;  // tasks that are still going, and those that cannot have got past them
  Texts held;
  for (const Slot& slot : plan) {
    const Minute start = state.planned_from + *slot.offset;
    if (start >= now) continue;
    const MorningTask& planned = morning.Task(*slot.task);
    if (IsStillGoing(*slot.task, now) || HasAny(held, *planned.uses) ||
        HasAny(waiting, *planned.after)) {
      waiting.push_back(*slot.task);
      held.insert(held.end(), planned.uses->begin(), planned.uses->end());
      continue;
    }
    TaskToday& task = state.Of(*slot.task);
    if (!task.began) task.began = start;
    if (start + *slot.minutes <= now) {
      task.standing = Standing::kAssumedDone;
      task.ended = start + *slot.minutes;
    } else if (task.standing == Standing::kToDo) {
      task.standing = Standing::kAssumedStarted;
    }
  }
}

void Day::PlanFrom(Minute now) { state.planned_from = std::max(now, state.start); }

void Day::Replay(const DayState& from, const DayState& to) {
  ReplayValue(state.start, from.start, to.start);
  ReplayValue(state.deadline, from.deadline, to.deadline);
  ReplayValue(state.planned_from, from.planned_from, to.planned_from);
  ReplayValue(state.left, from.left, to.left);
  ReplayValue(state.last_report, from.last_report, to.last_report);
  ReplayValue(state.moved, from.moved, to.moved);
  ReplayValue(state.ran_over, from.ran_over, to.ran_over);
  ReplayValue(state.doubted, from.doubted, to.doubted);
  std::erase_if(*state.gone, [&](const std::string& name) {
    return Contains(*from.gone, name) && !Contains(*to.gone, name);
  });
  for (const std::string& name : *to.gone) {
    if (!Contains(*from.gone, name) && !IsOut(name) && Contains(*routine.people, name))
      state.gone->push_back(name);
  }
  for (const RoutineTask& task : *routine.tasks) {
    const TaskToday before = from.Get(*task.id);
    const TaskToday after = to.Get(*task.id);
    if (Same(before, after)) continue;
    TaskToday& today = state.Of(*task.id);
    ReplayTask(today, before, after);
    if (*today.edit.person && (!Contains(*routine.people, **today.edit.person) ||
                               Contains(*state.absent, **today.edit.person)))
      today.edit.person->reset();
  }
  const auto holds = [](const DayState& day, const Block& block) {
    return std::ranges::count(day.blocks, block) > 0;
  };
  std::erase_if(state.blocks,
                [&](const Block& block) { return holds(from, block) && !holds(to, block); });
  for (const Block& block : to.blocks) {
    const bool known =
        Contains(*routine.people, block.resource) || Contains(*routine.things, block.resource);
    if (known && !holds(from, block) && !holds(state, block)) state.blocks.push_back(block);
  }
}

}  // namespace kept::departure
