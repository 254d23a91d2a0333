// The routines, as a sentence is read against them.

#include "departure/talk.h"

namespace kept::departure {
namespace {

// A routine is written in names. Whoever is no member is known by theirs.
Texts IdsOf(const Household& household, const Texts& names) {
  Texts ids;
  for (const std::string& name : names) {
    const Person* person = household.people.Find(name);
    ids.push_back(person == nullptr ? name : person->id);
  }
  return ids;
}

language::Routine AsSpokenOf(const Household& household, const Day& day) {
  const Morning morning = day.ToMorning();
  language::Routine routine{.name = *day.routine.name,
                            .date = day.date,
                            .now = household.Now(),
                            .start = day.state.start,
                            .deadline = day.state.deadline,
                            .stays_in = day.routine.StaysIn(),
                            .things = *day.routine.things,
                            .ran_over = *day.state.ran_over};
  for (const MorningTask& task : morning.tasks) {
    const auto usual = std::ranges::find(*day.routine.tasks, *task.id,
                                         [](const RoutineTask& one) { return *one.id; });
    Texts owners;
    Texts things;
    for (const std::string& used : *task.uses)
      (Contains(*day.routine.things, used) ? things : owners).push_back(used);
    routine.tasks.push_back({*task.id,
                             usual == day.routine.tasks->end() ? task.Title() : usual->Title(),
                             IdsOf(household, owners), things, *task.done});
  }
  if (morning.IndexOf(routine.ran_over) < 0) routine.ran_over.clear();
  for (const Exit& exit : day.Departures())
    routine.outings.push_back({exit.name, exit.at, IdsOf(household, exit.who)});
  Texts present = *day.routine.people;
  std::erase_if(present, [&](const std::string& name) { return day.IsOut(name); });
  routine.present = IdsOf(household, present);
  return routine;
}

}  // namespace

void AddRoutines(const Mornings& mornings, const Household& given, language::Setting& setting) {
  const Household household = given.clock_stands_still ? mornings.HouseholdOf(given.id) : given;
  for (const bool must_leave : {false, true}) {
    const auto day = mornings.Coming(household, {.must_leave = must_leave});
    if (!day) break;
    setting.routines.push_back(AsSpokenOf(household, *day));
    for (const std::string& name : *day->routine.people) {
      if (household.people.Find(name) == nullptr && setting.Find(name) == nullptr)
        setting.people.push_back({.id = name, .names = {name}, .is_member = false});
    }
    if (!day->routine.StaysIn()) break;
  }
  setting.routine_on = [&mornings, household](Date date) {
    const auto day = mornings.Coming(household, {.date = date, .must_leave = true});
    return day ? std::optional(AsSpokenOf(household, *day)) : std::nullopt;
  };
}

}  // namespace kept::departure
