#include "departure/engine/day/casting.h"

#include <algorithm>

namespace kept::departure {
namespace {

void DropTask(std::vector<RoutineTask>& tasks, std::size_t index) {
  const RoutineTask dropped = tasks[index];
  tasks.erase(tasks.begin() + static_cast<std::ptrdiff_t>(index));
  for (RoutineTask& task : tasks) {
    if (std::erase(*task.after, *dropped.id) == 0) continue;
    for (const std::string& earlier : *dropped.after) {
      if (!Contains(*task.after, earlier)) task.after->push_back(earlier);
    }
  }
}

}  // namespace

Recasting::Recasting(const Cast& then, const People& now) {
  for (const Part& part : then) {
    if (now.WasRemoved(part.person_id)) {
      changed_[FoldCase(part.name)] = std::nullopt;
    } else if (const Person* person = now.Find(part.person_id);
               person != nullptr && person->name != part.name) {
      changed_[FoldCase(part.name)] = person->name;
    }
  }
}

Recasting::Recasting(const Texts& leaving) {
  for (const std::string& name : leaving) changed_[FoldCase(name)] = std::nullopt;
}

bool Recasting::Follow(std::string& name, const Texts& people) const {
  const auto found = changed_.find(FoldCase(name));
  if (found == changed_.end() || !Contains(people, name)) return true;
  if (found->second) name = *found->second;
  return found->second.has_value();
}

void Recasting::FollowAll(Texts& names, const Texts& people) const {
  Texts followed;
  for (std::string name : names) {
    if (Follow(name, people) && !Contains(followed, name)) followed.push_back(std::move(name));
  }
  names = std::move(followed);
}

void Recasting::Apply(Routine& routine) const {
  if (changed_.empty()) return;
  const Texts before = *routine.people;
  FollowAll(*routine.people, before);
  for (std::size_t i = routine.tasks->size(); i-- > 0;) {
    RoutineTask& task = (*routine.tasks)[i];
    const bool had_someone = HasAny(*task.uses, before);
    FollowAll(*task.uses, before);
    FollowAll(*task.others, before);
    if (had_someone && !HasAny(*task.uses, *routine.people)) DropTask(*routine.tasks, i);
  }
  std::vector<BlockText> blocks;
  for (BlockText block : *routine.blocks) {
    if (Follow(*block.resource, before)) blocks.push_back(std::move(block));
  }
  routine.blocks = std::move(blocks);
  if (!*routine.departures) return;
  for (Leaving& leaving : **routine.departures) FollowAll(*leaving.who, before);
  std::erase_if(**routine.departures, [](const Leaving& leaving) { return leaving.who->empty(); });
}

void Recasting::Apply(Week& week) const {
  for (Routine& routine : week.routines) Apply(routine);
  std::erase_if(week.routines, [](const Routine& routine) {
    return routine.people->empty() || routine.tasks->empty();
  });
}

void Recasting::Apply(Day& day) const {
  const Texts before = *day.routine.people;
  Apply(day.routine);
  std::erase_if(day.state.tasks, [&](const TaskToday& today) {
    return std::ranges::none_of(
        *day.routine.tasks, [&](const RoutineTask& task) { return *task.id == *today.edit.task; });
  });
  for (TaskToday& today : day.state.tasks) {
    if (*today.edit.person && !Follow(**today.edit.person, before)) today.edit.person->reset();
  }
  std::vector<Block> blocks;
  for (Block block : day.state.blocks) {
    if (Follow(block.resource, before)) blocks.push_back(std::move(block));
  }
  day.state.blocks = std::move(blocks);
  FollowAll(*day.state.gone, before);
  FollowAll(*day.state.absent, before);
}

Cast CastOf(const People& people, const Cast* earlier, Minute now) {
  Cast cast;
  for (const Person& person : people) {
    Part& part = cast.emplace_back(Part{person.id, person.name});
    if (earlier == nullptr) continue;
    const auto known = std::ranges::find(*earlier, person.id, &Part::person_id);
    part.joined_at = known == earlier->end() ? now : known->joined_at;
  }
  return cast;
}

bool HasPart(const Routine& routine, std::string_view name) {
  return std::ranges::count(*routine.people, FoldCase(name), FoldCase) > 0;
}

Texts Players(const Routine& routine, const Cast& cast) {
  Texts ids;
  for (const Part& part : cast) {
    if (HasPart(routine, part.name)) ids.push_back(part.person_id);
  }
  std::ranges::sort(ids);
  return ids;
}

}  // namespace kept::departure
