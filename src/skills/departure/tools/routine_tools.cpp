#include "departure/tools/routine_tools.h"

#include "core/text.h"
#include "mcp/typed_tool.h"

namespace kept::departure {
namespace {

using mcp::Call;

struct RoutineList {
  Field<std::vector<Routine>, "As draft_routine takes them."> routines;
  Field<std::vector<DaysOff>, "Dates with no morning."> days_off;
  Field<std::string, "The household's."> time_zone;
  Field<std::vector<Suggestion>, "Estimates that the reported times contradict."> suggestions;
  Field<std::vector<Routine>, "Routines to start from, with stand-in names."> templates;
  Field<std::int64_t, "For draft_routine; it rises with each change."> version;
  Field<Texts, "People who came after the routines were saved, and are in none."> left_out;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(RoutineList, (),
                      (routines, days_off, time_zone, suggestions, templates, version, left_out,
                       speech))

RoutineList GetRoutines(const Routines& routines, Call& call, const mcp::NoArguments& /*args*/) {
  const Household household = routines.mornings.HouseholdOf(call.caller.household);
  const WeekVersion version = routines.weeks.Get(household);
  const std::vector<Suggestion> suggestions = routines.weeks.Suggestions(household);
  std::vector<DaysOff> days_off = version.week.days_off;
  std::erase_if(days_off, [today = FormatDate(household.Today())](const DaysOff& off) {
    return *off.to < today;
  });
  return {version.week.routines,
          days_off,
          household.zone.name(),
          suggestions,
          Templates(),
          version.number,
          LeftOut(household, version),
          mcp::Speech::Of(
              fmt::format("You have {}.", Count(std::ssize(version.week.routines), "routine")),
              suggestions.empty() ? "" : *suggestions.front().reason)};
}

}  // namespace

RoutineDraft DraftRoutine(const Routines& routines, Call& call, const WeekChanges& changes) {
  auto [draft, title] =
      routines.action.Preview(routines.mornings.HouseholdOf(call.caller.household), changes);
  const TaskResult proposed =
      routines.spine.ProposeAlone(call, Shorten(title, 160), std::move(draft), std::nullopt);
  return {proposed.plan.value(), proposed.speech};
}

void AddRoutineTools(mcp::Catalog& catalog, const Routines& routines) {
  AddTool(
      catalog,
      {.name = "get_routines",
       .title = "Morning routines",
       .description = "List the saved morning routines, days off, templates, and estimates that "
                      "should be corrected.",
       .skill = "departure",
       .any_of = {Scope::kRead}},
      routines, GetRoutines);
  AddTool(
      catalog,
      {.name = "draft_routine",
       .title = "Change a routine for good",
       .description = "Propose creating, changing or removing a morning routine, days off or the "
                      "time zone. It needs approval. For today alone, use draft_update.",
       .skill = "departure",
       .any_of = {Scope::kPropose},
       .effect = mcp::Effect::kAdds},
      routines, DraftRoutine);
}

}  // namespace kept::departure
