#include "departure/tools/routine_tools.h"

#include "core/text.h"
#include "language/dates.h"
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

// "Friday" must mean the same day when it is approved.
void WriteOutDates(std::vector<DaysOff>& ranges, Date today, const char* field) {
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    const auto written = [&](const std::string& day, const char* end) {
      return FormatDate(language::ParseDay(day, today, fmt::format("{}[{}].{}", field, i, end)));
    };
    ranges[i].from = written(*ranges[i].from, "from");
    if (!ranges[i].to->empty()) ranges[i].to = written(*ranges[i].to, "to");
  }
}

}  // namespace

RoutineDraft DraftRoutine(const Routines& routines, Call& call, const WeekChanges& given) {
  const Household household = routines.mornings.HouseholdOf(call.caller.household);
  WeekChanges changes = given;
  WriteOutDates(*changes.add_days_off, household.Today(), "add_days_off");
  WriteOutDates(*changes.remove_days_off, household.Today(), "remove_days_off");
  auto [draft, title] = routines.action.Preview(household, changes);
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
       .any_of = {Scope::kRead},
       .spare = "routines/*/tasks/*/? templates"},
      routines, GetRoutines);
  AddTool(catalog,
          {.name = "draft_routine",
           .title = "Change a routine for good",
           .description = "Propose days with no school for anyone (add_days_off), or creating, "
                          "changing or removing a routine, or the time zone. For one day's tasks "
                          "or time to leave, use draft_update.",
           .skill = "departure",
           .any_of = {Scope::kPropose},
           .effect = mcp::Effect::kAdds},
          routines, DraftRoutine);
}

}  // namespace kept::departure
