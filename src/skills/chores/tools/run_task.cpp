#include "chores/tools/run_task.h"

#include "language/times.h"

namespace kept::chores {

TaskResult RunTask(Chores& chores, mcp::Call& call, const RunTaskArgs& args) {
  if (args.understood) return chores.Run(call, *args.understood);
  const bool has_steps = *args.steps && !args.steps->value().empty();
  Task task{.words = *args.task,
            .steps = has_steps ? std::optional(chores.ReadSteps(**args.steps)) : std::nullopt,
            .wait_ms = *args.wait_ms};
  if (*args.at && !*args.every)
    throw Error::In("at", "invalid", R"(goes with "every".)")
        .Worded("A time is for a chore that repeats.");
  if (*args.every) task.recurrence = Recurrence{**args.every};
  if (!args.on->empty() && *args.every != Every::kWeek)
    throw Error::In("on", "invalid", R"(goes with "every": "week".)")
        .Worded("Days are for a weekly chore.");
  std::bitset<7> days;
  for (const Weekday day : *args.on) days.set(static_cast<std::size_t>(day));
  if (days.any()) task.recurrence = Recurrence::On(days);
  if (*args.at) task.recurrence->time_of_day = ParseTimeOfDay(**args.at, "at");
  return chores.Run(call, task);
}

void AddRunTask(mcp::Catalog& catalog, Chores& chores) {
  mcp::Tool& tool = AddTool(
      catalog,
      {.name = "run_task",
       .title = "Do a chore",
       .description = "Back up, restore, tidy or list the household's folders, now or on a "
                      "schedule, check that a folder is backed up, find duplicates, or check a "
                      "disk or a web site. "
                      "Pass the person's words as task: \"back up my photos every night\". Gives a "
                      "receipt, or a plan when a step needs approval.",
       .skill = kSkill,
       .any_of = {Scope::kPropose},
       .effect = mcp::Effect::kAdds,
       .open_world = true,
       .card = "receipt"},
      chores, RunTask);
  Json& step = tool.input_schema["properties"]["steps"]["items"]["properties"];
  step["action"]["enum"] = chores.StepNames();
  step["args"]["description"] = chores.StepGuide();
}

}  // namespace kept::chores
