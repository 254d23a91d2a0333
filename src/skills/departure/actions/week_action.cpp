#include "departure/actions/week_action.h"

#include "core/binding.h"
#include "core/text.h"
#include "departure/actions/day_action.h"

namespace kept::departure {
namespace {

struct WeekTerms {
  std::int64_t replaces = 0;
  Week week;
  std::string time_zone;
  Week old_week;
  std::string old_time_zone;
};
BOOST_DESCRIBE_STRUCT(WeekTerms, (), (replaces, week, time_zone, old_week, old_time_zone))

Draft DraftOf(const WeekTerms& terms, const Texts& said) {
  return {.kind = kRoutineChange,
          .summary = fmt::format("{}", fmt::join(said, " ")),
          .speech = "save that change to your routines",
          .args = ToJson(terms),
          .preview = {{"changes", said}},
          .revision = std::to_string(terms.replaces),
          .claims = {"departure"}};
}

Outcome OutcomeOf(const Action& action, const WeekVersion& saved) {
  return {.summary = "Saved. " + action.draft.summary,
          .speech = Announced(action.household, "That's saved."),
          .evidence = {{"version", saved.number},
                       {"routines", saved.week.routines.size()},
                       {"time_zone", saved.time_zone}},
          .can_undo = !action.draft.follows};
}

}  // namespace

Draft WeekAction::Preview(const std::string& household, const WeekChanges& changes) const {
  const WeekVersion old = mornings_.GetWeek(household);
  const std::string zone = settings_.Zone(household).name();
  WeekTerms terms{old.number, old.week, changes.time_zone->value_or(zone), old.week, zone};
  if (household == kDemoHousehold && terms.time_zone != zone) {
    throw Error(Fault::kForbidden, "The demo's simulated clock has no other time zone.");
  }
  const Texts said = ChangeWeek(terms.week, changes);
  Draft draft = DraftOf(terms, said);
  for (const Routine& routine : terms.week.routines) {
    if (!*changes.routine || *routine.name != Trim(*changes.routine->value().name)) continue;
    departure::Revision sample{.day = Day::Fresh(routine, kAnyDate, {})};
    Mornings::AddPlan(sample, {});
    draft.preview["after"] = PlanAndMorning(sample);
  }
  return draft;
}

std::string WeekAction::Revision(const Action& action) {
  return std::to_string(mornings_.GetWeek(action.household).number);
}

Outcome WeekAction::Execute(const Action& action, const Work& /*work*/) {
  const auto terms = FromJson<WeekTerms>(action.draft.args);
  const WeekVersion version{terms.replaces + 1, terms.week, terms.time_zone};
  mornings_.SaveWeek(action.household, action.id, version);
  return OutcomeOf(action, version);
}

std::optional<Outcome> WeekAction::Recall(const Action& action) {
  const auto saved = mornings_.WeekMadeBy(action.household, action.id);
  return saved ? std::optional(OutcomeOf(action, *saved)) : std::nullopt;
}

Finding WeekAction::Verify(const Action& action, Look /*look*/, const Work& /*work*/) {
  const auto saved = mornings_.WeekMadeBy(action.household, action.id);
  if (!saved || ToJson(saved->week) != action.draft.args.at("week")) {
    throw Error(Fault::kFailed, "The stored routines are not those that were approved.");
  }
  return {.proof = Proof::kProven, .not_proven = {"That the estimates are right."}};
}

std::optional<Draft> WeekAction::Undo(const Action& action) {
  const auto done = FromJson<WeekTerms>(action.draft.args);
  if (mornings_.GetWeek(action.household).number != done.replaces + 1) {
    throw Error(Fault::kConflict,
                "The routines have been changed again since, so that cannot be undone.");
  }
  return DraftOf({done.replaces + 1, done.old_week, done.old_time_zone, done.week, done.time_zone},
                 {"Undo: " + action.draft.summary});
}

}  // namespace kept::departure
