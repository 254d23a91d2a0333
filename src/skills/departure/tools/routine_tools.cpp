#include "core/text.h"
#include "departure/departure.h"
#include "mcp/typed_tool.h"

namespace kept::departure {
namespace {

using mcp::Call;

std::vector<Json> AsJson(const std::vector<Routine>& routines) {
  return ToJson(routines).get<std::vector<Json>>();
}

struct RoutineList {
  Field<std::vector<Json>, "As draft_routine takes them."> routines;
  Field<std::vector<DaysOff>, "Dates with no morning."> days_off;
  Field<std::string, "The household's."> time_zone;
  Field<std::vector<Suggestion>, "Estimates that the reported times contradict."> suggestions;
  Field<std::vector<Json>, "Routines to start from, with stand-in names."> templates;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(RoutineList, (),
                      (routines, days_off, time_zone, suggestions, templates, speech))

RoutineList GetRoutines(Departure& departure, Call& call, const mcp::NoArguments& /*args*/) {
  const std::string& household = call.caller.household;
  const Week week = departure.mornings.GetWeek(household).week;
  const std::vector<Suggestion> suggestions = departure.mornings.Suggestions(household);
  const std::string speech =
      fmt::format("You have {}.{}", Count(std::ssize(week.routines), "routine"),
                  suggestions.empty() ? "" : " " + *suggestions.front().reason);
  return {AsJson(week.routines),
          week.days_off,
          departure.spine.households.settings.Zone(household).name(),
          suggestions,
          AsJson(Templates()),
          Announced(household, speech)};
}

struct RoutineDraft : PlanView {
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(RoutineDraft, (PlanView), (speech))

RoutineDraft DraftRoutine(Departure& departure, Call& call, const WeekChanges& changes) {
  Draft draft = departure.weeks->Preview(call.caller.household, changes);
  const std::string task = Shorten(draft.summary.substr(0, draft.summary.find(": ")), 160);
  const TaskResult proposed =
      departure.spine.ProposeAlone(call, task, std::move(draft), std::nullopt);
  return {proposed.plan.value(), *proposed.speech};
}

}  // namespace

void AddRoutineTools(mcp::Catalog& catalog, Departure& departure) {
  AddTool(
      catalog,
      {.name = "get_routines",
       .title = "Morning routines",
       .description = "List the saved morning routines, days off, templates, and estimates that "
                      "should be corrected.",
       .skill = "departure",
       .any_of = {Scope::kRead}},
      departure, GetRoutines);
  AddTool(
      catalog,
      {.name = "draft_routine",
       .title = "Change a routine for good",
       .description = "Propose creating, changing or removing a morning routine, days off or the "
                      "time zone. It needs approval. For today alone, use draft_update.",
       .skill = "departure",
       .any_of = {Scope::kPropose},
       .effect = mcp::Effect::kAdds},
      departure, DraftRoutine);
}

}  // namespace kept::departure
